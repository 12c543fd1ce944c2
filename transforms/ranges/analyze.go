// Package ranges finds the numbers that each integer value may be ([Analyze]),
// and simplifies the program by them ([Optimize]).
//
// It knows the ops of arith, index, affine, scf and vector, and takes constants,
// sizes, counted loops and control flow from the shared interfaces. Any other op
// takes part through [Inferrer].
package ranges

import (
	"context"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/ir"
)

// Inferrer is the op interface of an op that knows the ranges of what it makes.
type Inferrer interface {
	// InferRange returns the range of v, which is a result of the op or an argument
	// that it makes for one of its regions. The ranges of operands come from of.
	// The zero Range, or one of another type than v's, says nothing.
	InferRange(v *ir.Value, of func(*ir.Value) Range) Range
}

// lookup gives the range of a value.
type lookup = func(*ir.Value) Range

// An Analysis has the range of each integer value, or of all the elements of a
// vector or tensor. In a run without undefined behaviour, a value is in its range
// or is poison.
type Analysis struct{ facts *analysis.Facts[Range] }

// Analyze finds the ranges in what root holds. It fails only if ctx is cancelled.
func Analyze(ctx context.Context, root *ir.Operation) (*Analysis, error) {
	facts, err := analysis.Forward[Range]{
		Unknown:  func(v *ir.Value) Range { return Full(v.Type()) },
		Join:     Range.Union,
		Widen:    widen,
		Assume:   assume,
		Constant: Range.constant,
		Argument: func(v *ir.Value, of lookup) Range { return infer(v.Block().ParentOp(), v, of) },
		Transfer: func(op *ir.Operation, of lookup, results []Range) {
			for i := range results {
				results[i] = infer(op, op.Result(i), of)
			}
		},
	}.Run(ctx, root)
	if err != nil {
		return nil, err
	}
	return &Analysis{facts}, nil
}

func infer(op *ir.Operation, v *ir.Value, of lookup) Range {
	if Full(v.Type()).typ == nil {
		return Range{}
	}
	typed := func(v *ir.Value) Range { return of(v).as(v.Type()) }
	if model, ok := ir.Interface[Inferrer](op); ok {
		return model.InferRange(v, typed).as(v.Type())
	}
	if v.IsArgument() {
		return counterRange(op, v, typed).as(v.Type())
	}
	return resultRange(op, v, typed).as(v.Type())
}

// Of returns the range of v. For a value that is never computed, or that is from
// outside what was analysed, that is [Full].
func (a *Analysis) Of(v *ir.Value) Range {
	r, _ := a.facts.Of(v)
	return r.as(v.Type())
}

// At is like [Analysis.Of], but adds what the branches that lead to op say of v.
func (a *Analysis) At(v *ir.Value, op *ir.Operation) Range {
	r, _ := a.facts.At(v, op)
	return r.as(v.Type())
}
