package complexops

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

type constants = []types.Attribute

var folders = dialect.Hooks{
	dialect.Fold(foldCreate),
	dialect.Fold(foldPart).For("complex.re", "complex.im"),
	dialect.Fold(foldAdd),
	dialect.Fold(foldSub),
	dialect.Fold(foldMul),
	dialect.Fold(foldDiv),
	dialect.Fold(undoes[NegOp]).For("complex.neg"),
	dialect.Fold(undoes[ConjOp]).For("complex.conj"),
	dialect.Fold(foldLog),
	dialect.Fold(foldExp),
	dialect.Fold(func(op BitcastOp, _ constants) dialect.Folded {
		return valueIf(op.Operand(0).Type() == op.Result(0).Type(), op.Operand(0))
	}),
	dialect.Materialize(buildConstant),
	rewrite.Canonical(
		rewrite.NewPattern("complex.merge-bitcasts", mergeBitcasts).For("complex.bitcast", "arith.bitcast"),
		rewrite.NewPattern("complex.part-of-negation", negatePart).For("complex.re", "complex.im"),
	),
}

func buildConstant(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value {
	if parts, ok := dialect.ArrayAttr.Decode(value); ok && types.Is[types.ComplexType](t) && checkParts(parts, t) == nil {
		return Constant(b, t, parts)
	}
	return arith.BuildConstant(b, value, t)
}

func valueIf(condition bool, v *ir.Value) dialect.Folded {
	if condition {
		return dialect.Folded{Value: v}
	}
	return dialect.Folded{}
}

func foldCreate(op CreateOp, _ constants) dialect.Folded {
	re, isRe := rewrite.Producer[ReOp](op.Operand(0))
	if im, isIm := rewrite.Producer[ImOp](op.Operand(1)); isRe && isIm {
		return valueIf(re.Operand(0) == im.Operand(0), re.Operand(0))
	}
	return dialect.Folded{}
}

func partIndex(op *ir.Operation) int {
	if ir.Is[ImOp](op) {
		return 1
	}
	return 0
}

func foldPart(op *ir.Operation, c constants) dialect.Folded {
	if parts, ok := c[0].(attrs.ArrayAttr); ok && parts.Len() == 2 {
		return dialect.Folded{Attr: parts.At(partIndex(op))}
	}
	if create, ok := rewrite.Producer[CreateOp](op.Operand(0)); ok {
		return dialect.Folded{Value: create.Operand(partIndex(op))}
	}
	return dialect.Folded{}
}

// undoes folds an op that is the inverse of the kind V.
func undoes[V ir.View](op *ir.Operation, _ constants) dialect.Folded {
	if inner := op.Operand(0).DefiningOp(); ir.Is[V](inner) {
		return dialect.Folded{Value: inner.Operand(0)}
	}
	return dialect.Folded{}
}

func mergeBitcasts(r *rewrite.Rewriter, op *ir.Operation) error {
	inner := op.Operand(0).DefiningOp()
	if !ir.Is[BitcastOp](inner) && (!ir.Is[BitcastOp](op) || !ir.Is[arith.BitcastOp](inner)) {
		return r.NoMatch("it is not the second of two casts, one of them complex")
	}
	in, t, build := inner.Operand(0), op.Result(0).Type(), Bitcast
	switch from, to := types.Is[types.ComplexType](in.Type()), types.Is[types.ComplexType](t); {
	case from && to && in.Type() != t:
		return r.NoMatch("no one cast goes between two complex types")
	case !from && !to:
		build = arith.Bitcast
	}
	return r.Replace(op, build(r.Builder, t, in))
}

// negatePart: re(-create(a, b)) is -a.
func negatePart(r *rewrite.Rewriter, op *ir.Operation) error {
	if neg, ok := rewrite.Producer[NegOp](op.Operand(0)); ok {
		if create, ok := rewrite.Producer[CreateOp](neg.Operand(0)); ok {
			return r.Replace(op, arith.NegF(r.Builder, create.Operand(partIndex(op))))
		}
	}
	return r.NoMatch("the operand is no negated pair")
}
