package toy

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&queue, &mode, &source, &add, &push, &tune, &conv, &loop, &fork, &awkward, &manual}

type QueueType struct{ types.Interned[QueueParams] }
type QueueParams struct{ Elem types.Type }
type Mode uint32

const Block, Drop Mode = 0, 1

var (
	queue = dialect.TypeDef[QueueType, QueueParams]{Name: "toy.queue", Summary: "A queue", Format: "`<` $elem `>`"}
	mode  = dialect.EnumDef[Mode]{Name: "toy.mode", Summary: "What a full queue does", Cases: map[Mode]string{Block: "block", Drop: "drop"}}

	// iter takes the name of a package that generated code imports.
	iter = dialect.AnyType
)

var source = dialect.OpDef{Name: "toy.source", Results: dialect.Values{iter.Named("result")}}

var add = dialect.OpDef{
	Name:     "toy.add",
	Summary:  "Adds two values",
	Operands: dialect.Values{iter.Named("lhs"), iter.Named("rhs")},
	Results:  dialect.Values{iter.Named("result")},
	Traits:   dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultType},
	Format:   "$lhs `,` $rhs attr-dict `:` type($result)",
}

var push = dialect.OpDef{
	Name:     "toy.push",
	Operands: dialect.Values{dialect.TypeIs[QueueType]().Named("queue"), iter.Variadic("items")},
	Attrs:    dialect.Attrs{mode.Optional("mode")},
}

var tune = dialect.OpDef{
	Name: "toy.tune",
	Attrs: dialect.Attrs{
		dialect.StringAttr.Named("name"),
		dialect.UnitAttr.Named("fast"),
		dialect.BoolAttr.Default("safe", true),
		dialect.I64Attr.Default("skip", 0),
		dialect.I64Attr.Where("above zero", func(n int64) bool { return n > 0 }).Optional("limit"),
		dialect.StringAttr.Optional("label"),
		dialect.DenseI64Array.Optional("sizes"),
		dialect.AffineMapAttr.Optional("map"),
		dialect.TypeAttr.Optional("apply"),
	},
}

var conv = dialect.OpDef{
	Name:     "toy.conv_2d",
	Operands: dialect.Values{iter.Optional("bias"), iter.VariadicOfVariadic("windows", "window_sizes"), iter.Named("memref")},
	Results:  dialect.Values{iter.Named("first"), iter.Variadic("results")},
	Attrs:    dialect.Attrs{dialect.DenseI32Array.Named("window_sizes")},
	Traits:   dialect.Traits{dialect.OperandSegments},
}

var loop = dialect.OpDef{
	Name:    "toy.loop",
	Regions: dialect.Regions{dialect.AnyRegion.Named("region"), dialect.AnyRegion.Variadic("cases")},
	Traits:  dialect.Traits{ir.NoTerminator},
}

var fork = dialect.OpDef{
	Name:       "toy.fork",
	GoName:     "Switch",
	Successors: dialect.Successors{{Name: "default"}, {Name: "targets", Variadic: true}},
	Traits:     dialect.Traits{ir.Terminator},
}

var awkward = dialect.OpDef{
	Name:     "toy.3d\"%s\n.größe",
	Summary:  "# Ends */ a comment\nfunc broken( \x00\xff\ufeff %d <b>|",
	Operands: dialect.Values{iter.Named("b"), iter.Named("func"), iter.Named("dialect"), iter.Named("名\n前"), iter.Variadic("operands")},
	Attrs:    dialect.Attrs{dialect.TypeAttr.Named("type"), dialect.StringAttr.Default("nil", "a|\n`b")},
}

var manual = dialect.OpDef{Name: "toy.manual", Attrs: dialect.Attrs{dialect.I32Attr.Named("count")}}
