package dialect

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A TypeConstraint says which types an operand or a result may have. The zero
// value allows any.
type TypeConstraint struct {
	_ [0]func()
	// Declarations copy thousands of constraints, and one word takes the least code.
	c *constraint
}

type constraint struct {
	describe func() string // lazy, to keep start-up cheap
	match    func(types.Type) bool
	exact    types.Type   // the only type allowed, if there is one
	goType   reflect.Type // the only Go type allowed, if there is one
	def      *nodedef.Def // of the only types allowed, where goType does not tell
}

func constrain(c constraint) TypeConstraint { return TypeConstraint{c: &c} }

func (c TypeConstraint) parts() constraint {
	if c.c == nil {
		return constraint{}
	}
	return *c.c
}

// Constraint returns the constraint that match decides. The summary completes
// "expected …", as in "a pointer".
//
//go:noinline
func Constraint(summary string, match func(types.Type) bool) TypeConstraint {
	return constrain(constraint{describe: func() string { return summary }, match: match})
}

// Exactly allows one type, which formats and builders can then leave out.
//
//go:noinline
func Exactly(t types.Type) TypeConstraint {
	return constrain(constraint{describe: t.String, match: func(u types.Type) bool { return u == t }, exact: t})
}

// TypeIs allows the types that are a T. If T comes from a [TypeDef], a format
// prints it without its "!dialect.name" unless asked for it qualified.
func TypeIs[T types.Type]() TypeConstraint { return ofGoType(reflect.TypeFor[T](), types.Is[T]) }

//go:noinline
func ofGoType(t reflect.Type, match func(types.Type) bool) TypeConstraint {
	return constrain(constraint{describe: func() string { return "a " + t.String() }, match: match, goType: t})
}

// OneOf allows what any of the choices allows.
//
//go:noinline
func OneOf(choices ...TypeConstraint) TypeConstraint {
	return constrain(constraint{
		describe: func() string {
			var names []string
			for _, c := range choices {
				names = append(names, c.String())
			}
			return strings.Join(names, " or ")
		},
		match: func(t types.Type) bool {
			for i := range choices {
				if choices[i].Allows(t) {
					return true
				}
			}
			return false
		},
	})
}

// Allows reports whether t meets the constraint.
func (c TypeConstraint) Allows(t types.Type) bool {
	return c.c == nil || c.c.match == nil || c.c.match(t)
}

// String says what the constraint allows.
func (c TypeConstraint) String() string {
	if c.c == nil || c.c.describe == nil {
		return "any type"
	}
	return c.c.describe()
}

// Where narrows c. The summary follows c's own, as in "of static shape".
//
//go:noinline
func (c TypeConstraint) Where(summary string, match func(types.Type) bool) TypeConstraint {
	return c.narrow(func() string { return summary }, match)
}

//go:noinline
func (c TypeConstraint) narrow(describe func() string, match func(types.Type) bool) TypeConstraint {
	narrowed := c.parts()
	narrowed.describe = func() string { return c.String() + " " + describe() }
	narrowed.match = func(t types.Type) bool { return c.Allows(t) && match(t) }
	return constrain(narrowed)
}

// Of narrows a constraint on shaped or complex types to those whose elements
// meet elem.
//
//go:noinline
func (c TypeConstraint) Of(elem TypeConstraint) TypeConstraint {
	return c.narrow(func() string { return "whose element is " + elem.String() }, func(t types.Type) bool {
		container, ok := t.(interface{ Elem() types.Type })
		return ok && elem.Allows(container.Elem())
	})
}

// OfRank narrows a constraint on shaped types to those of one of the ranks.
//
//go:noinline
func (c TypeConstraint) OfRank(ranks ...int) TypeConstraint {
	describe := func() string {
		return "of rank " + strings.ReplaceAll(strings.Trim(fmt.Sprint(ranks), "[]"), " ", " or ")
	}
	return c.narrow(describe, func(t types.Type) bool {
		s, ok := t.(types.Shaped)
		return ok && s.HasRank() && slices.Contains(ranks, s.Rank())
	})
}

// Static narrows a constraint on shaped types to those of static shape.
//
//go:noinline
func (c TypeConstraint) Static() TypeConstraint {
	return c.Where("of static shape", func(t types.Type) bool {
		s, ok := t.(types.Shaped)
		return ok && s.HasStaticShape()
	})
}

// Like allows what c allows, and vectors and tensors of that.
//
//go:noinline
func (c TypeConstraint) Like() TypeConstraint {
	return constrain(constraint{
		describe: func() string { return c.String() + ", or a vector or tensor of that" },
		match:    func(t types.Type) bool { return c.Allows(t) || isMappable(t) && c.Allows(types.ElemOrSelf(t)) },
	})
}

// Named declares one operand or result.
//
//go:noinline
func (c TypeConstraint) Named(name string) Value { return Value{Name: name, Type: c} }

// Optional declares an operand or result that may be absent.
//
//go:noinline
func (c TypeConstraint) Optional(name string) Value {
	return Value{Name: name, Type: c, Arity: ir.Optional}
}

// Variadic declares any number of operands or results.
//
//go:noinline
func (c TypeConstraint) Variadic(name string) Value {
	return Value{Name: name, Type: c, Arity: ir.Variadic}
}

// VariadicOfVariadic declares any number of lists of operands. The attribute
// named segments, a [DenseI32Array], holds their lengths.
//
//go:noinline
func (c TypeConstraint) VariadicOfVariadic(name, segments string) Value {
	return Value{Name: name, Type: c, Arity: ir.Variadic, Segments: segments}
}

// Common type constraints.
var (
	AnyType           = TypeConstraint{}
	I1                = Exactly(types.I1)
	I32               = Exactly(types.I32)
	I64               = Exactly(types.I64)
	Index             = Exactly(types.Index)
	AnyInteger        = Constraint("an integer", types.Is[types.IntegerType])
	AnySignless       = Constraint("a signless integer", isSignless)
	SignlessOrIndex   = Constraint("a signless integer or index", func(t types.Type) bool { return isSignless(t) || t == types.Index })
	AnyFloat          = Constraint("a float", types.Is[types.FloatType])
	AnyComplex        = Constraint("a complex number", types.Is[types.ComplexType])
	AnyFunction       = Constraint("a function type", types.Is[types.FunctionType])
	AnyShaped         = Constraint("a shaped type", types.Is[types.Shaped])
	AnyVector         = Constraint("a vector", types.Is[types.VectorType]) // of any rank, zero too
	AnyRankedTensor   = Constraint("a ranked tensor", types.Is[types.TensorType])
	AnyUnrankedTensor = Constraint("an unranked tensor", types.Is[types.UnrankedTensorType])
	AnyTensor         = Constraint("a tensor", OneOf(AnyRankedTensor, AnyUnrankedTensor).c.match)
	AnyRankedMemRef   = Constraint("a ranked memref", types.Is[types.MemRefType])
	AnyUnrankedMemRef = Constraint("an unranked memref", types.Is[types.UnrankedMemRefType])
	AnyMemRef         = Constraint("a memref", OneOf(AnyRankedMemRef, AnyUnrankedMemRef).c.match) // ranked or not
)

func isSignless(t types.Type) bool { return types.Is[types.IntegerType](t) && types.IsSignless(t) }

// isMappable reports whether an elementwise op applies to each element of t.
func isMappable(t types.Type) bool {
	switch t.(type) {
	case types.VectorType, types.TensorType, types.UnrankedTensorType:
		return true
	}
	return false
}
