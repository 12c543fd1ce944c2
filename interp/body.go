package interp

// A Body is a compiled region.
type Body struct {
	// Args has the arguments of the entry block, which are set before each Run.
	Args []Slot
	// Yields has the operands of the terminator, if just one leaves the region.
	Yields []Slot
	entry  *block
}

type block struct {
	steps []sitedStep
	cost  int64
	jumps bool   // its terminator sets Frame.next
	exit  []Slot // else, the terminator's operands
	end   Origin
}

type sitedStep struct {
	run Step
	at  Origin
}

// Run runs the region, and returns the operands of the terminator that left it.
func (b *Body) Run(f *Frame) []Slot {
	at := f.at
	last := f.run(b.entry)
	f.at = at
	return last.exit
}

func (f *Frame) run(b *block) *block {
	for {
		if f.m.fuel -= b.cost; f.m.fuel < 0 {
			f.m.refuel()
		}
		for _, s := range b.steps {
			f.at = s.at
			s.run(f)
		}
		if !b.jumps {
			return b
		}
		b = f.next
	}
}

// A Move copies some slots to others, as if all at once.
type Move []transfer

type transfer struct{ to, from Slot }

// Run does the copying.
func (m Move) Run(f *Frame) {
	for _, t := range m {
		f.slots[t.to] = f.slots[t.from]
	}
}

// A Jump is a branch to a block, with its arguments.
type Jump struct {
	to   *block
	args Move
}

// Take makes the branch, from the step of a terminator.
func (j *Jump) Take(f *Frame) {
	j.args.Run(f)
	f.next = j.to
}
