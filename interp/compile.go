package interp

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A Meaning says what an op does. It is called once for each op, and returns the step
// that runs each time the op is reached, or nil if there is nothing to do then. Steps
// may run on several goroutines at once, so all that changes belongs in the frame.
//
// A terminator without successors needs no meaning: it hands its operands to its parent.
// [Eval] is an easier way to write a meaning.
type Meaning func(c *Compiler, op *ir.Operation) Step

// Hook returns the hook that gives m to ops of one's own dialect, which
// [dialect.Hook.For] names.
func (m Meaning) Hook() dialect.Hook { return dialect.OpExtension(m) }

// Attach gives m to the named ops, in a context that is not yet in use.
func (m Meaning) Attach(c *ir.Context, names ...string) {
	for _, name := range names {
		ir.Attach(c, name, func(*ir.Operation) Meaning { return m })
	}
}

// A Finder returns the meaning of a kind of op, or nil. Kept with a dialect by
// [ir.AttachToDialect], it serves the ops that have no meaning of their own.
type Finder func(op *ir.Operation) Meaning

func findMeaning(op *ir.Operation) Meaning {
	if m, ok := ir.Interface[Meaning](op); ok {
		return m
	}
	if m := ir.OpExtension[Meaning](op.Info()); m != nil || !op.Info().IsRegistered() {
		return m
	}
	for _, find := range ir.DialectExtensions[Finder](op.Info().Dialect()) {
		if m := find(op); m != nil {
			return m
		}
	}
	return nil
}

// A Compiler turns one function into steps. Meanings ask it where values are.
type Compiler struct {
	linker   *linker
	function *Function
	slots    map[*ir.Value]Slot
	blocks   map[*ir.Block]*block
	uses     lastUses
	op       *ir.Operation // the one in hand
	borrows  bool
	nesting  int
}

// Slot returns the place of a value.
func (c *Compiler) Slot(v *ir.Value) Slot {
	s, ok := c.slots[v]
	if !ok {
		if !c.function.holds(v) {
			Fail(Unsupported("it uses a value from outside its function"))
		}
		s = c.Scratch()
		c.slots[v] = s
	}
	return s
}

// Slots returns the place of each value.
func (c *Compiler) Slots(values ir.Range) []Slot {
	list := make([]Slot, values.Len())
	for i := range list {
		list[i] = c.Slot(values.At(i))
	}
	return list
}

// Scratch returns a slot that belongs to no value.
func (c *Compiler) Scratch() Slot { return c.Literal(Value{}) }

// Literal returns a slot that always holds x.
func (c *Compiler) Literal(x Value) Slot {
	share(x)
	c.function.template = append(c.function.template, x)
	return Slot(len(c.function.template) - 1)
}

// Constant says that v is always x, so that its op needs no step.
func (c *Compiler) Constant(v *ir.Value, x Value) {
	share(x)
	s := c.Slot(v)
	c.function.template[s] = x
}

// Mixed returns a slot for each index, whether that is a value or a number.
func (c *Compiler) Mixed(list ...dialect.Mixed) []Slot {
	slots := make([]Slot, len(list))
	for i, m := range list {
		if m.Value != nil {
			slots[i] = c.Slot(m.Value)
		} else {
			slots[i] = c.Literal(Value{Bits: uint64(m.Int)})
		}
	}
	return slots
}

// Move returns the way to copy each slot of from to its counterpart.
func (c *Compiler) Move(to, from []Slot) Move {
	var saves, copies Move
	written := make(map[Slot]bool, len(to))
	for i, source := range from {
		if source == to[i] {
			continue
		}
		if written[source] {
			saves = append(saves, transfer{c.Scratch(), source})
			source = saves[len(saves)-1].to
		}
		copies, written[to[i]] = append(copies, transfer{to[i], source}), true
	}
	return append(saves, copies...)
}

// Jump returns a branch to a block of the region in hand.
func (c *Compiler) Jump(to *ir.Block, args ir.Range) *Jump {
	return &Jump{c.blocks[to], c.Move(c.Slots(to.ArgumentRange()), c.Slots(args))}
}

// Borrows says that no result or block argument of the op in hand shares memory with a
// tensor or vector operand, but through [Compiler.Destination]. Without it, an operand
// that is used again is copied before any later op updates it.
func (c *Compiler) Borrows() { c.borrows = true }

// Destination returns the way to get the i'th operand, a tensor or a vector, as a packed
// view that the op may update. That is a copy, unless nothing else needs the operand.
// It implies [Compiler.Borrows].
func (c *Compiler) Destination(i int) func(*Frame) *View {
	c.borrows = true
	s, isLast := c.Slot(c.op.Operand(i)), c.uses.isLast(c.op.OpOperand(i))
	return func(f *Frame) *View {
		if v := f.View(s); isLast && !v.buffer.shared && v.IsPacked() {
			return v
		}
		return f.Clone(f.View(s))
	}
}

// A Leeway is how far the floats that an op computes may differ between two right programs.
type Leeway uint8

// The degrees of leeway.
const (
	Approximate Leeway = iota + 1 // in the last digits, as for a transcendental function
	Reordered                     // as for a sum in any order, or under fast-math flags
)

// Allow notes the leeway of the op in hand, for when runs are compared.
func (c *Compiler) Allow(l Leeway) { c.function.leeway = max(c.function.leeway, l) }

// Region compiles a region of the op in hand.
func (c *Compiler) Region(r *ir.Region) *Body {
	if r.IsEmpty() {
		return &Body{entry: &block{cost: 1}}
	}
	outer, borrows := c.op, c.borrows
	defer func() { c.op, c.borrows, c.nesting = outer, borrows, c.nesting-1 }()
	c.nesting++
	c.function.nesting = max(c.function.nesting, c.nesting)
	for b := range r.Blocks() {
		c.blocks[b] = &block{cost: 2}
	}
	body, exits := &Body{Args: c.Slots(r.Entry().ArgumentRange()), entry: c.blocks[r.Entry()]}, 0
	for b := range r.Blocks() {
		out := c.blocks[b]
		for op := range b.Ops() {
			c.add(out, op)
		}
		if last := b.Last(); last != nil && last.Has(ir.Terminator) && !out.jumps {
			out.exit = c.Slots(last.OperandRange())
			body.Yields, exits = out.exit, exits+1
		}
	}
	if exits > 1 {
		body.Yields = nil
	}
	return body
}

func (c *Compiler) add(b *block, op *ir.Operation) {
	at := c.linker.newSite(op)
	c.op, c.borrows = op, false
	step := c.step(op)
	b.cost, b.end, b.jumps = b.cost+1, at, op.NumSuccessors() > 0
	if kept := c.keptOperands(op); len(kept) > 0 {
		b.steps = append(b.steps, sitedStep{func(f *Frame) {
			for _, s := range kept {
				share(f.slots[s])
			}
		}, at})
	}
	if step != nil {
		b.steps = append(b.steps, sitedStep{step, at})
	}
}

func (c *Compiler) step(op *ir.Operation) (step Step) {
	defer func() {
		if r := recover(); r != nil {
			failure := faultOf(r)
			step = func(*Frame) { panic(failure) }
		}
	}()
	meaning := c.linker.meaningOf(op)
	if meaning == nil && (!op.Has(ir.Terminator) || op.NumSuccessors() > 0 || op.NumRegions() > 0) {
		Fail(Unsupported("it has no meaning in this context"))
	}
	for v := range op.Operands() {
		c.Slot(v)
	}
	for v := range op.Results() {
		if err := checkRunnable(v.Type()); err != nil {
			Fail(err)
		}
	}
	if meaning == nil {
		return nil
	}
	return meaning(c, op)
}

// keptOperands returns the tensors and vectors that op may hold on to, and that are used again.
func (c *Compiler) keptOperands(op *ir.Operation) (kept []Slot) {
	if c.borrows || op.NumRegions() == 0 && !op.Has(ir.Terminator) && op.NumResults() > 0 &&
		!slices.ContainsFunc(op.ResultRange().Types(), mayHoldArray) && dialect.IsEffectFree(op) {
		return nil
	}
	for use := range op.OpOperands() {
		if s, ok := c.slots[use.Get()]; ok && isArrayValue(use.Get().Type()) && !c.uses.isLast(use) {
			kept = append(kept, s)
		}
	}
	return kept
}

// Share stops a tensor or a vector from being updated in place. A meaning calls it when
// it puts one where its op's operands and results do not show, such as in a tuple.
func Share(x Value) Value {
	share(x)
	return x
}
