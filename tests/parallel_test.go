package tests_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/ir"
)

// functions returns enough text to be read ahead, with extra in the body of every hundredth function.
func functions(indent, extra string) string {
	var b strings.Builder
	for i := range 600 {
		fmt.Fprintf(&b, "%sfunc.func @f%d(%%x: i32) -> i32 {\n", indent, i)
		if i%100 == 99 {
			b.WriteString(strings.ReplaceAll(extra, "$i", fmt.Sprint(i)) + "\n")
		}
		b.WriteString(strings.ReplaceAll(repeat(12, "\n", "    %v$j = arith.addi %v$i, %x {n = $i} : i32"), "%v0",
			"%x"))
		b.WriteString("\n    return %v12 : i32\n" + indent + "}\n")
	}
	return b.String()
}

// reading is all that a caller can see of a reading: the IR with its locations, or the error.
func reading(ctx context.Context, source string) string {
	m, err := mlir.Parse(ctx, lenient, source)
	if err != nil {
		return err.Error()
	}
	return asmprinter.String(m.Operation, asmprinter.Options{DebugInfo: true, LocalScope: true})
}

func requireSameInParallel(t *testing.T, source, mention string) {
	t.Helper()
	want, got := reading(ir.WithoutThreads(t.Context()), source), reading(t.Context(), source)
	if !strings.Contains(want, mention) || want != got {
		t.Fatalf("expected %q, and the same in order and in parallel; found\n%.300s\nand\n%.300s", mention, want, got)
	}
}

func TestReadingAheadChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	plain := functions("", "")
	middle := func(text string) string {
		return strings.Replace(plain, "func.func @f300(", text+"func.func @f300(", 1)
	}
	for name, c := range map[string]struct{ source, mention string }{
		"plain":          {plain, "@f599"},
		"CRLF":           {strings.ReplaceAll(plain, "\n", "\r\n"), "@f599"},
		"in a module":    {"module {\n" + functions("  ", "") + "}\n", "@f599"},
		"two modules":    {"module {\n" + plain + "}\nmodule {\n" + plain + "}\n", "@f599"},
		"late location":  {functions("", `"x.a"() : () -> () loc(#l)`) + `#l = loc("far":1:2)`, `loc("far":1:2)`},
		"late alias":     {middle("#m = 7 : i8\n") + `"x.a"() {m = #m} : () -> ()`, "m = 7 : i8"},
		"early use":      {functions("", `"x.a"() {m = #m} : () -> ()`) + "#m = 1", "'#m'"},
		"distinct":       {functions("", `"x.a"() {d = distinct[1]<>, e = distinct[$i]<>} : () -> ()`), "distinct[6]"},
		"distinct clash": {functions("", `"x.a"() {d = distinct[1]<$i>} : () -> ()`), "earlier in the file"},
		"resource": {
			functions("", `"x.a"() {r = dense_resource<r> : tensor<1xi8>} : () -> ()`), "dense_resource<r>",
		},
		"struct clash":  {functions("", `"x.a"() : () -> !llvm.struct<"s", (array<$i x i8>)>`), "error"},
		"nested guess":  {functions("", "builtin.module {\nfunc.func private @g()\n}"), "@g"},
		"quoted guess":  {functions("", "\"x.a\"() {t = #x.t<\nfunc.func @g() {\n}>} : () -> ()"), "#x.t<"},
		"outer value":   {middle("%v3 = \"x.a\"() : () -> i32\n"), "already defined"},
		"forward use":   {functions("", `"x.a"(%nowhere) : (i32) -> ()`), "%nowhere"},
		"syntax error":  {middle("func.func @g( {\n"), "error"},
		"cut short":     {plain[:len(plain)-20], "error"},
		"top successor": {middle("\"x.br\"()[^a] : () -> ()\n"), "'^a'"},
	} {
		t.Run(name, func(t *testing.T) { requireSameInParallel(t, c.source, c.mention) })
	}
}

func TestReadingBytecodeInParallelChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	m, err := mlir.Parse(t.Context(), lenient,
		functions("", `"x.a"() {d = distinct[1]<>, t = !llvm.struct<"s", (i8)>} : () -> ()`))
	require.NoError(t, err)
	var whole strings.Builder
	require.NoError(t, bytecode.Write(&whole, m.Operation, bytecode.WriteOptions{}))
	requireSameInParallel(t, whole.String(), "distinct[0]")
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		damaged := []byte(whole.String())
		for range 3 {
			damaged[len(damaged)/2+random.IntN(len(damaged)/2)] ^= 1 << random.IntN(8)
		}
		requireSameInParallel(t, string(damaged), "")
	}
}

func TestLongBlocksVerifyAsInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	with := func(early, late string) string {
		ops := repeat(5000, "\n", `"x.a"(%x) : (i32) -> ()`)
		return "func.func @f(%x: i32) {\n" + ops + early + ops + late + ops +
			"\n%last = arith.constant 1 : i32\nreturn\n}"
	}
	const wrongType, early, call = ` "arith.addf"(%x, %x) : (i32, i32) -> i32 `, ` "x.a"(%last) : (i32) -> () `, ` call @g() : () -> () `
	requireSameInParallel(t, with("", ""), "return")
	requireSameInParallel(t, with(wrongType, wrongType), ":5001:")
	requireSameInParallel(t, with(early, wrongType), "arith.addf")
	requireSameInParallel(t, with(early, early), "does not dominate")
	requireSameInParallel(t, with("", call), "@g")
}
