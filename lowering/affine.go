package lowering

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// LowerAffineOptions configures [LowerAffine]. There is nothing to set.
type LowerAffineOptions struct {
	_ [0]func()
}

// LowerAffine returns the pass "lower-affine", which turns the affine dialect's
// maps into arithmetic, its loops and conditions into scf, and its accesses into
// those of memref and vector. Ops of other dialects than those are folded.
func LowerAffine(LowerAffineOptions) pass.Pass {
	targets := []*dialect.Dialect{arith.Dialect, memref.Dialect, scf.Dialect, vector.Dialect}
	return pass.Pass{
		Name: "lower-affine", Summary: "turn affine ops into arith, scf, memref and vector",
		Creates: targets,
		Run: func(ctx context.Context, root *ir.Operation) error {
			return sweep(ctx, root, targets, func(op *ir.Operation) rule { return affineRules[op.Name()] })
		},
	}
}

type view interface {
	~struct{ *ir.Operation }
	OpName() string
}

// on makes a rule of a function over a view.
func on[V view](lower func(*ir.Builder, V) []*ir.Value) rule {
	return func(b *ir.Builder, op *ir.Operation) []*ir.Value { return lower(b, V{op}) }
}

var affineRules = map[string]rule{
	"affine.for":               on(lowerFor),
	"affine.if":                on(lowerIf),
	"affine.parallel":          on(lowerParallel),
	"affine.delinearize_index": on(lowerDelinearize),
	"affine.linearize_index":   on(lowerLinearize),
	"affine.apply": on(func(b *ir.Builder, op affineops.ApplyOp) []*ir.Value {
		return expandMap(b, op.Map(), operandsOf(op.Operation))
	}),
	"affine.min": on(func(b *ir.Builder, op affineops.MinOp) []*ir.Value {
		return []*ir.Value{extreme(b, arith.MinSI, op.Map(), operandsOf(op.Operation))}
	}),
	"affine.max": on(func(b *ir.Builder, op affineops.MaxOp) []*ir.Value {
		return []*ir.Value{extreme(b, arith.MaxSI, op.Map(), operandsOf(op.Operation))}
	}),
	"affine.load": on(func(b *ir.Builder, op affineops.LoadOp) []*ir.Value {
		return []*ir.Value{memref.Load(b, op.MemRef(), expandMap(b, op.Map(), op.IndicesRange().Slice()))}
	}),
	"affine.store": on(func(b *ir.Builder, op affineops.StoreOp) []*ir.Value {
		memref.Store(b, op.Value(), op.MemRef(), expandMap(b, op.Map(), op.IndicesRange().Slice()))
		return nil
	}),
	"affine.vector_load": on(func(b *ir.Builder, op affineops.VectorLoadOp) []*ir.Value {
		return []*ir.Value{vector.Load(b, op.Result(0).Type(), op.MemRef(), expandMap(b, op.Map(), op.IndicesRange().Slice()))}
	}),
	"affine.vector_store": on(func(b *ir.Builder, op affineops.VectorStoreOp) []*ir.Value {
		vector.Store(b, op.Value(), op.MemRef(), expandMap(b, op.Map(), op.IndicesRange().Slice()))
		return nil
	}),
	"affine.prefetch": on(func(b *ir.Builder, op affineops.PrefetchOp) []*ir.Value {
		memref.Prefetch(b, op.MemRef(), expandMap(b, op.Map(), op.IndicesRange().Slice()), op.IsWrite(), op.LocalityHint(), op.IsDataCache())
		return nil
	}),
	"affine.dma_start": on(func(b *ir.Builder, op affineops.DMAStartOp) []*ir.Value {
		source, target, tag, rest := op.Parts()
		memref.DMAStart(b, slices.Concat(expandAccess(b, source), expandAccess(b, target),
			rest.Sub(0, 1).Slice(), expandAccess(b, tag), rest.From(1).Slice()))
		return nil
	}),
	"affine.dma_wait": on(func(b *ir.Builder, op affineops.DMAWaitOp) []*ir.Value {
		tag, elements := op.Parts()
		memref.DMAWait(b, tag.MemRef, expandAccess(b, tag)[1:], elements)
		return nil
	}),
}

// expandAccess returns the memref, and then the indices.
func expandAccess(b *ir.Builder, a affineops.Access) []*ir.Value {
	return append([]*ir.Value{a.MemRef}, expandMap(b, a.Map, a.Operands.Slice())...)
}

// takeBody moves the block of an affine op to an scf op's empty region.
func takeBody(b *ir.Builder, from, to *ir.Region) {
	if from.IsEmpty() {
		return
	}
	yield := from.Entry().Last()
	from.MoveBlocksTo(to, nil)
	b.At(ir.Before(yield), func() { scf.Yield(b, operandsOf(yield), ir.WithLoc(yield.Loc())) })
	yield.Erase()
}

func lowerFor(b *ir.Builder, op affineops.ForOp) []*ir.Value {
	lower := extreme(b, arith.MaxSI, op.LowerBoundMap(), op.LowerBoundOperandsRange().Slice())
	upper := extreme(b, arith.MinSI, op.UpperBoundMap(), op.UpperBoundOperandsRange().Slice())
	loop := scf.For(b, lower, upper, index(b, op.Step()), op.InitsRange().Slice(), nil)
	if b.Err() == nil {
		takeBody(b, op.RegionBody(), loop.RegionBody())
	}
	return resultsOf(loop.Operation)
}

func lowerIf(b *ir.Builder, op affineops.IfOp) []*ir.Value {
	set, operands, zero := op.Condition(), operandsOf(op.Operation), index(b, 0)
	var all *ir.Value
	for i := range set.NumConstraints() {
		c, predicate := set.Constraint(i), arith.SGE
		if c.Equal {
			predicate = arith.EQ
		}
		holds := arith.CmpI(b, expand(b, c.Expr, operands, set.NumDims()), zero, predicate)
		if all != nil {
			holds = arith.AndI(b, all, holds)
		}
		all = holds
	}
	if all == nil {
		all = arith.ConstantInt(b, types.I1, 1)
	}
	branch := scf.If(b, op.ResultRange().Types(), all, nil, nil)
	if b.Err() == nil {
		takeBody(b, op.ThenRegion(), branch.ThenRegion())
		takeBody(b, op.ElseRegion(), branch.ElseRegion())
	}
	return resultsOf(branch.Operation)
}

func lowerParallel(b *ir.Builder, op affineops.ParallelOp) []*ir.Value {
	var lower, upper, steps, inits []*ir.Value
	from, to := op.Bounds()
	for i := range from {
		lower = append(lower, extreme(b, arith.MaxSI, from[i].Map, from[i].Operands))
		upper = append(upper, extreme(b, arith.MinSI, to[i].Map, to[i].Operands))
	}
	for _, n := range op.Steps() {
		steps = append(steps, index(b, n))
	}
	var combiners []func([]*ir.Value)
	for i, kind := range op.Reductions() {
		name, start := reduction(kind, op.Result(i).Type())
		if start == nil {
			b.Fail(op.Errorf("cannot be lowered: the reduction %q of %v has no neutral value", kind, op.Result(i).Type()))
			return nil
		}
		inits = append(inits, arith.Constant(b, start))
		combiners = append(combiners, func(args []*ir.Value) {
			scf.ReduceReturn(b, b.Create(&ir.OperationState{Name: name, Operands: args, InferResultTypes: true}).Result(0))
		})
	}
	loop := scf.Parallel(b, lower, upper, steps, inits, nil)
	if b.Err() == nil {
		yield := op.Body().Last()
		op.RegionBody().MoveBlocksTo(loop.RegionBody(), nil)
		b.At(ir.Before(yield), func() { scf.Reduce(b, operandsOf(yield), combiners, ir.WithLoc(yield.Loc())) })
		yield.Erase()
	}
	return resultsOf(loop.Operation)
}

// reduction returns the op that combines two values, and the value that it ignores.
func reduction(kind arith.AtomicKind, t types.Type) (name string, neutral attrs.Typed) {
	width := 64
	if integer, ok := t.(types.IntegerType); ok {
		width = integer.Width()
	}
	half := new(big.Int).Lsh(big.NewInt(1), uint(max(width-1, 0)))
	float := func(x float64) attrs.Typed {
		if a, err := attrs.NewFloat(t, x); err == nil {
			return a
		}
		return nil
	}
	integer := func(n *big.Int) attrs.Typed {
		if a, err := attrs.NewBigInt(t, n); err == nil {
			return a
		}
		return nil
	}
	switch kind {
	case arith.AtomicAddF:
		return "arith.addf", float(0)
	case arith.AtomicMulF:
		return "arith.mulf", float(1)
	case arith.AtomicMaximumF:
		return "arith.maximumf", float(math.Inf(-1))
	case arith.AtomicMinimumF:
		return "arith.minimumf", float(math.Inf(1))
	case arith.AtomicMaxNumF:
		return "arith.maxnumf", float(math.Copysign(math.NaN(), -1))
	case arith.AtomicMinNumF:
		return "arith.minnumf", float(math.NaN())
	case arith.AtomicAddI:
		return "arith.addi", integer(big.NewInt(0))
	case arith.AtomicOrI:
		return "arith.ori", integer(big.NewInt(0))
	case arith.AtomicXOrI:
		return "arith.xori", integer(big.NewInt(0))
	case arith.AtomicMaxU:
		return "arith.maxui", integer(big.NewInt(0))
	case arith.AtomicMulI:
		return "arith.muli", integer(big.NewInt(1))
	case arith.AtomicAndI:
		return "arith.andi", integer(big.NewInt(-1))
	case arith.AtomicMinU:
		return "arith.minui", integer(big.NewInt(-1))
	case arith.AtomicMaxS:
		return "arith.maxsi", integer(half.Neg(half))
	case arith.AtomicMinS:
		return "arith.minsi", integer(half.Sub(half, big.NewInt(1)))
	default:
		return "", nil
	}
}
