package memref

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var accessAttrs = dialect.Attrs{
	dialect.BoolAttr.OptionalDefault("nontemporal", false),
	dialect.I64Attr.Where("that is a power of two", func(n int64) bool { return n > 0 && n&(n-1) == 0 }).Optional("alignment"),
}

var defs = []dialect.Def{
	&dialect.OpDef{
		Name:     "memref.load",
		Summary:  "Reads one element",
		Operands: dialect.Values{dialect.AnyRankedMemRef.Named("memref").With(dialect.Read), dialect.Index.Variadic("indices")},
		Results:  dialect.Values{dialect.AnyType.Named("result")},
		Attrs:    accessAttrs,
		Traits:   dialect.Traits{dialect.TypeFrom("result", "memref", types.ElemOrSelf)},
		Format:   "$memref `[` $indices `]` attr-dict `:` type($memref)",
	},
	&dialect.OpDef{
		Name:    "memref.store",
		Summary: "Writes one element",
		Operands: dialect.Values{
			dialect.AnyType.Named("value"), dialect.AnyRankedMemRef.Named("memref").With(dialect.Write), dialect.Index.Variadic("indices"),
		},
		Attrs:  accessAttrs,
		Traits: dialect.Traits{dialect.TypeFrom("value", "memref", types.ElemOrSelf)},
		Format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
	},
}
