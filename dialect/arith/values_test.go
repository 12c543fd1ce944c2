package arith_test

import (
	"fmt"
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

// evaluate runs f with no help from the folders. It is not ok if the program's
// behaviour is undefined.
func evaluate(f *ir.Operation, args []*big.Int) (results string, ok bool) {
	env := map[*ir.Value]*big.Int{}
	set := func(v *ir.Value, n *big.Int) { env[v] = new(big.Int).Mod(n, power(types.Width(v.Type()))) }
	for i, n := range args {
		set(f.Region(0).Entry().Argument(i), n)
	}
	for op := range f.Region(0).Ops() {
		var u, s []*big.Int
		for v := range op.Operands() {
			n, width := env[v], types.Width(v.Type())
			u, s = append(u, n), append(s, new(big.Int).Sub(n, new(big.Int).Lsh(big.NewInt(int64(n.Bit(width-1))), uint(width))))
		}
		if op.Has(ir.Terminator) {
			return fmt.Sprint(u), true
		}
		n := compute(op, u, s)
		if n == nil {
			break
		}
		for v := range op.Results() {
			set(v, new(big.Int).Rsh(n, uint(v.Index()*types.Width(v.Type()))))
		}
	}
	return "", false
}

// compute is given op's operands read as unsigned and as signed.
func compute(op *ir.Operation, u, s []*big.Int) *big.Int {
	name, width, z := strings.TrimPrefix(op.Name(), "arith."), types.Width(op.Result(0).Type()), new(big.Int)
	x := s
	if strings.Contains(name, "ui") {
		x = u
	}
	switch {
	case (strings.Contains(name, "div") || strings.HasPrefix(name, "rem")) && x[1].Sign() == 0,
		strings.Contains(name, "divsi") && u[0].Cmp(power(width-1)) == 0 && s[1].Cmp(big.NewInt(-1)) == 0,
		strings.HasPrefix(name, "sh") && u[1].Cmp(big.NewInt(int64(width))) >= 0:
		return nil
	}
	floor := func(num, den *big.Int) *big.Int {
		q := new(big.Rat).SetFrac(num, den)
		return z.Div(q.Num(), q.Denom())
	}
	switch name {
	case "constant":
		return op.Attr("value").(attrs.IntegerAttr).Big()
	case "addi":
		return z.Add(x[0], x[1])
	case "subi":
		return z.Sub(x[0], x[1])
	case "muli", "mulsi_extended", "mului_extended":
		return z.Mul(x[0], x[1])
	case "divsi", "divui":
		return z.Quo(x[0], x[1])
	case "remsi", "remui":
		return z.Rem(x[0], x[1])
	case "floordivsi":
		return floor(x[0], x[1])
	case "ceildivsi", "ceildivui":
		return z.Neg(floor(new(big.Int).Neg(x[0]), x[1]))
	case "andi":
		return z.And(x[0], x[1])
	case "ori":
		return z.Or(x[0], x[1])
	case "xori":
		return z.Xor(x[0], x[1])
	case "shli":
		return z.Lsh(x[0], uint(u[1].Uint64()))
	case "shrsi", "shrui":
		return z.Rsh(x[0], uint(u[1].Uint64()))
	case "maxsi", "maxui":
		return x[(1-x[0].Cmp(x[1]))/2]
	case "minsi", "minui":
		return x[(1+x[0].Cmp(x[1]))/2]
	case "select":
		return x[2-u[0].Int64()]
	case "cmpi":
		a, b := s[0].Cmp(s[1]), u[0].Cmp(u[1])
		return attrs.Bool([]bool{a == 0, a != 0, a < 0, a <= 0, a > 0, a >= 0, b < 0, b <= 0, b > 0, b >= 0}[arith.CmpIOp{Operation: op}.Predicate()]).Big()
	}
	return x[0] // a cast
}

func TestCanonicalizeKeepsValues(t *testing.T) {
	c, random := dialect.NewContext(arith.Dialect, funcops.Dialect), rand.New(rand.NewPCG(4, 22))
	ctx := rewrite.WithOptions(t.Context(), rewrite.Options{Check: true})
	canonicalize, compared := pass.Pipeline{transforms.Canonicalize(transforms.CanonicalizeOptions{})}, 0
	for range 1500 {
		before := randomFunction(t, c, random)
		after := before.Clone(nil)
		require.NoError(t, canonicalize.Run(ctx, after), "%v", before)
		for range 6 {
			var args []*big.Int
			for arg := range before.Region(0).Entry().Arguments() {
				args = append(args, interesting(random, types.Width(arg.Type())))
			}
			if want, ok := evaluate(before, args); ok {
				got, _ := evaluate(after, args)
				require.Equal(t, want, got, "for %v\n%v\n%v", args, before, after)
				compared++
			}
		}
	}
	require.Greater(t, compared, 1500)
}
