package vector

import (
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// maxExpanded is the most elements that a fold may write out for a constant
// that is a splat, or that other ops go on using.
const maxExpanded = 256

// maxChain bounds a search through a chain of insertions or writes.
const maxChain = 1024

var (
	nothing  = dialect.Folded{}
	inPlace  = dialect.Folded{InPlace: true}
	poisoned = dialect.Folded{Attr: ub.Poisoned}
)

// shapeOf returns the sizes of a vector, and none for a scalar.
func shapeOf(v *ir.Value) []int64 {
	if isVector(v) {
		return typeOf(v).Shape()
	}
	return nil
}

func count(shape []int64) int64 {
	n := int64(1)
	for _, size := range shape {
		n *= size
	}
	return n
}

// linear returns the number of the first element at a position.
func linear(position, shape []int64) (n int64) {
	for i, size := range shape {
		if n *= size; i < len(position) {
			n += position[i]
		}
	}
	return n
}

// positionOf undoes linear.
func positionOf(n int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for i, size := range slices.Backward(shape) {
		position[i], n = n%size, n/size
	}
	return position
}

// shifted adds offsets to the first indices of position.
func shifted(position, offsets []int64) []int64 {
	for i := range min(len(position), len(offsets)) {
		position[i] += offsets[i]
	}
	return position
}

func mixed(position []int64) []dialect.Mixed { return dialect.JoinMixed(position, ir.Range{}) }

// isKnown reports whether no index is dynamic or poison.
func isKnown(position []int64) bool {
	return !slices.ContainsFunc(position, func(n int64) bool { return n < 0 })
}

func isIota(list []int64, first int64) bool {
	for i, n := range list {
		if n != first+int64(i) {
			return false
		}
	}
	return true
}

// maxListedWidth is the widest element to spell out, as each takes all its bits.
const maxListedWidth = 8192

// tabulate returns the constant of result's type whose i'th element is at(i).
func tabulate(result *ir.Value, at func(i int64) types.Attribute) dialect.Folded {
	if !isVector(result) {
		return dialect.Folded{Attr: at(0)}
	}
	if types.Width(typeOf(result).Elem()) > maxListedWidth {
		return dialect.Folded{}
	}
	elements := make([]types.Attribute, typeOf(result).NumElements())
	for i := range elements {
		elements[i] = at(int64(i))
	}
	dense, err := attrs.NewDenseOf(typeOf(result), elements...)
	if err != nil {
		return nothing
	}
	return dialect.Folded{Attr: dense}
}

// foldUniform folds an op that only moves the elements of source, if they are all alike.
func foldUniform(op *ir.Operation, source types.Attribute) dialect.Folded {
	switch a := source.(type) {
	case attrs.IntegerAttr, attrs.FloatAttr:
		return dialect.Folded{Attr: dialect.Splat(op.Result(0).Type(), a)}
	case attrs.DenseElementsAttr:
		if a.IsSplat() {
			return dialect.Folded{Attr: dialect.Splat(op.Result(0).Type(), a.At(0))}
		}
	}
	if ub.IsPoison(source) {
		return dialect.Folded{Attr: source}
	}
	return nothing
}

func keepsType(op *ir.Operation) bool { return op.Operand(0).Type() == op.Result(0).Type() }

func toSource(op *ir.Operation) dialect.Folded { return dialect.Folded{Value: op.Operand(0)} }

// readFrom makes source the first operand of op.
func readFrom(op *ir.Operation, source *ir.Value) dialect.Folded {
	if source == op.Operand(0) {
		return nothing
	}
	op.SetOperand(0, source)
	return inPlace
}

// repeated returns what v is a broadcast of, or nil. A shape cast that only adds
// outer dimensions counts as one.
func repeated(v *ir.Value) *ir.Value {
	op := v.DefiningOp()
	if ir.Is[BroadcastOp](op) || ir.Is[ShapeCastOp](op) && endsWith(dimsOf(v), dimsOf(op.Operand(0))) {
		return op.Operand(0)
	}
	return nil
}

// splatOf returns the scalar that v is a broadcast of, or nil.
func splatOf(v *ir.Value) *ir.Value {
	if source := repeated(v); source != nil && !isVector(source) {
		return source
	}
	return nil
}

func endsWith(dims, end []dim) bool {
	return len(end) <= len(dims) && slices.Equal(dims[len(dims)-len(end):], end)
}

func foldBroadcast(op BroadcastOp, constants []types.Attribute) dialect.Folded {
	if keepsType(op.Operation) {
		return toSource(op.Operation)
	}
	if cast, ok := rewrite.Producer[ShapeCastOp](op.Operand(0)); ok {
		from, to := dimsOf(cast.Operand(0)), dimsOf(op.Operand(0))
		if broadcasts(from, dimsOf(op.Result(0))) && (endsWith(from, to) || endsWith(to, from)) {
			return readFrom(op.Operation, cast.Operand(0))
		}
	}
	return foldUniform(op.Operation, constants[0])
}

// keepsOrder reports whether op moves only dimensions of size one.
func keepsOrder(op TransposeOp) bool {
	dims := dimsOf(op.Vector())
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(op.Permutation()), func(d int64) bool { return dims[d] == unit }))
}

func foldShapeCast(op ShapeCastOp, constants []types.Attribute) dialect.Folded {
	switch inner := op.Operand(0).DefiningOp(); {
	case keepsType(op.Operation):
		return toSource(op.Operation)
	case ir.Is[ShapeCastOp](inner), ir.Is[TransposeOp](inner) && keepsOrder(TransposeOp{inner}):
		return readFrom(op.Operation, inner.Operand(0))
	case ir.Is[BroadcastOp](inner) && inner.Operand(0).Type() == op.Result(0).Type():
		return toSource(inner)
	}
	if dense, ok := constants[0].(attrs.DenseElementsAttr); ok {
		if reshaped, err := dense.WithType(typeOf(op.Result(0))); err == nil {
			return dialect.Folded{Attr: reshaped}
		}
	}
	return foldUniform(op.Operation, constants[0])
}

func foldTranspose(op TransposeOp, constants []types.Attribute) dialect.Folded {
	f := foldUniform(op.Operation, constants[0])
	if !f.Replaces() && keepsType(op.Operation) && keepsOrder(op) {
		return toSource(op.Operation)
	}
	return f
}

func foldBitcast(op BitcastOp, constants []types.Attribute) dialect.Folded {
	if keepsType(op.Operation) {
		return toSource(op.Operation)
	}
	if inner, ok := rewrite.Producer[BitcastOp](op.Operand(0)); ok {
		if inner.Operand(0).Type() == op.Result(0).Type() {
			return toSource(inner.Operation)
		}
		return readFrom(op.Operation, inner.Operand(0))
	}
	from, to := elemOf(op.Operand(0)), elemOf(op.Result(0))
	widens := types.IsInteger(from) && types.IsInteger(to) && bitsOf(from) > 0 && bitsOf(from) < bitsOf(to) && bitsOf(to)%bitsOf(from) == 0
	splat, ok := constants[0].(attrs.DenseElementsAttr)
	if !ok || !splat.IsSplat() || !widens && (from != types.F16 || to != types.F32) {
		return nothing
	}
	piece, bits := splat.At(0).(interface{ Bits() *big.Int }).Bits(), new(big.Int)
	for range bitsOf(to) / bitsOf(from) {
		bits.Lsh(bits, uint(bitsOf(from))).Or(bits, piece)
	}
	if widens {
		return foldUniform(op.Operation, attrs.BigInt(to, bits))
	}
	return foldUniform(op.Operation, attrs.FloatFromBits(to.(types.FloatType), bits))
}

func foldShuffle(op ShuffleOp, constants []types.Attribute) dialect.Folded {
	shape, mask := shapeOf(op.V1()), op.Mask()
	if len(shape) == 0 {
		return nothing
	}
	for i, first := range [...]int64{0, shape[0]} {
		if v := op.Operand(i); v.Type() == op.Result(0).Type() && isIota(mask, first) {
			return dialect.Folded{Value: v}
		}
	}
	var filler types.Attribute // any element will do for poison
	for _, a := range slices.Backward(constants) {
		if dense, ok := a.(attrs.DenseElementsAttr); ok {
			filler = dense.At(0)
		} else if !ub.IsPoison(a) {
			return nothing
		}
	}
	if filler == nil {
		return poisoned
	}
	if len(shape) > 1 {
		return nothing
	}
	return tabulate(op.Result(0), func(i int64) types.Attribute {
		from, at := constants[0], mask[i]
		if at >= shape[0] {
			from, at = constants[1], at-shape[0]
		}
		if dense, ok := from.(attrs.DenseElementsAttr); ok && at != Poison {
			return dense.At(int(at))
		}
		return filler
	})
}

func foldFromElements(op FromElementsOp, constants []types.Attribute) dialect.Folded {
	if parts, ok := rewrite.Producer[ToElementsOp](op.Operand(0)); ok && parts.Operand(0).Type() == op.Result(0).Type() &&
		slices.Equal(parts.ResultRange().Slice(), op.OperandRange().Slice()) {
		return toSource(parts.Operation)
	}
	for _, a := range constants {
		switch a.(type) {
		case attrs.IntegerAttr, attrs.FloatAttr:
		default:
			return nothing
		}
	}
	return tabulate(op.Result(0), func(i int64) types.Attribute { return constants[i] })
}

func foldToElements(op ToElementsOp, _ []types.Attribute) (f dialect.Folded) {
	if list, ok := rewrite.Producer[FromElementsOp](op.Operand(0)); ok {
		for v := range list.Operands() {
			f.Each = append(f.Each, dialect.Folded{Value: v})
		}
	} else if scalar := splatOf(op.Operand(0)); scalar != nil {
		f.Each = slices.Repeat([]dialect.Folded{{Value: scalar}}, op.NumResults())
	}
	return f
}

func foldExtractSlice(op ExtractStridedSliceOp, constants []types.Attribute) dialect.Folded {
	if keepsType(op.Operation) {
		return toSource(op.Operation)
	}
	whole, part := shapeOf(op.Operand(0)), shapeOf(op.Result(0))
	offsets := shifted(make([]int64, len(whole)), op.Offsets())
	for source, n := op.Operand(0), 0; n < maxChain && isFixed(source.Type()); n++ {
		insert, ok := rewrite.Producer[InsertStridedSliceOp](source)
		if !ok || len(shapeOf(insert.ValueToStore())) != len(whole) {
			break
		}
		inside, apart := relate(offsets, part, insert)
		if inside != nil {
			op.SetOffsets(inside[:len(op.Offsets())])
			return readFrom(op.Operation, insert.ValueToStore())
		}
		if source = insert.Dest(); !apart {
			break
		}
	}
	if dense, ok := constants[0].(attrs.DenseElementsAttr); ok && !dense.IsSplat() {
		return tabulate(op.Result(0), func(i int64) types.Attribute {
			return dense.At(int(linear(shifted(positionOf(i, part), offsets), whole)))
		})
	}
	if ub.IsPoison(constants[0]) {
		return nothing
	}
	return foldUniform(op.Operation, constants[0])
}

// relate compares a box in insert's result with the inserted part. It returns the
// box's offsets in that part if it lies inside, and whether the two are apart.
func relate(offsets, sizes []int64, insert InsertStridedSliceOp) (inside []int64, apart bool) {
	part, sticksOut := shapeOf(insert.ValueToStore()), false
	part = append(slices.Repeat([]int64{1}, len(offsets)-len(part)), part...)
	inside = make([]int64, len(offsets))
	for i, start := range insert.Offsets() {
		inside[i] = offsets[i] - start
		if inside[i] >= part[i] || inside[i]+sizes[i] <= 0 {
			return nil, true
		}
		sticksOut = sticksOut || inside[i] < 0 || inside[i]+sizes[i] > part[i]
	}
	if sticksOut {
		return nil, false
	}
	return inside, false
}

func foldInsertSlice(op InsertStridedSliceOp, _ []types.Attribute) dialect.Folded {
	if keepsType(op.Operation) {
		return toSource(op.Operation)
	}
	return nothing
}

// foldOverwritten folds the insertion of one constant into another.
func foldOverwritten(op *ir.Operation, constants []types.Attribute, offsets []int64) dialect.Folded {
	dest, ok := constants[1].(attrs.DenseElementsAttr)
	if !ok || !isFixed(op.Result(0).Type()) || dest.Len() > maxExpanded && (dest.IsSplat() || !op.Operand(1).HasOneUse()) {
		return nothing
	}
	at := func(int) types.Attribute { return constants[0] }
	switch value := constants[0].(type) {
	case attrs.DenseElementsAttr:
		at = value.At
	case attrs.IntegerAttr, attrs.FloatAttr:
	default:
		return nothing
	}
	whole, part := shapeOf(op.Result(0)), shapeOf(op.Operand(0))
	first, elements := linear(offsets, whole), make([]types.Attribute, dest.Len())
	for i := range count(part) {
		elements[first+linear(positionOf(i, part), whole[len(whole)-len(part):])] = at(int(i))
	}
	return tabulate(op.Result(0), func(i int64) types.Attribute {
		if elements[i] != nil {
			return elements[i]
		}
		return dest.At(int(i))
	})
}
