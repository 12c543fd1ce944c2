package tensor

import (
	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func listedSizes(op *ir.Operation, dynamic ir.Range) [][]dialect.Mixed {
	return [][]dialect.Mixed{dialect.JoinMixed(typeOf(op.Result(0)).Shape(), dynamic)}
}

// computedSizes asks compute for the sizes that are dynamic in op's result.
func computedSizes(b *ir.Builder, op *ir.Operation, compute func(i int) dialect.Mixed) [][]dialect.Mixed {
	t := typeOf(op.Result(0))
	sizes := make([]dialect.Mixed, t.Rank())
	for i, n := range t.Shape() {
		if n != types.Dynamic {
			sizes[i].Int = n
		} else if sizes[i] = compute(i); sizes[i].Value == nil {
			sizes[i] = dialect.Mixed{Value: arith.ConstantInt(b, types.Index, sizes[i].Int)}
		}
	}
	return [][]dialect.Mixed{sizes}
}

func sizeOf(b *ir.Builder, v *ir.Value, i int) dialect.Mixed {
	if n := typeOf(v).Dim(i); n != types.Dynamic {
		return dialect.Mixed{Int: n}
	}
	return dialect.Mixed{Value: Dim(b, v, arith.ConstantInt(b, types.Index, int64(i)))}
}

// combine builds the sum or the product of one or more terms.
func combine(b *ir.Builder, with func(x, y affine.Expr) affine.Expr, terms ...dialect.Mixed) dialect.Mixed {
	e := affine.Symbol(0)
	for i := 1; i < len(terms); i++ {
		e = with(e, affine.Symbol(i))
	}
	return affineops.Compose(b, affine.MapOf(0, len(terms), e), terms)
}

// ReifyShapes implements [dialect.ShapeReification].
func (o EmptyOp) ReifyShapes(*ir.Builder) [][]dialect.Mixed {
	return listedSizes(o.Operation, o.OperandRange())
}

// ReifyShapes implements [dialect.ShapeReification].
func (o GenerateOp) ReifyShapes(*ir.Builder) [][]dialect.Mixed {
	return listedSizes(o.Operation, o.OperandRange())
}

// ReifyShapes implements [dialect.ShapeReification].
func (o SplatOp) ReifyShapes(*ir.Builder) [][]dialect.Mixed {
	return listedSizes(o.Operation, o.DynamicSizesRange())
}

// ReifyShapes implements [dialect.ShapeReification].
func (o ExtractSliceOp) ReifyShapes(*ir.Builder) [][]dialect.Mixed {
	return [][]dialect.Mixed{shapes.Kept(o.Slice().Sizes, o.DroppedDims())}
}

// ReifyShapes implements [dialect.ShapeReification].
func (o InsertSliceOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	return [][]dialect.Mixed{Sizes(b, o.Dest())}
}

// ReifyShapes implements [dialect.ShapeReification].
func (o ExpandShapeOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	sizes := o.OutputSizes()
	return computedSizes(b, o.Operation, func(i int) dialect.Mixed { return sizes[i] })
}

// ReifyShapes implements [dialect.ShapeReification].
func (o CollapseShapeOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	groups := o.Reassociation()
	return computedSizes(b, o.Operation, func(i int) dialect.Mixed {
		var factors []dialect.Mixed
		for _, d := range groups[i] {
			factors = append(factors, sizeOf(b, o.Src(), d))
		}
		return combine(b, affine.Expr.Mul, factors...)
	})
}

// ReifyShapes implements [dialect.ShapeReification].
func (o PadOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	low, high := o.Padding()
	return computedSizes(b, o.Operation, func(i int) dialect.Mixed {
		return combine(b, affine.Expr.Add, sizeOf(b, o.Operand(0), i), low[i], high[i])
	})
}

// ReifyShapes implements [dialect.ShapeReification].
func (o ConcatOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	known, _ := ConcatType(int(o.Dim()), o.OperandRange().Types())
	return computedSizes(b, o.Operation, func(i int) dialect.Mixed {
		if known.Dim(i) != types.Dynamic {
			return dialect.Mixed{Int: known.Dim(i)}
		}
		if i != int(o.Dim()) {
			return sizeOf(b, o.Operand(0), i)
		}
		var terms []dialect.Mixed
		for v := range o.Operands() {
			terms = append(terms, sizeOf(b, v, i))
		}
		return combine(b, affine.Expr.Add, terms...)
	})
}
