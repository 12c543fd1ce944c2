package interp

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// Constant returns the value of type t that an attribute spells: a number, an array of
// two for a complex one, or dense, sparse or resource elements. It is for a [Meaning],
// and fails for any other.
func Constant(a types.Attribute, t types.Type) Value {
	switch a := a.(type) {
	case attrs.IntegerAttr:
		if f := formatOf(t); f.kind == word && a.IsInt64() {
			return Value{Bits: uint64(a.Int64()) & f.mask}
		}
		return FromBig(types.Width(t), a.Big())
	case attrs.FloatAttr:
		return FromBig(types.Width(t), a.Bits())
	case attrs.ArrayAttr:
		if c, ok := t.(types.ComplexType); ok && a.Len() == 2 {
			return Value{Ref: []Value{Constant(a.At(0), c.Elem()), Constant(a.At(1), c.Elem())}}
		}
	case attrs.DenseElementsAttr:
		if formatOf(a.Shaped().Elem()).kind != boxed {
			return Value{Ref: denseView(a)}
		}
	case attrs.SparseElementsAttr:
		return Value{Ref: sparseView(a)}
	case attrs.DenseResourceAttr:
		if !a.Resource().HasData() {
			Fail(Unsupported("the file lacks the data of resource '%s'", a.Resource().Name()))
		}
		dense, err := attrs.NewDenseFromRaw(a.Shaped(), a.Resource().Data())
		if err != nil {
			Fail(Unsupported("resource '%s': %v", a.Resource().Name(), err))
		}
		return Constant(dense, t)
	}
	Fail(Unsupported("this constant has no value of type %v", t))
	return Value{}
}

// isRaw reports whether a buffer and a dense attribute keep such elements alike.
func isRaw(f format) bool {
	if c, ok := f.typ.(types.ComplexType); ok {
		return isRaw(formatOf(c.Elem()))
	}
	return f.kind == word && int64(types.Width(f.typ)+7)/8 == f.size
}

func denseView(a attrs.DenseElementsAttr) *View {
	elem, sizes := formatOf(a.Shaped().Elem()), a.Shaped().Shape()
	if a.IsSplat() && a.Len() > 0 {
		return Splat(elem.typ, sizes, Constant(a.At(0), elem.typ))
	}
	if isRaw(elem) {
		b := &buffer{data: aligned(bytesOfText(a.Raw()), elem.size), grain: elem.size, shared: true, storage: ReadOnly}
		return &View{Sizes: sizes, Strides: PackedStrides(sizes), elem: elem, buffer: b}
	}
	v := newView(elem, sizes)
	for i := range a.Len() {
		v.Store(i, Constant(a.At(int(i)), elem.typ))
	}
	return v
}

// maxSparse is the most bytes that a sparse constant may fill.
const maxSparse = 1 << 28

func sparseView(a attrs.SparseElementsAttr) *View {
	elem, sizes := formatOf(a.Shaped().Elem()), a.Shaped().Shape()
	if elem.kind == boxed || countOf(sizes) > maxSparse/elem.size {
		Fail(Unsupported("a sparse %v cannot be filled in", a.Type()))
	}
	v, values := newView(elem, sizes), a.Values()
	index := make([]int64, len(sizes))
	for i := int(values.Len()) - 1; i >= 0; i-- { // the first of equal indices counts
		for dim := range index {
			index[dim] = a.Indices().At(i*len(sizes) + dim).(attrs.IntegerAttr).Int64()
		}
		v.Store(v.Position(index...), Constant(values.At(i), elem.typ))
	}
	return v
}

// guarded calls do, which may fail as a step does.
func guarded(do func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = faultOf(r).err
		}
	}()
	do()
	return nil
}

// Attribute returns a result of [Program.Call], whose type is t, as an attribute. A
// tensor has the sizes that it really has, and a memref becomes a tensor.
func Attribute(result any, t types.Type) (a types.Attribute, err error) {
	x := Value{Ref: result}
	if _, isView := result.(*View); !isView {
		if x, err = fromGo(result, t); err != nil {
			return nil, err
		}
	}
	err = guarded(func() { a = attributeOf(x, t) })
	return a, err
}

func attributeOf(x Value, t types.Type) types.Attribute {
	Defined(x, "a constant")
	switch t := t.(type) {
	case types.IntegerType, types.IndexType:
		return attrs.BigInt(t, x.Big())
	case types.FloatType:
		return attrs.FloatFromBits(t, x.Big())
	case types.ComplexType:
		parts := x.Ref.([]Value)
		return attrs.Array(attributeOf(parts[0], t.Elem()), attributeOf(parts[1], t.Elem()))
	case types.TupleType:
		var list []types.Attribute
		for i, part := range x.Ref.([]Value) {
			list = append(list, attributeOf(part, t.At(i)))
		}
		return attrs.Array(list...)
	case types.Shaped:
		return denseOf(x.Ref.(*View), t)
	}
	switch ref := x.Ref.(type) {
	case types.Attribute:
		return ref
	case []Value:
		list := make([]types.Attribute, len(ref))
		for i, part := range ref {
			list[i] = attributeOf(part, cmp.Or(partType(t, i), t))
		}
		return attrs.Array(list...)
	case *Function:
		return attrs.SymbolRef(ref.name)
	case nil:
		return attrs.String(fmt.Sprintf("%#x", x.Bits)).WithType(t)
	}
	return attrs.String(fmt.Sprint(x.Ref)).WithType(t)
}

// maxAttribute is the most elements that are made into an attribute.
const maxAttribute = 1 << 30

func denseOf(v *View, t types.Shaped) attrs.DenseElementsAttr {
	if lanes, ok := v.elem.typ.(types.VectorType); ok && v.elem.kind == packed {
		strides := slices.Concat(v.Strides, PackedStrides(lanes.Shape()))
		for i := range v.Strides {
			strides[i] *= lanes.NumElements()
		}
		v = v.As(lanes.Elem(), 0, nil).With(v.Offset*lanes.NumElements(),
			slices.Concat(v.Sizes, lanes.Shape()), strides)
	}
	if !types.Is[types.VectorType](t) {
		tensor, err := types.NewTensor(v.Sizes, v.elem.typ)
		if t = tensor; err != nil {
			Fail(Unsupported("%v", err))
		}
	}
	if v.Len() > 1 && v.isSplat() {
		v = v.With(v.Offset, nil, nil)
	} else if v.Len() > maxAttribute {
		Fail(fmt.Errorf("%w: %v is too large for an attribute", ErrLimit, t))
	}
	own := newView(v.elem, v.Sizes)
	own.CopyFrom(v)
	var dense attrs.DenseElementsAttr
	var err error
	if data, ok := own.bytes(); ok && isRaw(v.elem) {
		dense, err = attrs.NewDenseFromRaw(t, string(data))
	} else {
		elements := make([]types.Attribute, own.Len())
		for i := range elements {
			elements[i] = attributeOf(own.Load(int64(i)), v.elem.typ)
		}
		dense, err = attrs.NewDenseOf(t, elements...)
	}
	if err != nil {
		Fail(Unsupported("%v", err))
	}
	return dense
}

// maxShown is the most elements that a message shows.
const maxShown = 64

// show spells a value for a message. Unlike an attribute, that may hold poison.
func show(x Value, t types.Type) (text string) {
	v, isView := x.Ref.(*View)
	err := guarded(func() {
		switch {
		case x.Poison != 0:
			text = "poison"
		case isView && (v.Len() > maxShown || v.Poison() != 0):
			var elements []string
			for position := range v.Positions() {
				if len(elements) == maxShown {
					elements = append(elements, "…")
					break
				}
				elements = append(elements, bare(show(v.Load(position), v.elem.typ)))
			}
			text = fmt.Sprintf("[%s] of sizes %v", strings.Join(elements, ", "), v.Sizes)
		default:
			text = attributeOf(x, t).String()
		}
	})
	if err != nil {
		return "something that " + err.Error()
	}
	return text
}

// bare drops the type after a number.
func bare(text string) string {
	if before, _, found := strings.Cut(text, " : "); found && !strings.ContainsAny(before, "<[") {
		return before
	}
	return text
}

// signed returns the number that the bits of an integer stand for.
func signed(x Value, t types.Type) *big.Int {
	n, width := x.Big(), types.Width(t)
	if width == 0 || types.IsUnsigned(t) || n.Bit(width-1) == 0 {
		return n
	}
	return new(big.Int).Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
}
