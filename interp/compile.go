package interp

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/bundled"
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
	linker     *linker
	function   *Function
	slots      map[*ir.Value]Slot
	lent       map[*ir.Value]bool // those that Inline put in a slot which others write too
	blocks     map[*ir.Block]*block
	uses       lastUses
	isWord     []bool        // for each slot
	isFleeting map[Slot]bool // just one terminator uses it
	body       *Body
	op         *ir.Operation // the one in hand
	at         Origin
	borrows    bool
	nesting    int
}

// Slot returns the place of a value.
func (c *Compiler) Slot(v *ir.Value) Slot {
	s, ok := c.slots[v]
	if !ok {
		if c.function.holds(v) {
			s = c.Scratch()
		} else {
			s = c.Literal(outside(v))
		}
		c.slots[v], c.isWord[s] = s, formatOf(v.Type()).kind == word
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
	c.function.template, c.isWord = append(c.function.template, x), append(c.isWord, false)
	return Slot(len(c.function.template) - 1)
}

// Constant says that v is always x, so that its op needs no step.
func (c *Compiler) Constant(v *ir.Value, x Value) {
	share(x)
	if c.lent[v] {
		delete(c.slots, v)
	}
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
	s, isLast := c.Slot(c.op.Operand(i)), c.function.holds(c.op.Operand(i)) && c.uses.isLast(c.op.OpOperand(i))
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

// nest returns the way back to the op in hand, from its regions.
func (c *Compiler) nest() func() {
	op, at, borrows, body := c.op, c.at, c.borrows, c.body
	c.nesting++
	c.function.nesting = max(c.function.nesting, c.nesting)
	return func() { c.op, c.at, c.borrows, c.body, c.nesting = op, at, borrows, body, c.nesting-1 }
}

// Region compiles a region of the op in hand.
func (c *Compiler) Region(r *ir.Region) *Body {
	if r.IsEmpty() {
		return &Body{code: []instruction{{code: leave}}, exits: []exit{{}}, cost: 1}
	}
	defer c.nest()()
	body := &Body{Args: c.Slots(r.Entry().ArgumentRange())}
	c.body = body
	for b := range r.Blocks() {
		c.blocks[b] = new(block)
	}
	for b := range r.Blocks() {
		place := c.blocks[b]
		place.start = int(c.label())
		if operands := c.block(b); b.Last() != nil && b.Last().NumSuccessors() > 0 {
			c.emit(instruction{code: branch})
		} else {
			c.emit(instruction{code: leave, target: int32(len(body.exits))})
			body.exits = append(body.exits, exit{operands, c.at})
		}
		place.cost = int64(len(body.code) - place.start + 2)
	}
	if body.cost = c.blocks[r.Entry()].cost; len(body.exits) == 1 {
		body.Yields = body.exits[0].operands
	}
	return body
}

// block adds the ops of b to the code, and returns the operands of its terminator.
func (c *Compiler) block(b *ir.Block) []Slot {
	for op := range b.Ops() {
		c.add(op)
	}
	if last := b.Last(); last != nil && last.Has(ir.Terminator) {
		return c.Slots(last.OperandRange())
	}
	return nil
}

func (c *Compiler) add(op *ir.Operation) {
	c.op, c.at, c.borrows = op, c.linker.newSite(op), false
	start, kept := len(c.body.code), c.keptOperands(op)
	if len(kept) > 0 {
		c.Do(func(f *Frame) {
			for _, s := range kept {
				share(f.slots[s])
			}
		})
	}
	step := c.step(op)
	if c.borrows && len(kept) > 0 {
		if kept = nil; len(c.body.code) == start+1 {
			c.body.code = c.body.code[:start]
		}
	}
	if step != nil {
		c.Do(step)
	}
}

func (c *Compiler) step(op *ir.Operation) (step Step) {
	start := len(c.body.code)
	tested := start > 0 && c.body.code[start-1].tests
	defer func() {
		if r := recover(); r != nil {
			failure := faultOf(r)
			if c.body.code = c.body.code[:start]; start > 0 { // it may have been joined to what is gone
				c.body.code[start-1].tests = c.body.code[start-1].tests && tested
			}
			step = func(*Frame) { panic(failure) }
		}
	}()
	meaning := c.linker.meaningOf(op)
	if meaning == nil && (!op.Has(ir.Terminator) || op.NumSuccessors() > 0 || op.NumRegions() > 0) {
		if lacksModels(op) {
			Fail(Unsupported("it has no meaning in this context; use mlir.NewContext, or call Attach of interp/models"))
		}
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
	if op.NumRegions() == 0 && !op.Has(ir.Terminator) && op.NumResults() > 0 &&
		!slices.ContainsFunc(op.ResultRange().Types(), mayHoldArray) && dialect.IsEffectFree(op) {
		return nil
	}
	for use := range op.OpOperands() {
		if v := use.Get(); isArrayValue(v.Type()) && c.function.holds(v) && !c.uses.isLast(use) {
			kept = append(kept, c.Slot(v))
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

// lacksModels reports whether op is a bundled one, in a context where not even a function could run.
func lacksModels(op *ir.Operation) bool {
	c := op.Context()
	for _, name := range []string{"func", "arith", op.Info().DialectName()} {
		if ir.DialectExtension[Finder](c.Dialect(name)) != nil {
			return false
		}
	}
	return bundled.HasDialect(op.Info().DialectName())
}
