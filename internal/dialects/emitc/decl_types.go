package emitc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// PtrDiffTType is !emitc.ptrdiff_t: the difference of two pointers.
type PtrDiffTType struct{ types.Interned[struct{}] }

var ptrDiffT = dialect.TypeDef[PtrDiffTType, struct{}]{Name: "emitc.ptrdiff_t", Summary: "The difference of two pointers"}

// SignedSizeTType is !emitc.ssize_t: a size with a sign.
type SignedSizeTType struct{ types.Interned[struct{}] }

var signedSizeT = dialect.TypeDef[SignedSizeTType, struct{}]{Name: "emitc.ssize_t", Summary: "A size with a sign"}

// SizeTType is !emitc.size_t: a size.
type SizeTType struct{ types.Interned[struct{}] }

var sizeT = dialect.TypeDef[SizeTType, struct{}]{Name: "emitc.size_t", Summary: "A size"}

// ArrayType is a C array, as in !emitc.array<2x3xf32>.
type ArrayType struct{ types.Interned[ArrayParams] }

// ArrayParams are the parameters of [ArrayType].
type ArrayParams struct {
	Shape types.List[int64]
	Elem  types.Type
}

var array = dialect.TypeDef[ArrayType, ArrayParams]{
	Name:    "emitc.array",
	Summary: "A C array of static shape",
	Verify: func(p ArrayParams) error {
		switch {
		case p.Shape.Len() == 0:
			return errors.New("expected an array of at least one dimension")
		case slices.Min(p.Shape.Slice()) < 0:
			return errors.New("expected an array of static sizes that are not negative")
		case !isScalar(p.Elem) && !types.Is[PointerType](p.Elem):
			return fmt.Errorf("expected array elements that are C scalars or pointers, found %v", p.Elem)
		}
		return nil
	},
	Parse: func(p *parser.Parser) ArrayParams {
		p.Expect("<")
		a := ArrayParams{types.ListOf(p.Shape()...), p.Type()}
		p.Expect(">")
		return a
	},
	Print: func(p *types.Printer, a ArrayParams) {
		p.Text("<")
		p.Shape(a.Shape.Slice())
		p.Type(a.Elem)
		p.Text(">")
	},
}

// LValueType is a place that can be assigned to, as in !emitc.lvalue<i32>.
type LValueType struct{ types.Interned[LValueParams] }

// LValueParams are the parameters of [LValueType].
type LValueParams struct{ Elem types.Type }

var lvalue = dialect.TypeDef[LValueType, LValueParams]{
	Name:    "emitc.lvalue",
	Summary: "A place that can be assigned to",
	Verify: func(p LValueParams) error {
		if !isAssignable(p.Elem) {
			return fmt.Errorf("expected an lvalue of a C type other than an array, found %v", p.Elem)
		}
		return nil
	},
}

// OpaqueType is a C type given as text, as in !emitc.opaque<"FILE">.
type OpaqueType struct{ types.Interned[OpaqueParams] }

// OpaqueParams are the parameters of [OpaqueType].
type OpaqueParams struct{ Text string }

var opaque = dialect.TypeDef[OpaqueType, OpaqueParams]{
	Name:    "emitc.opaque",
	Summary: "A C type given as text",
	Verify: func(p OpaqueParams) error {
		switch {
		case p.Text == "":
			return errors.New("expected the text of a C type, found an empty string")
		case strings.HasSuffix(p.Text, "*"):
			return fmt.Errorf("%q is a pointer; write it with !emitc.ptr", p.Text)
		}
		return nil
	},
}

// PointerType is a C pointer, as in !emitc.ptr<i8>.
type PointerType struct{ types.Interned[PointerParams] }

// PointerParams are the parameters of [PointerType].
type PointerParams struct{ Elem types.Type }

var pointer = dialect.TypeDef[PointerType, PointerParams]{
	Name:    "emitc.ptr",
	Summary: "A C pointer",
	Verify: func(p PointerParams) error {
		if types.Is[LValueType](p.Elem) {
			return fmt.Errorf("a pointer cannot point to %v; point to the type inside it", p.Elem)
		}
		return nil
	},
}

func isScalar(t types.Type) bool {
	switch t := t.(type) {
	case OpaqueType, PtrDiffTType, SignedSizeTType, SizeTType, types.IndexType:
		return true
	case types.IntegerType:
		return slices.Contains([]int{1, 8, 16, 32, 64}, t.Width())
	case types.FloatType:
		return t == types.F16 || t == types.BF16 || t == types.F32 || t == types.F64
	}
	return false
}

func isAssignable(t types.Type) bool { return !types.Is[ArrayType](t) && isSupported(t) }

// isSupported reports whether t can be spelled in C or C++.
func isSupported(t types.Type) bool {
	switch t := t.(type) {
	case PointerType:
		return isSupported(t.Params().Elem)
	case ArrayType:
		return isSupported(t.Params().Elem)
	case types.TensorType:
		return t.HasStaticShape() && isAssignable(t.Elem())
	case types.TupleType:
		for elem := range t.Values() {
			if !isAssignable(elem) {
				return false
			}
		}
		return true
	}
	return isScalar(t)
}
