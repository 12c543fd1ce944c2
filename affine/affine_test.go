package affine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/affine"
)

var (
	d0, d1 = affine.Dim(0), affine.Dim(1)
	s0, s1 = affine.Symbol(0), affine.Symbol(1)
	c      = affine.Constant
)

func Example() {
	i, j := affine.Dim(0), affine.Dim(1)
	place := i.Mul(affine.Constant(8)).Add(j)
	fmt.Println(affine.MapOf(2, 0, place, place.Mod(affine.Constant(4))))
	fmt.Println(place.Eval([]int64{2, 3}, nil))
	// Output:
	// (d0, d1) -> (d0 * 8 + d1, d1 mod 4)
	// 19 true
}

func ExampleSetOf() {
	below := affine.Symbol(0).Sub(affine.Dim(0))
	fmt.Println(affine.SetOf(1, 1, affine.Constraint{Expr: below}))
	// Output: (d0)[s0] : (-d0 + s0 >= 0)
}

func TestSimplification(t *testing.T) {
	for _, test := range []struct {
		expr affine.Expr
		want string
	}{
		{c(2).Add(d0), "d0 + 2"},
		{d1.Add(d0), "d0 + d1"},
		{s0.Mul(d0), "d0 * s0"},
		{d0.Add(c(2)).Add(d1).Sub(c(5)), "d0 + d1 - 3"},
		{d0.Add(d0), "d0 * 2"},
		{d0.Sub(d0), "0"},
		{d0.Sub(d1.Add(s0)), "d0 - (d1 + s0)"},
		{d0.Sub(d1.Mul(c(3))), "d0 - d1 * 3"},
		{d0.Mul(c(2)).Mul(s0), "(d0 * s0) * 2"},
		{d0.Mul(c(8)).CeilDiv(c(4)), "d0 * 2"},
		{d0.Mul(c(8)).Add(d1).FloorDiv(c(4)), "d0 * 2 + d1 floordiv 4"},
		{d0.Mod(c(8)).Mod(c(4)), "d0 mod 4"},
		{d0.Sub(d0.FloorDiv(c(4)).Mul(c(4))), "d0 mod 4"},
		{d0.Sub(d0.FloorDiv(s0).Mul(s0)), "d0 mod s0"},
		{d0.Add(s1).Sub(d0.FloorDiv(c(-4)).Mul(c(-4))), "d0 + (d0 floordiv -4) * 4 + s1"},
		{d1.Add(d0.FloorDiv(s0)).Sub(d0.FloorDiv(s0)), "d1"},
		{c(-7).FloorDiv(c(2)), "-4"},
		{c(-7).CeilDiv(c(2)), "-3"},
		{c(-7).Mod(c(2)), "1"},
		{c(1).FloorDiv(c(0)), "1 floordiv 0"},
		{c(math.MaxInt64).Add(c(1)), "9223372036854775807 + 1"},
		{d0.Mul(c(2)).Mul(c(math.MaxInt64)), "d0 * -2"},
		{d0.Mul(c(1 << 62)).Mul(c(2)), "(d0 * 4611686018427387904) * 2"},
	} {
		assert.Equal(t, test.want, test.expr.String())
	}
}

// randomExpr returns an expression, and its value as worked out without simplifying.
func randomExpr(random *rand.Rand, depth int, inputs []int64) (affine.Expr, int64) {
	if depth == 0 {
		i := random.IntN(len(inputs))
		return []affine.Expr{d0, d1, s0, s1}[i], inputs[i]
	}
	l, x := randomExpr(random, depth-1, inputs)
	r, y := randomExpr(random, random.IntN(depth), inputs)
	n := 1 + random.Int64N(6)
	floor := int64(math.Floor(float64(x) / float64(n)))
	switch random.IntN(8) {
	case 0:
		return l.Add(r), x + y
	case 1:
		return l.Sub(r), x - y
	case 2:
		return c(n - 3).Add(l), x + n - 3
	case 3:
		return l.Mul(c(n - 3)), x * (n - 3)
	case 4:
		return l.Mul(s0), x * inputs[2]
	case 5:
		return l.Mod(c(n)), x - floor*n
	case 6:
		return l.FloorDiv(c(n)), floor
	}
	return l.CeilDiv(c(n)), int64(math.Ceil(float64(x) / float64(n)))
}

func TestSimplificationKeepsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 10000 {
		inputs := make([]int64, 4)
		for i := range inputs {
			inputs[i] = random.Int64N(41) - 20
		}
		e, want := randomExpr(random, 5, inputs)
		got, ok := e.Eval(inputs[:2], inputs[2:])
		require.True(t, ok)
		require.Equal(t, want, got, "%v at %v", e, inputs)
	}
}

func TestEvalFails(t *testing.T) {
	for _, e := range []affine.Expr{d1, s0, c(1).FloorDiv(d0), c(1).Mod(d0), d0.Add(c(math.MaxInt64)).Mod(c(-1)), c(math.MaxInt64).Mul(c(2))} {
		_, ok := e.Eval([]int64{0}, nil)
		assert.False(t, ok, "%v", e)
	}
}

func TestExprQueries(t *testing.T) {
	e := d0.Mul(c(6)).Add(s0.Mul(c(4)))
	assert.Equal(t, int64(2), e.KnownDivisor())
	assert.Equal(t, 2, e.Depth())
	assert.True(t, e.IsPure())
	assert.False(t, d0.Mul(s0).IsPure())
	assert.True(t, e.Uses(s0))
	assert.False(t, e.Uses(d1))
	assert.Equal(t, "d1 * 6 + 8", e.Replace([]affine.Expr{d1}, []affine.Expr{c(2)}).String())
}

func TestMaps(t *testing.T) {
	assert.Contains(t, map[affine.Map]bool{affine.Identity(2): true}, affine.MapOf(2, 0, d0, d1))
	assert.True(t, affine.MinorIdentity(3, 2).IsMinorIdentity())
	assert.False(t, affine.MinorIdentity(3, 2).IsIdentity())
	assert.True(t, affine.Projection(3, 2, 0).IsProjectedPermutation())
	assert.False(t, affine.Projection(2, 0, 0).IsPermutation())

	rotate := affine.Projection(3, 1, 2, 0)
	inverse, ok := rotate.Inverse()
	require.True(t, ok)
	assert.True(t, inverse.Compose(rotate).IsIdentity())
	_, ok = affine.Projection(2, 1).Inverse()
	assert.False(t, ok)

	outer, inner := affine.MapOf(1, 1, d0.Add(s0)), affine.MapOf(2, 1, d1.Mul(s0))
	assert.Equal(t, "(d0, d1)[s0, s1] -> (d1 * s1 + s0)", outer.Compose(inner).String())
	assert.Panics(t, func() { inner.Compose(outer) })

	_, err := affine.NewMap(1, 0, d1)
	require.ErrorContains(t, err, "found d1")
}

func TestSets(t *testing.T) {
	assert.Equal(t, "(d0) : (0 == 0)", affine.SetOf(1, 0).String())
	equal := affine.SetOf(1, 0, affine.Constraint{Expr: d0, Equal: true})
	assert.Equal(t, "(d0) : (d0 == 0)", equal.String())
	assert.NotEqual(t, equal, affine.SetOf(1, 0, affine.Constraint{Expr: d0}))
	_, err := affine.NewSet(1, 0, affine.Constraint{Expr: s0})
	require.ErrorContains(t, err, "found s0")
}
