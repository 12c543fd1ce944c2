package main

import (
	"testing"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
)

func TestReduce(t *testing.T) {
	mlirtest.Check(t, mlirtest.Options{Context: mlir.NewContext(), Pipeline: pass.Pipeline{reduce}}, `
		func.func @f(%x: i32) -> i32 {    // CHECK: @f(%[[X:.*]]: i32)
		  %two = arith.constant 2 : i32
		  %y = arith.muli %x, %two : i32  // CHECK-NEXT: %[[Y:.*]] = arith.addi %[[X]], %[[X]]
		  return %y : i32                 // CHECK-NEXT: return %[[Y]]
		}`)
}

func TestFiles(t *testing.T) { mlirtest.Run(t, "testdata", tool) }

func TestReduceKeepsTheMeaning(t *testing.T) {
	const source = `
		func.func @f(%x: i8) -> i8 {
		  %two = arith.constant 2 : i8
		  %y = arith.muli %x, %two overflow<nsw> : i8
		  return %y : i8
		}`
	mlirtest.SameBehavior(t, mlirtest.Options{Context: mlir.NewContext(), Pipeline: pass.Pipeline{reduce}}, source)
}
