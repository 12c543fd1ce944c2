package ssa_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A generator writes a function over four variables, the last of which is fuel for its loops.
type generator struct {
	*rand.Rand
	strings.Builder
	values int
}

func (g *generator) line(format string, args ...any) {
	g.WriteString(fmt.Sprintf(format, args...) + "\n")
}

func (g *generator) value(format string, args ...any) string {
	g.values++
	g.line("%%v%d = %s", g.values, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", g.values)
}

func (g *generator) load() string {
	return g.value("memref.load %%m[%%i%d] : memref<4xi32>", g.IntN(3))
}

func (g *generator) mix() string {
	return g.value("arith.%s %s, %s : i32", []string{"addi", "subi", "xori"}[g.IntN(3)], g.load(),
		g.value("arith.muli %s, %%three : i32", g.load()))
}

func (g *generator) test() string { return g.value("arith.cmpi slt, %s, %s : i32", g.load(), g.mix()) }

func (g *generator) hasFuel() string {
	left := g.value("arith.subi %s, %%three : i32", g.value("affine.load %%m[3] : memref<4xi32>"))
	g.line("affine.store %s, %%m[3] : memref<4xi32>", left)
	return g.value("arith.cmpi sgt, %s, %%three : i32", left)
}

func (g *generator) statements(depth int) {
	for range g.IntN(3) {
		body := func(format string, args ...any) { g.line(format, args...); g.statements(depth - 1) }
		switch kind := g.IntN(12); {
		case depth == 0 || kind > 7:
			g.line("memref.store %s, %%m[%%i%d] : memref<4xi32>", g.mix(), g.IntN(3))
			continue
		case kind == 0:
			body("scf.if %s {", g.test())
		case kind == 1:
			body("scf.if %s {", g.test())
			body("} else {")
		case kind == 2:
			g.values++
			body("scf.for %%v%d = %%i0 to %%i%d step %%i1 {", g.values, g.IntN(3))
		case kind == 3:
			g.values++
			body("affine.for %%v%d = 0 to %d {", g.values, g.IntN(3))
		case kind == 4:
			body("scf.while : () -> () {")
			body("scf.condition(%s) } do {", g.hasFuel())
			g.line("scf.yield")
		case kind == 5:
			body("scf.index_switch %%i%d case 1 {", g.IntN(3))
			body("scf.yield } default {")
		case kind == 6:
			body("affine.if affine_set<(d) : (d - 1 >= 0)>(%%i%d) {", g.IntN(3))
		default:
			body("scf.execute_region {")
			body("cf.cond_br %s, ^a, ^b ^a:", g.test())
			body("scf.yield ^b:")
			g.line("scf.yield")
		}
		g.line("}")
	}
}

// function has n blocks. A branch back goes only to a dominator, unless tangled.
func (g *generator) function(n int, tangled bool) string {
	g.line("func.func @f(%%x: i32, %%y: i32) -> i32 { %%m = memref.alloca() : memref<4xi32>")
	g.line("%%three = arith.constant 3 : i32 %%fuel = arith.constant 60 : i32")
	for i, v := range []string{"%x", "%y", "%three", "%fuel"} {
		g.line("%%i%d = arith.constant %[1]d : index memref.store %s, %%m[%%i%[1]d] : memref<4xi32>", i, v)
	}
	g.line("cf.br ^b0(%%x : i32)")
	dominators := make([]uint64, n)
	for i := range dominators {
		dominators[i] = 1<<(i+1) - 1
	}
	for i := range n {
		above := func() int {
			for {
				if k := g.IntN(i + 1); dominators[i]>>k&1 != 0 {
					return k
				}
			}
		}
		g.line("^b%d(%%a%[1]d: i32):", i)
		g.line("%%d%d = arith.addi %%a%d, %s : i32", i, above(), g.mix())
		g.line("memref.store %%d%d, %%m[%%i%d] : memref<4xi32>", above(), g.IntN(3))
		g.statements(2)
		ahead := func() string {
			to := i + 1 + g.IntN(min(3, n-i-1))
			dominators[to] &= dominators[i] | 1<<to
			return fmt.Sprintf("^b%d(%%d%d : i32)", to, above())
		}
		switch kind := g.IntN(12); {
		case i == n-1 || kind == 0 && i > 2:
			g.line("return %s : i32", g.value("arith.addi %s, %%d%d : i32", g.mix(), above()))
		case kind < 2:
			g.line("cf.br %s", ahead())
		case kind < 6:
			g.line("cf.cond_br %s, %s, %s", g.test(), ahead(), ahead())
		case kind < 8:
			t := []string{"i2", "i64"}[kind-6]
			flag := g.value("arith.trunci %s : i32 to i2", g.mix())
			if t == "i64" {
				flag = g.value("arith.extsi %s : i2 to i64", flag)
			}
			g.line("cf.switch %s : %s, [default: %s, 1: %s, -1: %s]", flag, t, ahead(), ahead(), ahead())
		default:
			to := above()
			if tangled {
				to = g.IntN(i + 1)
			}
			again := g.value("arith.andi %s, %s : i1", g.hasFuel(), g.test())
			g.line("cf.cond_br %s, ^b%d(%%d%d : i32), %s", again, to, i, ahead())
		}
		if tangled && i+1 < n {
			for k := i + 1; k < n; k++ {
				dominators[k] = 1 << k
			}
		}
	}
	g.line("}")
	return g.String()
}

func TestRandomControlFlow(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := generator{Rand: rand.New(rand.NewPCG(seed, 1))}
			tangled := seed%4 == 0
			source := g.function(2+g.IntN(12), tangled)
			assert.NotContains(t, checked(t, "sroa,mem2reg", source), "memref")
			if !tangled {
				assert.NotRegexp(t, `\bcf\.|memref`, checked(t, "sroa,mem2reg,lift-cf-to-scf", source))
				assert.NotRegexp(t, `\bcf\.`, checked(t, "lower-affine,convert-scf-to-cf,lift-cf-to-scf", source))
			}
		})
	}
}
