package stablehlo

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var passHooks = dialect.Hooks{
	dialect.Inlining(dialect.Inliner{}),
	dialect.Materialize(buildConstant),
	dialect.Implements[dialect.MemoryEffects](CustomCallOp{}),
	dialect.Model(func(op *ir.Operation) dialect.Speculation { return staticShapes{op} }).For(speculatedOps()...),
	dialect.Model(func(*ir.Operation) dialect.Speculation { return endless{} }).For("stablehlo.while"),
}

// endless is for a loop that may never end.
type endless struct{}

func (endless) IsSpeculatable() bool { return false }

// speculatedOps leaves out the ops whose sizes are values, which may be wrong
// whatever the types say.
func speculatedOps() (names []string) {
	for _, def := range defs {
		if op, ok := def.(*dialect.OpDef); ok && slices.Contains(op.Traits, dialect.Trait(noEffect)) &&
			!strings.Contains(op.Name, "dynamic_") {
			names = append(names, op.Name)
		}
	}
	return names
}

// staticShapes holds an op safe to run early if no size is left to disagree at run time.
type staticShapes struct{ op *ir.Operation }

func (s staticShapes) IsSpeculatable() bool {
	isDynamic := func(t types.Type) bool {
		tensor, ok := t.(types.TensorType)
		return ok && !tensor.HasStaticShape()
	}
	return !slices.ContainsFunc(s.op.OperandRange().Types(), isDynamic) && !slices.ContainsFunc(s.op.ResultRange().Types(), isDynamic)
}

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if elements, ok := value.(attrs.Elements); ok && elements.Type() == t && plainTensor.Allows(t) {
		return Constant(b, elements)
	}
	return nil
}

var everyEffect = []dialect.Effect{{Kind: dialect.Allocate}, {Kind: dialect.Free}, {Kind: dialect.Write}, {Kind: dialect.Read}}

// Effects implements [dialect.MemoryEffects]. A call has none unless it says has_side_effect.
func (o CustomCallOp) Effects() []dialect.Effect {
	if !o.HasSideEffect() {
		return nil
	}
	return slices.Clone(everyEffect)
}
