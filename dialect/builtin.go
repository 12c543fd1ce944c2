package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Builtin is the dialect that every context has. Its views are in the package
// dialect/builtin.
var Builtin = &Dialect{
	Name: "builtin",
	Defs: []Def{
		&OpDef{
			Name:    "builtin.module",
			Summary: "A container of top-level ops, and a table of their symbols",
			Attrs:   Attrs{SymbolNameAttr.Optional("sym_name"), VisibilityAttr.Optional("sym_visibility")},
			Regions: Regions{OneBlock.Named("bodyRegion")},
			Traits: Traits{
				AffineScope, ir.IsolatedFromAbove, NoRegionArguments, ir.SymbolScope, ir.OptionalSymbol,
				ir.NoTerminator, SingleBlock, ir.GraphRegions,
			},
			Format:         "($sym_name^)? attr-dict-with-keyword $bodyRegion",
			DefaultDialect: "builtin",
		},
		&OpDef{
			Name:     "builtin.unrealized_conversion_cast",
			Summary:  "A stand-in for a conversion between types that is yet to be made",
			Operands: Values{AnyType.Variadic("inputs")},
			Results:  Values{AnyType.Variadic("outputs")},
			Traits:   Traits{Pure},
			Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
		},
	},
	Hooks: Hooks{
		Verify(verifyModule).For("builtin.module"),
		Verify(verifyCast).For("builtin.unrealized_conversion_cast"),
		Fold(foldCast).For("builtin.unrealized_conversion_cast"),
	},
}

func verifyModule(op *ir.Operation) error {
	for name := range op.DiscardableAttrs() {
		if !strings.Contains(name, ".") {
			return fmt.Errorf("takes only attributes whose names start with a dialect's, found '%s'", name)
		}
	}
	return nil
}

func verifyCast(op *ir.Operation) error {
	if op.NumResults() == 0 {
		return errors.New("needs at least one result")
	}
	return nil
}

// foldCast drops a cast to the same types, or back to those of an earlier cast.
func foldCast(op *ir.Operation, _ []types.Attribute) Folded {
	want, inputs := op.ResultRange().Types(), op.OperandRange()
	if inner := inputs.First().DefiningOp(); !slices.Equal(inputs.Types(), want) && inner != nil &&
		inner.Info() == op.Info() && slices.Equal(inner.ResultRange().Slice(), inputs.Slice()) {
		inputs = inner.OperandRange()
	}
	if !slices.Equal(inputs.Types(), want) || inputs.First().DefiningOp() == op {
		return Folded{}
	}
	return toValues(inputs)
}
