package vector

import (
	"github.com/go-mlir/mlir/dialect"
)

var (
	readBase  = dialect.AnyRankedMemRef.Named("base").With(dialect.Read)
	writeBase = dialect.AnyRankedMemRef.Named("base").With(dialect.Write)
	container = dialect.OneOf(dialect.AnyRankedTensor, dialect.AnyRankedMemRef)
	fixedMask = maskType.Where("of fixed length", isFixed)
	positions = ranked.Of(dialect.OneOf(dialect.AnyInteger, dialect.Index)).Named("indices")

	alignment   = dialect.I64Attr.Where("that is a power of two", func(n int64) bool { return n > 0 && n&(n-1) == 0 }).Optional("alignment")
	nontemporal = dialect.BoolAttr.OptionalDefault("nontemporal", false)
	transfer    = dialect.Attrs{dialect.AffineMapAttr.Named("permutation_map"), dialect.ArrayOf(dialect.BoolAttr).Named("in_bounds")}
)

func maskedLoad(name, goName, summary string, mask dialect.TypeConstraint) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "vector." + name, GoName: goName, Summary: summary,
		Operands: dialect.Values{readBase, indices, mask.Named("mask"), ranked.Named("pass_thru")},
		Results:  dialect.Values{ranked.Named("result")},
		Attrs:    dialect.Attrs{alignment},
		Traits:   dialect.Traits{dialect.AllTypesMatch("pass_thru", "result"), sameElements("base", "result")},
		Format:   "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
	}
}

func maskedStore(name, goName, summary string, mask dialect.TypeConstraint) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "vector." + name, GoName: goName, Summary: summary,
		Operands: dialect.Values{writeBase, indices, mask.Named("mask"), ranked.Named("valueToStore")},
		Attrs:    dialect.Attrs{alignment},
		Traits:   dialect.Traits{sameElements("base", "valueToStore")},
		Format:   "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)",
	}
}

var memoryDefs = []dialect.Def{
	&dialect.OpDef{
		Name: "vector.load", Summary: "Reads neighbouring elements of a memref",
		Operands: dialect.Values{readBase, indices},
		Results:  dialect.Values{anyRank.Named("result")},
		Attrs:    dialect.Attrs{nontemporal, alignment},
		Format:   "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
	},
	&dialect.OpDef{
		Name: "vector.store", Summary: "Writes neighbouring elements of a memref",
		Operands: dialect.Values{anyRank.Named("valueToStore"), writeBase, indices},
		Attrs:    dialect.Attrs{nontemporal, alignment},
		Format:   "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
	},
	maskedLoad("maskedload", "MaskedLoad", "Reads the elements that a mask selects", maskType),
	maskedStore("maskedstore", "MaskedStore", "Writes the elements that a mask selects", maskType),
	maskedLoad("expandload", "ExpandLoad", "Reads neighbouring elements into the lanes that a mask selects", fixedMask),
	maskedStore("compressstore", "CompressStore", "Writes the lanes that a mask selects to neighbouring elements", fixedMask),
	&dialect.OpDef{
		Name: "vector.gather", Summary: "Reads the elements at a vector of positions",
		Operands: dialect.Values{
			container.Named("base").With(dialect.Read), dialect.Index.Variadic("offsets"), positions, maskType.Named("mask"), ranked.Named("pass_thru"),
		},
		Results: dialect.Values{ranked.Named("result")},
		Attrs:   dialect.Attrs{alignment},
		Traits: dialect.Traits{
			dialect.AllTypesMatch("pass_thru", "result"), sameElements("base", "result"), dialect.AllShapesMatch("indices", "mask", "result"),
		},
		Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` " +
			"type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
	},
	&dialect.OpDef{
		Name: "vector.scatter", Summary: "Writes the elements at a vector of positions",
		Operands: dialect.Values{
			container.Named("base").With(dialect.Write), dialect.Index.Variadic("offsets"), positions, maskType.Named("mask"), ranked.Named("valueToStore"),
		},
		Results: dialect.Values{dialect.AnyRankedTensor.Optional("result")},
		Attrs:   dialect.Attrs{alignment},
		Traits:  dialect.Traits{sameElements("base", "valueToStore"), dialect.AllShapesMatch("indices", "mask", "valueToStore")},
		Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` " +
			"type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
	},
	&dialect.OpDef{
		Name: "vector.transfer_read", Summary: "Reads a vector from a tensor or memref, with padding beyond its ends",
		Operands: dialect.Values{container.Named("base"), indices, anyType.Named("padding"), maskType.Optional("mask")},
		Results:  dialect.Values{anyRank.Named("vector")},
		Attrs:    transfer,
		Traits:   dialect.Traits{dialect.OperandSegments},
	},
	&dialect.OpDef{
		Name: "vector.transfer_write", Summary: "Writes as much of a vector as fits into a tensor or memref",
		Operands: dialect.Values{anyRank.Named("valueToStore"), container.Named("base"), indices, maskType.Optional("mask")},
		Results:  dialect.Values{dialect.AnyRankedTensor.Optional("result")},
		Attrs:    transfer,
		Traits:   dialect.Traits{dialect.OperandSegments, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name: "vector.type_cast", Summary: "Shows a memref's inner dimensions as vectors",
		Operands: dialect.Values{dialect.AnyRankedMemRef.Static().Named("memref")},
		Results:  dialect.Values{dialect.AnyRankedMemRef.Named("result")},
		Traits:   dialect.Traits{pure},
		Format:   "$memref attr-dict `:` type($memref) `to` type($result)",
	},
}
