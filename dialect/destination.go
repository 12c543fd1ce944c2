package dialect

import (
	"fmt"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// DestinationStyle is the op interface of an op that computes into some of its
// operands. Each of them that is a tensor has a result of its type, in order.
type DestinationStyle interface {
	Destinations() ir.Range
}

func verifyDestinations(op *ir.Operation) error {
	style, _ := ir.Interface[DestinationStyle](op)
	var tensors, results []types.Type
	for v := range style.Destinations().Values() {
		if t := v.Type(); types.IsTensor(t) {
			tensors = append(tensors, t)
		} else if !types.IsMemRef(t) {
			return fmt.Errorf("expected each destination to be a tensor or a memref, found %v", t)
		}
	}
	for v := range op.Results() {
		if types.IsTensor(v.Type()) {
			results = append(results, v.Type())
		}
	}
	if len(results) != len(tensors) {
		return fmt.Errorf("has %s, so it needs as many tensor results, found %d", count(len(tensors), "tensor destination"), len(results))
	}
	for i, t := range tensors {
		if results[i] != t {
			return fmt.Errorf("expected result #%d to have its destination's type %v, found %v", i, t, results[i])
		}
	}
	return nil
}

// ParallelUpdate is the op interface of an op by which one thread of a parallel
// loop writes its part of the tensors that all share.
type ParallelUpdate interface {
	UpdatedDestinations() ir.Range
}

// SerialUpdate is the op interface of a [ParallelUpdate] that has a form for a
// loop with one thread.
type SerialUpdate interface {
	// BuildSerial builds the update of dest, and returns the new tensor.
	BuildSerial(b *ir.Builder, dest *ir.Value) *ir.Value
}
