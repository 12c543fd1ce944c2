package rewrite_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/complexops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// pairs makes each complex number into two floats.
func pairs() rewrite.Conversion {
	c := rewrite.Conversion{Types: rewrite.TypeConverter{Convert: func(t types.Type) ([]types.Type, bool) {
		if z, ok := t.(types.ComplexType); ok {
			return []types.Type{z.Elem(), z.Elem()}, true
		}
		return []types.Type{t}, true
	}}}
	c.Target.LegalIf(funcops.Dialect.Contains, c.Types.IsLegal)
	c.Target.Illegal(complexops.Dialect.Contains)
	c.Patterns = []rewrite.Pattern{
		rewrite.Retype("func.func", "func.call", "func.return", "cf.cond_br", "scf.if", "scf.yield"),
		rewrite.NewConversionPattern("add", func(c *rewrite.Converter, op complexops.AddOp, _ complexops.AddAdaptor) error {
			x, y := c.Parts(op.LHS()), c.Parts(op.RHS())
			return c.ReplaceWithParts(op.Operation, []*ir.Value{arith.AddF(c.Builder, x[0], y[0]), arith.AddF(c.Builder, x[1], y[1])})
		}),
	}
	return c
}

func ExampleConversion() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `func.func @twice(%z: complex<f32>) -> complex<f32> {
		%sum = complex.add %z, %z : complex<f32>
		return %sum : complex<f32>
	}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := pairs().Apply(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	// module {
	//   func.func @twice(%arg0: f32, %arg1: f32) -> (f32, f32) {
	//     %0 = arith.addf %arg0, %arg0 : f32
	//     %1 = arith.addf %arg1, %arg1 : f32
	//     return %0, %1 : f32, f32
	//   }
	// }
}

func TestRetypeFollowsBranchesAndCalls(t *testing.T) {
	m := parse(t, `func.func @f(%c: i1, %z: complex<f32> {demo.a}) -> complex<f32> {
		cf.cond_br %c, ^end(%z : complex<f32>), ^again
	^end(%r: complex<f32>):
		return %r : complex<f32>
	^again:
		%w = call @f(%c, %z) : (i1, complex<f32>) -> complex<f32>
		cf.cond_br %c, ^again, ^end(%w : complex<f32>)
	}`)
	require.NoError(t, pairs().Apply(rewrite.WithOptions(t.Context(), rewrite.Options{Check: true}), m))
	assert.Equal(t, parse(t, `func.func @f(%c: i1, %a: f32 {demo.a}, %b: f32 {demo.a}) -> (f32, f32) {
		cf.cond_br %c, ^end(%a, %b : f32, f32), ^again
	^end(%r: f32, %i: f32):
		return %r, %i : f32, f32
	^again:
		%w:2 = call @f(%c, %a, %b) : (i1, f32, f32) -> (f32, f32)
		cf.cond_br %c, ^again, ^end(%w#0, %w#1 : f32, f32)
	}`).String(), m.String())
}

const absolute = `func.func @f(%z: complex<f32>) -> f32 {
  %r = complex.abs %z : complex<f32>
  return %r : f32
}`

func TestMaterializationJoinsWhatIsLeft(t *testing.T) {
	c := pairs()
	c.Target.Legal(ir.Is[complexops.AbsOp])
	m := parse(t, absolute)
	require.NoError(t, c.Apply(t.Context(), m))
	assert.Contains(t, m.String(), "builtin.unrealized_conversion_cast %arg0, %arg1 : f32, f32 to complex<f32>")

	c.Full = true
	require.ErrorContains(t, c.Apply(t.Context(), parse(t, absolute)), "needed both as [f32 f32] and as [complex<f32>]")

	c.Types.Materialize = func(b *ir.Builder, from []*ir.Value, _ []types.Type) []*ir.Value {
		return []*ir.Value{complexops.Create(b, from[0], from[1])}
	}
	m = parse(t, absolute)
	require.NoError(t, c.Apply(t.Context(), m))
	assert.Contains(t, m.String(), "%0 = complex.create %arg0, %arg1")
}

func TestFailureListsWhyEachPatternDeclined(t *testing.T) {
	c := pairs()
	require.ErrorContains(t, c.Apply(t.Context(), parse(t, absolute)), "2:8: error: 'complex.abs' op is not legal after this conversion, and there is no pattern for it")

	for _, name := range []string{"exact", "rough"} {
		c.Patterns = append(c.Patterns, rewrite.NewPattern(name, func(r *rewrite.Rewriter, _ complexops.AbsOp) error { return r.NoMatch("too " + name) }))
	}
	err := c.Apply(t.Context(), parse(t, absolute))
	require.ErrorContains(t, err, "pattern 'exact' declined: too exact")
	require.ErrorContains(t, err, "pattern 'rough' declined: too rough")

	c.Patterns = append(c.Patterns, rewrite.NewPattern("again", func(r *rewrite.Rewriter, op complexops.AbsOp) error {
		return r.Replace(op.Operation, complexops.Abs(r.Builder, op.Operand(0)))
	}))
	require.ErrorContains(t, c.Apply(t.Context(), parse(t, absolute)), "still being converted after 100 patterns, the last of them 'again'")
}
