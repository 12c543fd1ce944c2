package tests_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The tests here are not timed: without its limit, each would not end.

var anyOps = mlir.NewContext(dialect.Unregistered)

// steps repeats text n times, with the step's number for $n and the one before for $p.
func steps(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("$n", fmt.Sprint(i+1), "$p", fmt.Sprint(i)).Replace(text) + "\n")
	}
	return b.String()
}

func around(n int, open, inside, shut string) string {
	return strings.Repeat(open, n) + inside + strings.Repeat(shut, n)
}

func holding(attribute string) string { return `"x.y"() {a = ` + attribute + "} : () -> ()" }

func mustParse(t *testing.T, source string) *ir.Operation {
	t.Helper()
	m, err := mlir.Parse(t.Context(), anyOps, source)
	require.NoError(t, err)
	return m.Operation
}

const repeatsParts = "repeat their parts"

func TestOversizedTextIsRefused(t *testing.T) {
	const deep, wide = "more than 2500 levels", "very wide integers"
	for name, c := range map[string]struct{ source, want string }{
		"tuples":         {"!a0 = i32\n" + steps(60, "!a$n = tuple<!a$p, !a$p>"), repeatsParts},
		"named structs":  {"!a0 = i32\n" + steps(60, `!a$n = !llvm.struct<"s$n", (!a$p, !a$p)>`), repeatsParts},
		"arrays":         {"#a0 = 1\n" + steps(60, "#a$n = [#a$p, #a$p]"), repeatsParts},
		"many uses":      {"!a0 = i32\n" + steps(16, "!a$n = tuple<!a$p, !a$p>") + steps(100, holding("[!a16]")), repeatsParts},
		"wide elements":  {holding("dense<[0" + steps(99, ", $n") + "]> : tensor<100xi16777215>"), wide},
		"wide negatives": {steps(100, holding("-$n : i16777215")), wide},
		"wide cases":     {"func.func @f(%x: i16777215) { cf.switch %x : i16777215, [default: ^a" + steps(100, ", $n: ^a") + "]\n^a: return }", "limit of 8 MiB"},
		"digits":         {holding(strings.Repeat("7", 100_001) + " : i16777215"), "100000 decimal digits"},
		"element count":  {holding("dense<1> : tensor<4611686018427387904x4xi8>"), "64 bits"},
		"regions":        {around(6000, `"x.y"() ({`, "", "}) : () -> ()"), deep},
		"types":          {holding(around(6000, "tuple<", "", ">")), deep},
		"dialect types":  {holding(around(50_000, "!llvm.array<1 x ", "i8", ">")), deep},
		"attributes":     {holding(around(6000, "[", "", "]")), deep},
		"locations":      {holding("loc(" + around(6000, `"a"(`, `"b"`, ")") + ")"), deep},
		"expressions":    {holding("affine_map<(d) -> (d" + strings.Repeat(" floordiv 2", 6000) + ")>"), deep},
	} {
		_, err := mlir.Parse(t.Context(), anyOps, c.source)
		assert.ErrorContains(t, err, c.want, name)
	}
}

func TestDoublingNodesBuiltInGo(t *testing.T) {
	var doubled types.Type = types.I32
	for range 60 {
		doubled = types.Tuple(doubled, doubled)
	}
	assert.Len(t, doubled.String(), 203)
	m := mustParse(t, "")
	m.SetAttr("x.a", attrs.Type(doubled))
	require.ErrorContains(t, asmprinter.Print(io.Discard, m, asmprinter.Options{}), repeatsParts)
	var data strings.Builder
	require.NoError(t, bytecode.Write(&data, m, bytecode.WriteOptions{}))
	_, err := mlir.Parse(t.Context(), anyOps, data.String())
	require.ErrorContains(t, err, repeatsParts)
}

func TestDoublingAliasesThatStayShared(t *testing.T) {
	for name, definitions := range map[string]string{
		"locations": `#a0 = loc("a")` + "\n" + steps(60, "#a$n = loc(callsite(#a$p at #a$p))"),
		"distinct":  "#a0 = 1\n" + steps(60, "#a$n = distinct[$n]<[#a$p, #a$p]>"),
	} {
		m := mustParse(t, definitions+holding("#a60"))
		var data strings.Builder
		require.NoError(t, bytecode.Write(&data, m, bytecode.WriteOptions{}), name)
		text := m.String()
		assert.Less(t, len(text), 10_000, name)
		assert.Equal(t, text, mustParse(t, data.String()).String(), name)
		require.ErrorContains(t, asmprinter.Print(io.Discard, m, asmprinter.Options{LocalScope: true}), repeatsParts, name)
		_, err := mlir.Parse(t.Context(), anyOps, definitions+`"func.return"() : () -> () loc(#a60)`)
		require.Error(t, err, name)
		assert.Less(t, len(err.Error()), 1000, name)
	}
}

func TestOversizedConstantsReadBack(t *testing.T) {
	for _, text := range []string{
		"-0x" + strings.Repeat("7", 20_000) + " : i16777215",
		`dense<"0x0102"> : tensor<` + strings.Repeat("1x", 6000) + "2xi8>",
	} {
		assert.Contains(t, mustParse(t, holding(text)).String(), text)
	}
}

func TestOversizedInputsToPasses(t *testing.T) {
	function := func(args, body, result string) string {
		return strings.ReplaceAll("func.func @f("+args+") -> $T {\n"+body+"\nreturn %r : $T }", "$T", result)
	}
	const wide = "%a = arith.constant 1 : i16777215\n%b = arith.constant 16000000 : i16777215\n"
	const apply, indices = "affine.apply affine_map<(d)[s] -> ", "%x0: index, %s: index"
	const leaf = "func.func private @f0(%c: i1) { cf.assert %c, \"x\"\nreturn }\n"
	const call = "func.call @f$p(%c) : (i1) -> ()\n"
	calls := func(n int, body string) string {
		return leaf + steps(n, "func.func private @f$n(%c: i1) {\n"+body+"return }") +
			fmt.Sprintf("func.func @main(%%c: i1) { call @f%d(%%c) : (i1) -> ()\nreturn }", n)
	}
	for name, c := range map[string]struct{ source, pipeline, keeps, fails string }{
		"wide shift":  {function("", wide+"%r = arith.shli %a, %b : $T", "i16777215"), "sccp,canonicalize", "arith.shli", ""},
		"wide tensor": {function("", wide+"%r = tensor.from_elements %a, %b : $T", "tensor<2xi16777215>"), "canonicalize", "from_elements", ""},
		"wide vector": {function("", wide+"%r = vector.from_elements %a, %b : $T", "vector<2xi16777215>"), "canonicalize", "from_elements", ""},
		"splat sum":   {function("", "%a = arith.constant dense<1> : $T\n%r = arith.addi %a, %a : $T", "tensor<1000000000000xi32>"), "canonicalize", "dense<2>", ""},
		"splat insertion": {function("", "%a = arith.constant dense<1> : $T\n%s = arith.constant 2 : i32\n%r = vector.insert %s, %a[3] : i32 into $T",
			"vector<1000000000000xi32>"), "canonicalize", "vector.insert", ""},
		"vector rows": {function("%a: $T", "%r = arith.addi %a, %a : $T", "vector<1000000000000x2xi32>"), "convert-to-llvm", "", "16384 rows"},
		"loops": {function("%a: i32, %r: $T", "linalg.fill ins(%a : i32) outs(%r : $T)", "memref<"+strings.Repeat("1x", 1001)+"i32>"),
			"convert-linalg-to-loops", "", "1000 nested loops"},
		"compositions": {function(indices, steps(60, "%x$n = "+apply+"(d floordiv s + d * s)>(%x$p)[%s]")+"%r = "+apply+"(d)>(%x60)[%s]", "index"),
			"canonicalize,lower-affine", "arith.muli", ""},
		"nested mod": {function(indices, "%r = "+apply+"("+strings.Repeat("(", 60)+"d"+steps(60, " + s) mod 1000$n")+")>(%x0)[%s]", "index"),
			"canonicalize", "mod 100060", ""},
		"call tree":    {calls(60, call+call), "inline{max-inlined-ops=2000}", "", "limit of 2000 inlined ops"},
		"nested calls": {calls(2, around(600, "scf.while : () -> () { scf.condition(%c) } do {\n", call, "scf.yield }\n")), "inline", "call @f1", ""},
	} {
		m := mustParse(t, c.source)
		if err := mlir.Run(t.Context(), m, c.pipeline); c.fails != "" {
			assert.ErrorContains(t, err, c.fails, name)
		} else if assert.NoError(t, err, name) {
			assert.Contains(t, m.String(), c.keeps, name)
		}
	}

	callers := func(depth int) int {
		m := mustParse(t, calls(depth, call))
		require.NoError(t, mlir.Run(t.Context(), m, "inline"))
		return strings.Count(asmprinter.String(m, asmprinter.Options{DebugInfo: true}), "callsite(")
	}
	assert.Equal(t, 128, callers(127)) // and main
	assert.InDelta(t, 96, callers(300), 32)
}

func TestOpsOfALongChainOfInlinedCallsShareTheirCallers(t *testing.T) {
	const n = 1000
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, "func.func private @f%d(%%x: i32) -> i32 {\n%%a = arith.muli %%x, %%x : i32\n"+
			"%%r = call @f%d(%%a) : (i32) -> i32\nreturn %%r : i32 }\n", i, i+1)
	}
	fmt.Fprintf(&source, "func.func private @f%d(i32) -> i32", n)
	m := mustParse(t, strings.Replace(source.String(), "private ", "", 1))
	require.NoError(t, mlir.Run(t.Context(), m, "inline"))
	text := asmprinter.String(m, asmprinter.Options{DebugInfo: true})
	assert.Equal(t, n, strings.Count(text, "arith.muli"))
	assert.Less(t, strings.Count(text, "callsite("), 10*n)
}
