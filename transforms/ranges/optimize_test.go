package ranges_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
	"github.com/go-mlir/mlir/transforms/ranges"
)

var optimize = ranges.Optimize(ranges.OptimizeOptions{})

// indexing returns a function with a loop whose body checks %i and stores to %a[%i].
func indexing(before, after string) string {
	return `func.func @f(%a: memref<8xindex>, %n: index) {
		%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index
		%c7 = arith.constant 7 : index  %c8 = arith.constant 8 : index
		%len = memref.dim %a, %c0 : memref<8xindex>
		` + before + `
		%low = arith.cmpi sge, %i, %c0 : index
		%high = arith.cmpi slt, %i, %len : index
		%ok = arith.andi %low, %high : i1
		cf.assert %ok, "out of range"
		memref.store %i, %a[%i] : memref<8xindex>
		%next = arith.addi %i, %c1 : index
		` + after + "\nreturn }\n"
}

func TestBoundsChecks(t *testing.T) {
	head := func(start, test string) string {
		return "cf.br ^head(" + start + " : index)\n^head(%i: index): %more = arith.cmpi " + test +
			" : index\ncf.cond_br %more, ^body, ^done\n^body:"
	}
	const tail = "cf.br ^head(%next : index)\n^done:"
	for name, c := range map[string]struct {
		before, after string
		stays         bool
	}{
		"scf.for":    {before: "scf.for %i = %c0 to %c8 step %c1 {", after: "}"},
		"affine.for": {before: "affine.for %i = 0 to 8 {", after: "}"},
		"parallel":   {before: "affine.parallel (%j, %i) = (0, 0) to (20, min(8, 9)) {", after: "}"},
		"scf.while": {
			before: `scf.while (%j = %c0) : (index) -> index { %more = arith.cmpi slt, %j, %c8 : index
				scf.condition(%more) %j : index } do { ^bb0(%i: index):`,
			after: "scf.yield %next : index }",
		},
		"scf.if": {
			before: "%small = arith.cmpi ule, %n, %c8 : index scf.if %small { scf.for %i = %c0 to %n step %c1 {",
			after:  "}}",
		},
		"cf":        {before: head("%c0", "slt, %i, %c8"), after: tail},
		"not equal": {before: head("%c0", "ne, %i, %c8"), after: tail},
		"down": {
			before: head("%c7", "sge, %i, %c0"),
			after:  "%p = arith.subi %i, %c1 : index cf.br ^head(%p : index) ^done:",
		},
		"test at the end": {
			before: "cf.br ^body(%c0 : index) ^body(%i: index):",
			after:  "%more = arith.cmpi slt, %next, %len : index cf.cond_br %more, ^body(%next : index), ^done ^done:",
		},
		"one too far": {before: head("%c0", "sle, %i, %c8"), after: tail, stays: true},
		"unbounded":   {before: "scf.for %i = %c0 to %n step %c1 {", after: "}", stays: true},
		"both ways": {
			before: "%i = arith.addi %n, %c0 : index %s = arith.cmpi ult, %i, %c8 : index cf.cond_br %s, ^b, ^b ^b:",
			stays:  true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			check := "// CHECK: func.func\n// CHECK-NOT: cf.assert"
			if c.stays {
				check = "// CHECK: cf.assert"
			}
			options := mlirtest.Options{
				Context:  mlir.NewContext(),
				Pipeline: pass.Pipeline{optimize, transforms.Canonicalize(transforms.CanonicalizeOptions{})},
			}
			mlirtest.Check(t, options, indexing(c.before, c.after)+check)
			if name != "one too far" { // which never gets to its end
				mlirtest.SameBehavior(t, options, indexing(c.before, c.after))
			}
		})
	}
}

func TestOpsThatChangeNothing(t *testing.T) {
	const source = `func.func @f(%x: vector<2xi8>) -> (vector<2xi32>, vector<2xi1>) {
		%c = arith.constant dense<256> : vector<2xi32>
		%m = arith.constant dense<255> : vector<2xi32>
		%0 = arith.extui %x : vector<2xi8> to vector<2xi32> // CHECK: %[[X:.*]] = arith.extui
		%1 = arith.remsi %0, %c : vector<2xi32>
		%2 = arith.andi %m, %1 : vector<2xi32>
		%3 = arith.minui %c, %2 : vector<2xi32>
		%4 = arith.cmpi sgt, %3, %m : vector<2xi32>         // CHECK-NEXT: %[[NO:.*]] = arith.constant dense<false>
		return %3, %4 : vector<2xi32>, vector<2xi1>         // CHECK-NEXT: return %[[X]], %[[NO]]
	}`
	options := mlirtest.Options{Context: mlir.NewContext(), Pipeline: pass.Pipeline{optimize}}
	mlirtest.Check(t, options, source)
	mlirtest.SameBehavior(t, options, source)
}

func TestCancelled(t *testing.T) {
	m, err := mlir.Parse(t.Context(), mlir.NewContext(), indexing("affine.for %i = 0 to 8 {", "}"))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, optimize.Run(ctx, m.Operation), context.Canceled)
}
