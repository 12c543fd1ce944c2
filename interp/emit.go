package interp

import "github.com/go-mlir/mlir/ir"

// A meaning may also add to the code of the region that it is in, which is faster than a step
// of its own. What it adds runs before the step that it returns.

func (c *Compiler) emit(in instruction) int {
	in.at = max(in.at, c.at)
	if int(max(in.x, in.y, in.z)) >= len(c.function.template) {
		Fail(Unsupported("its meaning uses a slot of another function"))
	}
	c.body.code = append(c.body.code, in)
	return len(c.body.code) - 1
}

// Do adds a step to the code.
func (c *Compiler) Do(step Step) { c.emit(instruction{code: doStep, step: step}) }

// Word adds result = x op y to the code, for operands of a width from 1 to 64.
func (c *Compiler) Word(op WordOp, result, x, y Slot, width int) {
	in := instruction{code: op, z: result, x: x, y: y, target: int32(width), k: ^uint64(0) >> (64 - width)}
	switch op {
	case SignExtend, SignedLess, SignedAtMost:
		in.k = 1 << (width - 1)
	case Less, AtMost:
		in.k = 0
	default:
	}
	c.emit(in)
}

// Copy adds a [Move] to the code.
func (c *Compiler) Copy(to, from []Slot) {
	for _, t := range c.Move(to, from) {
		if c.isWord[t.to] {
			c.emit(instruction{code: copyWord, z: t.to, x: t.from})
		} else {
			c.emit(instruction{code: copyValue, z: t.to, x: t.from})
		}
	}
}

// If adds a choice to the code. The functions add what runs if the condition is not zero, and if it is.
func (c *Compiler) If(condition Slot, then, otherwise func()) {
	test := c.emit(instruction{code: jumpUnless, x: condition})
	then()
	skip := c.emit(instruction{code: jump})
	otherwise()
	code := c.body.code
	if code[test].target, code[skip].target = int32(skip+1), int32(len(code)); skip+1 == len(code) {
		c.body.code, code[test].target = code[:skip], int32(skip)
	}
}

// While adds a loop to the code. Test adds what decides whether to go on, and returns the
// slot that is then not zero. Body adds the rest.
func (c *Compiler) While(test func() Slot, body func()) {
	start := len(c.body.code)
	condition := test()
	// Poison is the fault of the op that was compiled last, such as a terminator.
	end := c.emit(instruction{code: jumpUnless, x: condition, at: Origin(2 * (len(c.linker.sites) - 1))})
	body()
	c.emit(instruction{code: jump, target: int32(start), k: uint64(len(c.body.code) - start + 2)})
	c.body.code[end].target = int32(len(c.body.code))
}

// Inline adds a region of at most one block to the code, and returns the operands of its
// terminator. If results is not nil, it also puts them there.
func (c *Compiler) Inline(r *ir.Region, results []Slot) []Slot {
	if r.IsEmpty() {
		return nil
	}
	defer c.nest()()
	b := r.Entry()
	for i, s := range results {
		// What is made here to be yielded can be made in its place.
		v := b.Last().Operand(i)
		if _, placed := c.slots[v]; !placed && v.Block() == b && !v.IsArgument() && v.HasOneUse() {
			c.slots[v], c.lent[v] = s, true
		}
	}
	yields := c.block(b)
	if results != nil {
		c.Copy(results, yields)
	}
	return yields
}

// Alias says that v, which has no slot yet, is whatever s holds. That must not change while v is in use.
func (c *Compiler) Alias(v *ir.Value, s Slot) { c.slots[v] = s }
