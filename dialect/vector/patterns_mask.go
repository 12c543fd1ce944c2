package vector

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var maskPatterns = []rewrite.Pattern{
	rewrite.NewPattern("vector.mask-of-constants", maskOfConstants),
	rewrite.NewPattern("vector.extract-of-mask", extractOfMask),
	rewrite.NewPattern("vector.slice-of-mask", sliceOfMask),
	rewrite.NewPattern("vector.transpose-of-mask", transposeOfMask),
	rewrite.NewPattern("vector.shape-cast-of-mask", shapeCastOfMask),
	rewrite.NewPattern("vector.remove-mask", removeMask),
	rewrite.NewPattern("vector.access-of-no-lanes", accessOfNoLanes).For(
		"vector.maskedload", "vector.maskedstore", "vector.expandload", "vector.compressstore", "vector.gather", "vector.scatter"),
	rewrite.NewPattern("vector.access-of-all-lanes", accessOfAllLanes).For(
		"vector.maskedload", "vector.maskedstore", "vector.expandload", "vector.compressstore"),
	rewrite.NewPattern("vector.access-of-neighbours", accessOfNeighbours).For("vector.gather", "vector.scatter"),
}

// boundsOf returns the sizes below which v is true, if it is a mask given by sizes.
func boundsOf(v *ir.Value) (bounds []dialect.Mixed, ok bool) {
	switch op := v.DefiningOp(); {
	case ir.Is[ConstantMaskOp](op):
		return mixed(ConstantMaskOp{op}.MaskDimSizes()), true
	case ir.Is[CreateMaskOp](op):
		for size := range op.Operands() {
			bounds = append(bounds, dialect.Mixed{Value: size})
		}
		return bounds, true
	}
	return nil, false
}

// replaceWithMask takes bounds that are all numbers, or all values.
func replaceWithMask(r *rewrite.Rewriter, op *ir.Operation, bounds []dialect.Mixed) error {
	static, dynamic := dialect.SplitMixed(bounds)
	if len(dynamic) > 0 {
		return r.Replace(op, CreateMask(r.Builder, op.Result(0).Type(), dynamic))
	}
	if slices.Contains(static, 0) {
		clear(static)
	}
	return r.Replace(op, ConstantMask(r.Builder, op.Result(0).Type(), static))
}

// maskDims counts a mask of rank zero as one lane.
func maskDims(v *ir.Value) []dim {
	if dims := dimsOf(v); len(dims) > 0 {
		return dims
	}
	return []dim{unit}
}

// uniformMask reports whether v is known to be true throughout, or false throughout.
func uniformMask(v *ir.Value) (all, none bool) {
	if n, ok := rewrite.ConstantInt(v); ok {
		return n != 0, n == 0
	}
	bounds, all := boundsOf(v)
	for i, bound := range bounds {
		n, ok := bound.Constant()
		all, none = all && bound.Value == nil && n == maskDims(v)[i].size, none || ok && n <= 0
	}
	return all, none
}

func foldConstantMask(op ConstantMaskOp, _ []types.Attribute) dialect.Folded {
	if all, none := uniformMask(op.Result(0)); all || none {
		return foldUniform(op.Operation, attrs.Bool(all))
	}
	return nothing
}

// timesVScale returns n if v is n times vscale.
func timesVScale(v *ir.Value) (n int64, ok bool) {
	if ir.Is[VScaleOp](v.DefiningOp()) {
		return 1, true
	}
	if mul, ok := rewrite.Producer[arith.MulIOp](v); ok && ir.Is[VScaleOp](mul.LHS().DefiningOp()) {
		return rewrite.ConstantInt(mul.RHS())
	}
	return 0, false
}

func maskOfConstants(r *rewrite.Rewriter, op CreateMaskOp) error {
	var bounds []dialect.Mixed
	for i, d := range maskDims(op.Result(0)) {
		n, ok := rewrite.ConstantInt(op.Operand(i))
		if !ok {
			n, ok = timesVScale(op.Operand(i))
			ok = ok && n >= d.size
		} else if d.scalable {
			ok = n <= 0
		}
		if !ok {
			return r.NoMatch("a size is not known")
		}
		bounds = append(bounds, dialect.Mixed{Int: min(max(n, 0), d.size)})
	}
	return replaceWithMask(r, op.Operation, bounds)
}

func extractOfMask(r *rewrite.Rewriter, op ExtractOp) error {
	bounds, ok := boundsOf(op.Operand(0))
	position, dims := op.StaticPosition(), dimsOf(op.Operand(0))
	if !ok || !ir.Is[CreateMaskOp](op.Operand(0).DefiningOp()) || len(position) >= len(dims) {
		return r.NoMatch("it is no inner vector of a created mask")
	}
	_, outside := uniformMask(op.Operand(0))
	inside := true
	for i, at := range position {
		n, known := bounds[i].Constant()
		outside = outside || known && at >= n
		inside = inside && known && (at >= 0 || n >= dims[i].size && !dims[i].scalable)
	}
	switch {
	case outside:
		t := op.Result(0).Type()
		return r.Replace(op.Operation, arith.BuildConstant(r.Builder, dialect.Splat(t, attrs.Bool(false)), t))
	case inside:
		return replaceWithMask(r, op.Operation, bounds[len(position):])
	}
	return r.NoMatch("the position may be on either side of a size")
}

func sliceOfMask(r *rewrite.Rewriter, op ExtractStridedSliceOp) error {
	bounds, ok := boundsOf(op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no mask given by sizes")
	}
	for i, offset := range op.Offsets() {
		if b := &bounds[i]; b.Value == nil {
			b.Int = min(max(b.Int-offset, 0), op.Sizes()[i])
		} else {
			b.Value = lessOffset(r.Builder, b.Value, offset)
		}
	}
	return replaceWithMask(r, op.Operation, bounds)
}

// lessOffset builds the size of a mask that starts at offset in one of the given size.
func lessOffset(b *ir.Builder, size *ir.Value, offset int64) *ir.Value {
	if offset > 0 { // a size far below zero would wrap to a large one
		size = arith.MaxSI(b, size, arith.ConstantInt(b, types.Index, 0))
	}
	return arith.SubI(b, size, arith.ConstantInt(b, types.Index, offset))
}

func transposeOfMask(r *rewrite.Rewriter, op TransposeOp) error {
	bounds, ok := boundsOf(op.Vector())
	if !ok || len(op.Permutation()) == 0 {
		return r.NoMatch("the source is no mask given by sizes")
	}
	return replaceWithMask(r, op.Operation, permuted(bounds, op.Permutation()))
}

// shapeCastOfMask drops last dimensions that have one lane, which is true.
func shapeCastOfMask(r *rewrite.Rewriter, op ShapeCastOp) error {
	bounds, ok := boundsOf(op.Operand(0))
	from, to := dimsOf(op.Operand(0)), dimsOf(op.Result(0))
	ok = ok && len(to) > 0 && len(to) < len(from) && slices.Equal(from[:len(to)], to)
	for i := len(to); ok && i < len(from); i++ {
		n, known := bounds[i].Constant()
		ok = known && n == 1
	}
	if !ok {
		return r.NoMatch("it does not drop true dimensions of a mask")
	}
	return replaceWithMask(r, op.Operation, bounds[:len(to)])
}

// removeMask takes away a mask that has no op, or selects every lane.
func removeMask(r *rewrite.Rewriter, op MaskOp) error {
	results := op.MaskRegion().Entry().Last().OperandRange().Slice()
	all, _ := uniformMask(op.Mask())
	switch masked := op.Masked(); {
	case masked != nil && !all:
		return r.NoMatch("it may turn lanes off")
	case masked != nil:
		r.Move(masked, ir.Before(op.Operation))
	case op.Passthru() != nil:
		if !slices.Equal(dimsOf(op.Mask()), dimsOf(op.Passthru())) {
			return r.NoMatch("the mask has another shape than the result")
		}
		results[0] = arith.Select(r.Builder, op.Mask(), results[0], op.Passthru())
	}
	return r.Replace(op.Operation, results...)
}

// lanesOf returns the last operands of a masked access: its mask, and what it stores or passes through.
func lanesOf(op *ir.Operation) (mask, value *ir.Value) {
	return op.Operand(op.NumOperands() - 2), op.Operand(op.NumOperands() - 1)
}

func accessOfNoLanes(r *rewrite.Rewriter, op *ir.Operation) error {
	mask, value := lanesOf(op)
	switch _, none := uniformMask(mask); {
	case !none:
		return r.NoMatch("a lane may be on")
	case op.NumResults() == 0:
		return r.Erase(op)
	case ir.Is[ScatterOp](op):
		return r.Replace(op, op.Operand(0))
	}
	return r.Replace(op, value)
}

func accessOfAllLanes(r *rewrite.Rewriter, op *ir.Operation) error {
	mask, value := lanesOf(op)
	base, at := op.Operand(0), op.OperandGroup(1)
	if all, _ := uniformMask(mask); !all || verifyContiguous(base, at, value) != nil {
		return r.NoMatch("a lane may be off, or the elements apart")
	}
	if (ir.Is[ExpandLoadOp](op) || ir.Is[CompressStoreOp](op)) && typeOf(value).Rank() > 1 {
		return r.NoMatch("its rows follow each other in memory, and a load's or a store's need not")
	}
	if op.NumResults() > 0 {
		return r.Replace(op, Load(r.Builder, value.Type(), base, at.Slice()))
	}
	Store(r.Builder, value, base, at.Slice())
	return r.Erase(op)
}

func accessOfNeighbours(r *rewrite.Rewriter, op *ir.Operation) error {
	mask, value := lanesOf(op)
	base, at, steps := op.Operand(0), op.OperandGroup(1), op.OperandGroup(2).First()
	dense, counts := dialect.ConstantOf(steps).(attrs.DenseElementsAttr)
	for i := 0; counts && int64(i) < dense.Len(); i++ {
		n, ok := dense.At(i).(attrs.IntegerAttr)
		counts = ok && n.IsInt64() && n.Int64() == int64(i)
	}
	if !counts && !ir.Is[StepOp](steps.DefiningOp()) || typeOf(steps).Rank() != 1 || typeOf(steps).IsScalable() ||
		isMasked(op) || !types.IsMemRef(base.Type()) || verifyContiguous(base, at, value) != nil {
		return r.NoMatch("the elements are not neighbours in a memref, or a mask is around the op")
	}
	if op.NumResults() > 0 {
		return r.Replace(op, MaskedLoad(r.Builder, base, at.Slice(), mask, value))
	}
	MaskedStore(r.Builder, base, at.Slice(), mask, value)
	return r.Erase(op)
}
