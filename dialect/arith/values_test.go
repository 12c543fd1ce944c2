package arith_test

import (
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/models"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/transforms"
	"github.com/go-mlir/mlir/types"
)

var binaryOps = strings.Fields(`addi addi addi subi subi subi muli muli divsi divui ceildivsi ceildivui floordivsi
	remsi remui andi ori xori xori shli shrsi shrui maxsi minsi maxui minui`)

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// interesting returns a number that is often at an edge of its width.
func interesting(random *rand.Rand, width int) *big.Int {
	edges := []*big.Int{big.NewInt(0), big.NewInt(0), power(width - 1), power(random.IntN(width)), big.NewInt(random.Int64()), big.NewInt(int64(width / 2))}
	return new(big.Int).Add(edges[random.IntN(len(edges))], big.NewInt(random.Int64N(3)-1))
}

func randomFunction(t *testing.T, c *ir.Context, random *rand.Rand) *ir.Operation {
	t.Helper()
	narrow := 2 + random.IntN(63)
	all := []types.Type{types.I1, types.Integer(narrow), types.Integer(narrow + 1 + random.IntN(128-narrow))}
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	f := funcops.Func(b, "f", types.Function(append(all, all...), all), func(args []*ir.Value) {
		pools := [][]*ir.Value{{args[0], args[3]}, {args[1], args[4]}, {args[2], args[5]}}
		pick := func(i int) *ir.Value {
			if random.IntN(3) == 0 {
				return arith.Constant(b, attrs.BigInt(all[i], interesting(random, types.Width(all[i]))))
			}
			return pools[i][max(len(pools[i])-1-random.IntN(2)*random.IntN(4), 0)]
		}
		for range 12 {
			i, j := random.IntN(3), random.IntN(3)
			switch kind := random.IntN(10); {
			case kind == 0:
				pools[0] = append(pools[0], arith.CmpI(b, pick(i), pick(i), arith.IntPredicate(random.IntN(10))))
			case kind == 1:
				pools[i] = append(pools[i], arith.Select(b, pick(0), pick(i), pick(i)))
			case kind == 2:
				pools[i] = append(pools[i], arith.MulSIExtended(b, pick(i), pick(i)).Result(j%2), arith.MulUIExtended(b, pick(i), pick(i)).Result(j/2))
			case kind <= 4 && j < i:
				pools[j] = append(pools[j], arith.TruncI(b, all[j], pick(i)))
			case kind == 3 && j > i:
				pools[j] = append(pools[j], arith.ExtSI(b, all[j], pick(i)))
			case kind == 4 && j > i:
				pools[j] = append(pools[j], arith.ExtUI(b, all[j], pick(i)))
			default:
				s := ir.OperationState{Name: "arith." + binaryOps[random.IntN(len(binaryOps))], Operands: []*ir.Value{pick(i), pick(i)}, InferResultTypes: true}
				pools[i] = append(pools[i], b.Create(&s).Result(0))
			}
		}
		funcops.Return(b, []*ir.Value{pools[0][len(pools[0])-1], pools[1][len(pools[1])-1], pools[2][len(pools[2])-1]})
	})
	require.NoError(t, b.Err())
	return f.Operation
}

func TestCanonicalizeKeepsValues(t *testing.T) {
	c, random := dialect.NewContext(arith.Dialect, funcops.Dialect), rand.New(rand.NewPCG(4, 22))
	models.Attach(c)
	ctx := rewrite.WithOptions(t.Context(), rewrite.Options{Check: true})
	canonicalize := pass.Pipeline{transforms.Canonicalize(transforms.CanonicalizeOptions{})}
	checker := interp.Checker{CompareOptions: interp.CompareOptions{Trials: 24}}
	for range 1500 {
		f := randomFunction(t, c, random)
		before := f.String()
		require.NoError(t, checker.Run(ctx, canonicalize, f), before)
	}
	require.Greater(t, len(checker.Report.Checked), 750)
}
