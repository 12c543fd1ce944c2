package loops

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// maxUnrolled is the most ops that unrolling one loop may make.
const maxUnrolled = 1 << 20

// constantBounds returns the loop's bounds and step, if all are constants and the step is positive.
func constantBounds(loop scf.ForOp) (lower, span, step *big.Int, ok bool) {
	var n [3]*big.Int
	for i := range n {
		a, ok := dialect.ConstantOf(loop.Operand(i)).(attrs.IntegerAttr)
		if !ok {
			return nil, nil, nil, false
		}
		if n[i] = a.Big(); loop.UnsignedCmp() {
			n[i] = a.Bits()
		}
	}
	if span = new(big.Int).Sub(n[1], n[0]); span.Sign() < 0 {
		span.SetInt64(0)
	}
	return n[0], span, n[2], n[2].Sign() > 0
}

// tripCount returns how often the loop runs, or -1 if that is not known or is huge.
func tripCount(loop scf.ForOp) int64 {
	_, span, step, ok := constantBounds(loop)
	if !ok {
		return -1
	}
	trips, rest := new(big.Int).QuoRem(span, step, new(big.Int))
	if trips.BitLen() > 62 {
		return -1
	}
	return trips.Int64() + int64(rest.Sign())
}

// split puts a loop of whole rounds of factor iterations before loop, which keeps what is left.
// Round builds one round, and returns the values that it yields.
func split(
	r *rewrite.Rewriter, loop scf.ForOp, factor int64, round func(counter *ir.Value, carried []*ir.Value) []*ir.Value,
) (scf.ForOp, error) {
	startAt(r, loop.Operation)
	b, lower, upper, step, t := r.Builder, loop.LowerBound(), loop.UpperBound(), loop.Step(), loop.Step().Type()
	fold := func(v *ir.Value) *ir.Value { return dialect.OrFold(b, v) }
	number := func(n int64) *ir.Value { return arith.ConstantInt(b, t, n) }
	// The distance is unsigned, and is cut so that a round's step cannot overflow.
	end := arith.MaxSI
	if loop.UnsignedCmp() {
		end = arith.MaxUI
	}
	span := fold(arith.SubI(b, fold(end(b, upper, lower)), lower))
	if factor > 1 {
		most := new(big.Int).Lsh(big.NewInt(1), uint(types.Width(t)-1))
		span = fold(arith.MinUI(b, span, arith.Constant(b, attrs.BigInt(t, most.Sub(most, big.NewInt(1))))))
	}
	rounds, stride := fold(arith.DivUI(b, span, fold(arith.MaxUI(b, step, number(1))))), step
	if factor > 1 {
		rounds, stride = fold(arith.DivUI(b, rounds, number(factor))), fold(arith.MulI(b, step, number(factor)))
	}
	middle := fold(arith.AddI(b, lower, fold(arith.MulI(b, rounds, stride))))
	if n, ok := rewrite.ConstantInt(step); factor > 1 &&
		(!ok || big.NewInt(n).BitLen()+big.NewInt(factor).BitLen() >= types.Width(t)) {
		stride = fold(arith.Select(b, fold(arith.CmpI(b, rounds, number(0), arith.EQ)), step, stride))
	}
	whole := scf.For(b, lower, middle, stride, loop.InitArgsRange().Slice(), func(args []*ir.Value) {
		scf.Yield(b, round(args[0], args[1:]))
	}, scf.ForOptions{UnsignedCmp: loop.UnsignedCmp()})
	if r.Err() != nil {
		return whole, r.Err()
	}
	for name, a := range loop.DiscardableAttrs() {
		whole.SetAttr(name, a)
	}
	err := r.Modify(loop.Operation, func() {
		loop.SetLowerBound(middle)
		loop.SetInitArgs(whole.ResultRange().Slice()...)
	})
	if err == nil && tripCount(loop) == 0 {
		err = r.Replace(loop.Operation, whole.ResultRange().Slice()...)
	}
	return whole, err
}

// iteration builds a copy of the loop's body, and returns what it yields.
func iteration(b *ir.Builder, loop scf.ForOp, counter *ir.Value, carried []*ir.Value) []*ir.Value {
	var m ir.Mapping
	body := loop.Body()
	m.SetValue(body.Argument(0), counter)
	for i, v := range carried {
		m.SetValue(body.Argument(1+i), v)
	}
	for op := body.First(); op != body.Last(); op = op.Next() {
		b.Clone(op, &m)
	}
	return m.Values(body.Last().OperandRange())
}

func checkGrowth(loop scf.ForOp, copies int64) error {
	if size := int64(len(slices.Collect(ir.Preorder(loop.Operation)))); copies > maxUnrolled/size {
		return loop.Errorf("cannot be unrolled %d times within the limit of %d ops", copies, maxUnrolled)
	}
	return nil
}

// Unroll makes each iteration of a loop do the work of factor, with a loop after it for those
// that are left over. A loop that is known to run factor times or fewer becomes straight code.
// The error is [rewrite.ErrNoMatch] if the counter is too narrow to count that far.
func Unroll(r *rewrite.Rewriter, loop scf.ForOp, factor int64) error {
	if factor < 1 {
		return fmt.Errorf("expected a positive factor to unroll by, found %d", factor)
	}
	trips, t := tripCount(loop), loop.Step().Type()
	if trips >= 0 && trips <= factor {
		if err := checkGrowth(loop, trips); err != nil {
			return err
		}
		startAt(r, loop.Operation)
		counter, _, step, _ := constantBounds(loop)
		carried := loop.InitArgsRange().Slice()
		for range trips {
			carried = iteration(r.Builder, loop, arith.Constant(r.Builder, attrs.BigInt(t, counter)), carried)
			counter = new(big.Int).Add(counter, step)
		}
		return r.Replace(loop.Operation, carried...)
	}
	if factor == 1 || big.NewInt(factor).BitLen() >= types.Width(t) {
		return r.NoMatch("there is nothing to unroll")
	}
	if err := checkGrowth(loop, factor); err != nil {
		return err
	}
	_, err := split(r, loop, factor, func(counter *ir.Value, carried []*ir.Value) []*ir.Value {
		for i := range factor {
			if i > 0 && loop.Body().Argument(0).HasUses() {
				counter = arith.AddI(r.Builder, counter, loop.Step())
			}
			carried = iteration(r.Builder, loop, counter, carried)
		}
		return carried
	})
	return err
}

// Peel splits off a loop's last iteration if that is for less than a whole step. In the loop
// before it, an affine.min of the step and of what is left becomes the step, so that tiles get
// a fixed size. The error is [rewrite.ErrNoMatch] if the step is known to divide the range.
func Peel(r *rewrite.Rewriter, loop scf.ForOp) error {
	_, span, stride, isConstant := constantBounds(loop)
	if n, _ := rewrite.ConstantInt(loop.Step()); n == 1 || types.Width(loop.Step().Type()) < 2 ||
		isConstant && (new(big.Int).Rem(span, stride).Sign() == 0 || span.Cmp(stride) < 0) {
		return r.NoMatch("no iteration is partial, or all are")
	}
	upper, step := loop.UpperBound(), loop.Step()
	whole, err := split(r, loop, 1, func(counter *ir.Value, carried []*ir.Value) []*ir.Value {
		return iteration(r.Builder, loop, counter, carried)
	})
	if err != nil || whole.UnsignedCmp() {
		return err
	}
	counter := whole.Body().Argument(0)
	for _, op := range slices.Collect(counter.Users()) {
		if least, ok := ir.As[affineops.MinOp](op); ok && !op.IsErased() && isTileSize(least, counter, upper, step) {
			err = cmp.Or(err, r.Replace(op, step))
		}
	}
	return err
}

// isTileSize reports whether op is the lesser of step and upper - counter.
func isTileSize(op affineops.MinOp, counter, upper, step *ir.Value) bool {
	known := []*ir.Value{counter, upper, step}
	term := func(v *ir.Value) affine.Expr {
		if n, ok := rewrite.ConstantInt(v); ok {
			return affine.Constant(n)
		}
		if !slices.Contains(known, v) {
			known = append(known, v)
		}
		return affine.Dim(slices.Index(known, v))
	}
	var inputs []affine.Expr
	for v := range op.Operands() {
		inputs = append(inputs, term(v))
	}
	m, hasStep := op.Map(), false
	for e := range m.Results() {
		e = e.Replace(inputs[:m.NumDims()], inputs[m.NumDims():])
		is := func(other affine.Expr) bool { return e.Sub(other).Simplify(len(known), 0) == affine.Constant(0) }
		if is(term(step)) {
			hasStep = true
		} else if !is(term(upper).Sub(term(counter))) {
			return false
		}
	}
	return hasStep
}

// innermost returns the test for the loops in root that hold no other.
func innermost(root *ir.Operation) func(*ir.Operation) bool {
	isOuter := map[*ir.Operation]bool{}
	for loop := range ir.All[scf.ForOp](root) {
		for op := loop.ParentOp(); op != nil && op != root && !isOuter[op]; op = op.ParentOp() {
			isOuter[op] = true
		}
	}
	return func(op *ir.Operation) bool { return ir.Is[scf.ForOp](op) && !isOuter[op] }
}

// UnrollOptions configures [UnrollPass].
type UnrollOptions struct {
	_ [0]func()
	// Factor is how many iterations become one. Zero means 4.
	Factor int64 `pass:"factor" help:"how many iterations become one: 4 by default"`
}

// UnrollPass returns the pass "scf-for-loop-unroll", which applies [Unroll] to each innermost scf.for.
func UnrollPass(options UnrollOptions) pass.Pass {
	return pass.Pass{
		Name: "scf-for-loop-unroll", Summary: "unroll each innermost scf.for",
		Creates: []*dialect.Dialect{arith.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			return eachBackward(ctx, root, innermost(root), func(r *rewrite.Rewriter, op *ir.Operation) error {
				return Unroll(r, scf.ForOp{Operation: op}, cmp.Or(options.Factor, 4))
			})
		},
	}
}

// PeelOptions configures [PeelPass].
type PeelOptions struct {
	_ [0]func()
	// Depth is how many levels of each nest to peel, from the inside. Each level doubles the
	// code. Zero means 3.
	Depth int `pass:"depth" help:"how many levels of each nest to peel, from the inside: 3 by default"`
}

// PeelPass returns the pass "scf-for-loop-peeling", which applies [Peel] to each scf.for.
func PeelPass(options PeelOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		peeled := map[*ir.Operation]int{} // how many levels inside each op have been
		return eachBackward(ctx, root, ir.Is[scf.ForOp], func(r *rewrite.Rewriter, op *ir.Operation) error {
			levels, parent := peeled[op], op.ParentOp()
			err := r.NoMatch("too many levels")
			if levels < cmp.Or(options.Depth, 3) {
				if err = Peel(r, scf.ForOp{Operation: op}); err == nil {
					levels++
				}
			}
			for ; parent != root && peeled[parent] < levels; parent = parent.ParentOp() {
				peeled[parent] = levels
			}
			return err
		})
	}
	return pass.Pass{
		Name: "scf-for-loop-peeling", Summary: "split the partial last iteration off each scf.for",
		Creates: []*dialect.Dialect{arith.Dialect}, Run: run,
	}
}
