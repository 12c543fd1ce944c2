package tests_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/ir"
)

// manyFunctions is large enough to be verified, transformed and printed in parallel.
var manyFunctions = steps(150, `func.func @f$n(%t: tensor<$nxi32>, %n: index, %x: i32) -> tensor<$nxi32> attributes {x.id = distinct[$n]<>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = affine.apply affine_map<(d) -> (d floordiv $n)>(%n)
  %r = scf.for %i = %zero to %end step %one iter_args(%u = %t) -> tensor<$nxi32> {
    %a = arith.addi %x, %x : i32
    %v = tensor.insert %a into %u[%i] : tensor<$nxi32>
    scf.yield %v : tensor<$nxi32>
  }
  return %r : tensor<$nxi32>
}`)

// compiled returns manyFunctions after a long pipeline, as text and then as bytecode.
func compiled(ctx context.Context, c *ir.Context) (string, error) {
	m, err := mlir.Parse(ctx, c, manyFunctions)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = mlir.Run(ctx, m.Operation, "inline,func.func(cse,canonicalize),sccp,one-shot-bufferize{bufferize-function-boundaries},"+
		"buffer-deallocation-pipeline,lower-affine,convert-scf-to-cf")
	err = errors.Join(err, asmprinter.Print(&out, m.Operation, asmprinter.Options{DebugInfo: true}), bytecode.Write(&out, m.Operation, bytecode.WriteOptions{}))
	return out.String(), err
}

// A countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context //nolint:containedctx // it is one
	left            atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func cancelledAfter(t *testing.T, checks int64) *countdown {
	t.Helper()
	c := &countdown{Context: t.Context()}
	c.left.Store(checks)
	return c
}

// leavesNoGoroutine allows for goroutines that have finished their work and not yet exited.
func leavesNoGoroutine(t *testing.T) {
	t.Helper()
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for i := 0; i < 1000 && runtime.NumGoroutine() > before; i++ {
			time.Sleep(5 * time.Millisecond)
		}
		assert.LessOrEqual(t, runtime.NumGoroutine(), before)
	})
}

func TestCancelledReading(t *testing.T) {
	leavesNoGoroutine(t)
	ops := strings.Repeat(holding("1")+"\n", 20_000)
	m := mustParse(t, ops)
	require.ErrorIs(t, ir.Verify(cancelledAfter(t, 2), m), context.Canceled)
	var data strings.Builder
	require.NoError(t, bytecode.Write(&data, m, bytecode.WriteOptions{}))
	// Each ends in a fault, which is reported if reading gets that far.
	for _, source := range []string{ops + "?", holding("[" + strings.Repeat("1, ", 20_000) + "?]"), holding("dense<[" + strings.Repeat("1, ", 20_000) + "x]> : tensor<2xi8>")} {
		_, err := mlir.Parse(cancelledAfter(t, 2), anyOps, source)
		require.ErrorIs(t, err, context.Canceled)
	}
	_, err := bytecode.Read(cancelledAfter(t, 2), anyOps, "f", data.String(), bytecode.ReadOptions{SkipVerify: true})
	require.ErrorIs(t, err, context.Canceled)
}

const workForEachPass = `func.func private @f(%m: memref<4xi32>, %t: tensor<4xi32>, %n: index, %c: i1) -> memref<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %sum = arith.addi %t, %t : tensor<4xi32>
  %into = tensor.insert_slice %e into %t[0] [4] [1] : tensor<4xi32> into tensor<4xi32>
  %longer = memref.realloc %m : memref<4xi32> to memref<8xi32>
  %part = memref.subview %m[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %copy = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  linalg.copy ins(%m : memref<4xi32>) outs(%copy : memref<4xi32>)
  bufferization.dealloc (%copy : memref<4xi32>) if (%c)
  affine.for %i = 0 to 4 {}
  scf.forall (%i) in (%n) {}
  return %m : memref<4xi32>
}
func.func @main(%m: memref<4xi32>, %t: tensor<4xi32>, %n: index, %c: i1) {
  %r = call @f(%m, %t, %n, %c) : (memref<4xi32>, tensor<4xi32>, index, i1) -> memref<4xi32>
  return
}`

func TestCancelledPasses(t *testing.T) {
	leavesNoGoroutine(t)
	for _, p := range mlir.Passes() {
		source := workForEachPass
		if p.Name == "ownership-based-buffer-deallocation" { // it refuses IR that frees buffers
			source = manyFunctions
		}
		// These two are one quick walk. The others must look for themselves, with no pipeline around them.
		if p.Name != "strip-debuginfo" && p.Name != "view-op-graph" && p.Run != nil {
			require.ErrorIs(t, p.Run(cancelledAfter(t, 0), mustParse(t, source)), context.Canceled, p.Name)
		}
	}
	for _, checks := range []int64{10, 100, 1000} {
		_, err := compiled(cancelledAfter(t, checks), anyOps)
		require.ErrorIs(t, err, context.Canceled)
	}
}

// A fullDisk takes so many bytes.
type fullDisk struct{ room int }

func (d *fullDisk) Write(data []byte) (int, error) {
	n := min(len(data), d.room)
	if d.room -= n; n < len(data) {
		return n, io.ErrClosedPipe
	}
	return n, nil
}

func TestWriteErrors(t *testing.T) {
	leavesNoGoroutine(t)
	m := mustParse(t, manyFunctions)
	for _, write := range []func(io.Writer) error{
		func(w io.Writer) error { return asmprinter.Print(w, m, asmprinter.Options{}) },
		func(w io.Writer) error { return bytecode.Write(w, m, bytecode.WriteOptions{}) },
	} {
		var whole strings.Builder
		require.NoError(t, write(&whole))
		for _, room := range []int{0, whole.Len() / 2, whole.Len() - 1} {
			require.ErrorIs(t, write(&fullDisk{room}), io.ErrClosedPipe)
		}
	}
}

func TestDroppedModulesAreFreed(t *testing.T) {
	heap := func() int64 {
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	data, before := strings.Repeat("AB", 4092), heap()
	for i := range 10_000 { // 40 MB of constants
		mustParse(t, fmt.Sprintf(`%%0 = arith.constant {x.k%d = tuple<tensor<%[1]dxi8>>} dense<"0x%08[1]X%s"> : tensor<1024xi32> loc("n%[1]d")`, i, data))
	}
	// The intern tables keep a few words for each dead entry until they next fill up.
	assert.Less(t, heap()-before, int64(2<<20))
}

func TestSameOutputHoweverRun(t *testing.T) {
	leavesNoGoroutine(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want, err := compiled(t.Context(), anyOps)
	require.NoError(t, err)
	for _, processors := range []int{2, 7} {
		runtime.GOMAXPROCS(processors)
		shared := mlir.NewContext() // fresh, so that definitions compile under contention
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				got, err := compiled(t.Context(), shared)
				if assert.NoError(t, err) {
					assert.Equal(t, want, got)
				}
			})
		}
		group.Wait()
	}
}
