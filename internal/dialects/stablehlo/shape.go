package stablehlo

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A dim is one dimension of a tensor. Only a dynamic size can have a bound; a
// missing bound is types.Dynamic.
type dim struct{ size, bound int64 }

var unknownDim = dim{types.Dynamic, types.Dynamic}

// sized returns a dimension without a bound. The size may be types.Dynamic.
func sized(size int64) dim { return dim{size, types.Dynamic} }

// bounded returns a dynamic dimension. The bound may be types.Dynamic.
func bounded(bound int64) dim { return dim{types.Dynamic, bound} }

func (d dim) isStatic() bool { return d.size != types.Dynamic }

// limit returns the greatest size that d can have, or types.Dynamic.
func (d dim) limit() int64 {
	if d.isStatic() {
		return d.size
	}
	return d.bound
}

// withLimit returns a dimension that is static if d is, with another limit.
func (d dim) withLimit(limit int64) dim {
	if d.isStatic() {
		return sized(limit)
	}
	return bounded(limit)
}

func (d dim) String() string {
	switch {
	case d.isStatic():
		return strconv.FormatInt(d.size, 10)
	case d.bound != types.Dynamic:
		return fmt.Sprintf("at most %d", d.bound)
	}
	return "?"
}

// meet returns what is known of a dimension that is both d and e, and whether
// there can be one.
func (d dim) meet(e dim) (dim, bool) {
	switch {
	case d.isStatic() && e.isStatic():
		return d, d.size == e.size
	case e == unknownDim:
		return d, true
	case d == unknownDim:
		return e, true
	case d.isStatic():
		return d, d.size <= e.bound
	case e.isStatic():
		return e, e.size <= d.bound
	}
	return bounded(min(d.bound, e.bound)), true
}

// join returns what is known of a dimension that is either d or e.
func (d dim) join(e dim) dim {
	switch {
	case d == e:
		return d
	case d.limit() == types.Dynamic || e.limit() == types.Dynamic:
		return unknownDim
	}
	return bounded(max(d.limit(), e.limit()))
}

func (d dim) compatible(e dim) bool {
	_, ok := d.meet(e)
	return ok
}

// compatibleSizes reports whether two sizes are equal, or either is dynamic.
func compatibleSizes(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }

// A shape is the dimensions of a ranked tensor.
type shape []dim

// shapeOf returns the dimensions of t in a new slice, which is empty unless t
// is a shaped type with a rank.
func shapeOf(t types.Type) shape {
	shaped, ok := t.(types.Shaped)
	if !ok {
		return nil
	}
	s, bounds := make(shape, shaped.Rank()), boundsOf(t)
	for i := range s {
		if s[i] = sized(shaped.Dim(i)); !s[i].isStatic() && i < bounds.Len() {
			s[i].bound = bounds.At(i)
		}
	}
	return s
}

func boundsOf(t types.Type) (bounds types.List[int64]) {
	if tensor, ok := t.(types.TensorType); ok {
		if a, ok := tensor.Encoding().(BoundsAttr); ok {
			return a.Params().Bounds
		}
	}
	return bounds
}

// VerifyTensor checks that a has an entry for each dimension of t, and bounds
// only dynamic ones.
func (a BoundsAttr) VerifyTensor(t types.TensorType) error {
	bounds := a.Params().Bounds
	if err := checkPerDim("the bounds", bounds.Len(), "the tensor", t.Rank()); err != nil {
		return err
	}
	for i := range t.Rank() {
		if t.Dim(i) != types.Dynamic && bounds.At(i) != types.Dynamic {
			return fmt.Errorf("expected no bound for the static dimension %d, found %d", i, bounds.At(i))
		}
	}
	return nil
}

// shapeFrom returns the shape with these sizes and no bounds.
func shapeFrom(sizes []int64) shape {
	s := make(shape, len(sizes))
	for i, size := range sizes {
		s[i] = sized(size)
	}
	return s
}

// pick returns the dimensions at the given axes, which must be in range.
func (s shape) pick(axes []int64) shape {
	picked := make(shape, len(axes))
	for i, axis := range axes {
		picked[i] = s[axis]
	}
	return picked
}

// without returns the dimensions that are in none of the lists of axes. It
// ignores axes that are out of range.
func (s shape) without(lists ...[]int64) shape {
	dropped := make([]bool, len(s))
	for _, axes := range lists {
		for _, axis := range axes {
			if axis >= 0 && axis < int64(len(s)) {
				dropped[axis] = true
			}
		}
	}
	rest := make(shape, 0, len(s))
	for i, d := range s {
		if !dropped[i] {
			rest = append(rest, d)
		}
	}
	return rest
}

// tensor returns the tensor type of this shape, with its bounds if it has any.
func (s shape) tensor(elem types.Type) (types.Type, error) {
	sizes := make([]int64, len(s))
	for i, d := range s {
		sizes[i] = d.size
	}
	t, err := types.NewTensor(sizes, elem)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(s, func(d dim) bool { return d.bound != types.Dynamic }) {
		return t, nil
	}
	bounds := make([]int64, len(s))
	for i, d := range s {
		bounds[i] = d.bound
	}
	return t.WithEncoding(Bounds(bounds...)), nil
}

// result returns what an inference hook does for one tensor of this shape.
func (s shape) result(elem types.Type) ([]types.Type, error) { return single(s.tensor(elem)) }

func single(t types.Type, err error) ([]types.Type, error) {
	if err != nil {
		return nil, err
	}
	return []types.Type{t}, nil
}

// elemOf returns the element type of v, or its type if that is not shaped.
func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }

// rankOf returns the rank of v, which is zero if it has none.
func rankOf(v *ir.Value) int {
	if t, ok := v.Type().(types.Shaped); ok {
		return t.Rank()
	}
	return 0
}

func isRanked(t types.Type) bool {
	shaped, ok := t.(types.Shaped)
	return ok && shaped.HasRank()
}

// meetShapes returns what is known of a shape that is both got and want. An
// error calls the owner of got what, and that of want other.
func meetShapes(what string, got shape, other string, want shape) (shape, error) {
	if len(got) != len(want) {
		return nil, fmt.Errorf("expected %s to have rank %d, like %s, found %d", what, len(want), other, len(got))
	}
	met := make(shape, len(got))
	for i := range got {
		var ok bool
		if met[i], ok = got[i].meet(want[i]); !ok {
			return nil, fmt.Errorf("expected dimension %d of %s to be %v, like that of %s, found %v", i, what, want[i], other, got[i])
		}
	}
	return met, nil
}

// checkSameShape checks that two types can have one shape, as [meetShapes] does.
func checkSameShape(what string, got types.Type, other string, want types.Type) error {
	if got == want || !isRanked(got) || !isRanked(want) {
		return nil
	}
	_, err := meetShapes(what, shapeOf(got), other, shapeOf(want))
	return err
}

// checkShape checks a type against a computed shape.
func checkShape(what string, got types.Type, want shape) error {
	if !isRanked(got) {
		return nil
	}
	s := shapeOf(got)
	if len(s) != len(want) {
		return fmt.Errorf("expected %s to have rank %d, found %d", what, len(want), len(s))
	}
	for i := range s {
		if !s[i].compatible(want[i]) {
			return fmt.Errorf("expected dimension %d of %s to be %v, found %v", i, what, want[i], s[i])
		}
	}
	return nil
}

// checkRank checks the rank of a value.
func checkRank(what string, v *ir.Value, want int) error {
	if got := rankOf(v); got != want {
		return fmt.Errorf("expected %s to have rank %d, found %d", what, want, got)
	}
	return nil
}

// checkAxis checks that an attribute names a dimension of the value called of.
func checkAxis(what string, axis int64, of string, rank int) error {
	if axis < 0 || axis >= int64(rank) {
		return fmt.Errorf("expected %s to name a dimension of %s, which has rank %d, found %d", what, of, rank, axis)
	}
	return nil
}

// checkAxes checks that lists of axes name dimensions of the value called of,
// and none of them twice.
func checkAxes(what, of string, rank int, lists ...[]int64) error {
	seen := make([]bool, rank)
	for _, axes := range lists {
		for _, axis := range axes {
			if err := checkAxis(what, axis, of, rank); err != nil {
				return err
			}
			if seen[axis] {
				return fmt.Errorf("expected %s to name dimension %d of %s only once", what, axis, of)
			}
			seen[axis] = true
		}
	}
	return nil
}

// checkPerDim checks that a list of length n has an entry for each dimension
// of the value called of.
func checkPerDim(what string, n int, of string, rank int) error {
	if n != rank {
		return fmt.Errorf("expected %s to have one entry for each dimension of %s, which has rank %d, found %d", what, of, rank, n)
	}
	return nil
}

// uniformOf returns the element type of t, or t itself, if that is uniformly quantized.
func uniformOf(t types.Type) (quant.UniformType, bool) {
	q, ok := types.ElemOrSelf(t).(quant.UniformType)
	return q, ok
}

// isQuantized reports whether t or its element type is quantized.
func isQuantized(t types.Type) bool {
	_, ok := uniformOf(t)
	return ok
}

// isPerAxis reports whether t or its element type is quantized along an axis.
func isPerAxis(t types.Type) bool {
	q, ok := uniformOf(t)
	return ok && q.Granularity() == quant.PerAxis
}

// expressedOf returns the float type that the quantized elements of t stand
// for, or else its element type.
func expressedOf(t types.Type) types.Type {
	if q, ok := uniformOf(t); ok {
		return q.Expressed()
	}
	return types.ElemOrSelf(t)
}

// compatibleElems reports whether the element types of a and b, or these
// themselves, are equal but for scales, zero points and the quantized axis.
func compatibleElems(a, b types.Type) bool {
	p, okP := uniformOf(a)
	q, okQ := uniformOf(b)
	if okP && okQ {
		return p.Storage() == q.Storage() && p.Expressed() == q.Expressed() && p.Granularity() == q.Granularity()
	}
	return types.ElemOrSelf(a) == types.ElemOrSelf(b)
}

// checkSameElem checks that two types have [compatibleElems].
func checkSameElem(what string, got types.Type, other string, want types.Type) error {
	if !compatibleElems(got, want) {
		return fmt.Errorf("expected %s to have elements of type %v, like %s, found %v", what, types.ElemOrSelf(want), other, types.ElemOrSelf(got))
	}
	return nil
}

// checkCompatible checks that two types are [compatible], and says where they are not.
func checkCompatible(what string, got types.Type, other string, want types.Type) error {
	switch {
	case compatible(got, want):
		return nil
	case types.IsTensor(got) && types.IsTensor(want):
		if err := checkSameShape(what, got, other, want); err != nil {
			return err
		}
		return checkSameElem(what, got, other, want)
	}
	return fmt.Errorf("expected %s to have type %v, like %s, found %v", what, want, other, got)
}

// compatible reports whether one value can have both types: they differ only
// in what they know of sizes, or as [compatibleElems] allows.
func compatible(a, b types.Type) bool {
	if a == b {
		return true
	}
	if x, ok := a.(types.TupleType); ok {
		y, ok := b.(types.TupleType)
		return ok && slices.EqualFunc(slices.Collect(x.Values()), slices.Collect(y.Values()), compatible)
	}
	if !types.Is[types.Shaped](a) || !types.Is[types.Shaped](b) || types.IsTensor(a) != types.IsTensor(b) || !compatibleElems(a, b) {
		return false
	}
	return !isRanked(a) || !isRanked(b) || slices.EqualFunc(shapeOf(a), shapeOf(b), dim.compatible)
}

// mostSpecific returns the type that has all that a and b, which are
// [compatible], know of a shape. Its element type is a's.
func mostSpecific(a, b types.Type) (types.Type, error) {
	if a == b || !isRanked(b) {
		return a, nil
	}
	met := shapeOf(b)
	if isRanked(a) {
		var err error
		if met, err = meetShapes(a.String(), shapeOf(a), b.String(), met); err != nil {
			return nil, err
		}
	}
	return met.tensor(types.ElemOrSelf(a))
}
