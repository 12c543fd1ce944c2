package memref

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// FoldCasts is a folder for ops that accept any ranked memref: each operand that
// is a [Cast] of one gives way to its source. Operands that are one of the values
// in keep, such as a memref that is being stored, stay.
func FoldCasts(op *ir.Operation, keep ...*ir.Value) (f dialect.Folded) {
	for i, v := range op.OperandRange().All() {
		if from := castSource(v); from != nil && !slices.Contains(keep, v) {
			op.SetOperand(i, from)
			f.InPlace = true
		}
	}
	return f
}

// castSource returns the ranked memref that v is a cast of, or nil.
func castSource(v *ir.Value) *ir.Value {
	if cast, ok := rewrite.Producer[CastOp](v); ok && cast.Operand(0) != v && types.Is[types.MemRefType](cast.Operand(0).Type()) {
		return cast.Operand(0)
	}
	return nil
}

// preciseSource is like castSource for a cast that only forgets what is known.
func preciseSource(v *ir.Value) *ir.Value {
	from := castSource(v)
	to, ok := v.Type().(types.MemRefType)
	if from == nil || !ok {
		return nil
	}
	fromStrides, fromOffset, fromOK := typeOf(from).Strides()
	toStrides, toOffset, toOK := to.Strides()
	if fromOK && toOK && forgets(fromOffset, toOffset) &&
		slices.EqualFunc(fromStrides, toStrides, forgets) && slices.EqualFunc(typeOf(from).Shape(), to.Shape(), forgets) {
		return from
	}
	return nil
}

func forgets(from, to int64) bool { return from != types.Dynamic || to == types.Dynamic }

// readFrom makes v the first operand of op.
func readFrom(op *ir.Operation, v *ir.Value) dialect.Folded {
	if v == op.Operand(0) {
		return dialect.Folded{}
	}
	op.SetOperand(0, v)
	return dialect.Folded{InPlace: true}
}

func foldAccess(op *ir.Operation, _ []types.Attribute) dialect.Folded { return FoldCasts(op) }

func foldStore(op StoreOp, _ []types.Attribute) dialect.Folded {
	return FoldCasts(op.Operation, op.Value())
}

func foldCast(op CastOp, _ []types.Attribute) dialect.Folded {
	to := op.Dest().Type()
	from := castSource(op.Operand(0))
	switch {
	case from != nil && from.Type() == to:
		return dialect.Folded{Value: from}
	case from != nil && CanCast(from.Type(), to):
		return readFrom(op.Operation, from)
	case op.Operand(0).Type() == to:
		return dialect.Folded{Value: op.Operand(0)}
	}
	return dialect.Folded{}
}

func foldMemorySpaceCast(op MemorySpaceCastOp, _ []types.Attribute) (f dialect.Folded) {
	if inner, ok := rewrite.Producer[MemorySpaceCastOp](op.Operand(0)); ok {
		return readFrom(op.Operation, inner.Operand(0))
	}
	if op.Operand(0).Type() == op.Dest().Type() {
		f.Value = op.Operand(0)
	}
	return f
}

func foldCopy(op CopyOp, _ []types.Attribute) (f dialect.Folded) {
	for i, v := range op.OperandRange().All() {
		if from := preciseSource(v); from != nil && types.CompatibleShapes(from.Type(), op.Operand(1-i).Type()) {
			op.SetOperand(i, from)
			f.InPlace = true
		}
	}
	return f
}

func foldAssumeAlignment(op AssumeAlignmentOp, _ []types.Attribute) (f dialect.Folded) {
	if inner, ok := rewrite.Producer[AssumeAlignmentOp](op.MemRef()); ok && inner.Alignment() == op.Alignment() {
		f.Value = op.MemRef()
	}
	return f
}

func foldRank(op RankOp, _ []types.Attribute) (f dialect.Folded) {
	if t, ok := op.MemRef().Type().(types.MemRefType); ok {
		f.Attr = attrs.Int(types.Index, int64(t.Rank()))
	}
	return f
}

func foldDim(op DimOp, constants []types.Attribute) dialect.Folded {
	index, known := constants[1].(attrs.IntegerAttr)
	t, isRanked := op.Operand(0).Type().(types.MemRefType)
	if !known || !isRanked || index.Int64() < 0 || index.Int64() >= int64(t.Rank()) {
		return dialect.Folded{}
	}
	d := int(index.Int64())
	if n := t.Dim(d); n != types.Dynamic {
		return dialect.Folded{Attr: attrs.Int(types.Index, n)}
	}
	if sizes := givenSizes(op.Operand(0)); sizes != nil && sizes[d].Value != nil {
		return dialect.Folded{Value: sizes[d].Value}
	}
	return FoldCasts(op.Operation)
}

// givenSizes returns the sizes that the op which made v was given, if any.
func givenSizes(v *ir.Value) []dialect.Mixed {
	op := v.DefiningOp()
	if view, ok := ir.As[SubViewOp](op); ok {
		return shapes.Kept(view.Slice().Sizes, view.DroppedDims())
	}
	if view, ok := ir.As[ViewOp](op); ok {
		return dialect.JoinMixed(typeOf(v).Shape(), view.SizesRange())
	}
	if ir.Is[AllocOp](op) || ir.Is[AllocaOp](op) {
		return dialect.JoinMixed(typeOf(v).Shape(), op.OperandGroup(0))
	}
	return nil
}

// allAre reports whether each entry is the constant n.
func allAre(list []dialect.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m dialect.Mixed) bool {
		value, ok := m.Constant()
		return !ok || value != n
	})
}

func hasStaticLayout(t types.MemRefType) bool {
	strides, offset, ok := t.Strides()
	return ok && offset != types.Dynamic && !slices.Contains(strides, types.Dynamic)
}

func foldSubView(op SubViewOp, _ []types.Attribute) (f dialect.Folded) {
	t := typeOf(op.Result(0))
	if t != op.Operand(0).Type() {
		return f
	}
	if t.HasStaticShape() && (t.Layout() == nil || hasStaticLayout(t)) {
		f.Value = op.Operand(0)
	} else if inner, ok := rewrite.Producer[SubViewOp](op.Operand(0)); ok {
		if part := op.Slice(); allAre(part.Offsets, 0) && allAre(part.Strides, 1) && slices.Equal(part.Sizes, inner.Slice().Sizes) {
			f.Value = op.Operand(0)
		}
	}
	return f
}

func foldReinterpretCast(op ReinterpretCastOp, _ []types.Attribute) (f dialect.Folded) {
	source := op.Operand(0)
	inner := source.DefiningOp()
	view, isView := ir.As[SubViewOp](inner)
	if ir.Is[ReinterpretCastOp](inner) || ir.Is[CastOp](inner) || isView && allAre(view.Slice().Offsets, 0) {
		return readFrom(op.Operation, inner.Operand(0))
	}
	if t := typeOf(op.Result(0)); t == source.Type() && t.HasStaticShape() && op.StaticOffsets()[0] == 0 && hasStaticLayout(t) {
		f.Value = source
	}
	return f
}

func foldTranspose(op TransposeOp, _ []types.Attribute) (f dialect.Folded) {
	if op.Permutation().IsIdentity() && op.In().Type() == op.Result(0).Type() {
		return dialect.Folded{Value: op.In()}
	}
	if inner, ok := rewrite.Producer[TransposeOp](op.In()); ok && inner != op {
		op.SetPermutation(op.Permutation().Compose(inner.Permutation()))
		op.SetIn(inner.In())
		f.InPlace = true
	}
	return f
}

func foldView(op ViewOp, constants []types.Attribute) (f dialect.Folded) {
	shift, ok := constants[1].(attrs.IntegerAttr)
	if t := typeOf(op.Result(0)); ok && shift.IsZero() && t == op.Operand(0).Type() && t.HasStaticShape() {
		f.Value = op.Operand(0)
	}
	return f
}

// KnownResults implements [dialect.PartlyConstant].
func (o ExtractStridedMetadataOp) KnownResults() []types.Attribute {
	t := typeOf(o.Operand(0))
	strides, offset, _ := t.Strides()
	known := make([]types.Attribute, o.NumResults())
	for i, n := range slices.Concat([]int64{offset}, t.Shape(), strides) {
		if n != types.Dynamic {
			known[i+1] = attrs.Int(types.Index, n)
		}
	}
	return known
}

func foldMetadata(op ExtractStridedMetadataOp, _ []types.Attribute) dialect.Folded {
	if from := castSource(op.Operand(0)); from != nil {
		if _, _, ok := typeOf(from).Strides(); ok {
			return readFrom(op.Operation, from)
		}
	}
	return dialect.Folded{}
}
