package tests_test

import (
	"testing"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/opt"
)

func TestFiles(t *testing.T) {
	mlirtest.Run(t, ".", opt.Tool{Name: "gomlir-opt", NewContext: mlir.NewContext, Passes: mlir.Passes()})
}
