package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Traits lists an op's traits.
type Traits []Trait

// A Trait is a fact or a rule in an op's declaration. It is either an
// *ir.Trait, such as [Pure] or [ir.Terminator], or comes from this package.
type Trait interface {
	TraitName() string
}

// Traits that generic code asks for with [ir.Operation.Has].
var (
	// NoMemoryEffect marks an op that neither reads nor changes memory.
	NoMemoryEffect = ir.NewTrait("NoMemoryEffect")
	// RecursiveMemoryEffects marks an op that has the effects of the ops in it.
	RecursiveMemoryEffects = ir.NewTrait("RecursiveMemoryEffects")
	// AlwaysSpeculatable marks an op that is safe to run where it would not have
	// run. If it also implements [Speculation], that says for which operands.
	AlwaysSpeculatable = ir.NewTrait("AlwaysSpeculatable")
	// RecursivelySpeculatable marks an op that is speculatable if the ops in it are.
	RecursivelySpeculatable = ir.NewTrait("RecursivelySpeculatable")
	// Pure is [NoMemoryEffect] and [AlwaysSpeculatable].
	Pure = ir.NewTrait("Pure", NoMemoryEffect, AlwaysSpeculatable)
	// ConstantLike marks an op without operands whose one result is a constant.
	ConstantLike = ir.NewTrait("ConstantLike")
	// ReturnLike marks a terminator that hands all its operands to its parent.
	ReturnLike = ir.NewTrait("ReturnLike", ir.Terminator)
	// Idempotent marks an op for which f(f(x)), or f(x, x), is f(x), or x.
	Idempotent = ir.NewTrait("Idempotent")
	// Involution marks an op for which f(f(x)) is x.
	Involution = ir.NewTrait("Involution")
	// Elementwise marks an op that applies to each element of its vectors or
	// tensors, which must agree in shape.
	Elementwise = ir.NewTrait("Elementwise")
	// ParallelRegions marks an op whose regions run many times at once.
	ParallelRegions = ir.NewTrait("ParallelRegions")
	// WrapsOneOp marks an op whose region may hold one op and a terminator, and so
	// has no room for what a pass would put beside that op.
	WrapsOneOp = ir.NewTrait("WrapsOneOp")
	// AffineScope marks an op whose top-level values are affine symbols.
	AffineScope = ir.NewTrait("AffineScope")
	// AutomaticAllocationScope marks an op that frees stack allocations on exit.
	AutomaticAllocationScope = ir.NewTrait("AutomaticAllocationScope")
	// SameOperandsAndResultType gives all operands and results one type.
	SameOperandsAndResultType = ir.NewTrait("SameOperandsAndResultType")
	// FunctionLike marks a symbol with a body that is a function. Its op declares
	// [FunctionAttrs] and one region.
	FunctionLike = ir.NewTrait("FunctionLike", ir.Symbol)
)

// A rule is a trait that acts when the op is compiled.
type rule struct {
	name  string
	apply func(*compiledOp)
}

func (r *rule) TraitName() string { return r.name }

// Rules on the number and types of operands and results.
var (
	// OperandSegments stores the size of each operand group in the attribute
	// operandSegmentSizes. An op needs it, or [EqualOperandGroups], if more than
	// one group is optional or variadic.
	OperandSegments Trait = &rule{
		"OperandSegments", func(c *compiledOp) { c.addSizes(&c.Operands, "operandSegmentSizes") },
	}
	// ResultSegments is like [OperandSegments], for results.
	ResultSegments Trait = &rule{"ResultSegments", func(c *compiledOp) { c.addSizes(&c.Results, "resultSegmentSizes") }}
	// EqualOperandGroups gives all variadic operand groups the same size.
	EqualOperandGroups Trait = &rule{"EqualOperandGroups", func(c *compiledOp) { c.Operands.Equal = true }}
	// EqualResultGroups gives all variadic result groups the same size.
	EqualResultGroups Trait = &rule{"EqualResultGroups", func(c *compiledOp) { c.Results.Equal = true }}
	// InferredResults says that an [Infer] or [InferShapes] hook gives the result
	// types, so that builders and formats can leave them out.
	InferredResults Trait = &rule{"InferredResults", func(c *compiledOp) { c.inferredByHook = true }}
	// SameTypeOperands gives all operands one type.
	SameTypeOperands Trait = &rule{"SameTypeOperands", func(c *compiledOp) { c.addSameTypes(c.Operands.Places()) }}
	// SameOperandsAndResultShape gives all operands and results compatible shapes.
	SameOperandsAndResultShape = agreeing("SameOperandsAndResultShape", "shape", types.CompatibleShapes)
	// SameOperandsAndResultElementType gives all operands and results one element type.
	SameOperandsAndResultElementType = agreeing("SameOperandsAndResultElementType", "element type", sameElementTypes)
	// SingleBlock limits each region to one block, which formats add to "{}".
	SingleBlock Trait = &rule{"SingleBlock", (*compiledOp).limitToOneBlock}
	// NoRegionArguments forbids arguments to the entry blocks of the op's regions.
	NoRegionArguments = Rule("NoRegionArguments", func(op *ir.Operation) error {
		for r := range op.Regions() {
			if n := r.Entry().ArgumentRange().Len(); n > 0 {
				return fmt.Errorf("expected no arguments in region #%d, found %d", r.Index(), n)
			}
		}
		return nil
	})
)

// Rule returns a trait that is a check, shared by the ops that list it. It runs
// after the declared constraints and before the op's [Verify] hooks.
func Rule(name string, verify func(*ir.Operation) error) Trait {
	return &rule{name, func(c *compiledOp) { c.verify = append(c.verify, verify) }}
}

func call(name string, args []string) string { return name + "(" + strings.Join(args, ", ") + ")" }

// HasParent requires the op to be directly in one of the named ops.
func HasParent(names ...string) Trait {
	return Rule(call("HasParent", names), func(op *ir.Operation) error {
		if parent := op.ParentOp(); parent == nil || !slices.Contains(names, parent.Name()) {
			return fmt.Errorf("must be directly in '%s'", strings.Join(names, "' or '"))
		}
		return nil
	})
}

// ImplicitTerminator limits each region to one block that ends with the named
// op. Builders and formats add it when it is missing, and formats hide it when
// it has no operands.
func ImplicitTerminator(name string) Trait {
	return &rule{call("ImplicitTerminator", []string{name}), func(c *compiledOp) {
		c.Spec.Terminator = name
		c.limitToOneBlock()
		c.verifyRegions = append(c.verifyRegions, func(op *ir.Operation) error {
			for r := range op.Regions() {
				if !r.IsEmpty() && r.Entry().Last().Name() != name {
					return fmt.Errorf("expected region #%d to end with '%s', found '%s'", r.Index(), name, r.Entry().Last().Name())
				}
			}
			return nil
		})
	}}
}

func (c *compiledOp) limitToOneBlock() {
	c.SingleBlock, c.verify = true, append(c.verify, verifySingleBlocks)
}

func verifySingleBlocks(op *ir.Operation) error {
	for r := range op.Regions() {
		if r.NumBlocks() > 1 {
			return fmt.Errorf("expected at most one block in region #%d, found %d", r.Index(), r.NumBlocks())
		}
		if !r.IsEmpty() && r.Entry().NumOps() == 0 && !op.Has(ir.NoTerminator) {
			return fmt.Errorf("has an empty block in region #%d, which needs at least a terminator", r.Index())
		}
	}
	return nil
}

// AllTypesMatch gives the named operands, results and typed attributes one
// type. Formats and builders need only one of them to know the rest.
func AllTypesMatch(names ...string) Trait {
	return &rule{call("AllTypesMatch", names), func(c *compiledOp) { c.addSameTypes(c.placesOf(names)) }}
}

// TypeFrom says that the type of the operand or result target is derived from
// that of source: an operand, a result, a typed attribute, or a type attribute.
// The function derive sees only types that meet source's constraint, and returns
// nil if it has no answer.
func TypeFrom(target, source string, derive func(types.Type) types.Type) Trait {
	return &rule{call("TypeFrom", []string{target, source}), func(c *compiledOp) {
		c.addDerivation(opformat.Derivation{One: derive}, target, source)
	}}
}

// TypesFrom is like [TypeFrom], for all the types of a variadic target.
func TypesFrom(target, source string, derive func(types.Type) []types.Type) Trait {
	return &rule{call("TypesFrom", []string{target, source}), func(c *compiledOp) {
		c.addDerivation(opformat.Derivation{Many: derive}, target, source)
	}}
}

// AllShapesMatch gives the named operands and results equal shapes.
func AllShapesMatch(names ...string) Trait {
	return agreeing(call("AllShapesMatch", names), "shape", func(a, b types.Type) bool {
		x, isShaped := a.(types.Shaped)
		y, ok := b.(types.Shaped)
		return ok == isShaped && (!ok || x.HasRank() == y.HasRank() && (!x.HasRank() || slices.Equal(x.Shape(), y.Shape())))
	}, names...)
}

// AllElementTypesMatch gives the named operands and results one element type.
func AllElementTypesMatch(names ...string) Trait {
	return agreeing(call("AllElementTypesMatch", names), "element type", sameElementTypes, names...)
}

// agreeing is a rule on the named places, or on all operands and results.
func agreeing(name, what string, agree func(a, b types.Type) bool, names ...string) Trait {
	return &rule{name, func(c *compiledOp) {
		places := c.placesOf(names)
		if len(names) == 0 {
			places = slices.Concat(c.Operands.Places(), c.Results.Places())
		}
		c.relations = append(c.relations, func(op *ir.Operation) error { return c.verifyAgreement(op, places, what, agree) })
	}}
}

func sameElementTypes(a, b types.Type) bool { return types.ElemOrSelf(a) == types.ElemOrSelf(b) }
