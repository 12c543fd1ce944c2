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

// sizeOf gives a value even for a static size.
func sizeOf(b *ir.Builder, v *ir.Value, i int) dialect.Mixed {
	return dialect.Mixed{Value: foldedDim(b, v, arith.ConstantInt(b, types.Index, int64(i)))}
}

// sum builds the sum of one or more terms.
func sum(b *ir.Builder, terms ...dialect.Mixed) dialect.Mixed {
	e := affine.Dim(0)
	for i := 1; i < len(terms); i++ {
		e = e.Add(affine.Dim(i))
	}
	return affineops.Compose(b, affine.MapOf(len(terms), 0, e), terms)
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
		var factors []*ir.Value
		product := affine.Symbol(0)
		for j, d := range groups[i] {
			if factors = append(factors, sizeOf(b, o.Src(), d).Value); j > 0 {
				product = product.Mul(affine.Symbol(j))
			}
		}
		return dialect.Mixed{Value: affineops.Apply(b, factors, affine.MapOf(0, len(factors), product))}
	})
}

// ReifyShapes implements [dialect.ShapeReification].
func (o PadOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	low, high := o.Padding()
	return computedSizes(b, o.Operation, func(i int) dialect.Mixed {
		return sum(b, sizeOf(b, o.Operand(0), i), low[i], high[i])
	})
}

// ReifyShapes implements [dialect.ShapeReification].
func (o ConcatOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	known, _ := ConcatType(int(o.Dim()), o.OperandRange().Types())
	across := map[int]*ir.Value{} // built before the sum, for upstream's text
	for i := range known.Rank() {
		if i != int(o.Dim()) && known.Dim(i) == types.Dynamic && shapes.Of(o.Result(0)).Dim(i) == types.Dynamic {
			across[i] = Dim(b, o.Operand(0), arith.ConstantInt(b, types.Index, int64(i)))
		}
	}
	return computedSizes(b, o.Operation, func(i int) dialect.Mixed {
		if known.Dim(i) != types.Dynamic {
			return dialect.Mixed{Int: known.Dim(i)}
		}
		if i != int(o.Dim()) {
			return dialect.Mixed{Value: across[i]}
		}
		var terms []dialect.Mixed
		for v := range o.Operands() {
			terms = append(terms, sizeOf(b, v, i))
		}
		return sum(b, terms...)
	})
}
