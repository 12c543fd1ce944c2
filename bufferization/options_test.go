package bufferization_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestFilterRules(t *testing.T) {
	m := parse(t, fillAndMultiply)
	allowed := func(f bufferization.Filter) (names []string) {
		for op := range m.Region(0).Entry().First().Region(0).Ops() {
			if f.Allows(op) {
				names = append(names, op.Name())
			}
		}
		return names
	}
	var f bufferization.Filter
	assert.Equal(t, []string{"linalg.fill", "linalg.matmul", "func.return"}, allowed(f))
	f.Deny(ir.Named("linalg.matmul"))
	assert.Equal(t, []string{"linalg.fill", "func.return"}, allowed(f))
	narrower := f
	narrower.Allow(ir.Named("linalg"))
	assert.Equal(t, []string{"linalg.fill"}, allowed(narrower))
	assert.Equal(t, []string{"linalg.fill", "func.return"}, allowed(f), "a copy has its own rules")
}

func TestAllocationAndCopyHooks(t *testing.T) {
	m := parse(t, `func.func @f(%x: i32, %i: index) -> i32 {
		%c = arith.constant dense<0> : tensor<3xi32>
		%t = tensor.insert %x into %c[%i] : tensor<3xi32>
		%y = tensor.extract %t[%i] : tensor<3xi32>
		return %y : i32
	}`)
	report, err := bufferization.OneShot(t.Context(), m, bufferization.Options{
		Alloc: func(b *ir.Builder, t types.MemRefType, sizes []*ir.Value) *ir.Value {
			return memref.Alloca(b, t, sizes, nil)
		},
		Copy: func(b *ir.Builder, from, to *ir.Value) { linalg.Copy(b, from, to) },
	})
	require.NoError(t, err)
	assert.Contains(t, m.String(), "linalg.copy ins(%0 : memref<3xi32>) outs(%alloca : memref<3xi32>)")
	require.Len(t, report.Copies, 1)
	assert.Equal(t, bufferization.Constant, report.Copies[0].Reason.Cause)
	assert.Equal(t, int64(12), report.Copies[0].Bytes)
}

func TestRefusalLeavesTheIRAlone(t *testing.T) {
	const first = `func.func @first(%x: f32, %i: index) -> tensor<4xf32> {
		%c = arith.constant dense<0.0> : tensor<4xf32>
		%t = tensor.insert %x into %c[%i] : tensor<4xf32>
		return %t : tensor<4xf32>
	}
	func.func @second(%t: tensor<4xf32>, %u: tensor<4xf32>, %n: index) -> tensor<4xf32> {`
	for want, body := range map[string]string{
		"'arith.addf' op has no bufferization model": `%r = arith.addf %t, %t : tensor<4xf32>`,
		"another buffer than the loop carried in": `%r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xf32> {
			scf.yield %u : tensor<4xf32>
		}`,
		"must work on the buffer of operand #1 in place": `%c = arith.constant dense<0.0> : tensor<4xf32>
			%r = bufferization.materialize_in_destination %t in %c : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>`,
	} {
		m := parse(t, first+body+"\nreturn %r : tensor<4xf32> }")
		before := m.String()
		_, err := bufferization.OneShot(t.Context(), m, bufferization.Options{FunctionBoundaries: true})
		require.ErrorContains(t, err, want)
		assert.Equal(t, before, m.String())
	}
}

// Each loop's type depends on those around and in it, and each choice on the last
// twice over, so without memory this would not end.
func TestTypesOfNestedLoopsAndChoices(t *testing.T) {
	const n, typ = 100, "tensor<4xindex>"
	var text strings.Builder
	fmt.Fprintf(&text, "func.func @f(%%c: i1, %%n: index, %%t0: %s) -> %[1]s {\n", typ)
	for i := range n {
		fmt.Fprintf(&text, "%%r%d = scf.for %%i%[1]d = %%n to %%n step %%n iter_args(%%t%d = %%t%[1]d) -> %[3]s {\n", i, i+1, typ)
	}
	for i := n; i < 2*n; i++ {
		fmt.Fprintf(&text, "%%t%d = scf.if %%c -> %s { scf.yield %%t%d : %[2]s } else { scf.yield %%t%[3]d : %[2]s }\n", i+1, typ, i)
	}
	fmt.Fprintf(&text, "%%r%d = tensor.insert %%n into %%t%d[%%n] : %s\n", n, 2*n, typ)
	for i := n; i > 0; i-- {
		fmt.Fprintf(&text, "scf.yield %%r%d : %s }\n", i, typ)
	}
	m := parse(t, text.String()+"return %r0 : "+typ+" }")
	_, err := bufferization.OneShot(t.Context(), m, bufferization.Options{FunctionBoundaries: true, BoundaryLayout: bufferization.IdentityLayout})
	require.NoError(t, err)
	assert.NotContains(t, m.String(), "tensor")
	assert.NotContains(t, m.String(), "strided")
}
