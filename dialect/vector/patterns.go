package vector

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

var elementPatterns = []rewrite.Pattern{
	rewrite.NewPattern("vector.merge-broadcasts", mergeBroadcasts),
	rewrite.NewPattern("vector.extract-of-broadcast", extractOfBroadcast),
	rewrite.NewPattern("vector.extract-all-of-shape-cast", extractAllOfShapeCast),
	rewrite.NewPattern("vector.extract-of-elements", extractOfElements),
	rewrite.NewPattern("vector.insert-whole", insertWhole),
	rewrite.NewPattern("vector.move-of-splat", moveOfSplat).For(
		"vector.insert", "vector.insert_strided_slice", "vector.extract_strided_slice", "vector.shuffle", "vector.transpose"),
	rewrite.NewPattern("vector.inserts-to-elements", insertsToElements),
	rewrite.NewPattern("vector.shape-cast-of-broadcast", shapeCastOfBroadcast),
	rewrite.NewPattern("vector.transpose-of-shape-cast", transposeOfShapeCast),
	rewrite.NewPattern("vector.merge-transposes", mergeTransposes),
	rewrite.NewPattern("vector.transpose-of-elements", transposeOfElements),
	rewrite.NewPattern("vector.transpose-of-broadcast", transposeOfBroadcast),
	rewrite.NewPattern("vector.equal-elements", equalElements),
	rewrite.NewPattern("vector.elements-in-order", elementsInOrder),
	rewrite.NewPattern("vector.elements-of-broadcast", elementsOfBroadcast),
	rewrite.NewPattern("vector.slice-of-broadcast", sliceOfBroadcast),
	rewrite.NewPattern("vector.contiguous-slice", contiguousSlice),
	rewrite.NewPattern("vector.insert-slice-back", insertSliceBack),
	rewrite.NewPattern("vector.insert-constant-slice", insertConstantSlice),
	rewrite.NewPattern("vector.shuffle-to-interleave", shuffleToInterleave),
	rewrite.NewPattern("vector.shuffle-of-one", shuffleOfOne),
}

func replaceWithBroadcast(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value) error {
	return r.Replace(op, Broadcast(r.Builder, op.Result(0).Type(), source))
}

func replaceWithShapeCast(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value) error {
	return r.Replace(op, ShapeCast(r.Builder, op.Result(0).Type(), source))
}

// sameCount reports whether a and b are vectors of as many elements.
func sameCount(a, b *ir.Value) bool {
	return isVector(a) && isVector(b) && holdAsMany(dimsOf(a), dimsOf(b))
}

func holdAsMany(a, b []dim) bool {
	least := func(dims []dim) int64 {
		n := int64(1)
		for _, d := range dims {
			n *= d.size
		}
		return n
	}
	return least(a) == least(b) && numScalable(a) == numScalable(b)
}

func mergeBroadcasts(r *rewrite.Rewriter, op BroadcastOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no broadcast")
	}
	return replaceWithBroadcast(r, op.Operation, inner.Operand(0))
}

func extractOfBroadcast(r *rewrite.Rewriter, op ExtractOp) error {
	input := repeated(op.Operand(0))
	if input == nil || !isVector(op.Result(0)) || !broadcasts(dimsOf(input), dimsOf(op.Result(0))) ||
		isVector(input) && len(op.StaticPosition())+len(dimsOf(input)) > len(dimsOf(op.Operand(0))) {
		return r.NoMatch("the source is no broadcast of something smaller than the result")
	}
	return replaceWithBroadcast(r, op.Operation, input)
}

func extractAllOfShapeCast(r *rewrite.Rewriter, op ExtractOp) error {
	cast, ok := rewrite.Producer[ShapeCastOp](op.Operand(0))
	if !ok || !sameCount(cast.Operand(0), op.Result(0)) {
		return r.NoMatch("it is not the whole of a shape cast")
	}
	return replaceWithShapeCast(r, op.Operation, cast.Operand(0))
}

func extractOfElements(r *rewrite.Rewriter, op ExtractOp) error {
	list, ok := rewrite.Producer[FromElementsOp](op.Operand(0))
	if !ok || !isVector(op.Result(0)) || !isKnown(op.StaticPosition()) {
		return r.NoMatch("it is no known part of a list of elements")
	}
	first := linear(op.StaticPosition(), shapeOf(op.Operand(0)))
	part := list.OperandRange().Sub(int(first), int(first+count(shapeOf(op.Result(0)))))
	return r.Replace(op.Operation, FromElements(r.Builder, op.Result(0).Type(), part.Slice()))
}

func insertWhole(r *rewrite.Rewriter, op InsertOp) error {
	if !sameCount(op.ValueToStore(), op.Dest()) || !broadcasts(dimsOf(op.ValueToStore()), dimsOf(op.Dest())) {
		return r.NoMatch("some of the destination stays")
	}
	return replaceWithBroadcast(r, op.Operation, op.ValueToStore())
}

// moveOfSplat is for ops that only move the elements of their vector operands.
func moveOfSplat(r *rewrite.Rewriter, op *ir.Operation) error {
	scalar := splatOf(op.Operand(0))
	if scalar == nil || op.NumOperands() > 1 && splatOf(op.Operand(1)) != scalar {
		return r.NoMatch("the operands do not repeat one scalar")
	}
	if ir.Is[InsertStridedSliceOp](op) {
		return r.Replace(op, op.Operand(1))
	}
	return replaceWithBroadcast(r, op, scalar)
}

// insertsToElements replaces a chain of insertions that leaves nothing of its first destination.
func insertsToElements(r *rewrite.Rewriter, op InsertOp) error {
	t := typeOf(op.Dest())
	for use := range op.Result(0).Uses() {
		if ir.Is[InsertOp](use.Owner()) && use.Index() == 1 {
			return r.NoMatch("the chain goes on")
		}
	}
	var chain []InsertOp
	total := int64(0)
	for link, ok := op, true; ok && isKnown(link.StaticPosition()); {
		chain, total = append(chain, link), total+count(shapeOf(link.ValueToStore()))
		link, ok = rewrite.Producer[InsertOp](link.Dest())
		ok = ok && link != op && link.Result(0).HasOneUse()
	}
	missing := t.NumElements()
	if t.IsScalable() || total < missing || missing < 0 || missing > maxUnpacked*int64(len(chain)) {
		return r.NoMatch("the chain leaves elements as they were, or they are too many to list")
	}
	written, needed := make([]bool, missing), 0
	for ; needed < len(chain) && missing > 0; needed++ {
		first := linear(chain[needed].StaticPosition(), t.Shape())
		for i := range count(shapeOf(chain[needed].ValueToStore())) {
			if !written[first+i] {
				written[first+i] = true
				missing--
			}
		}
	}
	if missing > 0 {
		return r.NoMatch("the chain leaves elements as they were")
	}
	elements := make([]*ir.Value, len(written))
	for _, link := range slices.Backward(chain[:needed]) {
		values := []*ir.Value{link.ValueToStore()}
		if isVector(values[0]) {
			values = ToElements(r.Builder, values[0]).ResultRange().Slice()
		}
		copy(elements[linear(link.StaticPosition(), t.Shape()):], values)
	}
	return r.Replace(op.Operation, FromElements(r.Builder, t, elements))
}

// maxUnpacked is the most elements that a rule lists for each op that it replaces.
const maxUnpacked = 1 << 12

func shapeCastOfBroadcast(r *rewrite.Rewriter, op ShapeCastOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no broadcast")
	}
	input := inner.Operand(0)
	dims, from, to := dimsOf(input), dimsOf(op.Operand(0)), dimsOf(op.Result(0))
	if sameCount(input, op.Result(0)) {
		return replaceWithShapeCast(r, op.Operation, input)
	}
	if !broadcasts(dims, dimsOf(op.Result(0))) {
		return r.NoMatch("the input does not broadcast to the result")
	}
	for i, d := range dims {
		if inner := len(dims) - i - 1; d != unit && !holdAsMany(from[len(from)-inner:], to[len(to)-inner:]) {
			return r.NoMatch("the elements would repeat in another order")
		}
	}
	return replaceWithBroadcast(r, op.Operation, input)
}

func transposeOfShapeCast(r *rewrite.Rewriter, op TransposeOp) error {
	cast, ok := rewrite.Producer[ShapeCastOp](op.Vector())
	if !ok || !keepsOrder(op) {
		return r.NoMatch("it moves elements, or the source is no shape cast")
	}
	return replaceWithShapeCast(r, op.Operation, cast.Operand(0))
}

func permuted[T any](list []T, order []int64) []T {
	result := make([]T, len(order))
	for i, from := range order {
		result[i] = list[from]
	}
	return result
}

func mergeTransposes(r *rewrite.Rewriter, op TransposeOp) error {
	inner, ok := rewrite.Producer[TransposeOp](op.Vector())
	if !ok {
		return r.NoMatch("the source is no transpose")
	}
	order := permuted(inner.Permutation(), op.Permutation())
	return r.Replace(op.Operation, Transpose(r.Builder, inner.Vector(), order, ir.WithResultTypes(op.Result(0).Type())))
}

func transposeOfElements(r *rewrite.Rewriter, op TransposeOp) error {
	list, ok := rewrite.Producer[FromElementsOp](op.Vector())
	if !ok {
		return r.NoMatch("the source is no list of elements")
	}
	elements, order := make([]*ir.Value, list.NumOperands()), op.Permutation()
	from, to := shapeOf(op.Vector()), shapeOf(op.Result(0))
	for i, v := range list.OperandRange().All() {
		elements[linear(permuted(positionOf(int64(i), from), order), to)] = v
	}
	return r.Replace(op.Operation, FromElements(r.Builder, op.Result(0).Type(), elements))
}

func transposeOfBroadcast(r *rewrite.Rewriter, op TransposeOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Vector())
	if !ok {
		return r.NoMatch("the source is no broadcast")
	}
	dims, order := dimsOf(inner.Operand(0)), op.Permutation()
	for i, d := range dims {
		if at := len(order) - len(dims) + i; d != unit && (order[at] != int64(at) || slices.Max(order[:at+1]) != int64(at)) {
			return r.NoMatch("it moves a dimension of the input, or another past it")
		}
	}
	return replaceWithBroadcast(r, op.Operation, inner.Operand(0))
}

func equalElements(r *rewrite.Rewriter, op FromElementsOp) error {
	if len(slices.Compact(op.OperandRange().Slice())) > 1 {
		return r.NoMatch("the elements differ")
	}
	return replaceWithBroadcast(r, op.Operation, op.Operand(0))
}

// elementsInOrder finds a list that puts an inner vector of another together again.
func elementsInOrder(r *rewrite.Rewriter, op FromElementsOp) error {
	var source *ir.Value
	var numbers []int64
	for v := range op.Operands() {
		extract, ok := rewrite.Producer[ExtractOp](v)
		if !ok || source != nil && extract.Operand(0) != source || !isKnown(extract.StaticPosition()) {
			return r.NoMatch("the elements are not from known places of one vector")
		}
		source = extract.Operand(0)
		numbers = append(numbers, linear(extract.StaticPosition(), shapeOf(source)))
	}
	shape, n := shapeOf(source), int64(len(numbers))
	if n > 1 && isFixed(source.Type()) && numbers[0]%n == 0 && isIota(numbers, numbers[0]) {
		for outer := len(shape) - 1; outer >= 0; outer-- {
			if count(shape[outer:]) == n {
				part := Extract(r.Builder, source, mixed(positionOf(numbers[0], shape)[:outer]))
				return replaceWithShapeCast(r, op.Operation, dialect.OrFold(r.Builder, part))
			}
		}
	}
	return r.NoMatch("the elements are no inner vector")
}

func elementsOfBroadcast(r *rewrite.Rewriter, op ToElementsOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Operand(0))
	if !ok || !isVector(inner.Operand(0)) {
		return r.NoMatch("the source is no broadcast of a vector")
	}
	from, to := shapeOf(inner.Operand(0)), shapeOf(op.Operand(0))
	parts, elements := ToElements(r.Builder, inner.Operand(0)), make([]*ir.Value, op.NumResults())
	for i := range elements {
		position := positionOf(int64(i), to)[len(to)-len(from):]
		for d, size := range from {
			position[d] %= size
		}
		elements[i] = parts.Result(int(linear(position, from)))
	}
	return r.Replace(op.Operation, elements...)
}

func sliceOfBroadcast(r *rewrite.Rewriter, op ExtractStridedSliceOp) error {
	inner, ok := rewrite.Producer[BroadcastOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no broadcast")
	}
	input, part := inner.Operand(0), shapeOf(op.Result(0))
	dims, added := dimsOf(input), len(part)-len(dimsOf(input))
	offsets, sizes := shifted(make([]int64, len(part)), op.Offsets())[added:], part[added:]
	for i, d := range dims {
		if d == unit {
			offsets[i], sizes[i] = 0, 1
		}
	}
	if !slices.Equal(sizes, shapeOf(input)) {
		input = ExtractStridedSlice(r.Builder, input, offsets, sizes, slices.Repeat([]int64{1}, len(sizes)))
	}
	return replaceWithBroadcast(r, op.Operation, input)
}

// contiguousSlice turns a slice that is one inner vector into an extraction.
func contiguousSlice(r *rewrite.Rewriter, op ExtractStridedSliceOp) error {
	whole, sizes := shapeOf(op.Operand(0)), op.Sizes()
	n := len(sizes)
	for n > 0 && sizes[n-1] == whole[n-1] {
		n--
	}
	if n == 0 || n == len(whole) || count(sizes[:n]) != 1 || !isFixed(op.Operand(0).Type()) {
		return r.NoMatch("the slice is no inner vector")
	}
	for n < len(sizes)-1 && sizes[n] == 1 {
		n++
	}
	return replaceWithShapeCast(r, op.Operation, Extract(r.Builder, op.Operand(0), mixed(op.Offsets()[:n])))
}

func insertSliceBack(r *rewrite.Rewriter, op InsertStridedSliceOp) error {
	slice, ok := rewrite.Producer[ExtractStridedSliceOp](op.ValueToStore())
	if !ok || slice.Operand(0) != op.Dest() || !slices.Equal(slice.Offsets(), op.Offsets()) {
		return r.NoMatch("the value is not from the same place")
	}
	return r.Replace(op.Operation, op.Dest())
}

func insertConstantSlice(r *rewrite.Rewriter, op InsertStridedSliceOp) error {
	if f := foldOverwritten(op.Operation, dialect.AppendConstants(nil, op.Operation), op.Offsets()); f.Replaces() {
		if values := dialect.BuildFolded(r.Builder, op.Operation, f); values != nil {
			return r.Replace(op.Operation, values...)
		}
	}
	return r.NoMatch("the operands are no small constants")
}

func shuffleToInterleave(r *rewrite.Rewriter, op ShuffleOp) error {
	n, mask := count(shapeOf(op.V1())), op.Mask()
	ok := op.V1().Type() == op.V2().Type() && typeOf(op.Result(0)).Rank() == 1 && int64(len(mask)) == 2*n
	for i, at := range mask {
		ok = ok && at == int64(i/2)+int64(i%2)*n
	}
	if !ok {
		return r.NoMatch("it does not take elements by turns")
	}
	return r.Replace(op.Operation, Interleave(r.Builder, op.V1(), op.V2()))
}

func shuffleOfOne(r *rewrite.Rewriter, op ShuffleOp) error {
	mask := op.Mask()
	if typeOf(op.V1()).Rank() > 0 || len(mask) != 1 || mask[0] == Poison {
		return r.NoMatch("it does not pick one vector of rank zero")
	}
	return replaceWithBroadcast(r, op.Operation, op.Operand(int(mask[0])))
}
