package interp

import (
	"github.com/go-mlir/mlir/ir"
	"slices"
)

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

// last returns the instruction that control must come from, or nil.
func (c *Compiler) last() *instruction {
	if n := len(c.body.code); n > c.body.label && !c.body.code[n-1].tests {
		return &c.body.code[n-1]
	}
	return nil
}

// label returns the next instruction's position, for a jump to go to.
func (c *Compiler) label() int32 {
	c.body.label = len(c.body.code)
	return int32(c.body.label)
}

// test adds a jump for when condition is zero, and returns its position.
func (c *Compiler) test(condition Slot, at Origin) int {
	if in := c.last(); in != nil && in.z == condition &&
		(in.code == WordAnd || in.code >= WordEqual && in.code < doStep) {
		in.tests, in.at = true, at
		return len(c.body.code) - 1
	}
	return c.emit(instruction{code: onlyTest, tests: true, z: condition, at: at})
}

// jump adds a jump that counts for some steps, and returns its position.
func (c *Compiler) jump(target int32, cost int) int {
	if in := c.last(); in == nil || in.code != copyWord {
		c.emit(instruction{})
	}
	in := &c.body.code[len(c.body.code)-1]
	in.code, in.target, in.k, in.at = jump, target, uint64(cost), c.at
	return len(c.body.code) - 1
}

// Do adds a step to the code.
func (c *Compiler) Do(step Step) { c.emit(instruction{code: doStep, step: step}) }

// Word adds result = x op y to the code, for operands of a width from 1 to 64.
func (c *Compiler) Word(op WordOp, result, x, y Slot, width int) {
	in := instruction{code: op, z: result, x: x, y: y, target: int32(width), k: ^uint64(0) >> (64 - width)}
	switch op {
	case WordSignExtend, WordSignedLess, WordSignedAtMost:
		in.k = 1 << (width - 1)
	case WordLess, WordAtMost:
		in.k = 0
	default:
	}
	c.emit(in)
}

// Copy adds a [Move] to the code.
func (c *Compiler) Copy(to, from []Slot) {
	move := c.Move(to, from)
	// What was just computed only to be copied can be computed in its place.
	if in := c.last(); in != nil && in.code < doStep && c.isFleeting[in.z] {
		if i := slices.Index(from, in.z); i >= 0 && !slices.Contains(from, to[i]) {
			in.z = to[i]
			move = slices.DeleteFunc(move, func(t transfer) bool { return t.to == to[i] })
		}
	}
	for _, t := range move {
		if c.isWord[t.to] {
			c.emit(instruction{code: copyWord, z: t.to, x: t.from})
		} else {
			c.emit(instruction{code: copyValue, z: t.to, x: t.from})
		}
	}
}

// If adds a choice to the code. The functions add what runs if the condition is not zero, and if it is.
func (c *Compiler) If(condition Slot, then, otherwise func()) {
	test := c.test(condition, c.at)
	then()
	skip := c.jump(0, 0)
	c.body.code[test].target = c.label()
	otherwise()
	c.body.code[skip].target = c.label()
}

// While adds a loop to the code. Test adds what decides whether to go on, and returns the
// slot that is then not zero. Body adds the rest.
func (c *Compiler) While(test func() Slot, body func()) {
	start := c.label()
	condition := test()
	// Poison is the fault of the op that was compiled last, such as a terminator.
	end := c.test(condition, Origin(2*(len(c.linker.sites)-1)))
	body()
	c.jump(start, len(c.body.code)-int(start)+3)
	c.body.code[end].target = c.label()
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
	for i, s := range yields {
		v := b.Last().Operand(i)
		c.isFleeting[s] = v.HasOneUse() && v.Block() == b && !v.IsArgument() && !c.lent[v]
	}
	if results != nil {
		c.Copy(results, yields)
	}
	return yields
}

// Alias says that v, which has no slot yet, is whatever s holds. That must not change while v is in use.
func (c *Compiler) Alias(v *ir.Value, s Slot) { c.slots[v], c.isFleeting[s] = s, false }
