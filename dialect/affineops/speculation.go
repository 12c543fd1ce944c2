package affineops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// dividing is for the ops that are safe to run early unless they may divide by zero.
type dividing struct{ op *ir.Operation }

func (d dividing) IsSpeculatable() bool {
	var bounds []Bound
	switch op := d.op; {
	case ir.Is[DelinearizeIndexOp](op):
		basis := DelinearizeIndexOp{op}.Basis() // nothing is divided by the size of the first digit
		return !slices.ContainsFunc(basis[len(basis)-max(op.NumResults()-1, 0):], mayBeZero)
	case ir.Is[IfOp](op):
		set := IfOp{op}.Condition()
		for i := range set.NumConstraints() {
			if mayTrap(set.Constraint(i).Expr, op.OperandRange().From(set.NumDims()).Slice()) {
				return false
			}
		}
	case ir.Is[ParallelOp](op):
		lower, upper := ParallelOp{op}.Bounds()
		bounds = slices.Concat(lower, upper)
	case ir.Is[ForOp](op):
		loop := ForOp{op}
		bounds = []Bound{
			{loop.LowerBoundMap(), loop.LowerBoundOperandsRange().Slice()},
			{loop.UpperBoundMap(), loop.UpperBoundOperandsRange().Slice()},
		}
	default:
		bounds = []Bound{{mapOf(op), op.OperandRange().Slice()}}
	}
	for _, b := range bounds {
		for e := range b.Map.Results() {
			if mayTrap(e, b.Operands[b.Map.NumDims():]) {
				return false
			}
		}
	}
	return true
}

func mayBeZero(m dialect.Mixed) bool {
	n, ok := m.Constant()
	return !ok || n <= 0
}

func mayTrap(e affine.Expr, symbols []*ir.Value) bool {
	switch e.Kind() {
	case affine.AddKind, affine.MulKind:
		return mayTrap(e.LHS(), symbols) || mayTrap(e.RHS(), symbols)
	case affine.ModKind, affine.FloorDivKind, affine.CeilDivKind:
		var divisor dialect.Mixed
		if i, ok := e.RHS().Symbol(); ok {
			divisor.Value = symbols[i]
		} else if n, ok := e.RHS().Constant(); ok {
			divisor.Int = n
		}
		return mayBeZero(divisor) || mayTrap(e.LHS(), symbols)
	default:
		return false
	}
}
