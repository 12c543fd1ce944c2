package dealloc_test

import (
	"testing"

	"github.com/go-mlir/mlir/bufferization/dealloc"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
)

func TestBranchesNeedNothingAttached(t *testing.T) {
	c := dialect.NewContext(arith.Dialect, bufferops.Dialect, cf.Dialect, funcops.Dialect, memref.Dialect, scf.Dialect)
	mlirtest.Check(t, mlirtest.Options{Context: c, Pipeline: pass.Pipeline{dealloc.Pipeline(dealloc.PipelineOptions{})}}, `
		func.func @f(%c: i1, %out: memref<4xf32>) {
		  %a = memref.alloc() : memref<4xf32> // CHECK: %[[A:.*]] = memref.alloc
		  cf.cond_br %c, ^use, ^end
		^use:
		  memref.copy %a, %out : memref<4xf32> to memref<4xf32> // CHECK: memref.copy %[[A]]
		  cf.br ^end
		^end:
		  return // CHECK: memref.dealloc
		}`)
}
