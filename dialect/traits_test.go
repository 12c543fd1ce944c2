package dialect_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestTraitsVerify(t *testing.T) {
	binary := func(trait dialect.Trait, texts ...string) example {
		return example{texts: texts, op: def{
			Operands: values{anyType.Named("a"), anyType.Named("b")}, Results: values{anyType.Named("r")}, Traits: traits{trait},
			Format: "operands attr-dict `:` type(operands) `->` type(results)",
		}}
	}
	const (
		same   = "%0 = t.op %arg0, %arg1 : i32, i32 -> i32"
		result = "%0 = t.op %arg0, %arg1 : i32, i32 -> i1"
		mixed  = "%0 = t.op %arg0, %arg2 : i32, f32 -> i32"
		shaped = "%0 = t.op %arg3, %arg3 : tensor<2xi32>, tensor<2xi32> -> "
	)
	runExamples(t, map[string]example{
		"same type":     binary(dialect.SameOperandsAndResultType, same, result+" !! type"),
		"same operands": binary(dialect.SameTypeOperands, result, mixed+" !! type"),
		"same shape":    binary(dialect.SameOperandsAndResultShape, shaped+"tensor<?xi1>", shaped+"tensor<3xi32> !! shape"),
		"same element":  binary(dialect.SameOperandsAndResultElementType, shaped+"i32", shaped+"tensor<2xi1> !! element type"),
		"all types":     binary(dialect.AllTypesMatch("a", "r"), mixed, result+" !! type"),
		"all shapes":    binary(dialect.AllShapesMatch("a", "r"), shaped+"tensor<2xi1>", shaped+"tensor<?xi1> !! shape"),
		"elementwise":   binary(dialect.Elementwise, shaped+"tensor<2xi1>", shaped+"i1 !! result"),
		"parent":        binary(dialect.HasParent("u.f"), same),
		"wrong parent":  binary(dialect.HasParent("u.g"), same+" !! u.g"),
		"rule":          binary(dialect.Rule("Never", func(*ir.Operation) error { return errors.New("no") }), same+" !! 't.op' op no"),
		"constraint": {
			op:    def{Results: values{dialect.AnyRankedTensor.Of(dialect.AnyFloat).OfRank(1).Static().Named("r")}, Format: "type($r) attr-dict"},
			texts: []string{"%0 = t.op tensor<2xf32>", "%0 = t.op tensor<?xf32> !! static", "%0 = t.op tensor<f32> !! rank", "%0 = t.op tensor<2xi1> !! float"},
		},
	})
}

func TestInference(t *testing.T) {
	operand, result := values{anyType.Named("a")}, values{anyType.Named("r")}
	tupleOf := func(t types.Type) types.Type { return types.Tuple(t) }
	twice := func(t types.Type) []types.Type { return []types.Type{t, t} }
	for want, e := range map[string]example{
		"index":      {op: def{Results: values{dialect.Index.Named("r")}}},
		"i32":        {op: def{Results: result, Traits: traits{dialect.SameOperandsAndResultType}}},
		"tuple<i32>": {op: def{Results: result, Traits: traits{dialect.TypeFrom("r", "a", tupleOf)}}},
		"f32":        {op: def{Results: result, Attrs: props{dialect.F32Attr.Default("k", 1)}, Traits: traits{dialect.AllTypesMatch("k", "r")}}},
		"(i32, i32)": {op: def{Results: values{anyType.Variadic("r")}, Traits: traits{dialect.TypesFrom("r", "a", twice)}}},
		"i8": {op: def{Results: result, Traits: traits{dialect.InferredResults}}, hooks: dialect.Hooks{
			dialect.Infer(func(*ir.Adaptor) ([]types.Type, error) { return []types.Type{types.I8}, nil }).For("t.op"),
		}},
	} {
		e.op.Operands, e.op.Format = operand, "$a attr-dict `:` type($a)"
		assert.True(t, e.op.InfersResults(), want)
		c := contextWith(t, e.op, e.hooks...)
		module, err := parseOp(t, c, "t.op %arg0 : i32")
		require.NoError(t, err)
		assert.Contains(t, printed(module, true), "(i32) -> "+want)
		_, err = parseOp(t, c, `"t.op"(%arg0) : (i32) -> f16`)
		assert.ErrorContains(t, err, "'t.op' op", want)
	}
}
