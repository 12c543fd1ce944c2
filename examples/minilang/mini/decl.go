package mini

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&variable, &declare, &get, &set, &div, &rem, &printLine}

// VarType is the type of a local variable, written !mini.var. A variable holds an i64.
type VarType struct{ types.Interned[struct{}] }

var variable = dialect.TypeDef[VarType, struct{}]{Name: "mini.var", Summary: "A local variable"}

// Var returns the type of a variable.
func Var() VarType { return variable.Must(struct{}{}) }

var (
	anyVar = dialect.Exactly(Var())
	i64    = dialect.Exactly(types.I64)
)

var declare = dialect.OpDef{
	Name:    "mini.declare",
	Summary: "A new variable, which must be set before it is read",
	Results: dialect.Values{anyVar.Named("variable").With(dialect.Allocate)},
	Format:  "attr-dict",
}

var get = dialect.OpDef{
	Name:     "mini.get",
	Summary:  "The value of a variable",
	Operands: dialect.Values{anyVar.Named("variable").With(dialect.Read)},
	Results:  dialect.Values{i64.Named("value")},
	Format:   "$variable attr-dict",
}

var set = dialect.OpDef{
	Name:     "mini.set",
	Summary:  "Assigns to a variable",
	Operands: dialect.Values{anyVar.Named("variable").With(dialect.Write), i64.Named("value")},
	Format:   "$variable `=` $value attr-dict",
}

var (
	div = division("mini.div", "Go's x / y")
	rem = division("mini.rem", "Go's x % y")
)

// A division is not Pure: it may stop the program, so a pass must not remove it or run it early.
func division(name, summary string) dialect.OpDef {
	return dialect.OpDef{
		Name: name, Summary: summary,
		Operands: dialect.Values{i64.Named("lhs"), i64.Named("rhs")},
		Results:  dialect.Values{i64.Named("out")},
		Format:   "$lhs `,` $rhs attr-dict",
	}
}

var printLine = dialect.OpDef{
	Name:     "mini.print",
	Summary:  "Writes a number and a newline",
	Operands: dialect.Values{i64.Named("value")},
	Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
	Format:   "$value attr-dict",
}
