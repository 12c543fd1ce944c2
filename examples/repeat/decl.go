package repeat

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&times, &yield, &printLine}

var times = dialect.OpDef{
	Name:     "repeat.times",
	Summary:  "Applies its body to a value, count times over",
	Operands: dialect.Values{dialect.Exactly(types.Index).Named("count"), dialect.AnyType.Named("init")},
	Results:  dialect.Values{dialect.AnyType.Named("out")},
	Regions:  dialect.Regions{dialect.OneBlock.Named("body")},
	Traits:   dialect.Traits{dialect.AllTypesMatch("init", "out"), dialect.RecursiveMemoryEffects},
	Format:   "$count `from` $init `:` type($init) $body attr-dict",
}

var yield = dialect.OpDef{
	Name:     "repeat.yield",
	Summary:  "Ends an iteration, with the value for the next",
	Operands: dialect.Values{dialect.AnyType.Named("value")},
	Traits:   dialect.Traits{dialect.ReturnLike, dialect.Pure, dialect.HasParent("repeat.times")},
	Format:   "$value attr-dict `:` type($value)",
}

var printLine = dialect.OpDef{
	Name:     "repeat.print",
	Summary:  "Writes a number and a newline",
	Operands: dialect.Values{dialect.Exactly(types.I64).Named("value")},
	Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
	Format:   "$value attr-dict",
}
