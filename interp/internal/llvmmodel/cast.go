package llvmmodel

import (
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// FindCast returns the meaning of builtin.unrealized_conversion_cast, between the types that
// a partial lowering to llvm leaves. For any other op it returns nil.
func FindCast(op *ir.Operation) interp.Meaning {
	if op.Name() != "builtin.unrealized_conversion_cast" {
		return nil
	}
	return unrealizedCast
}

type caster func(f *interp.Frame, x value) value

func unrealizedCast(c *interp.Compiler, op *ir.Operation) interp.Step {
	if op.NumOperands() != op.NumResults() {
		interp.Fail(interp.Unsupported("it does not say how %d values become %d", op.NumOperands(), op.NumResults()))
	}
	in, out := c.Slots(op.OperandRange()), c.Slots(op.ResultRange())
	casters := make([]caster, len(in))
	for i := range in {
		from, to := op.Operand(i).Type(), op.Result(i).Type()
		if casters[i] = casterOf(from, to); casters[i] == nil {
			interp.Fail(interp.Unsupported("it does not say how %v becomes %v", from, to))
		}
	}
	return func(f *interp.Frame) {
		for i, cast := range casters {
			*f.At(out[i]) = cast(f, interp.Share(*f.At(in[i])))
		}
	}
}

// alike reports whether the types are the same, or integers of one width.
func alike(a, b types.Type) bool {
	isInteger := func(t types.Type) bool { return types.IsInteger(t) || t == types.Index }
	return a == b || isInteger(a) && isInteger(b) && types.Width(a) == types.Width(b)
}

func casterOf(from, to types.Type) caster {
	a, fromShaped := from.(types.Shaped)
	b, toShaped := to.(types.Shaped)
	switch {
	case alike(from, to):
		return func(_ *interp.Frame, x value) value { return x }
	case fromShaped && toShaped && types.IsMemRef(a) == types.IsMemRef(b) && alike(a.Elem(), b.Elem()) &&
		a.HasRank() && b.HasRank() && slices.Equal(a.Shape(), b.Shape()):
		return retyping(b)
	case types.IsMemRef(from) && describes(to, a):
		return toDescriptor(a)
	case types.IsMemRef(to) && describes(from, b):
		return fromDescriptor(layoutOf(from), b)
	case holdsLanes(to, from):
		l := layoutOf(to)
		return func(f *interp.Frame, x value) value {
			list := lanes(f, x)
			return l.take(f, &list, a.Elem())
		}
	case holdsLanes(from, to):
		source, l := layoutOf(from), layoutOf(to)
		return func(f *interp.Frame, x value) value { return l.pack(f, source.flatten(f, nil, x)) }
	case holdsParts(to, from):
		return func(_ *interp.Frame, x value) value { return x }
	case holdsParts(from, to):
		l := layoutOf(from)
		return func(f *interp.Frame, x value) value {
			if parts := l.unpack(f, x); parts[0].Poison|parts[1].Poison != 0 {
				return value{Poison: max(parts[0].Poison, parts[1].Poison)}
			}
			return x
		}
	}
	return nil
}

func retyping(t types.Shaped) caster {
	return func(_ *interp.Frame, x value) value {
		if v, ok := x.Ref.(*interp.View); ok {
			x.Ref = fitting(v.As(t.Elem(), 0, nil).With(v.Offset, v.Sizes, v.Strides), t)
		}
		return x
	}
}

func fitting(v *interp.View, t types.Shaped) *interp.View {
	if !v.Fits(t) {
		undefined("the sizes %v, strides %v and offset %d do not fit %v", v.Sizes, v.Strides, v.Offset, t)
	}
	return v
}

// holdsParts reports whether t is the struct that a complex type is lowered to.
func holdsParts(t, complexType types.Type) bool {
	c, ok := complexType.(types.ComplexType)
	return ok && t == llvm.Struct([]types.Type{c.Elem(), c.Elem()}, false)
}

// holdsLanes reports whether t is the vector, or the arrays of vectors, that a vector type is lowered to.
func holdsLanes(t, vectorType types.Type) bool {
	v, ok := vectorType.(types.VectorType)
	var shape []int64
	for types.Is[llvm.ArrayType](t) {
		shape, t = append(shape, int64(t.(llvm.ArrayType).Len())), t.(llvm.ArrayType).Elem()
	}
	row, isVector := t.(types.VectorType)
	return ok && isVector && row.Rank() == 1 && alike(v.Elem(), row.Elem()) &&
		(slices.Equal(append(shape, row.Shape()...), v.Shape()) ||
			v.Rank() == 0 && shape == nil && row.NumElements() == 1)
}

// flatten appends all the numbers in x.
func (l *layout) flatten(f *interp.Frame, list []value, x value) []value {
	if !l.isAggregate() {
		return append(list, lanes(f, x)...)
	}
	for i, x := range l.unpack(f, x) {
		part, _ := l.part(int64(i))
		list = part.flatten(f, list, x)
	}
	return list
}

// describes reports whether t is the descriptor of a memref whose elements lie in a buffer
// as lowered code expects.
func describes(t types.Type, memref types.Shaped) bool {
	size, isBytes := interp.SizeOf(memref.Elem())
	if !isBytes || size&(size-1) != 0 {
		return false
	}
	if v, ok := memref.Elem().(types.VectorType); ok && layoutOf(v.Elem()).kept == nil {
		return false
	}
	if memref.HasRank() {
		return t == descriptorType(memref.Rank())
	}
	return t == llvm.Struct([]types.Type{types.I64, llvm.Pointer(0)}, false)
}

func toDescriptor(t types.Shaped) caster {
	return func(f *interp.Frame, x value) value {
		if x.Poison != 0 {
			return x
		}
		v := x.Ref.(*interp.View)
		words, rank := wordsOf(f, v), len(v.Sizes)
		switch {
		case !t.HasRank():
			p := allocate(f, interp.Static, int64(len(words)), 8)
			at(f, p.Bits, types.I64, int64(len(words))).CopyFrom(vectorOf(f, types.I64, words).Ref.(*interp.View))
			words = []value{{Bits: uint64(rank)}, p}
		case rank > 0:
			words = append(words[:3:3], value{Ref: words[3 : 3+rank]}, value{Ref: words[3+rank:]})
		}
		return value{Ref: words}
	}
}

func fromDescriptor(l *layout, t types.Shaped) caster {
	return func(f *interp.Frame, x value) value {
		if x.Poison != 0 {
			return x
		}
		words := l.flatten(f, nil, x)
		if !t.HasRank() {
			return value{Ref: viewAt(f, words[0], words[1], t.Elem())}
		}
		return value{Ref: fitting(viewOf(f, words, t.Elem()), t)}
	}
}
