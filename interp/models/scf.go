package models

import (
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
		"scf.for": forLoop, "scf.while": whileLoop, "scf.parallel": parallelLoop, "scf.reduce": reduce, "scf.forall": forall,
		"scf.index_switch": indexSwitch,
		"scf.if": func(c *compiler, op *ir.Operation) step {
			condition, yes, no := c.Slot(op.Operand(0)), armOf(c, op, 0), armOf(c, op, 1)
			return func(f *frame) {
				arm := &no
				if f.Bool(condition) {
					arm = &yes
				}
				arm.body.Run(f)
				arm.out.Run(f)
			}
		},
		"scf.condition": func(c *compiler, op *ir.Operation) step {
			condition := c.Slot(op.Operand(0))
			return func(f *frame) { f.Bool(condition) }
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

// A counted is a loop whose body takes a counter and the values that it carries.
type counted struct {
	body          *interp.Body
	in, next, out interp.Move
}

func countedOf(c *compiler, op *ir.Operation, inits ir.Range) *counted {
	body := c.Region(op.Region(0))
	carried := body.Args[1:]
	return &counted{body, c.Move(carried, c.Slots(inits)), c.Move(carried, body.Yields), c.Move(c.Slots(op.ResultRange()), carried)}
}

// run goes over distance in steps of stride, from the counter first.
func (l *counted) run(f *frame, first, distance, stride, mask uint64) {
	l.in.Run(f)
	counter := f.At(l.body.Args[0])
	for i := first; distance > 0; i, distance = i+stride, distance-min(distance, stride) {
		counter.Bits, counter.Poison = i&mask, 0
		l.body.Run(f)
		l.next.Run(f)
	}
	l.out.Run(f)
}

// distanceUp returns how far upper is above lower, or 0.
func distanceUp(lower, upper int64) uint64 { return uint64(max(lower, upper) - lower) }

func forLoop(c *compiler, op *ir.Operation) step {
	bounds, loop := c.Slots(op.OperandRange().Sub(0, 3)), countedOf(c, op, op.OperandRange().From(3))
	width, unsigned := widthOf(op.Operand(0)), scf.ForOp{Operation: op}.UnsignedCmp()
	if width > 64 || width == 0 {
		return wideLoop(bounds, loop, width, unsigned)
	}
	mask, bias := scalar.Mask(width), uint64(1)<<(width-1)
	if unsigned {
		bias = 0
	}
	return func(f *frame) {
		lower, upper, stride := uint64(f.Int(bounds[0])), uint64(f.Int(bounds[1])), uint64(f.Int(bounds[2]))
		distance := max(upper^bias, lower^bias) - (lower ^ bias)
		if distance > 0 && stride^bias <= bias {
			undefined("its step is %d, which is not positive", scalar.Signed(value{Bits: stride}, width))
		}
		loop.run(f, lower, distance, stride, mask)
	}
}

func wideLoop(bounds []slot, loop *counted, width int, unsigned bool) step {
	return func(f *frame) {
		var n [3]*big.Int
		for i, s := range bounds {
			if n[i] = interp.Defined(*f.At(s), "a bound").Big(); !unsigned {
				n[i] = scalar.SignedBig(*f.At(s), width)
			}
		}
		loop.in.Run(f)
		for i := new(big.Int).Set(n[0]); i.Cmp(n[1]) < 0; i.Add(i, n[2]) {
			if n[2].Sign() <= 0 {
				undefined("its step is %v, which is not positive", n[2])
			}
			f.Spend(32)
			*f.At(loop.body.Args[0]) = interp.FromBig(width, i)
			loop.body.Run(f)
			loop.next.Run(f)
		}
		loop.out.Run(f)
	}
}

func whileLoop(c *compiler, op *ir.Operation) step {
	before, after := c.Region(op.Region(0)), c.Region(op.Region(1))
	condition, passed := before.Yields[0], before.Yields[1:]
	in, forward := c.Move(before.Args, c.Slots(op.OperandRange())), c.Move(after.Args, passed)
	back, out := c.Move(before.Args, after.Yields), c.Move(c.Slots(op.ResultRange()), passed)
	return func(f *frame) {
		in.Run(f)
		for before.Run(f); f.At(condition).Bits != 0; before.Run(f) {
			forward.Run(f)
			after.Run(f)
			back.Run(f)
		}
		out.Run(f)
	}
}

// A grid is the bounds of several counters.
type grid struct{ lower, upper, steps []int64 }

// run runs body at each point in row-major order, with its first arguments as the counters.
func (g grid) run(f *frame, body *interp.Body, after func()) {
	trips := make([]int64, len(g.steps))
	for i, stride := range g.steps {
		distance := distanceUp(g.lower[i], g.upper[i])
		if distance == 0 {
			return
		} else if stride <= 0 {
			undefined("it has the step %d, which is not positive", stride)
		}
		trips[i] = int64(min((distance-1)/uint64(stride), 1<<62) + 1)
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
