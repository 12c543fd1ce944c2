// Package hloattr reads the attributes of StableHLO's ops by name, for the interpreter and the
// lowering, whose rules each serve several kinds of op.
package hloattr

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// Get returns the Go value of an attribute, or its default, or else zero.
func Get[T any](op *ir.Operation, name string) (value T) {
	if i := op.Info().PropertyIndex(name); i >= 0 {
		return dialect.Get[T](op, i)
	}
	return value
}

// List is [Get] for a list of integers.
func List(op *ir.Operation, name string) []int64 { return Get[[]int64](op, name) }

// Factors returns a list of n strides or dilations, which are 1 unless given.
func Factors(op *ir.Operation, name string, n int) []int64 {
	if list := List(op, name); len(list) > 0 {
		return list
	}
	return slices.Repeat([]int64{1}, n)
}

// DimsExcept returns the dimensions below rank that are in none of the lists.
func DimsExcept(rank int, lists ...[]int64) (dims []int64) {
	taken := slices.Concat(lists...)
	for dim := range int64(rank) {
		if !slices.Contains(taken, dim) {
			dims = append(dims, dim)
		}
	}
	return dims
}
