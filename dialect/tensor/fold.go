package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/complexops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if parts, ok := dialect.ArrayAttr.Decode(value); ok && types.Is[types.ComplexType](t) && len(parts) == 2 {
		if types.IsFloat(t.(types.ComplexType).Elem()) || types.IsSignless(t.(types.ComplexType).Elem()) {
			return complexops.Constant(b, t, parts)
		}
	}
	return arith.BuildConstant(b, value, t)
}

func intOf(a types.Attribute) (int64, bool) {
	n, ok := a.(attrs.IntegerAttr)
	return n.Int64(), ok && n.IsInt64()
}

func same(x, y dialect.Mixed) bool {
	m, known := x.Constant()
	n, also := y.Constant()
	return x == y || known && also && m == n
}

func allAre(list []dialect.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m dialect.Mixed) bool { return !same(m, dialect.Mixed{Int: n}) })
}

func sameSlice(x, y dialect.Slice) bool {
	return slices.EqualFunc(x.Offsets, y.Offsets, same) && slices.EqualFunc(x.Sizes, y.Sizes, same) && slices.EqualFunc(x.Strides, y.Strides, same)
}

// coversAll reports whether part is the whole of a tensor of type t.
func coversAll(part dialect.Slice, t types.TensorType) bool {
	return t.HasStaticShape() && allAre(part.Offsets, 0) && allAre(part.Strides, 1) &&
		slices.EqualFunc(part.Sizes, t.Shape(), func(m dialect.Mixed, n int64) bool { return same(m, dialect.Mixed{Int: n}) })
}

// reshaped returns the dense constant a with the type t, or nil.
func reshaped(a types.Attribute, t types.Type) types.Attribute {
	dense, ok := a.(attrs.DenseElementsAttr)
	to, ranked := t.(types.TensorType)
	if !ok || !ranked || !to.HasStaticShape() {
		return nil
	}
	if dense.IsSplat() && dense.Len() > 0 {
		return dialect.Splat(to, dense.At(0))
	}
	if result, err := dense.WithType(to); err == nil {
		return result
	}
	return nil
}

func isSplat(a types.Attribute) bool {
	dense, ok := a.(attrs.DenseElementsAttr)
	return ok && dense.IsSplat() && dense.Len() > 0
}

// foldOfSplat folds an op that only picks or moves its first operand's elements.
func foldOfSplat(op *ir.Operation, constants []types.Attribute) dialect.Folded {
	if !isSplat(constants[0]) {
		return dialect.Folded{}
	}
	return dialect.Folded{Attr: reshaped(constants[0], op.Result(0).Type())}
}

func foldDim(op DimOp, constants []types.Attribute) dialect.Folded {
	i, known := intOf(constants[1])
	t, ranked := op.Operand(0).Type().(types.TensorType)
	if !known || !ranked || i < 0 || i >= int64(t.Rank()) {
		return dialect.Folded{}
	}
	if n := t.Dim(int(i)); n != types.Dynamic {
		return dialect.Folded{Attr: attrs.Int(types.Index, n)}
	}
	if made, ok := rewrite.Producer[GenerateOp](op.Operand(0)); ok {
		return dialect.Folded{Value: dialect.JoinMixed(t.Shape(), made.OperandRange())[i].Value}
	}
	if slice, ok := rewrite.Producer[ExtractSliceOp](op.Operand(0)); ok && typeOf(slice.Operand(0)).Rank() == t.Rank() {
		return dialect.Folded{Value: slice.Slice().Sizes[i].Value}
	}
	if source, ok := Uncast(op.Operand(0)); ok {
		op.SetSourceValue(source)
		return dialect.Folded{InPlace: true}
	}
	return dialect.Folded{}
}

func foldRank(op RankOp, _ []types.Attribute) dialect.Folded {
	if t, ok := op.Tensor().Type().(types.TensorType); ok {
		return dialect.Folded{Attr: attrs.Int(types.Index, int64(t.Rank()))}
	}
	return dialect.Folded{}
}

// position returns the row-major place of constant indices that are in bounds.
func position(t types.TensorType, indices []types.Attribute) (at int64, ok bool) {
	for d, a := range indices {
		i, known := intOf(a)
		if !known || i < 0 || i >= t.Dim(d) {
			return 0, false
		}
		at = at*t.Dim(d) + i
	}
	return at, true
}

func foldExtract(op ExtractOp, constants []types.Attribute) dialect.Folded {
	if isSplat(constants[0]) {
		return dialect.Folded{Attr: dialect.ScalarOf(constants[0])}
	}
	if insert, ok := rewrite.Producer[InsertOp](op.Tensor()); ok && slices.EqualFunc(insert.IndicesRange().Slice(), constants[1:],
		func(v *ir.Value, index types.Attribute) bool { return index != nil && dialect.ConstantOf(v) == index }) {
		return dialect.Folded{Value: insert.Scalar()}
	}
	at, ok := position(typeOf(op.Tensor()), constants[1:])
	if !ok {
		return dialect.Folded{}
	}
	if list, ok := rewrite.Producer[FromElementsOp](op.Tensor()); ok {
		return dialect.Folded{Value: list.Operand(int(at))}
	}
	switch elements := constants[0].(type) {
	case attrs.DenseElementsAttr:
		return dialect.Folded{Attr: elements.At(int(at))}
	case attrs.SparseElementsAttr:
		return dialect.Folded{Attr: sparseElement(elements, constants[1:])}
	}
	return dialect.Folded{}
}

func sparseElement(a attrs.SparseElementsAttr, indices []types.Attribute) types.Attribute {
	for i := range int(a.Values().Len()) {
		found := true
		for d, index := range indices {
			want, _ := intOf(index)
			got, _ := intOf(a.Indices().At(i*len(indices) + d))
			found = found && got == want
		}
		if found {
			return a.Values().At(i)
		}
	}
	switch elem := a.Shaped().Elem(); {
	case types.IsFloat(elem):
		return attrs.Float(elem, 0)
	case types.IsInteger(elem) || elem == types.Index:
		return attrs.Int(elem, 0)
	}
	return nil
}

func foldInsert(_ InsertOp, constants []types.Attribute) dialect.Folded {
	if isSplat(constants[1]) && dialect.ScalarOf(constants[1]) == constants[0] {
		return dialect.Folded{Attr: constants[1]}
	}
	return dialect.Folded{}
}

// maxListedWidth is the widest element to spell out, as each takes all its bits.
const maxListedWidth = 8192

func foldFromElements(op FromElementsOp, constants []types.Attribute) dialect.Folded {
	if !slices.Contains(constants, nil) && types.Width(typeOf(op.Result(0)).Elem()) <= maxListedWidth {
		if dense, err := attrs.NewDenseOf(typeOf(op.Result(0)), constants...); err == nil {
			return dialect.Folded{Attr: dense}
		}
	}
	return dialect.Folded{}
}

func foldSplat(op SplatOp, constants []types.Attribute) dialect.Folded {
	switch constants[0].(type) {
	case attrs.IntegerAttr, attrs.FloatAttr:
		return dialect.Folded{Attr: dialect.Splat(op.Result(0).Type(), constants[0])}
	}
	return dialect.Folded{}
}

// foldUnchanged folds an op of one operand whose result has that operand's type.
func foldUnchanged(op *ir.Operation, _ []types.Attribute) dialect.Folded {
	if op.NumOperands() == 1 && op.Operand(0).Type() == op.Result(0).Type() {
		return dialect.Folded{Value: op.Operand(0)}
	}
	return dialect.Folded{}
}

func foldPad(op PadOp, _ []types.Attribute) dialect.Folded {
	if t := typeOf(op.Result(0)); t.HasStaticShape() && t == typeOf(op.Operand(0)) && !op.Nofold() {
		return dialect.Folded{Value: op.Operand(0)}
	}
	return dialect.Folded{}
}

func foldExtractSlice(op ExtractSliceOp, constants []types.Attribute) dialect.Folded {
	if f := foldOfSplat(op.Operation, constants); f.Replaces() {
		return f
	}
	t, part := typeOf(op.Result(0)), op.Slice()
	if t == typeOf(op.Operand(0)) && coversAll(part, t) {
		return dialect.Folded{Value: op.Operand(0)}
	}
	if insert, ok := rewrite.Producer[InsertSliceOp](op.Operand(0)); ok && typeOf(insert.Operand(0)) == t && sameSlice(insert.Slice(), part) {
		return dialect.Folded{Value: insert.Operand(0)}
	}
	return dialect.Folded{}
}

func foldInsertSlice(op InsertSliceOp, _ []types.Attribute) dialect.Folded {
	t, part := typeOf(op.Operand(0)), op.Slice()
	if t == typeOf(op.Dest()) && coversAll(part, t) {
		return dialect.Folded{Value: op.Operand(0)}
	}
	earlier, ok := rewrite.Producer[InsertSliceOp](op.Dest())
	if ok && earlier.Dest() != op.Dest() && typeOf(earlier.Operand(0)) == t && sameSlice(earlier.Slice(), part) {
		op.SetDest(earlier.Dest())
		return dialect.Folded{InPlace: true}
	}
	slice, ok := rewrite.Producer[ExtractSliceOp](op.Operand(0))
	if ok && slice.Operand(0) == op.Dest() && sameSlice(slice.Slice(), part) ||
		slices.ContainsFunc(part.Sizes, func(m dialect.Mixed) bool { return same(m, dialect.Mixed{}) }) {
		return dialect.Folded{Value: op.Dest()}
	}
	return dialect.Folded{}
}

func foldReshape(op ReshapeOp, constants []types.Attribute) dialect.Folded {
	if a := reshaped(constants[0], op.Result(0).Type()); a != nil {
		return dialect.Folded{Attr: a}
	}
	source := op.Operand(0)
	if inner, ok := rewrite.Producer[ReshapeOp](source); ok && inner.Operand(0) != source {
		op.SetSourceValue(inner.Operand(0))
		return dialect.Folded{InPlace: true}
	}
	t, ok := source.Type().(types.TensorType)
	if !ok || source.Type() != op.Result(0).Type() {
		return dialect.Folded{}
	}
	if t.Rank() > 1 {
		sizes, ok := rewrite.Producer[FromElementsOp](op.Shape())
		if !ok || sizes.NumOperands() != t.Rank() {
			return dialect.Folded{}
		}
		for i, size := range sizes.OperandRange().All() {
			dim, isDim := rewrite.Producer[DimOp](size)
			own := isDim && dim.Operand(0) == source && same(dialect.Mixed{Value: dim.Index()}, dialect.Mixed{Int: int64(i)})
			if !own && !same(dialect.Mixed{Value: size}, dialect.Mixed{Int: t.Dim(i)}) {
				return dialect.Folded{}
			}
		}
	}
	return dialect.Folded{Value: source}
}

func countDynamic(shape []int64) (n int) {
	for _, size := range shape {
		if size == types.Dynamic {
			n++
		}
	}
	return n
}

// sizesIn returns the sizes of a group's dimensions.
func sizesIn(shape []int64, group []int) []int64 { return shape[group[0] : group[0]+len(group)] }

// regrouping is the view of an op that collapses or expands.
type regrouping interface {
	ir.View
	Src() *ir.Value
	ResultValue() *ir.Value
	Reassociation() [][]int
}

func foldRegrouping[Op, Inverse regrouping](op Op, constants []types.Attribute) dialect.Folded {
	t := typeOf(op.ResultValue())
	if typeOf(op.Src()) == t {
		return dialect.Folded{Value: op.Src()}
	}
	if a := reshaped(constants[0], t); a != nil {
		return dialect.Folded{Attr: a}
	}
	inner, ok := rewrite.Producer[Inverse](op.Src())
	if !ok || typeOf(inner.Src()) != t {
		return dialect.Folded{}
	}
	// Two dynamic sizes may come back split in another way.
	groups := op.Reassociation()
	ambiguous := func(group []int) bool { return countDynamic(sizesIn(t.Shape(), group)) > 1 }
	if t.NumDynamicDims() < 2 || slices.EqualFunc(groups, inner.Reassociation(), slices.Equal) &&
		(t.Rank() < typeOf(op.Src()).Rank() || !slices.ContainsFunc(groups, ambiguous)) {
		return dialect.Folded{Value: inner.Src()}
	}
	return dialect.Folded{}
}

// Refines reports whether two types are ranked tensors that differ at most in
// that t has static sizes where other has dynamic ones.
func Refines(t, other types.Type) bool {
	x, ranked := t.(types.TensorType)
	y, also := other.(types.TensorType)
	return ranked && also && x.Elem() == y.Elem() && x.Encoding() == y.Encoding() &&
		slices.EqualFunc(x.Shape(), y.Shape(), func(m, n int64) bool { return m == n || n == types.Dynamic })
}

// Uncast returns the source of the [Cast] that gives v, if that only forgets
// sizes. Otherwise it returns v and false.
func Uncast(v *ir.Value) (*ir.Value, bool) {
	if cast, ok := rewrite.Producer[CastOp](v); ok && cast.Operand(0) != v && Refines(cast.Operand(0).Type(), v.Type()) {
		return cast.Operand(0), true
	}
	return v, false
}
