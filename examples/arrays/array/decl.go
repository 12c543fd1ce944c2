package array

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var matrix = dialect.AnyRankedTensor.Of(dialect.Exactly(types.F64)).OfRank(2).Static()

func binary(name, summary string) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "array." + name, Summary: summary,
		Operands: dialect.Values{matrix.Named("lhs"), matrix.Named("rhs")},
		Results:  dialect.Values{matrix.Named("out")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
	}
}

var defs = []dialect.Def{
	binary("add", "The sum of two matrices"),
	binary("mul", "The product of each pair of elements"),
	binary("matmul", "The matrix product"),
	&dialect.OpDef{
		Name: "array.transpose", Summary: "A matrix with its rows for columns",
		Operands: dialect.Values{matrix.Named("in")},
		Results:  dialect.Values{matrix.Named("out")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "$in attr-dict `:` type($in)",
	},
	&dialect.OpDef{
		Name: "array.print", Summary: "Writes a matrix, a row to a line",
		Operands: dialect.Values{matrix.Named("in")},
		Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
		Format:   "$in attr-dict `:` type($in)",
	},
}
