package models

import (
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func arithModel(op *ir.Operation) *model {
	switch op.Name() {
	case "arith.constant":
		return &model{
			ReadOnly: func(*analysis, *ir.Value) bool { return true },
			Rewrite: typed(func(r *rewriter, op arith.ConstantOp) error {
				return r.ReplaceWithBuffers(op.Operation, r.Constant(op.Value()))
			}),
		}
	case "arith.index_cast":
		return &model{Reads: never, Aliases: asResult, BufferType: indexCastType, Rewrite: func(r *rewriter, op *ir.Operation) error {
			t, err := indexCastType(r, op.Result(0))
			if err != nil {
				return err
			}
			return r.ReplaceWithBuffers(op, arith.IndexCast(r.Builder, t, r.Buffer(op.Operand(0))))
		}}
	case "arith.select":
		return &model{
			Reads: never,
			Aliases: func(_ *analysis, use *ir.OpOperand) []alias {
				return []alias{{Value: use.Owner().Result(0), Maybe: true}}
			},
			BufferType: selectType,
			Supports: func(op *ir.Operation) error {
				if isTensor(op.Operand(0)) {
					return op.Errorf("cannot be bufferized with a condition for each element; run convert-elementwise-to-linalg first")
				}
				return nil
			},
			Rewrite: typed(rewriteSelect),
		}
	}
	return nil
}

func indexCastType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	t, err := r.BufferType(v.DefiningOp().Operand(0))
	if err != nil {
		return nil, err
	}
	return t.WithElem(types.ElemOrSelf(v.Type())), nil
}

func selectType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	return r.CommonType(v, v.DefiningOp().Operand(1), v.DefiningOp().Operand(2))
}

func rewriteSelect(r *rewriter, op arith.SelectOp) error {
	yes, no := r.Buffer(op.TrueValue()), r.Buffer(op.FalseValue())
	if yes.Type() != no.Type() {
		t, err := selectType(r, op.Result(0))
		if err != nil {
			return err
		}
		yes, no = r.Cast(yes, t), r.Cast(no, t)
	}
	return r.ReplaceWithBuffers(op.Operation, arith.Select(r.Builder, op.Condition(), yes, no))
}
