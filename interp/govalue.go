package interp

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// Array returns data, in row-major order, as an argument for a tensor, a vector or a
// memref of these sizes. Without sizes it has one dimension, or none if the parameter
// has none. The data is not copied, and only a memref's is changed. Sizes that do not fit
// the data are an error of [Program.Call].
func Array[T Number](data []T, sizes ...int64) *View {
	return arrayOf(bytesOf(data), reflect.TypeFor[T](), int64(len(data)), sizes)
}

//go:noinline
func arrayOf(data []byte, goType reflect.Type, n int64, sizes []int64) *View {
	if sizes = slices.Clone(sizes); len(sizes) == 0 {
		sizes = []int64{n}
	}
	elem := formatOf(elemTypes[goType.Kind()])
	b := &buffer{data: data, grain: elem.size, storage: borrowed, shared: true}
	return &View{Sizes: sizes, Strides: PackedStrides(sizes), elem: elem, buffer: b}
}

var elemTypes = map[reflect.Kind]types.Type{
	reflect.Bool: types.I1, reflect.Int8: types.I8, reflect.Int16: types.I16, reflect.Int32: types.I32,
	reflect.Int64: types.I64,
	reflect.Uint8: types.UnsignedInteger(8), reflect.Uint16: types.UnsignedInteger(16),
	reflect.Uint32: types.UnsignedInteger(32), reflect.Uint64: types.UnsignedInteger(64),
	reflect.Float32: types.F32, reflect.Float64: types.F64,
	reflect.Complex64: types.Complex(types.F32), reflect.Complex128: types.Complex(types.F64),
}

// Elements returns a copy of the elements of a tensor, a vector or a memref that
// [Program.Call] returned, in row-major order. T must be able to hold their type.
func Elements[T Number](result any) ([]T, error) {
	v, ok := result.(*View)
	if !ok {
		return nil, fmt.Errorf("expected a tensor, a vector or a memref, found %T", result)
	}
	list, err := sliceOf(v, reflect.TypeFor[[]T]())
	if err != nil {
		return nil, err
	}
	return list.Interface().([]T), nil
}

// keptAlike reports whether Go's elements of one type can be used as another's without conversion.
func keptAlike(a, b types.Type) bool {
	isInteger := func(t types.Type) bool { return types.IsInteger(t) || t == types.Index }
	return a == b || isInteger(a) && isInteger(b) && types.Width(a) == types.Width(b)
}

func sliceOf(v *View, goType reflect.Type) (list reflect.Value, err error) {
	if !canHold(goType.Elem(), v.elem.typ) {
		return list, fmt.Errorf("the elements are %v, which %v cannot hold", v.elem.typ, goType.Elem())
	}
	err = guarded(func() {
		if v.Len() > maxAttribute {
			Fail(fmt.Errorf("%w: %d elements are too many for a slice", ErrLimit, v.Len()))
		}
		if origin := v.Poison(); origin != 0 {
			failPoison(origin, "an element for Go")
		}
		list = reflect.MakeSlice(goType, int(v.Len()), int(v.Len()))
		if elem := elemTypes[goType.Elem().Kind()]; elem != nil && keptAlike(elem, v.elem.typ) {
			viewOfSlice(list, v.Sizes).As(v.elem.typ, 0, v.Sizes).CopyFrom(v)
			return
		}
		i := 0
		for position := range v.Positions() {
			list.Index(i).Set(convert(toGo(v.Load(position), v.elem.typ), goType.Elem()))
			i++
		}
	})
	return list, err
}

func viewOfSlice(list reflect.Value, sizes []int64) *View {
	elem := list.Type().Elem()
	return arrayOf(bytesAt(list.UnsafePointer(), list.Len()*int(elem.Size())), elem, int64(list.Len()), sizes)
}

// canHold reports whether every value of t has a counterpart of the Go type.
func canHold(goType reflect.Type, t types.Type) bool {
	natural := goTypeOf(t)
	switch value := reflect.Zero(goType); {
	case natural == nil || natural.AssignableTo(goType):
		return true
	case natural == reflect.TypeFor[*View]():
		return goType.Kind() == reflect.Slice && canHold(goType.Elem(), types.ElemOrSelf(t))
	case t == types.Index && goType.Kind() == reflect.Int:
		return true
	case value.CanInt() || value.CanUint():
		return (reflect.Zero(natural).CanInt() || reflect.Zero(natural).CanUint()) && goType.Size() >= natural.Size()
	default:
		return goType.Kind() == natural.Kind() || natural.Kind() == reflect.Float32 && value.CanFloat() ||
			natural.Kind() == reflect.Complex64 && value.CanComplex()
	}
}

// goTypeOf returns the Go type of a result of type t, or nil if its ops decide.
func goTypeOf(t types.Type) reflect.Type {
	switch t.(type) {
	case types.Shaped:
		return reflect.TypeFor[*View]()
	case types.TupleType:
		return reflect.TypeFor[[]any]()
	case types.IntegerType, types.IndexType, types.FloatType:
		return reflect.TypeOf(toGo(Value{}, t))
	case types.ComplexType:
		return reflect.TypeOf(toGo(Value{Ref: []Value{{}, {}}}, t))
	}
	return nil
}

func convert(x any, goType reflect.Type) reflect.Value {
	v := reflect.ValueOf(x)
	switch {
	case x == nil:
		return reflect.Zero(goType)
	case !v.CanConvert(goType):
		Fail(Unsupported("it has a %T, where its Go function takes %v", x, goType))
	}
	return v.Convert(goType)
}

func floatOf(x Value, t types.FloatType) float64 {
	switch t {
	case types.F32:
		return float64(math.Float32frombits(uint32(x.Bits)))
	case types.F64:
		return math.Float64frombits(x.Bits)
	}
	return attrs.FloatFromBits(t, x.Big()).Float64()
}

func toGo(x Value, t types.Type) any {
	switch t := t.(type) {
	case types.IntegerType, types.IndexType:
		return integerToGo(x, t)
	case types.FloatType:
		switch {
		case t.Width() > 64:
			return attrs.FloatFromBits(t, x.Big())
		case t == types.F64:
			return floatOf(x, t)
		}
		return float32(floatOf(x, t))
	case types.ComplexType:
		if part, ok := t.Elem().(types.FloatType); ok && part.Width() <= 64 {
			z := complex(floatOf(x.Ref.([]Value)[0], part), floatOf(x.Ref.([]Value)[1], part))
			if part == types.F64 {
				return z
			}
			return complex64(z)
		}
		return []any{toGo(x.Ref.([]Value)[0], t.Elem()), toGo(x.Ref.([]Value)[1], t.Elem())}
	case types.TupleType:
		list := make([]any, t.Len())
		for i, part := range x.Ref.([]Value) {
			list[i] = toGo(part, t.At(i))
		}
		return list
	}
	if x.Ref == nil && x.Bits != 0 {
		return x.Bits
	}
	return Share(x).Ref
}

func integerToGo(x Value, t types.Type) any {
	width := types.Width(t)
	n := int64(x.Bits) << max(64-width, 0) >> max(64-width, 0)
	size := max(0, (width-1)/8)
	switch {
	case width > 64:
		return new(big.Int).Set(signed(x, t))
	case width == 1 && types.IsSignless(t):
		return x.Bits != 0
	case types.IsUnsigned(t):
		return [...]any{uint8(x.Bits), uint16(x.Bits), uint32(x.Bits), uint32(x.Bits), x.Bits}[min(size, 4)]
	}
	return [...]any{int8(n), int16(n), int32(n), int32(n), n}[min(size, 4)]
}

func fromGo(arg any, t types.Type) (x Value, err error) {
	mismatch := func() (Value, error) { return x, fmt.Errorf("expected %v, found the Go type %T", t, arg) }
	v := reflect.ValueOf(arg)
	if a, ok := arg.(types.Attribute); ok && goTypeOf(t) != nil {
		return fromAttribute(a, t)
	}
	switch t := t.(type) {
	case types.IntegerType, types.IndexType:
		n, ok := arg.(*big.Int)
		switch {
		case v.CanInt():
			n = big.NewInt(v.Int())
		case v.CanUint():
			n = new(big.Int).SetUint64(v.Uint())
		case v.Kind() == reflect.Bool && types.Width(t) == 1:
			return Bool(v.Bool()), nil
		case !ok || n == nil:
			return mismatch()
		}
		if x = FromBig(types.Width(t), n); signed(x, t).Cmp(n) != 0 && (types.IsSigned(t) || x.Big().Cmp(n) != 0) {
			return x, fmt.Errorf("%v does not fit in %v", n, t)
		}
		return x, nil
	case types.FloatType:
		if !v.CanFloat() {
			return mismatch()
		}
		return Constant(attrs.Float(t, v.Float()), t), nil
	case types.ComplexType:
		if v.CanComplex() {
			arg = []any{real(v.Complex()), imag(v.Complex())}
		}
		return partsFromGo(arg, []types.Type{t.Elem(), t.Elem()}, t)
	case types.TupleType:
		return partsFromGo(arg, slices.Collect(t.Values()), t)
	case types.Shaped:
		view, ok := arg.(*View)
		if v.Kind() == reflect.Slice {
			view, err = sliceFromGo(v, t)
		} else if !ok || view == nil {
			return mismatch()
		}
		if err != nil {
			return x, err
		}
		return viewFromGo(view, t)
	}
	return Value{Ref: arg}, nil
}

func partsFromGo(arg any, partTypes []types.Type, t types.Type) (x Value, err error) {
	list, ok := arg.([]any)
	if !ok || len(list) != len(partTypes) {
		return x, fmt.Errorf("expected %v, found the Go value %v", t, arg)
	}
	parts := make([]Value, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		parts[i], err = fromGo(list[i], partTypes[i])
	}
	return Value{Ref: parts}, err
}

func fromAttribute(a types.Attribute, t types.Type) (x Value, err error) {
	given := t
	if typed, ok := a.(attrs.Typed); ok {
		given = typed.Type()
	}
	shaped, isShaped := t.(types.Shaped)
	if list, ok := a.(attrs.ArrayAttr); ok && !isShaped {
		var parts []any
		for part := range list.Values() {
			parts = append(parts, part)
		}
		return fromGo(parts, t)
	}
	if _, ok := given.(types.Shaped); ok != isShaped || types.ElemOrSelf(given) != types.ElemOrSelf(t) {
		return x, fmt.Errorf("expected %v, found %v", t, given)
	}
	if err := guarded(func() { x = Share(Constant(a, given)) }); err != nil || !isShaped {
		return x, err
	}
	v := x.Ref.(*View)
	if types.IsMemRef(t) {
		if v.Len() > maxAttribute {
			return x, fmt.Errorf("%v is too large to fill", given)
		}
		v = newView(v.elem, v.Sizes)
		v.CopyFrom(x.Ref.(*View))
		v.buffer.storage = borrowed
	}
	return viewFromGo(v, shaped)
}

func sliceFromGo(list reflect.Value, t types.Shaped) (*View, error) {
	sizes := []int64{int64(list.Len())}
	if t.HasStaticShape() && t.NumElements() == sizes[0] {
		sizes = t.Shape()
	}
	if elemTypes[list.Type().Elem().Kind()] != nil {
		return viewOfSlice(list, sizes), nil
	}
	if types.IsMemRef(t) {
		return nil, fmt.Errorf("a memref cannot share the memory of %v", list.Type())
	}
	v := newView(formatOf(t.Elem()), sizes)
	for i := range list.Len() {
		x, err := fromGo(list.Index(i).Interface(), t.Elem())
		if err != nil {
			return nil, err
		}
		v.Store(int64(i), x)
	}
	return v, nil
}

var errCount = errors.New("the sizes do not match the data")

func viewFromGo(v *View, t types.Shaped) (x Value, err error) {
	if v.buffer.storage == borrowed && v.Offset == 0 && v.base == 0 && v.IsPacked() && v.buffer.boxes == nil {
		if guarded(func() { countOf(v.Sizes) }) != nil || v.Len()*v.elem.size != v.buffer.size() {
			return x, fmt.Errorf("%w: %v for %d elements", errCount, v.Sizes, v.buffer.size()/v.elem.size)
		}
	}
	if t.HasRank() && t.Rank() == 0 && slices.Equal(v.Sizes, []int64{1}) {
		v = v.With(v.Offset, nil, nil)
	}
	if !v.Fits(t) || !keptAlike(v.elem.typ, t.Elem()) &&
		(types.IsMemRef(t) || !canHold(goTypeOf(v.elem.typ), t.Elem())) {
		return x, fmt.Errorf("expected %v, found elements of type %v with sizes %v", t, v.elem.typ, v.Sizes)
	}
	if keptAlike(v.elem.typ, t.Elem()) {
		own := *v
		if own.elem = formatOf(t.Elem()); v.buffer.storage == borrowed && v.buffer.poisoned == 0 {
			b := *v.buffer // so that calls at once may read one argument
			own.buffer = &b
		} else if types.IsMemRef(t) && v.buffer.storage == 0 || v.buffer.storage == ReadOnly && types.IsMemRef(t) {
			own = *newView(own.elem, v.Sizes)
			own.CopyFrom(v)
		}
		return Share(Value{Ref: &own}), nil
	}
	own, i := newView(formatOf(t.Elem()), v.Sizes), int64(0)
	for position := range v.Positions() {
		if x, err = fromGo(toGo(v.Load(position), v.elem.typ), t.Elem()); err != nil {
			return x, err
		}
		own.Store(i, x)
		i++
	}
	return Value{Ref: own}, nil
}
