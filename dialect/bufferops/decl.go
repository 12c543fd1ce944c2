package bufferops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var (
	restrict = dialect.UnitAttr.Named("restrict")
	writable = dialect.UnitAttr.Named("writable")

	sameElem = dialect.SameOperandsAndResultElementType

	tensorOrMemRef = dialect.Constraint("a tensor or a memref", func(t types.Type) bool { return types.IsTensor(t) || types.IsMemRef(t) })
)

var defs = []dialect.Def{
	&dialect.OpDef{
		Name:     "bufferization.alloc_tensor",
		Summary:  "Makes a tensor that gets a new buffer, perhaps as a copy",
		Operands: dialect.Values{dialect.Index.Variadic("dynamic_sizes"), dialect.AnyTensor.Optional("copy"), dialect.Index.Optional("size_hint")},
		Results:  dialect.Values{dialect.AnyTensor.Named("result")},
		Attrs:    dialect.Attrs{dialect.AnyAttr.Optional("memory_space")},
		Traits:   dialect.Traits{dialect.OperandSegments},
	},
	&dialect.OpDef{
		Name:     "bufferization.dealloc_tensor",
		Summary:  "Frees the buffer that a tensor gets",
		Operands: dialect.Values{dialect.AnyTensor.Named("tensor")},
		Format:   "$tensor attr-dict `:` type($tensor)",
	},
	&dialect.OpDef{
		Name:     "bufferization.materialize_in_destination",
		Summary:  "Makes sure that a tensor's elements end up in a given tensor's buffer, or in a memref",
		Operands: dialect.Values{dialect.AnyTensor.Named("source"), tensorOrMemRef.Named("dest")},
		Results:  dialect.Values{dialect.AnyTensor.Optional("result")},
		Attrs:    dialect.Attrs{restrict, writable},
		Traits:   dialect.Traits{dialect.AllElementTypesMatch("source", "dest")},
		Format:   "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)",
	},
	&dialect.OpDef{
		Name:     "bufferization.to_tensor",
		Summary:  "Gives the contents of a buffer as a tensor",
		Operands: dialect.Values{dialect.AnyMemRef.Named("buffer").With(dialect.Read)},
		Results:  dialect.Values{dialect.AnyTensor.Named("result")},
		Attrs:    dialect.Attrs{restrict, writable},
		Traits:   dialect.Traits{sameElem},
		Format:   "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
	},
	&dialect.OpDef{
		Name:     "bufferization.to_buffer",
		Summary:  "Gives the buffer that a tensor gets",
		Operands: dialect.Values{dialect.AnyTensor.Named("tensor")},
		Results:  dialect.Values{dialect.AnyMemRef.Named("buffer")},
		Attrs:    dialect.Attrs{dialect.UnitAttr.Named("read_only")},
		Traits:   dialect.Traits{dialect.Pure, sameElem},
		Format:   "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
	},
	&dialect.OpDef{
		Name:     "bufferization.clone",
		Summary:  "Gives a buffer with the same contents, to be freed on its own",
		Operands: dialect.Values{dialect.AnyMemRef.Named("input").With(dialect.Read)},
		Results:  dialect.Values{dialect.AnyMemRef.Named("output").With(dialect.Write, dialect.Allocate)},
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
	},
	&dialect.OpDef{
		Name:     "bufferization.dealloc",
		Summary:  "Frees each buffer whose condition holds, once, unless it is retained",
		Operands: dialect.Values{dialect.AnyMemRef.Variadic("memrefs"), dialect.I1.Variadic("conditions"), dialect.AnyMemRef.Variadic("retained")},
		Results:  dialect.Values{dialect.I1.Variadic("updatedConditions")},
		Traits:   dialect.Traits{dialect.OperandSegments, dialect.InferredResults},
		Format: "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?" +
			" (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
	},
}
