package stablehlo

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var passHooks = dialect.Hooks{
	dialect.Inlining(dialect.Inliner{}),
	dialect.Materialize(buildConstant),
	dialect.Implements[dialect.MemoryEffects](CustomCallOp{}),
}

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if elements, ok := value.(attrs.Elements); ok && elements.Type() == t && plainTensor.Allows(t) {
		return Constant(b, elements)
	}
	return nil
}

var everyEffect = []dialect.Effect{{Kind: dialect.Allocate}, {Kind: dialect.Free}, {Kind: dialect.Write}, {Kind: dialect.Read}}

// Effects implements [dialect.MemoryEffects]. Only a call that says
// has_side_effect = false is taken to have none.
func (o CustomCallOp) Effects() []dialect.Effect {
	if o.Attr("has_side_effect") != nil && !o.HasSideEffect() {
		return nil
	}
	return slices.Clone(everyEffect)
}
