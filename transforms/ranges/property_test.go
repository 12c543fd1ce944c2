package ranges_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms/ranges"
)

// A writer makes up a function that shows each value it computes to @see, with a number.
type writer struct {
	*rand.Rand
	text  strings.Builder
	width int
	count int
}

func (w *writer) pick(list ...string) string { return list[w.IntN(len(list))] }

func (w *writer) number() int64 {
	spare := max(64-w.width, 0)
	top := int64(1) << (63 - spare)
	n := [...]int64{0, 0, 0, 4, top, top / 2, w.Int64()}[w.IntN(7)] + w.Int64N(9) - 4
	return n << spare >> spare
}

func (w *writer) line(format string, args ...any) {
	w.text.WriteString(strings.ReplaceAll(fmt.Sprintf(format, args...), "$", fmt.Sprint("i", w.width)) + "\n")
}

func (w *writer) name() string {
	w.count++
	return fmt.Sprintf("%%v%d", w.count)
}

func (w *writer) value(format string, args ...any) string {
	v := w.name()
	w.line(v[:1]+v+" = "+format, args...)
	return v
}

func (w *writer) see(v string) string {
	w.line("func.call @see(%s, %s) : (i32, $) -> ()", w.value("arith.constant %d : i32", w.count), v)
	return v
}

func (w *writer) operand(pool []string) string {
	if w.width > 64 && w.IntN(12) == 0 {
		return w.value("arith.constant %s : $",
			w.pick("9223372036854775809", "-9223372036854775813", "18446744073709551615"))
	} else if w.IntN(3) == 0 {
		return w.value("arith.constant %d : $", w.number())
	}
	return pool[len(pool)-1-w.IntN(min(4, len(pool)))]
}

func (w *writer) condition(pool []string) string {
	if w.IntN(4) == 0 {
		return w.value("arith.%s %s, %s : i1", w.pick("andi", "ori", "xori"), w.condition(pool), w.condition(pool))
	} else if w.IntN(12) == 0 {
		return w.value("arith.constant true")
	}
	return w.value("arith.cmpi %s, %s, %s : $",
		w.pick("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"), w.operand(pool), w.operand(pool))
}

func (w *writer) block(pool []string, depth int) string {
	pool = slices.Clone(pool)
	for range 2 + w.IntN(3) {
		pool = append(pool, w.see(w.step(pool, depth)))
	}
	return w.pick(pool[len(pool)-3:]...)
}

func (w *writer) step(pool []string, depth int) (v string) {
	a, b := w.operand(pool), w.operand(pool)
	switch kind := w.IntN(8 + min(depth, 1)*5); kind {
	case 0, 1:
		return w.value("arith.%s %s, %s %s : $", w.pick("addi", "subi", "muli", "shli"), a, b,
			w.pick("", "", "", "overflow<nsw>", "overflow<nuw>"))
	case 2:
		return w.value("arith.select %s, %s, %s : $", w.condition(pool), a, b)
	case 3:
		return w.value("arith.%s %s : i3 to $", w.pick("extsi", "extui"), w.value("arith.trunci %s : $ to i3", a))
	case 8, 9:
		v = w.value("scf.if %s -> $ {", w.condition(pool))
		w.line("scf.yield %s : $ } else {", w.block(pool, depth-1))
		w.line("scf.yield %s : $ }", w.block(pool, depth-1))
	case 10:
		i, x := w.name(), w.name()
		v = w.value("scf.for %s %s = %s to %s step %s iter_args(%s = %[3]s) -> $ : $ {",
			w.pick("", "unsigned"), i, a, b, w.value("arith.constant %d : $", 1+w.IntN(5)), x)
		w.line("scf.yield %s : $ }", w.block(append(slices.Clone(pool), w.see(x), w.see(i)), depth-1))
	case 11, 12:
		i, j := w.name(), w.name()
		v = w.value("scf.while (%s = %s) : ($) -> $ {", i, a)
		w.line("scf.condition(%s) %s : $ } do { ^bb0(%s: $):", w.condition([]string{b, w.see(i), i}), i, j)
		next := w.block(append(slices.Clone(pool), w.see(j)), depth-1)
		w.line("scf.yield %s : $ }", w.pick(next, w.value("arith.addi %s, %s : $", j,
			w.value("arith.constant %s : $", w.pick("1", "-1", "3")))))
	default:
		return w.value("arith.%s %s, %s : $", w.pick("andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui", "divsi",
			"divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui", "shrsi", "shrui"), a, b)
	}
	return v
}

func TestRangesHoldWhenRun(t *testing.T) {
	c, seen, narrowed := mlir.NewContext(), 0, 0
	for seed := range uint64(500) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 1)), width: [...]int{8, 8, 64, 32, 128, 65, 8}[seed%7]}
		w.line("func.func private @see(i32, $)\nfunc.func @f(%%a: $, %%b: $) {")
		w.block([]string{"%a", "%b"}, 2)
		w.line("return }")
		m, err := mlir.Parse(t.Context(), c, w.text.String())
		require.NoError(t, err)
		if seed%3 == 0 {
			require.NoError(t, mlir.Run(t.Context(), m.Operation, "convert-scf-to-cf"))
		}
		found, err := ranges.Analyze(t.Context(), m.Operation)
		require.NoError(t, err)
		promised := map[string]ranges.Range{}
		for op := range ir.Preorder(m.Operation) {
			if op.Name() == "func.call" {
				n, _, _ := found.Of(op.Operand(0)).Signed()
				if v := op.Operand(1); found.At(v, op) != ranges.Full(v.Type()) {
					promised[fmt.Sprint(n)] = found.At(v, op)
				}
			}
		}
		see := func(id int32, x int64) {
			seen++
			if r, ok := promised[fmt.Sprint(id)]; ok {
				narrowed++
				if !r.Contains(x) {
					require.Failf(t, "out of range", "seed %d: value %d is %v, not in %v\n%v", seed, id, x, r, m)
				}
			}
		}
		large := func(id int32, x *big.Int) {
			if x.IsInt64() {
				see(id, x.Int64())
			} else {
				see(id, int64(x.Sign())>>1^math.MaxInt64)
			}
		}
		p, err := interp.Compile(m.Operation, interp.Options{MaxSteps: 300, Externals: interp.Funcs{"see": map[int]any{
			8:  func(id int32, x int8) { see(id, int64(x)) },
			32: func(id int32, x int32) { see(id, int64(x)) },
			64: see, 65: large, 128: large,
		}[w.width]}})
		require.NoError(t, err)
		for range 20 {
			_, _ = p.Call(t.Context(), "f", w.number(), w.number()) // poison, or the limit on steps, may end it early
		}
	}
	require.Greater(t, seen, 50_000)
	require.Greater(t, narrowed, seen/3)
}

func TestAffineRangesHoldWhenRun(t *testing.T) {
	w := &writer{Rand: rand.New(rand.NewPCG(1, 2))}
	for i := range 60 {
		w.line(`func.func @f%d() { %%k = arith.constant %d : index
			affine.for %%i = %d to %d step %d {
			%%x = affine.%s affine_map<(d) -> ((d * %d + 3) %s %d, d)>(%%i)
			%%c = index.cmp %s(%%x, %%k)
			func.call @see(%%x, %%c) : (index, i1) -> () }
			return }`, i, w.IntN(9)-4, w.IntN(9)-6, w.IntN(9), 1+w.IntN(3), w.pick("min", "max"), w.IntN(7)-3,
			w.pick("mod", "floordiv", "ceildiv"), 1+w.IntN(5), w.pick("slt", "sge", "ult", "eq"))
	}
	w.line("func.func private @see(index, i1)")
	options := mlirtest.Options{Context: mlir.NewContext(), Pipeline: pass.Pipeline{optimize}}
	mlirtest.SameBehavior(t, options, w.text.String())
}

func TestOptimizingKeepsBehavior(t *testing.T) {
	options := mlirtest.Options{Context: mlir.NewContext(), Pipeline: pass.Pipeline{optimize}}
	for seed := range uint64(100) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 3)), width: [...]int{8, 64, 128}[seed%3]}
		// Long functions are rarely defined, and those that are not cannot be compared.
		w.line("func.func @f(%%a: $, %%b: $) -> $ {")
		pool := []string{"%a", "%b"}
		for range 3 {
			pool = append(pool, w.step(pool, 0))
		}
		w.line("return %s : $ }", pool[4])
		m, err := mlir.Parse(t.Context(), options.Context, w.text.String())
		require.NoError(t, err)
		p, err := interp.Compile(m.Operation, interp.Options{})
		require.NoError(t, err)
		if _, err := p.Call(t.Context(), "f", 1, 1); err == nil {
			mlirtest.SameBehavior(t, options, w.text.String())
		}
	}
}
