package tests_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
)

// repeat joins n copies of pattern, with $i for a copy's number and $j for the next one's.
func repeat(n int, separator, pattern string) string {
	copies := make([]string, n)
	for i := range copies {
		copies[i] = strings.NewReplacer("$i", fmt.Sprint(i), "$j", fmt.Sprint(i+1)).Replace(pattern)
	}
	return strings.Join(copies, separator)
}

func blocks(n int, each string) string {
	return "func.func @f(%c: i1, %x: i32) -> i32 {\ncf.br ^b0(%x : i32)\n" + repeat(n, "\n", each) +
		fmt.Sprintf("\n^b%d(%%r: i32): return %%r : i32\n}", n)
}

// shapes are modules that grow in one way each.
var shapes = []struct {
	name string
	text func(n int) string
}{
	{"chain", func(n int) string {
		return blocks(n, "^b$i(%a$i: i32): %s$i = arith.muli %a$i, %x : i32 cf.br ^b$j(%s$i : i32)")
	}},
	{"diamonds", func(n int) string {
		return blocks(n/3, `^b$i(%a$i: i32): %c$i = arith.cmpi slt, %a$i, %x : i32 cf.cond_br %c$i, ^l$i, ^r$i
			^l$i: %s$i = arith.muli %a$i, %x : i32 cf.br ^b$j(%s$i : i32)
			^r$i: %t$i = arith.subi %a$i, %x : i32 cf.br ^b$j(%t$i : i32)`)
	}},
	{"loops", func(n int) string {
		return blocks(n, `^b$i(%a$i: i32): %s$i = arith.muli %a$i, %x : i32 %c$i = arith.cmpi slt, %s$i, %x : i32
			cf.cond_br %c$i, ^b$i(%s$i : i32), ^b$j(%s$i : i32)`)
	}},
	{"counted-loops", func(n int) string {
		return blocks(n/5, `^b$i(%a$i: i32): %z$i = arith.constant 0 : i32 %o$i = arith.constant 1 : i32
			%n$i = arith.constant 8 : i32 cf.br ^h$i(%z$i : i32)
			^h$i(%k$i: i32): %c$i = arith.cmpi slt, %k$i, %n$i : i32 cf.cond_br %c$i, ^l$i, ^b$j(%k$i : i32)
			^l$i: %g$i = arith.cmpi ult, %k$i, %n$i : i32 cf.assert %g$i, "in bounds"
			%s$i = arith.addi %k$i, %o$i : i32 cf.br ^h$i(%s$i : i32)`)
	}},
	{"predecessors", func(n int) string {
		return blocks(n, fmt.Sprintf(`^b$i(%%a$i: i32): %%s$i = arith.muli %%a$i, %%x : i32 %%c$i = arith.cmpi slt, %%s$i, %%x : i32
			cf.cond_br %%c$i, ^b%d(%%a$i : i32), ^b$j(%%s$i : i32)`, n))
	}},
	{"variables", func(n int) string {
		return strings.Replace(blocks(n/8, `^b$i(%a$i: i32): memref.store %a$i, %m$i[%k] : memref<2xi32>
			cf.cond_br %c, ^l$i, ^r$i
			^l$i: scf.if %c { memref.store %x, %m$i[%k] : memref<2xi32> } cf.br ^r$i
			^r$i: %v$i = memref.load %m$i[%k] : memref<2xi32> cf.br ^b$j(%v$i : i32)`), "\n",
			"\n%k = arith.constant 1 : index\n"+repeat(n/8, "\n", "%m$i = memref.alloca() : memref<2xi32>")+"\n", 1)
	}},
	{"nested-variable", func(n int) string {
		return "func.func @f(%n: index) {\n%m = memref.alloca() : memref<index>\n" + repeat(n/100, "\n",
			`scf.for %i$i = %n to %n step %n { %v$i = memref.load %m[] : memref<index>
			%w$i = arith.addi %v$i, %i$i : index memref.store %w$i, %m[] : memref<index>`) +
			strings.Repeat("}", n/100) + "\nreturn\n}"
	}},
	{"uses", func(n int) string {
		return "func.func @f(%t: tensor<?xi32>, %i: index, %m: memref<i32>) {\n" +
			repeat(n/2, "\n", "%v$i = tensor.extract %t[%i] : tensor<?xi32> memref.store %v$i, %m[] : memref<i32>") + "\nreturn\n}"
	}},
	{"wide-call", func(n int) string { return wide(n, "i32", "func.call @g(%[1]s) : (%[2]s) -> (%[2]s)") }},
	{"wide-tensors", func(n int) string {
		return wide(n, "tensor<2xi32>", "scf.for %%i = %%n to %%m step %%m iter_args(%[3]s) -> (%[2]s) { scf.yield %[4]s : %[2]s }")
	}},
	{"wide-if", func(n int) string {
		return wide(n, "i32", "scf.if %%c -> (%[2]s) { scf.yield %[1]s : %[2]s } else { scf.yield %[1]s : %[2]s }")
	}},
	{"wide-loop", func(n int) string {
		return wide(n, "i32", "scf.for %%i = %%n to %%m step %%m iter_args(%[3]s) -> (%[2]s) { scf.yield %[4]s : %[2]s }")
	}},
	{"symbols", func(n int) string {
		return repeat(n/2, "\n", `func.func private @g$i(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }
			func.func @f$i(%x: i32) -> i32 { %y = call @g$i(%x) : (i32) -> i32 return %y : i32 }`)
	}},
	{"calls", func(n int) string {
		return "func.func private @g(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }\nfunc.func @f(%v0: i32) -> i32 {\n" +
			repeat(n, "\n", "%v$j = call @g(%v$i) : (i32) -> i32") + fmt.Sprintf("\nreturn %%v%d : i32\n}", n)
	}},
	{"aliases", func(n int) string {
		return repeat(n, "\n", "#m$i = affine_map<(d) -> (d + $j)>") + "\nfunc.func @f(%x: index, %m: memref<index>) {\n" +
			repeat(n, "\n", "%v$i = affine.apply #m$i(%x) memref.store %v$i, %m[] : memref<index>") + "\nreturn\n}"
	}},
	{"attributes", func(n int) string {
		return "func.func @f(%x: i32) -> i32 {\n%y = arith.muli %x, %x {" + repeat(n, ", ", "a$i = $i") + "} : i32\nreturn %y : i32\n}"
	}},
	{"names", func(n int) string {
		return "func.func @f(%m: memref<f32>) {\n" + repeat(n/2, "\n", "%v$i = arith.constant $i.0 : f32 memref.store %v$i, %m[] : memref<f32>") + "\nreturn\n}"
	}},
	{"types", func(n int) string {
		return "func.func @f() {\n" + repeat(n/2, "\n", `%v$i = memref.alloc() : memref<$jxf32> "test.use"(%v$i) : (memref<$jxf32>) -> ()`) + "\nreturn\n}"
	}},
	{"switch", func(n int) string {
		return "func.func @f(%k: i32, %x: i32) -> i32 {\n" + repeat(n, "\n", "%v$i = arith.constant $j : i32") +
			"\ncf.switch %k : i32, [default: ^e(%x : i32),\n" +
			repeat(n, ",\n", "$i: ^b$i(%v$i, %x, %k : i32, i32, i32)") + "]\n" +
			repeat(n, "\n", `^b$i(%a$i: i32, %b$i: i32, %unused$i: i32):
				%s$i = arith.subi %a$i, %b$i : i32 cf.br ^e(%s$i : i32)`) + "\n^e(%r: i32): return %r : i32\n}"
	}},
	{"switch-llvm", func(n int) string {
		return "llvm.func @f(%k: i32, %x: i32) -> i32 {\n" +
			repeat(n, "\n", "%v$i = llvm.mlir.constant($j : i32) : i32") +
			"\nllvm.switch %k : i32, ^e(%k, %x : i32, i32) [\n" + repeat(n, ",\n", "$i: ^e(%x, %v$i : i32, i32)") +
			"]\n^e(%unused: i32, %r: i32): llvm.return %r : i32\n}"
	}},
	{"ifs-chained", func(n int) string {
		return "func.func @f(%c: i1, %v0: i32, %m: memref<i32>) -> i32 {\n" + repeat(n, "\n", `
			%v$j = scf.if %c -> i32 { %s = arith.addi %v$i, %v0 : i32 memref.store %s, %m[] : memref<i32>
			scf.yield %s : i32 } else { scf.yield %v$i : i32 }`) + fmt.Sprintf("\nreturn %%v%d : i32\n}", n)
	}},
	{"ifs-results", func(n int) string {
		return "func.func @f(%c: i1, %x: i32, %m: memref<i32>) {\n" + repeat(n, "\n", `%unused$i = arith.muli %x, %x : i32
			%v$i = scf.if %c -> i32 { %s = memref.load %m[] : memref<i32> scf.yield %s : i32 }
			else { scf.yield %x : i32 }`) + "\n" + repeat(n, "\n", "memref.store %v$i, %m[] : memref<i32>") + "\nreturn\n}"
	}},
	{"rotate-for", func(n int) string {
		return rotating(n, "%r:$n = scf.for %i = %l to %u step %one iter_args($start) -> ($types) { "+
			"$last scf.yield $next : $types } return %r#0 : i32")
	}},
	{"rotate-while", func(n int) string {
		return rotating(n, "%r:$n = scf.while ($start) : ($types) -> ($types) { scf.condition(%c) $same : $types } "+
			"do { ^b($arguments): $last scf.yield $next : $types } return %r#0 : i32")
	}},
	{"rotate-blocks", func(n int) string {
		return rotating(n, "cf.br ^b($zeros : $types) ^b($arguments): $last cf.cond_br %c, ^b($next : $types), ^e "+
			"^e: return %a0 : i32")
	}},
	{"call-chain", func(n int) string {
		return "func.func @f(%x: i32) -> i32 { %y = call @g0(%x) : (i32) -> i32 return %y : i32 }\n" +
			repeat(n/10, "\n", `func.func private @g$i(%x: i32) -> i32 { %y = arith.muli %x, %x : i32
				%z = call @g$j(%y) : (i32) -> i32 %w = arith.subi %z, %x : i32 return %w : i32 }`) +
			fmt.Sprintf("\nfunc.func private @g%d(%%x: i32) -> i32 { return %%x : i32 }", n/10)
	}},
	{"applies-used", func(n int) string {
		return applies(n/2, "%v0", `%v$j = affine.apply affine_map<(d) -> (d + 1)>(%v$i)
			affine.store %v$j, %m[%v$j mod 8] : memref<8xindex>`)
	}},
	{"applies-dividing", func(n int) string {
		return applies(n/10, "%v0", "%v$j = affine.apply affine_map<(d)[s] -> ((d * 3 + s) floordiv 2)>(%v$i)[%s0]")
	}},
	{"applies-symbols", func(n int) string {
		return applies(n/2, "%i", `%w$i = arith.muli %s$i, %s0 : index
			%s$j = affine.apply affine_map<()[s] -> (s + 1)>()[%w$i] memref.store %s$j, %m[%i] : memref<8xindex>`)
	}},
}

// rotating returns a function whose loop moves each of n values, all 0 at first, one place on.
func rotating(n int, loop string) string {
	return "func.func @f(%c: i1, %l: index, %u: index, %x: i32) -> i32 {\n" +
		"%zero = arith.constant 0 : i32 %one = arith.constant 1 : index\n" +
		strings.NewReplacer("$next", repeat(n, ", ", "%a$j"), "$n", fmt.Sprint(n), "$types", repeat(n, ", ", "i32"),
			"$start", repeat(n, ", ", "%a$i = %zero"), "$same", repeat(n, ", ", "%a$i"),
			"$zeros", repeat(n, ", ", "%zero"), "$arguments", repeat(n, ", ", "%a$i: i32"),
			"$last", fmt.Sprintf("%%a%d = arith.addi %%a0, %%x : i32", n)).Replace(loop) + "\n}"
}

// applies returns a loop of n steps, and a store of the last step's value.
func applies(n int, counter, step string) string {
	last := strings.NewReplacer("%v0", "%v", "%i", "%s").Replace(counter) + fmt.Sprint(n)
	return fmt.Sprintf("func.func @f(%%m: memref<8xindex>, %%s0: index) {\naffine.for %[1]s = 0 to 8 {\n%[2]s\n"+
		"affine.store %[3]s, %%m[%[1]s] : memref<8xindex>\n}\nreturn\n}", counter, repeat(n, "\n", step), last)
}

// Large ops and long chains take other paths through the passes than small ones.
func TestLargeShapesKeepTheirMeaning(t *testing.T) {
	const simplify = "sccp,canonicalize"
	for name, want := range map[string]struct {
		size         int
		pipeline, op string
		count        int
	}{
		"switch":           {70, "canonicalize{region-simplify=aggressive},sccp", "arith.subi", 1},
		"ifs-chained":      {50, simplify, "scf.if", 1},
		"ifs-results":      {40, simplify, "scf.if", 1},
		"rotate-for":       {40, simplify, "arith.addi", 1},
		"rotate-while":     {40, simplify, "arith.addi", 1},
		"rotate-blocks":    {40, simplify, "arith.addi", 1},
		"call-chain":       {400, "inline{max-inlined-ops=1}", "func.func", 1},
		"applies-used":     {260, "canonicalize{top-down=false}", "affine.apply", 130},
		"applies-symbols":  {80, simplify, "affine.apply", 40},
		"applies-dividing": {200, simplify, "affine.apply", 1},
	} {
		t.Run(name, func(t *testing.T) {
			var text string
			for _, shape := range shapes {
				if shape.name == name {
					text = shape.text(want.size)
				}
			}
			m, count := mustParse(t, text), 0
			require.NoError(t, mlir.Run(t.Context(), m, want.pipeline))
			for op := range ir.Preorder(m) {
				if op.Name() == want.op {
					count++
				}
			}
			require.Equal(t, want.count, count)
			if name != "rotate-while" && name != "rotate-blocks" { // these may never end
				pipeline, err := bundledPasses.Parse(want.pipeline)
				require.NoError(t, err)
				mlirtest.SameBehavior(t, mlirtest.Options{Context: bundled, Pipeline: pipeline}, text)
			}
		})
	}
}

// wide returns a function with one op of n operands and n results.
func wide(n int, typ, op string) string {
	list := repeat(n, ", ", typ)
	op = fmt.Sprintf(op+"%.0[4]s", repeat(n, ", ", "%a$i"), list, repeat(n, ", ", "%b$i = %a$i"), repeat(n, ", ", "%b$i"))
	return fmt.Sprintf("func.func private @g(%[1]s) -> (%[1]s)\nfunc.func @f(%%c: i1, %%n: index, %%m: index, %[2]s) -> (%[1]s) {\n"+
		"%%r:%[3]d = %[4]s\nreturn %[5]s : %[1]s\n}", list, repeat(n, ", ", "%a$i: "+typ), n, op, repeat(n, ", ", "%r#$i"))
}

// BenchmarkScaling times each step on each shape at two sizes, ten times apart.
func BenchmarkScaling(b *testing.B) {
	ctx := ir.WithHandler(b.Context(), func(*ir.Diagnostic) {})
	for _, shape := range shapes {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				text := shape.text(n)
				m, err := mlir.Parse(ctx, lenient, text)
				require.NoError(b, err)
				var encoded strings.Builder
				require.NoError(b, bytecode.Write(&encoded, m.Operation, bytecode.WriteOptions{}))
				step := func(name string, do func() error) {
					b.Run(name, func(b *testing.B) {
						for b.Loop() {
							require.NoError(b, do())
						}
					})
				}
				step("parse", func() error { _, err := mlir.Parse(ctx, lenient, text); return err })
				step("print", func() error { return asmprinter.Print(io.Discard, m.Operation, asmprinter.Options{}) })
				step("write", func() error { return bytecode.Write(io.Discard, m.Operation, bytecode.WriteOptions{}) })
				step("read", func() error { _, err := mlir.Parse(ctx, lenient, encoded.String()); return err })
				for _, pipeline := range fuzzedPipelines() {
					step(pipeline, func() error { return survives(ctx, m.Operation, pipeline) })
				}
			})
		}
	}
}
