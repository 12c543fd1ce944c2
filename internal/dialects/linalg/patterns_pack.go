package linalg

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var packPatterns = []rewrite.Pattern{
	rewrite.NewPattern("linalg.pack-of-unpack", packOfUnpack),
	rewrite.NewPattern("linalg.unpack-of-pack", unpackOfPack),
	rewrite.NewPattern("linalg.drop-unused-padding", dropUnusedPadding),
	rewrite.NewPattern("linalg.unpack-over-result", unpackOverResult),
	rewrite.NewPattern("linalg.slice-of-unpack", sliceOfUnpack),
	rewrite.NewPattern("linalg.infer-untiled-sizes", inferUntiledSizes).For("linalg.pack", "linalg.unpack"),
	rewrite.NewPattern("linalg.cast-into-tiling", castIntoTiling).For("linalg.pack", "linalg.unpack"),
}

func foldTiling(op *ir.Operation, constants []types.Attribute) dialect.Folded {
	splat, ok := constants[0].(attrs.DenseElementsAttr)
	t := op.Result(0).Type().(types.TensorType)
	if !ok || !splat.IsSplat() || !t.HasStaticShape() || ir.Is[PackOp](op) && (PackOp{op}).PaddingValue() != nil && constants[2] != splat.At(0) {
		return dialect.Folded{}
	}
	return dialect.Folded{Attr: dialect.Splat(t, splat.At(0))}
}

func tilingOf(op *ir.Operation) tiled {
	if pack, ok := ir.As[PackOp](op); ok {
		return pack.tiling()
	}
	return UnpackOp{op}.tiling()
}

// outer returns the dimension of the packed tensor that goes over the plain one's dim.
func (t tiled) outer(dim int64) int {
	if len(t.order) > 0 {
		return slices.Index(t.order, dim)
	}
	return int(dim)
}

// tileSizes returns the last sizes of the packed tensor.
func (t tiled) tileSizes() []int64 { return shape(t.packed)[rank(t.plain):] }

func (t tiled) sameTiles(u tiled) bool {
	return slices.Equal(t.dims, u.dims) && (slices.Equal(t.order, u.order) || slices.IsSorted(t.order) && slices.IsSorted(u.order)) &&
		slices.EqualFunc(dialect.JoinMixed(t.static, t.dynamic), dialect.JoinMixed(u.static, u.dynamic), func(a, b dialect.Mixed) bool {
			x, okA := a.Constant()
			y, okB := b.Constant()
			return a == b || okA && okB && x == y
		})
}

// fits reports whether the types show that every tile is full.
func (t tiled) fits() bool {
	for i, tile := range t.tileSizes() {
		if size := shape(t.plain)[t.dims[i]]; size == types.Dynamic || tile <= 0 || size%tile != 0 {
			return false
		}
	}
	return true
}

func packOfUnpack(r *rewrite.Rewriter, op PackOp) error {
	inner, ok := rewrite.Producer[UnpackOp](op.Operand(0))
	if !ok || inner.Operand(0).Type() != op.Dest().Type() || op.PaddingValue() != nil || !op.tiling().sameTiles(inner.tiling()) {
		return r.NoMatch("it does not undo an unpack")
	}
	return r.Replace(op.Operation, inner.Operand(0))
}

func unpackOfPack(r *rewrite.Rewriter, op UnpackOp) error {
	inner, ok := rewrite.Producer[PackOp](op.Operand(0))
	if !ok || inner.Operand(0).Type() != op.Dest().Type() || inner.PaddingValue() != nil || !op.tiling().sameTiles(inner.tiling()) {
		return r.NoMatch("it does not undo a pack")
	}
	return r.Replace(op.Operation, inner.Operand(0))
}

func dropUnusedPadding(r *rewrite.Rewriter, op PackOp) error {
	if op.PaddingValue() == nil || !op.tiling().fits() {
		return r.NoMatch("it has no padding to spare")
	}
	return r.Modify(op.Operation, func() { op.SetOperandGroup(2) })
}

// unpackOverResult skips an op whose result is wholly overwritten.
func unpackOverResult(r *rewrite.Rewriter, op UnpackOp) error {
	if maker := op.Dest().DefiningOp(); maker != nil {
		if styled, ok := ir.Interface[dialect.DestinationStyle](maker); ok && styled.Destinations().Len() == maker.NumResults() {
			if dest := styled.Destinations().At(op.Dest().Index()); dest != op.Dest() && dest.Type() == op.Dest().Type() {
				return r.Modify(op.Operation, func() { op.SetOperand(1, dest) })
			}
		}
	}
	return r.NoMatch("the destination is not computed into another")
}

// sliceOfUnpack unpacks into a slice, if that cuts into the last tiles only.
func sliceOfUnpack(r *rewrite.Rewriter, op UnpackOp) error {
	if !op.Result(0).HasOneUse() {
		return r.NoMatch("it has not one use")
	}
	slice, ok := ir.As[tensor.ExtractSliceOp](op.Result(0).FirstUse().Owner())
	if !ok || rank(slice.Result(0)) != rank(op.Dest()) {
		return r.NoMatch("its use is no slice of the same rank")
	}
	t, part := op.tiling(), slice.Slice()
	for d, size := range shape(slice.Result(0)) {
		tile, count := int64(1), shape(t.packed)[t.outer(int64(d))]
		if i := slices.Index(t.dims, int64(d)); i >= 0 {
			tile = t.tileSizes()[i]
		}
		if part.Offsets[d] != (dialect.Mixed{}) || part.Strides[d] != (dialect.Mixed{Int: 1}) ||
			part.Sizes[d].Value != nil || min(size, tile, count) < 0 || count*tile-size >= tile {
			return r.NoMatch("the slice may leave out whole tiles")
		}
	}
	dest := tensor.ExtractSlice(r.Builder, op.Dest(), part, ir.WithResultTypes(slice.Result(0).Type()))
	if err := r.Replace(slice.Operation, retiled(r, op.Operation, op.Operand(0), dest)); err != nil {
		return err
	}
	return r.Erase(op.Operation)
}

// retiled builds op again on other tensors. A tile becomes static if their types make it so.
func retiled(r *rewrite.Rewriter, op *ir.Operation, source, dest *ir.Value) *ir.Value {
	t := tilingOf(op)
	tiles := dialect.JoinMixed(t.static, t.dynamic)
	if t.packed = source; ir.Is[PackOp](op) {
		t.packed = dest
	}
	for i, size := range t.tileSizes() {
		if size != types.Dynamic {
			tiles[i] = dialect.Mixed{Int: size}
		}
	}
	var options []ir.BuildOption
	for name, value := range op.DiscardableAttrs() {
		options = append(options, ir.WithAttr(name, value))
	}
	if pack, ok := ir.As[PackOp](op); ok {
		return Pack(r.Builder, source, dest, pack.PaddingValue(), t.dims, tiles, append(options, PackOptions{OuterDimsPerm: t.order})...)
	}
	return Unpack(r.Builder, source, dest, t.dims, tiles, append(options, UnpackOptions{OuterDimsPerm: t.order})...)
}

func inferUntiledSizes(r *rewrite.Rewriter, op *ir.Operation) error {
	t, changed := tilingOf(op), false
	plain, packed := shape(t.plain), shape(t.packed)
	for d := range plain {
		a, b := &plain[d], &packed[t.outer(int64(d))]
		if !slices.Contains(t.dims, int64(d)) && (*a == types.Dynamic) != (*b == types.Dynamic) {
			size := max(*a, *b)
			*a, *b, changed = size, size, true
		}
	}
	if !changed {
		return r.NoMatch("neither tensor knows more than the other")
	}
	from, to := plain, packed
	if ir.Is[UnpackOp](op) {
		from, to = packed, plain
	}
	return replaceCasting(r, op, retiled(r, op, withShape(r.Builder, op.Operand(0), from), withShape(r.Builder, op.Operand(1), to)))
}

func castIntoTiling(r *rewrite.Rewriter, op *ir.Operation) error {
	source, okSource := tensor.Uncast(op.Operand(0))
	dest, okDest := tensor.Uncast(op.Operand(1))
	if !okSource && !okDest {
		return r.NoMatch("no operand is a cast that forgets sizes")
	}
	return replaceCasting(r, op, retiled(r, op, source, dest))
}
