package hlomodel

import (
	"slices"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/types"
)

func viewsAt(f *interp.Frame, slots []interp.Slot) []*interp.View {
	views := make([]*interp.View, len(slots))
	for i, s := range slots {
		views[i] = f.View(s)
	}
	return views
}

// only returns the element of a tensor that has one.
func only(v *interp.View) interp.Value { return v.Load(v.Offset) }

func isSigned(t types.Type) bool { return t != types.I1 && !types.IsUnsigned(t) }

// farthest bounds indices, so that sums of a few do not overflow.
const farthest = 1 << 60

// indexAt returns an element that serves as an index or a size.
func indexAt(v *interp.View, position int64) int64 {
	x := interp.Defined(v.Load(position), "an index or a size")
	if !isSigned(v.Elem()) {
		return int64(min(x.Bits, farthest))
	}
	return min(max(scalar.Signed(x, types.Width(v.Elem())), -farthest), farthest)
}

func indicesOf(v *interp.View) (list []int64) {
	for position := range v.Positions() {
		list = append(list, indexAt(v, position))
	}
	return list
}

func ones(n int) []int64 { return slices.Repeat([]int64{1}, n) }

func pick(list, at []int64) []int64 {
	picked := make([]int64, len(at))
	for i, j := range at {
		picked[i] = list[j]
	}
	return picked
}

// distance returns how far an index is from the first element, under those strides.
func distance(index, strides []int64) (sum int64) {
	for i, n := range index {
		sum += n * strides[i]
	}
	return sum
}

func checkSizes(a, b []int64) {
	if !slices.Equal(a, b) {
		interp.Fail(interp.Undefined("the sizes %v and %v must be the same", a, b))
	}
}

// align gives views of the same sizes the same strides too, so that one walk serves all.
func align(f *interp.Frame, views []*interp.View) {
	differ := false
	for _, v := range views {
		checkSizes(views[0].Sizes, v.Sizes)
		differ = differ || !slices.Equal(views[0].Strides, v.Strides)
	}
	for i := 0; differ && i < len(views); i++ {
		views[i] = f.Packed(views[i])
	}
}

// mapped returns the new tensor of k on each element. A view of rank 0 serves for all.
func mapped(f *interp.Frame, elem types.Type, k scalar.Nary, views ...*interp.View) *interp.View {
	var sizes []int64
	packed, x := make([]*interp.View, len(views)), make([]interp.Value, len(views))
	for i, v := range views {
		if packed[i] = f.Packed(v); len(v.Sizes) > 0 && sizes != nil {
			checkSizes(sizes, v.Sizes)
		} else if len(v.Sizes) > 0 {
			sizes = v.Sizes
		}
	}
	out := f.NewArray(elem, sizes)
	f.Spend(out.Len())
	for position := range out.Len() {
		for i, v := range packed {
			x[i] = v.Load(v.Offset + position*int64(min(len(v.Sizes), 1)))
		}
		out.Store(position, apply(k, x))
	}
	return out
}

// apply calls a kernel, or passes poison on.
func apply(k scalar.Nary, x []interp.Value) interp.Value {
	for i := range x {
		if x[i].Poison != 0 {
			return interp.Value{Poison: x[i].Poison}
		}
	}
	return k(x)
}

// retyped returns v with another type for the same bits, as when a quantized axis moves.
func retyped(f *interp.Frame, v *interp.View, elem types.Type) *interp.View {
	if v.Elem() == elem {
		return v
	}
	return mapped(f, elem, func(x []interp.Value) interp.Value { return x[0] }, v)
}

func zeroOf(t types.Type) interp.Value {
	if types.Is[types.ComplexType](t) {
		return scalar.Pair(interp.Value{}, interp.Value{})
	}
	return interp.Value{}
}

// partOf returns the type of a complex number's parts, or else t and false.
func partOf(t types.Type) (types.Type, bool) {
	if c, ok := t.(types.ComplexType); ok {
		return c.Elem(), true
	}
	return t, false
}

// numbersOf returns a tensor of floats or complex numbers in row-major order, and any poison in it.
func numbersOf(f *interp.Frame, v *interp.View) (list []complex128, poison interp.Origin) {
	part, isComplex := partOf(v.Elem())
	format := scalar.FloatOf(part)
	v = f.Packed(v)
	list = make([]complex128, v.Len())
	for i := range list {
		switch x := v.Load(v.Offset + int64(i)); {
		case x.Poison != 0:
			poison = x.Poison
		case isComplex:
			list[i] = format.DecodeComplex(x)
		default:
			list[i] = complex(format.Decode(x), 0)
		}
	}
	return list, poison
}

// tensorOf undoes [numbersOf]. Poison spoils the whole.
func tensorOf(f *interp.Frame, elem types.Type, sizes []int64, list []complex128, poison interp.Origin) *interp.View {
	part, isComplex := partOf(elem)
	format, out := scalar.FloatOf(part), f.NewArray(elem, sizes)
	for i, z := range list {
		if isComplex {
			out.Store(int64(i), format.EncodeComplex(z))
		} else {
			out.Store(int64(i), format.Encode(real(z)))
		}
	}
	if poison != 0 {
		out.Fill(interp.Value{Poison: poison})
	}
	return out
}
