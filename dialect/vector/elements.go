package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyBitcast(op BitcastOp) error {
	from, to := typeOf(op.SourceValue()), typeOf(op.ResultValue())
	if from.Rank() != to.Rank() {
		return fmt.Errorf("expected a result of rank %d, found %v", from.Rank(), to)
	}
	last := max(from.Rank()-1, 0)
	if !slices.Equal(from.Shape()[:last], to.Shape()[:last]) {
		return fmt.Errorf("may change only the last dimension, found %v and %v", from, to)
	}
	if !slices.EqualFunc(dimsOf(op.SourceValue()), dimsOf(op.ResultValue()), scaleAlike) {
		return fmt.Errorf("expected the same dimensions to be scalable, found %v and %v", from, to)
	}
	if have, want := rowBits(from), rowBits(to); have != want {
		return fmt.Errorf("casts rows of %d bits to rows of %d", have, want)
	}
	return nil
}

func scaleAlike(a, b dim) bool { return a.scalable == b.scalable }

// rowBits returns the size of a vector's last dimension in bits.
func rowBits(t types.VectorType) int64 {
	if t.Rank() == 0 {
		return bitsOf(t.Elem())
	}
	return bitsOf(t.Elem()) * t.Dim(t.Rank()-1)
}

// broadcasts reports whether from can be repeated to fill to.
func broadcasts(from, to []dim) bool {
	return len(from) <= len(to) &&
		slices.EqualFunc(from, to[len(to)-len(from):], func(f, t dim) bool { return f == t || f == unit })
}

func verifyBroadcast(op BroadcastOp) error {
	source := op.SourceValue()
	if !isVector(source) && source.Type() != elemOf(source) {
		return fmt.Errorf("expected a scalar or a vector, found %v", source.Type())
	}
	if !broadcasts(dimsOf(source), dimsOf(op.Vector())) {
		return fmt.Errorf("cannot repeat %v to fill %v: each dimension must be 1, or match from the right", source.Type(), op.Vector().Type())
	}
	return nil
}

func numScalable(dims []dim) (n int) {
	for _, d := range dims {
		if d.scalable {
			n++
		}
	}
	return n
}

func verifyShapeCast(op ShapeCastOp) error {
	if from, to := typeOf(op.SourceValue()).NumElements(), typeOf(op.ResultValue()).NumElements(); from != to {
		return fmt.Errorf("casts %d elements to %d", from, to)
	}
	if from, to := numScalable(dimsOf(op.SourceValue())), numScalable(dimsOf(op.ResultValue())); from != to {
		return fmt.Errorf("casts %d scalable dimensions to %d", from, to)
	}
	return nil
}

func verifyPosition(static []int64, dynamic ir.Range, dims []dim) error {
	if len(static) > len(dims) {
		return fmt.Errorf("has %d indices for a vector of rank %d", len(static), len(dims))
	}
	for i, n := range static {
		if n != types.Dynamic && (n < Poison || n >= dims[i].size) {
			return fmt.Errorf("expected index #%d to be below %d, or -1 for poison, found %d", i, dims[i].size, n)
		}
	}
	return dialect.VerifyMixed("indices", len(static), static, dynamic)
}

func inferExtract(op ExtractAdaptor) ([]types.Type, error) {
	dims, position := dimsOf(op.SourceValue()), op.StaticPosition()
	if err := verifyPosition(position, op.DynamicPositionRange(), dims); err != nil {
		return nil, err
	}
	return one(vectorOrScalar(dims[len(position):], elemOf(op.SourceValue())))
}

// isScalarOrItsVector lets a scalar stand for a vector of one element.
func isScalarOrItsVector(inferred, written types.Type) bool {
	holds := func(t, elem types.Type) bool {
		v, ok := t.(types.VectorType)
		return ok && v.Rank() == 1 && v.Dim(0) == 1 && v.Elem() == elem
	}
	return inferred == written || holds(inferred, written) || holds(written, inferred)
}

func verifyInsert(op InsertOp) error {
	value, dims, position := op.ValueToStore(), dimsOf(op.Dest()), op.StaticPosition()
	if isVector(value) && typeOf(value).Rank() == 0 {
		return errors.New("inserts a vector of rank zero; insert its scalar instead")
	}
	if err := verifyPosition(position, op.DynamicPositionRange(), dims); err != nil {
		return err
	}
	if rank := len(dimsOf(value)); rank+len(position) != len(dims) {
		return fmt.Errorf("expected %d indices to insert %v into %v, found %d", len(dims)-rank, value.Type(), op.Dest().Type(), len(position))
	}
	if place, _ := vectorOrScalar(dims[len(position):], elemOf(value)); value.Type() != place {
		return fmt.Errorf("expected a value of type %v, to fill its place, found %v", place, value.Type())
	}
	return nil
}

func verifyUnitStrides(strides []int64) error {
	if slices.ContainsFunc(strides, func(n int64) bool { return n != 1 }) {
		return fmt.Errorf("expected strides of 1, found %v", strides)
	}
	return nil
}

func verifyPart(i int, offset int64, part, whole dim) error {
	switch {
	case offset < 0 || part.size < 1 || offset > whole.size-part.size:
		return fmt.Errorf("cannot fit %d elements from offset %d in dimension %d, which has %d", part.size, offset, i, whole.size)
	case part.scalable != whole.scalable || whole.scalable && part != whole:
		return fmt.Errorf("must take dimension %d whole, since it is scalable", i)
	}
	return nil
}

func inferExtractSlice(op ExtractStridedSliceAdaptor) ([]types.Type, error) {
	dims, offsets, sizes, strides := dimsOf(op.SourceValue()), op.Offsets(), op.Sizes(), op.Strides()
	if len(sizes) != len(offsets) || len(strides) != len(offsets) || len(offsets) > len(dims) {
		return nil, fmt.Errorf("expected equally many offsets, sizes and strides, at most %d, found %d, %d and %d", len(dims), len(offsets), len(sizes), len(strides))
	}
	for i, size := range sizes {
		part := dim{size, dims[i].scalable}
		if err := verifyPart(i, offsets[i], part, dims[i]); err != nil {
			return nil, err
		}
		dims[i] = part
	}
	if err := verifyUnitStrides(strides); err != nil {
		return nil, err
	}
	return one(vectorOf(dims, elemOf(op.SourceValue())))
}

func verifyInsertSlice(op InsertStridedSliceOp) error {
	part, whole, offsets, strides := dimsOf(op.ValueToStore()), dimsOf(op.Dest()), op.Offsets(), op.Strides()
	if len(part) > len(whole) {
		return fmt.Errorf("cannot insert a vector of rank %d into one of rank %d", len(part), len(whole))
	}
	if len(offsets) != len(whole) || len(strides) != len(part) {
		return fmt.Errorf("expected %d offsets and %d strides, found %d and %d", len(whole), len(part), len(offsets), len(strides))
	}
	outer := len(whole) - len(part)
	for i, d := range whole {
		taken := unit
		if i >= outer {
			taken = part[i-outer]
		} else {
			d.scalable = false
		}
		if err := verifyPart(i, offsets[i], taken, d); err != nil {
			return err
		}
	}
	return verifyUnitStrides(strides)
}

// verifyRun checks the place of part in a scalable vector. One of fixed length may
// lie beyond the least size.
func verifyRun(position int64, part, whole *ir.Value) error {
	switch n := typeOf(part).Dim(0); {
	case position < 0 || position%n != 0:
		return fmt.Errorf("expected a position that is a multiple of %d, and not negative, found %d", n, position)
	case typeOf(part).IsScalable() && position > typeOf(whole).Dim(0)-n:
		return fmt.Errorf("cannot fit %v at position %d of %v", part.Type(), position, whole.Type())
	}
	return nil
}

func inferShuffle(op ShuffleAdaptor) ([]types.Type, error) {
	first, second, mask := dimsOf(op.V1()), dimsOf(op.V2()), op.Mask()
	if len(first) == 0 && len(second) == 0 {
		first, second = []dim{unit}, []dim{unit}
	}
	if len(first) != len(second) || !slices.Equal(first[1:], second[1:]) {
		return nil, fmt.Errorf("expected vectors that differ at most in their first dimension, found %v and %v", op.V1().Type(), op.V2().Type())
	}
	if len(mask) == 0 {
		return nil, errors.New("needs at least one entry in its mask")
	}
	rows := first[0].size + second[0].size
	for i, n := range mask {
		if n < Poison || n >= rows {
			return nil, fmt.Errorf("expected entry #%d of its mask to be below %d, or -1 for poison, found %d", i, rows, n)
		}
	}
	first[0].size = int64(len(mask))
	return one(vectorOf(first, elemOf(op.V1())))
}

func inferTranspose(op TransposeAdaptor) ([]types.Type, error) {
	from, order := dimsOf(op.Vector()), op.Permutation()
	to, seen := make([]dim, 0, len(from)), make([]bool, len(from))
	for _, n := range order {
		if n >= 0 && n < int64(len(from)) && !seen[n] {
			seen[n], to = true, append(to, from[n])
		}
	}
	if len(order) != len(from) || len(to) != len(from) {
		return nil, fmt.Errorf("expected a permutation of %d dimensions, found %v", len(from), order)
	}
	return one(vectorOf(to, elemOf(op.Vector())))
}

// verifyListed covers the vectors that are too large for their elements' types to be listed.
func verifyListed(op *ir.Operation) error {
	whole, elements := op.OperandRange(), op.ResultRange()
	if ir.Is[FromElementsOp](op) {
		whole, elements = elements, whole
	}
	if t := whole.First().Type().(types.VectorType); t.NumElements() != int64(elements.Len()) {
		return fmt.Errorf("expected a value for each element of %v, found %d", t, elements.Len())
	}
	return nil
}

func verifyToElements(op ToElementsOp) error {
	if t := typeOf(op.Operand(0)); t.IsScalable() {
		return fmt.Errorf("cannot list the elements of %v, whose number is not known", t)
	}
	return nil
}

func verifyPrint(op PrintOp) error {
	if op.Attr("stringLiteral") != nil && (op.SourceValue() != nil || op.Punctuation() != Newline) {
		return errors.New("prints a string, so it takes no value and no punctuation")
	}
	return nil
}
