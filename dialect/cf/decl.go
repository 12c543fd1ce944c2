package cf

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var integers = dialect.DenseAttr.Where("of an integer type", func(a attrs.DenseElementsAttr) bool {
	return types.IsInteger(a.Shaped().Elem())
})

var defs = []dialect.Def{
	&dialect.OpDef{
		Name:     "cf.assert",
		Summary:  "Stops the program with a message unless a condition holds",
		Operands: dialect.Values{dialect.I1.Named("arg")},
		Attrs:    dialect.Attrs{dialect.StringAttr.Named("msg")},
		Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
		Format:   "$arg `,` $msg attr-dict",
	},
	&dialect.OpDef{
		Name:       "cf.br",
		Summary:    "Goes on at another block",
		Operands:   dialect.Values{dialect.AnyType.Variadic("destOperands")},
		Successors: dialect.Successors{{Name: "dest"}},
		Traits:     dialect.Traits{dialect.Pure, ir.Terminator},
		Format:     "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
	},
	&dialect.OpDef{
		Name:    "cf.cond_br",
		Summary: "Goes on at one of two blocks, by a condition",
		Operands: dialect.Values{
			dialect.I1.Named("condition"), dialect.AnyType.Variadic("trueDestOperands"), dialect.AnyType.Variadic("falseDestOperands"),
		},
		Attrs:      dialect.Attrs{dialect.DenseI32Array.Optional("branch_weights")},
		Successors: dialect.Successors{{Name: "trueDest"}, {Name: "falseDest"}},
		Traits:     dialect.Traits{dialect.Pure, ir.Terminator, dialect.OperandSegments},
		Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? " +
			"`,` $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
	},
	&dialect.OpDef{
		Name:    "cf.switch",
		Summary: "Goes on at the block that is listed for an integer",
		Operands: dialect.Values{
			dialect.AnyInteger.Named("flag"), dialect.AnyType.Variadic("defaultOperands"),
			dialect.AnyType.VariadicOfVariadic("caseOperands", "case_operand_segments"),
		},
		Attrs:      dialect.Attrs{integers.Optional("case_values"), dialect.DenseI32Array.Named("case_operand_segments")},
		Successors: dialect.Successors{{Name: "defaultDestination"}, {Name: "caseDestinations", Variadic: true}},
		Traits:     dialect.Traits{dialect.Pure, ir.Terminator, dialect.OperandSegments},
	},
}
