package interp

// A Body is a compiled region.
type Body struct {
	// Args has the arguments of the entry block, which are set before each Run.
	Args []Slot
	// Yields has the operands of the terminator, if just one leaves the region.
	Yields []Slot

	code  []instruction
	exits []exit
	label int   // the last position that a jump goes to
	cost  int64 // of the entry block
}

// An exit is a terminator that leaves its region.
type exit struct {
	operands []Slot
	at       Origin
}

// A block is a place in a body's code.
type block struct {
	start int
	cost  int64
}

// An instruction calls a step, or does one of the few things that are so small and so common
// that the call would cost more than they do.
type instruction struct {
	code    WordOp
	tests   bool // it then goes to target if z is zero
	z, x, y Slot
	at      Origin
	target  int32
	k       uint64 // a mask, a sign bit, or the cost of a jump
	step    Step
}

// A WordOp is an operation on integers of at most 64 bits, for [Compiler.Word].
type WordOp uint8

// The operations. A shift by the width or more gives poison, and a comparison gives an i1.
const (
	WordAdd WordOp = iota
	WordSub
	WordMul
	WordAnd
	WordOr
	WordXor
	WordShiftLeft
	WordShiftRight
	WordSignExtend // of x, and then as WordAnd
	WordEqual
	WordUnequal
	WordLess // unsigned, like WordAtMost
	WordAtMost
	WordSignedLess
	WordSignedAtMost

	doStep
	copyWord
	copyValue
	jump
	onlyTest
	branch
	leave
)

// Run runs the region, and returns the operands of the terminator that left it.
func (b *Body) Run(f *Frame) []Slot {
	at := f.at
	end := f.run(b)
	f.at = at
	return end.operands
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (f *Frame) run(b *Body) *exit {
	f.m.spend(b.cost)
	code, slots := b.code, f.slots
	for pc := 0; ; pc++ {
		in := &code[pc]
		x, y, z := slotAt(slots, in.x), slotAt(slots, in.y), slotAt(slots, in.z)
		switch in.code {
		case WordAdd:
			z.Bits, z.Poison = (x.Bits+y.Bits)&in.k, max(x.Poison, y.Poison)
			continue
		case WordSub:
			z.Bits, z.Poison = (x.Bits-y.Bits)&in.k, max(x.Poison, y.Poison)
			continue
		case WordMul:
			z.Bits, z.Poison = x.Bits*y.Bits&in.k, max(x.Poison, y.Poison)
			continue
		case WordAnd:
			z.Bits, z.Poison = x.Bits&y.Bits, max(x.Poison, y.Poison)
		case WordOr:
			z.Bits, z.Poison = x.Bits|y.Bits, max(x.Poison, y.Poison)
		case WordXor:
			z.Bits, z.Poison = x.Bits^y.Bits, max(x.Poison, y.Poison)
		case WordShiftLeft:
			z.Bits, z.Poison = x.Bits<<(y.Bits&63)&in.k, in.shiftPoison(x, y)
			continue
		case WordShiftRight:
			z.Bits, z.Poison = x.Bits>>(y.Bits&63), in.shiftPoison(x, y)
			continue
		case WordSignExtend:
			z.Bits, z.Poison = (x.Bits^in.k-in.k)&y.Bits, max(x.Poison, y.Poison)
		case WordEqual:
			z.Bits, z.Poison = bit(x.Bits == y.Bits), max(x.Poison, y.Poison)
		case WordUnequal:
			z.Bits, z.Poison = bit(x.Bits != y.Bits), max(x.Poison, y.Poison)
		case WordLess, WordSignedLess:
			z.Bits, z.Poison = bit(x.Bits^in.k < y.Bits^in.k), max(x.Poison, y.Poison)
		case WordAtMost, WordSignedAtMost:
			z.Bits, z.Poison = bit(x.Bits^in.k <= y.Bits^in.k), max(x.Poison, y.Poison)
		case copyWord:
			z.Bits, z.Poison = x.Bits, x.Poison
			continue
		case copyValue:
			*z = *x
		case doStep:
			f.at = in.at
			in.step(f)
		case onlyTest:
		case jump: // after a copyWord, as a loop often ends with one
			z.Bits, z.Poison = x.Bits, x.Poison
			pc = int(in.target) - 1
			if f.m.fuel -= int64(in.k); f.m.fuel < 0 {
				f.at = in.at
				f.m.refuel()
			}
		case branch:
			pc = f.next.start - 1
			f.m.spend(f.next.cost)
		case leave:
			return &b.exits[in.target]
		}
		if !in.tests {
			continue
		}
		if z.Poison != 0 {
			f.at = in.at
			failPoison(z.Poison, "its condition")
			return nil
		}
		if z.Bits == 0 {
			pc = int(in.target) - 1
		}
	}
}

// shiftPoison finds the width in target.
func (in *instruction) shiftPoison(x, y *Value) Origin {
	if origin := max(x.Poison, y.Poison); origin != 0 || y.Bits < uint64(in.target) {
		return origin
	}
	return in.at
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
