package ssa_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/transforms/ssa"
	"github.com/go-mlir/mlir/types"
)

var bundled = mlir.NewContext()

// run returns what a pipeline makes of source, followed by its warnings.
func run(t *testing.T, c *ir.Context, pipeline, source string) string {
	t.Helper()
	var warnings string
	ctx := ir.WithHandler(t.Context(), func(d *ir.Diagnostic) { warnings += d.Msg })
	m, err := mlir.Parse(ctx, c, source)
	require.NoError(t, err)
	require.NoError(t, mlir.Run(ctx, m.Operation, pipeline))
	return m.String() + warnings
}

// checked is like run, and also runs the code before and after.
func checked(t *testing.T, pipeline, source string) string {
	t.Helper()
	passes, err := mlir.Passes().Parse(pipeline)
	require.NoError(t, err)
	mlirtest.SameBehavior(t, mlirtest.Options{Context: bundled, Pipeline: passes}, source)
	return run(t, bundled, pipeline, source)
}

func withAlloca(body string) string {
	return `llvm.func @f(%x: i32, %y: i8) -> i32 {
		%one = llvm.mlir.constant(1 : i32) : i32
		%six = llvm.mlir.constant(6 : i32) : i32
		%p = llvm.alloca %one x !llvm.struct<(i32, array<2 x i16>)> : (i32) -> !llvm.ptr
		%q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<2 x i16>)>
		%odd = llvm.getelementptr %p[5] : (!llvm.ptr) -> !llvm.ptr, i8
		llvm.store %x, %q : i32, !llvm.ptr
		` + body + `
		%r = llvm.load %q : !llvm.ptr -> i32
		llvm.return %r : i32
	}`
}

func TestAllocaBytes(t *testing.T) {
	for name, body := range map[string]string{
		"byte":   `llvm.store %y, %odd : i8, !llvm.ptr`,
		"narrow": `%b = llvm.load %odd : !llvm.ptr -> i8 llvm.store %b, %q : i8, !llvm.ptr`,
		"memset": `"llvm.intr.memset"(%p, %y, %six) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()`,
		"memcpy": `%s = llvm.alloca %six x i32 : (i32) -> !llvm.ptr
			llvm.store %one, %s : i32, !llvm.ptr
			"llvm.intr.memcpy"(%odd, %s, %one) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()`,
		"aggregate": `%a = llvm.load %q : !llvm.ptr -> !llvm.array<2 x i16>
			llvm.store %one, %q : i32, !llvm.ptr
			llvm.store %a, %q : !llvm.array<2 x i16>, !llvm.ptr`,
	} {
		t.Run(name, func(t *testing.T) {
			assert.NotRegexp(t, "alloca|load|store", checked(t, "sroa,mem2reg", withAlloca(body)))
		})
	}
}

func TestVariablesThatStay(t *testing.T) {
	inMemref := func(body string) string {
		return `func.func @f(%x: i32, %i: index) -> i32 { %m = memref.alloca() : memref<2xi32>
			%c = arith.constant 1 : index ` + body + ` %r = memref.load %m[%c] : memref<2xi32> return %r : i32 }`
	}
	for name, source := range map[string]string{
		"volatile":      withAlloca(`llvm.store volatile %x, %q : i32, !llvm.ptr`),
		"escapes":       withAlloca(`%n = llvm.ptrtoint %q : !llvm.ptr to i64`),
		"out of bounds": withAlloca(`llvm.store %x, %odd : i32, !llvm.ptr`),
		"unknown index": inMemref(`memref.store %x, %m[%i] : memref<2xi32>`),
		"parallel":      inMemref(`scf.forall (%j) in (%i) { memref.store %x, %m[%c] : memref<2xi32> }`),
	} {
		assert.Contains(t, run(t, bundled, "sroa,mem2reg", source), "alloca", name)
	}
}

type cell struct{ op *ir.Operation }

func (cell) VariableType() types.Type             { return types.I32 }
func (c cell) LoadedFrom() *ir.Value              { return c.op.Operand(0) }
func (c cell) Stored() (value, address *ir.Value) { return c.op.Operand(1), c.op.Operand(0) }

func TestUsersOps(t *testing.T) {
	c := mlir.NewContext(dialect.Unregistered)
	ir.Attach(c, "my.var", func(op *ir.Operation) ssa.Variable { return cell{op} })
	ir.Attach(c, "my.get", func(op *ir.Operation) ssa.Load { return cell{op} })
	ir.Attach(c, "my.set", func(op *ir.Operation) ssa.Store { return cell{op} })
	out := run(t, c, "mem2reg", `func.func @f(%x: i32) -> i32 {
		%v = "my.var"() : () -> !my.ref
		"my.set"(%v, %x) : (!my.ref, i32) -> ()
		%r = "my.get"(%v) : (!my.ref) -> i32
		return %r : i32 }`)
	assert.Contains(t, out, "i32 {\n    return %arg0 : i32")
}

func TestLiftOddFlow(t *testing.T) {
	out := run(t, bundled, "lift-cf-to-scf", `func.func @f(%c: i1) {
		cf.cond_br %c, ^a, ^b
		^a: cf.br ^b
		^b: cf.br ^a }`)
	assert.Contains(t, out, "cf.cond_br")
	assert.Contains(t, out, "'func.func' keeps its branches: a loop has more than one entry")

	out = run(t, bundled, "lift-cf-to-scf", `func.func @forever() -> i32 { cf.br ^a ^a: cf.br ^a }`)
	assert.Regexp(t, `(?s)scf.while.*ub.unreachable`, out)
}

func TestManyEarlyReturnsStayShallow(t *testing.T) {
	var source strings.Builder
	source.WriteString("func.func @f(%v0: i8) -> i8 { %one = arith.constant 1 : i8 cf.br ^b0\n")
	for i := range 200 {
		fmt.Fprintf(&source, `^b%[1]d: %%v%[2]d = arith.addi %%v%[1]d, %%one : i8
			%%c%[1]d = arith.cmpi eq, %%v%[2]d, %%one : i8
			cf.cond_br %%c%[1]d, ^r%[1]d, ^b%[2]d ^r%[1]d: %%k%[1]d = arith.constant %[3]d : i8 return %%k%[1]d : i8
			`, i, i+1, i%128)
	}
	out := checked(t, "lift-cf-to-scf", source.String()+"^b200: return %v200 : i8 }")
	assert.NotRegexp(t, `\bcf\.`, out)
	assert.NotContains(t, out, strings.Repeat("  ", 80))
}

func TestCancellation(t *testing.T) {
	m, err := mlir.Parse(t.Context(), bundled, `func.func @f() { %m = memref.alloca() : memref<1xi32>
		%n = memref.alloca() : memref<2xi32> cf.br ^a ^a: return }`)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, p := range ssa.Passes() {
		require.ErrorIs(t, p.Run(ctx, m.Operation), context.Canceled, p.Name)
	}
}
