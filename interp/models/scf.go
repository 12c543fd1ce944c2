package models

import (
	"math"
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var findSCF = lazily(func() table {
	return table{
		"scf.for": forLoop, "scf.while": whileLoop, "scf.parallel": parallelLoop, "scf.reduce": reduce,
		"scf.forall":       forall,
		"scf.index_switch": indexSwitch,
		"scf.if": func(c *compiler, op *ir.Operation) step {
			choose(c, op, c.Slot(op.Operand(0)))
			return nil
		},
		"scf.execute_region": executeRegion, "scf.forall.in_parallel": executeRegion,
	}
})

// An arm is a region of one block that yields its op's results.
type arm struct {
	body *interp.Body
	out  interp.Move
}

func armOf(c *compiler, op *ir.Operation, region int) arm {
	body := c.Region(op.Region(region))
	return arm{body, c.Move(c.Slots(op.ResultRange()), body.Yields)}
}

func (a *arm) run(f *frame) {
	a.body.Run(f)
	a.out.Run(f)
}

func executeRegion(c *compiler, op *ir.Operation) step {
	body, results := c.Region(op.Region(0)), c.Slots(op.ResultRange())
	return func(f *frame) {
		for i, s := range body.Run(f) {
			*f.At(results[i]) = *f.At(s)
		}
	}
}

func indexSwitch(c *compiler, op *ir.Operation) step {
	var values []*big.Int
	for _, n := range (scf.IndexSwitchOp{Operation: op}).Cases() {
		values = append(values, big.NewInt(n))
	}
	arms := make([]arm, op.NumRegions())
	for i := range arms {
		arms[i] = armOf(c, op, i)
	}
	selector, find := c.Slot(op.Operand(0)), kernel.Cases(64, values)
	return func(f *frame) { arms[1+find(*f.At(selector))].run(f) }
}

// choose runs one of op's two regions, which yield its results.
func choose(c *compiler, op *ir.Operation, condition slot) {
	results := c.Slots(op.ResultRange())
	c.If(condition, func() { c.Inline(op.Region(0), results) }, func() { c.Inline(op.Region(1), results) })
}

// carry runs op's body, which takes a counter and the values that it carries, while more is
// not zero. Advance adds the code that ends an iteration.
func carry(c *compiler, op *ir.Operation, inits ir.Range, more slot, advance func()) {
	carried := c.Slots(op.Region(0).Entry().ArgumentRange().From(1))
	c.Copy(carried, c.Slots(inits))
	c.While(func() slot { return more }, func() {
		c.Copy(carried, c.Inline(op.Region(0), nil))
		advance()
	})
	c.Copy(c.Slots(op.ResultRange()), carried)
}

// count is like carry, for a counter of at most 64 bits that start gives its first value.
func count(c *compiler, op *ir.Operation, inits ir.Range, stride slot, start func(*frame) (first, trips uint64)) {
	counter, left, one := op.Region(0).Entry().Argument(0), c.Scratch(), c.Literal(value{Bits: 1})
	i := c.Slot(counter)
	c.Do(func(f *frame) {
		first, trips := start(f)
		*f.At(i), *f.At(left) = value{Bits: first}, value{Bits: trips}
	})
	carry(c, op, inits, left, func() {
		c.Word(interp.WordAdd, i, i, stride, widthOf(counter))
		c.Word(interp.WordSub, left, left, one, 64)
	})
}

// tripsOf returns how often a loop runs, given its bounds as offsets from the least integer.
// A run that another is held to stops if the counter would pass most, which lowering assumes
// that it never does.
func tripsOf(f *frame, lower, upper, stride, most uint64) uint64 {
	if upper <= lower {
		return 0
	}
	trips := (upper-lower-1)/stride + 1
	if most-(lower+(trips-1)*stride) < stride {
		overflowed(f)
	}
	return trips
}

// tripsOfIndex is like tripsOf, for a counter that is an index.
func tripsOfIndex(f *frame, lower, upper, stride int64) uint64 {
	const bias = 1 << 63
	if stride <= 0 && (lower < upper || f.IsReference()) {
		undefined("it has the step %d, which is not positive", stride)
	}
	return tripsOf(f, uint64(lower)^bias, uint64(upper)^bias, uint64(stride), math.MaxUint64)
}

func forLoop(c *compiler, op *ir.Operation) step {
	bounds := c.Slots(op.OperandRange().Sub(0, 3))
	width, unsigned := widthOf(op.Operand(0)), scf.ForOp{Operation: op}.UnsignedCmp()
	if width > 64 || width == 0 {
		wideLoop(c, op, bounds, width, unsigned)
		return nil
	}
	mask, bias := scalar.Mask(width), uint64(1)<<(width-1)
	if unsigned {
		bias = 0
	}
	count(c, op, op.OperandRange().From(3), bounds[2], func(f *frame) (first, trips uint64) {
		lower, upper, stride := uint64(f.Int(bounds[0]))^bias, uint64(f.Int(bounds[1]))^bias, uint64(f.Int(bounds[2]))
		if stride^bias <= bias && (lower < upper || f.IsReference()) {
			undefined("its step is %d, which is not positive", scalar.Signed(value{Bits: stride}, width))
		}
		return lower ^ bias, tripsOf(f, lower, upper, stride, mask)
	})
	return nil
}

func wideLoop(c *compiler, op *ir.Operation, bounds []slot, width int, unsigned bool) {
	counter, more := c.Slot(op.Region(0).Entry().Argument(0)), c.Scratch()
	number := func(f *frame, s slot) *big.Int {
		if x := interp.Defined(*f.At(s), "a bound"); !unsigned {
			return scalar.SignedBig(x, width)
		}
		return f.At(s).Big()
	}
	set := func(f *frame, i *big.Int) {
		f.Spend(32)
		*f.At(counter), *f.At(more) = interp.FromBig(width, i), interp.Bool(i.Cmp(number(f, bounds[1])) < 0)
		if stride := number(f, bounds[2]); f.Bool(more) && stride.Sign() <= 0 {
			undefined("its step is %v, which is not positive", stride)
		}
	}
	c.Do(func(f *frame) { set(f, number(f, bounds[0])) })
	carry(c, op, op.OperandRange().From(3), more, func() {
		c.Do(func(f *frame) { set(f, new(big.Int).Add(number(f, counter), number(f, bounds[2]))) })
	})
}

func whileLoop(c *compiler, op *ir.Operation) step {
	carried := c.Slots(op.Region(0).Entry().ArgumentRange())
	c.Copy(carried, c.Slots(op.OperandRange()))
	var passed []slot
	c.While(func() slot {
		passed = c.Inline(op.Region(0), nil)
		return passed[0]
	}, func() {
		for i, arg := range op.Region(1).Entry().ArgumentRange().All() {
			c.Alias(arg, passed[1+i])
		}
		c.Copy(carried, c.Inline(op.Region(1), nil))
	})
	c.Copy(c.Slots(op.ResultRange()), passed[1:])
	return nil
}

// A grid is the bounds of several counters.
type grid struct{ lower, upper, steps []int64 }

// run runs body at each point in row-major order, with its first arguments as the counters.
func (g grid) run(f *frame, body *interp.Body, after func()) {
	trips := make([]int64, len(g.steps))
	for i, stride := range g.steps {
		trips[i] = int64(min(tripsOfIndex(f, g.lower[i], g.upper[i], stride), 1<<62))
	}
	if empty := slices.Index(trips, 0); empty > 0 && f.IsReference() { // as a nest of loops, it would take long
		for range kernel.Each(trips[:empty]) {
			f.Spend(1)
		}
	}
	for index := range kernel.Each(trips) {
		for i, n := range index {
			*f.At(body.Args[i]) = indexValue(g.lower[i] + n*g.steps[i])
		}
		if body.Run(f); after != nil {
			after()
		}
	}
}

func gridOf(c *compiler, counters []dialect.Counter) func(*frame) grid {
	var lower, upper, steps []slot
	for _, counter := range counters {
		s := c.Mixed(counter.Lower, counter.Upper, counter.Step)
		lower, upper, steps = append(lower, s[0]), append(upper, s[1]), append(steps, s[2])
	}
	return func(f *frame) grid { return grid{f.Ints(lower), f.Ints(upper), f.Ints(steps)} }
}

func parallelLoop(c *compiler, op *ir.Operation) step {
	bounds, body := gridOf(c, scf.ParallelOp{Operation: op}.Counters()), c.Region(op.Region(0))
	in := c.Move(c.Slots(op.ResultRange()), c.Slots(op.OperandGroup(3)))
	return func(f *frame) {
		in.Run(f)
		bounds(f).run(f, body, nil)
	}
}

func holdsFloats(t types.Type) bool {
	return types.IsFloat(types.ElemOrSelf(t)) || types.Is[types.ComplexType](types.ElemOrSelf(t))
}

// reduce adds to the results of its loop.
func reduce(c *compiler, op *ir.Operation) step {
	if slices.ContainsFunc(op.OperandRange().Types(), holdsFloats) {
		c.Allow(interp.Reordered)
	}
	if op.NumRegions() == 0 {
		return nil
	}
	arms, ins := make([]arm, op.NumRegions()), make([]interp.Move, op.NumRegions())
	for i := range arms {
		body, total := c.Region(op.Region(i)), c.Slot(op.ParentOp().Result(i))
		ins[i] = c.Move(body.Args, []slot{total, c.Slot(op.Operand(i))})
		arms[i] = arm{body, c.Move([]slot{total}, body.Yields)}
	}
	return func(f *frame) {
		for i := range arms {
			ins[i].Run(f)
			arms[i].run(f)
		}
	}
}

func forall(c *compiler, op *ir.Operation) step {
	loop := scf.ForallOp{Operation: op}
	bounds, body, results := gridOf(c, loop.Counters()), c.Region(op.Region(0)), c.Slots(op.ResultRange())
	outputs := make([]func(*frame) *view, len(results))
	for i := range outputs {
		outputs[i] = c.Destination(loop.Destinations().Use(i).Index())
	}
	shared := body.Args[loop.Rank():]
	return func(f *frame) {
		for i, output := range outputs {
			x := interp.Share(value{Ref: output(f)}) // only the terminator may write to it
			*f.At(shared[i]), *f.At(results[i]) = x, x
		}
		bounds(f).run(f, body, nil)
	}
}
