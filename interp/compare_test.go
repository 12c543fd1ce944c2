package interp_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// A rewriting is a function before and after. Each body ends with the value %r.
type rewriting struct{ args, result, before, after string }

func (r rewriting) compare(t *testing.T) (interp.Report, error) {
	t.Helper()
	module := func(body string) *ir.Operation {
		return parse(t, strings.ReplaceAll(`func.func private @world(i32) -> i32
			memref.global "private" @g : memref<i32> = dense<0>
			func.func @f(`+r.args+") -> "+r.result+" {\n"+body+"\nreturn %r : "+r.result+"}", "C", "complex<f32>"))
	}
	return interp.Compare(t.Context(), module(r.before), module(r.after), interp.CompareOptions{})
}

// Most of these are rewrites that upstream makes.
func TestWrongRewritesAreCaught(t *testing.T) {
	const sameComplex = "%r = arith.select %true, %x, %x : C"
	for name, r := range map[string]rewriting{
		"casts through a narrower type": {"%x: index", "index",
			"%n = arith.index_cast %x : index to i32  %r = arith.index_cast %n : i32 to index",
			"%r = arith.ori %x, %x : index"},
		"flags after reassociation": {"%x: i8", "i8",
			"%c = arith.constant 100 : i8  %s = arith.addi %x, %c overflow<nsw> : i8  %r = arith.addi %s, %c overflow<nsw> : i8",
			"%c = arith.constant -56 : i8  %r = arith.addi %x, %c overflow<nsw> : i8"},
		"comparison of a difference": {"%x: index, %y: index", "i1",
			"%z = index.constant 0  %d = index.sub %x, %y  %r = index.cmp slt(%d, %z)", "%r = index.cmp slt(%x, %y)"},
		"complex sum that cancels": {
			"%x: C, %y: C, %true: i1", "C", "%s = complex.add %x, %y : C  %r = complex.sub %s, %y : C", sameComplex,
		},
		"complex product by one": {"%x: C, %true: i1", "C",
			"%one = complex.constant [1.0 : f32, 0.0 : f32] : C  %r = complex.mul %x, %one : C", sameComplex},
		"complex sum with zero": {"%x: C, %true: i1", "C",
			"%zero = complex.constant [0.0 : f32, 0.0 : f32] : C  %r = complex.add %x, %zero : C", sameComplex},
		"complex logarithm of a power": {
			"%x: C, %true: i1", "C", "%e = complex.exp %x : C  %r = complex.log %e : C", sameComplex,
		},
		"a skipped rounding": {"%x: i64", "f32",
			"%w = arith.sitofp %x : i64 to f64  %h = arith.truncf %w : f64 to bf16  %r = arith.extf %h : bf16 to f32", "%r = arith.sitofp %x : i64 to f32"},
		"a hoisted division": {"%x: i32, %c: i1", "i32",
			"%r = scf.if %c -> i32 { %q = arith.divui %x, %x : i32  scf.yield %q : i32 } else { scf.yield %x : i32 }",
			"%q = arith.divui %x, %x : i32  %r = arith.select %c, %q, %x : i32"},
		"a truncated selector": {"%x: index", "index",
			"%r = scf.index_switch %x -> index case 0 { %k = index.constant 5  scf.yield %k : index } default { scf.yield %x : index }",
			"%n = arith.index_cast %x : index to i32  %z = arith.constant 0 : i32  %c = arith.cmpi eq, %n, %z : i32\n" +
				"%k = index.constant 5  %r = arith.select %c, %k, %x : index"},
		"a lost call":  {"%r: i32", "i32", "%y = call @world(%r) : (i32) -> i32", ""},
		"a lost print": {"%r: i32", "i32", "vector.print %r : i32", ""},
		"a lost store": {"%r: i32, %m: memref<i32>", "i32", "memref.store %r, %m[] : memref<i32>", ""},
		"a lost store to a global": {
			"%r: i32", "i32", "%m = memref.get_global @g : memref<i32>  memref.store %r, %m[] : memref<i32>", "",
		},
		"an argument freed": {"%r: i32, %m: memref<i32>", "i32", "", "memref.dealloc %m : memref<i32>"},
		"a stride ignored": {"%m: memref<2xi8, strided<[?]>>",
			"i8", "%i = index.constant 1  %r = memref.load %m[%i] : memref<2xi8, strided<[?]>>",
			"%p = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<2xi8, strided<[?]>> to memref<2xi8>\n" +
				"%i = index.constant 1  %r = memref.load %p[%i] : memref<2xi8>"},
		"a loop without end": {"%r: i1", "i1", "", "cf.br ^a  ^a: cf.cond_br %r, ^a, ^b  ^b:"},
	} {
		_, err := r.compare(t)
		assert.ErrorContains(t, err, "the two versions differ in what @f does", name)
	}
}

func TestRefinementsPass(t *testing.T) {
	for name, r := range map[string]rewriting{
		"poison becomes a number": {"%x: i8", "i1",
			"%c = arith.constant 1 : i8  %s = arith.addi %x, %c overflow<nsw> : i8  %r = arith.cmpi sgt, %s, %x : i8", "%r = arith.constant true"},
		"a fault becomes a number": {"%x: i8", "i8", "%r = arith.divui %x, %x : i8", "%r = arith.constant 1 : i8"},
		"fast math": {"%x: f32, %y: f32", "f32",
			"%s = arith.addf %x, %y fastmath<fast> : f32  %r = arith.subf %s, %y fastmath<fast> : f32",
			"%r = arith.maximumf %x, %x : f32"},
		"the same call": {"%x: i32", "i32", "%r = call @world(%x) : (i32) -> i32",
			"%y = arith.andi %x, %x : i32  %r = call @world(%y) : (i32) -> i32"},
	} {
		report, err := r.compare(t)
		require.NoError(t, err, name)
		assert.Equal(t, []string{"f"}, report.Checked, name)
	}
}

func TestWhatCannotRunIsNotPassed(t *testing.T) {
	for want, body := range map[string]string{
		"has no fixed size":          "%v = vector.broadcast %r : i8 to vector<[4]xi8>",
		"on no input that was tried": "%z = arith.constant 0 : i8  %q = arith.remui %r, %z : i8",
	} {
		report, err := rewriting{"%r: i8", "i8", body, body}.compare(t)
		require.NoError(t, err)
		assert.Empty(t, report.Checked)
		require.Len(t, report.NotChecked, 1)
		assert.Contains(t, report.NotChecked[0].Msg, want)
	}
}

func TestCheckerNamesTheFirstWrongRewrite(t *testing.T) {
	swap := func(r *rewrite.Rewriter, op *ir.Operation) error {
		return r.Replace(op, arith.XOrI(r.Builder, op.Operand(1), op.Operand(0)))
	}
	flip := pass.Func("flip", rewrite.Walk{Patterns: []rewrite.Pattern{
		rewrite.NewPattern("add-to-xor", swap).For("arith.addi"),
		rewrite.NewPattern("or-to-xor", swap).For("arith.ori"),
	}}.Apply)
	const source = `func.func private @pass(%x: i1) -> i1 { return %x : i1 }
	func.func @f(%x: i1, %y: i1) -> i1 {
		%z = call @pass(%x) : (i1) -> i1
		%a = arith.addi %z, %y : i1
		%b = arith.ori %a, %y : i1
		return %b : i1
	}`
	for _, p := range []pass.Pass{flip, pass.On[funcops.FuncOp](flip)} {
		err := new(interp.Checker).Run(t.Context(), pass.Pipeline{p}, parse(t, source))
		require.ErrorContains(t, err, "pass 'flip' changed what @f does")
		assert.ErrorContains(t, err,
			":5:8: note: the first wrong rewrite is by pattern 'or-to-xor', on this 'arith.ori'")
	}
}

func TestCheckerSeesThroughBufferization(t *testing.T) {
	const source = `func.func @f(%t: tensor<?xi32>, %x: i32, %i: index) -> (tensor<?xi32>, i32) {
		%u = tensor.insert %x into %t[%i] : tensor<?xi32>
		%old = tensor.extract %t[%i] : tensor<?xi32>
		return %u, %old : tensor<?xi32>, i32
	}`
	bufferize, err := mlir.Passes().Parse("one-shot-bufferize{bufferize-function-boundaries}")
	require.NoError(t, err)
	var checker interp.Checker
	require.NoError(t, checker.Run(t.Context(), bufferize, parse(t, source)))
	assert.Equal(t, []string{"f"}, checker.Report.Checked)

	dropCopies := pass.Func("drop-copies", func(_ context.Context, root *ir.Operation) error {
		for op := range ir.Preorder(root) {
			if op.Name() == "memref.copy" {
				op.Erase()
			}
		}
		return nil
	})
	assert.ErrorContains(t, checker.Run(t.Context(), append(bufferize, dropCopies), parse(t, source)),
		"pass 'drop-copies' changed")
}

func TestEachPairOfExtremesIsTried(t *testing.T) {
	extremes := []string{"0", "1", "-1", "-9223372036854775808", "9223372036854775807"}
	for _, x := range extremes {
		for _, y := range extremes {
			// The pair is loaded, so that the constants of the function give no hint of it.
			module := func(op string) *ir.Operation {
				return parse(t, `memref.global "private" constant @x : memref<i64> = dense<`+x+`>
					memref.global "private" constant @y : memref<i64> = dense<`+y+`>
					func.func @f(%a: i64, %other: i32, %b: i64) -> i1 {
					  %px = memref.get_global @x : memref<i64>  %x = memref.load %px[] : memref<i64>
					  %py = memref.get_global @y : memref<i64>  %y = memref.load %py[] : memref<i64>
					  %p = arith.cmpi eq, %a, %x : i64  %q = arith.cmpi eq, %b, %y : i64
					  %r = `+op+` %p, %q : i1
					  return %r : i1
					}`)
			}
			_, err := interp.Compare(t.Context(), module("arith.ori"), module("arith.xori"), interp.CompareOptions{})
			assert.Error(t, err, "%s, %s", x, y)
		}
	}
}
