package ssa_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms/ssa"
)

func ExampleMem2Reg() {
	ctx := context.Background()
	m, err := mlir.Parse(ctx, mlir.NewContext(), `
		func.func @sum(%from: i32, %to: i32, %step: i32) -> i32 {
		  %total = memref.alloca() : memref<i32>
		  memref.store %from, %total[] : memref<i32>
		  scf.for %i = %from to %to step %step : i32 {
		    %old = memref.load %total[] : memref<i32>
		    %new = arith.addi %old, %i : i32
		    memref.store %new, %total[] : memref<i32>
		  }
		  %result = memref.load %total[] : memref<i32>
		  return %result : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	passes := pass.Pipeline{ssa.SROA(ssa.SROAOptions{}), ssa.Mem2Reg(ssa.Mem2RegOptions{})}
	if err := passes.Run(ctx, m.Operation); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Region(0).Entry().First())
	// Output:
	// func.func @sum(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
	//   %0 = scf.for %arg3 = %arg0 to %arg1 step %arg2 iter_args(%arg4 = %arg0) -> (i32)  : i32 {
	//     %1 = arith.addi %arg4, %arg3 : i32
	//     scf.yield %1 : i32
	//   }
	//   return %0 : i32
	// }
}
