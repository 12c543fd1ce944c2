package gpu_test

import (
	"strings"
	"testing"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/gpu"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
	"github.com/stretchr/testify/require"
)

func TestDefinitions(t *testing.T) { require.NoError(t, gpu.Dialect.Check()) }

func TestLaunchesVerify(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(gpu.Dialect), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		gpu.Module(b, "m", func([]*ir.Value) {
			gpu.Kernel(b, "k", []types.Type{types.Index}, func([]*ir.Value) { gpu.Return(b, nil) })
		})
		n := gpu.LaneID(b)
		cube := [3]*ir.Value{n, n, n}
		first := gpu.Launch(b, gpu.Config{Blocks: cube, Threads: cube, Clusters: cube, Async: true},
			func(args []*ir.Value) {
				require.Len(t, args, 18)
				gpu.Terminator(b)
			})
		config := gpu.Config{Blocks: cube, Threads: cube, After: first.ResultRange().Slice()}
		gpu.LaunchFunc(b, config, attrs.SymbolRef("m", "k"), cube[:1])
	}, ir.WithAttr("gpu.container_module", attrs.Unit))
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), m.Operation))
	require.Contains(t, m.String(),
		"gpu.launch_func [%1] @m::@k blocks in (%0, %0, %0) threads in (%0, %0, %0)  args(%0 : index)")
}

// buildByName makes ops as a program must that lacks the dialect.
func buildByName(t *testing.T, c *ir.Context) *ir.Operation {
	t.Helper()
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	axis := attrs.Named{Name: "dimension", Value: attrs.Opaque("gpu", "dim y", nil)}
	shared := types.MemRef([]int64{types.Dynamic}, types.I8).
		WithMemorySpace(attrs.Opaque("gpu", "address_space<workgroup>", nil))
	m := builtin.Module(b, func() {
		index := []types.Type{types.Index}
		b.Create(&ir.OperationState{Name: "gpu.thread_id", ResultTypes: index, Attrs: []attrs.Named{axis}})
		b.Create(&ir.OperationState{Name: "gpu.block_id", ResultTypes: index, Properties: attrs.Dictionary(axis)})
		b.Create(&ir.OperationState{Name: "gpu.dynamic_shared_memory", ResultTypes: []types.Type{shared}})
		b.Create(&ir.OperationState{Name: "gpu.newer"})
	})
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), m.Operation))
	return m.Operation
}

func TestUnregisteredUseKeepsWorking(t *testing.T) {
	const want = `module {
  %thread_id_y = gpu.thread_id  y
  %block_id_y = gpu.block_id  y
  %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
  "gpu.newer"() : () -> ()
}`
	c := dialect.NewContext(gpu.Dialect, dialect.Unregistered)
	require.Equal(t, want, buildByName(t, c).String())

	old := buildByName(t, dialect.NewContext(dialect.Unregistered))
	m, err := parser.Parse(t.Context(), c, "old.mlir", old.String(), parser.Options{})
	require.NoError(t, err)
	require.Equal(t, want, m.String())

	var stored strings.Builder
	require.NoError(t, bytecode.Write(&stored, old, bytecode.WriteOptions{}))
	m, err = bytecode.Read(t.Context(), c, "old.mlirbc", stored.String(), bytecode.ReadOptions{})
	require.NoError(t, err)
	require.Equal(t, want, m.String())
}
