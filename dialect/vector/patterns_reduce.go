package vector

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var reducePatterns = []rewrite.Pattern{
	rewrite.NewPattern("vector.reduce-one-element", reduceOneElement),
	rewrite.NewPattern("vector.reduce-unit-dimensions", reduceUnitDimensions),
	rewrite.NewPattern("vector.add-into-contract", addIntoContract).For("arith.addi", "arith.addf"),
}

// maskAround returns the op whose results stand for op's, and its mask or nil.
func maskAround(op *ir.Operation) (root *ir.Operation, mask *ir.Value) {
	if parent, ok := ir.As[MaskOp](op.ParentOp()); ok {
		return parent.Operation, parent.Mask()
	}
	return op, nil
}

func isMasked(op *ir.Operation) bool { return ir.Is[MaskOp](op.ParentOp()) }

var combiners = map[Kind]string{
	Add: "add", Mul: "mul", MinUI: "minui", MinSI: "minsi", MinNumF: "minnumf", MaxUI: "maxui", MaxSI: "maxsi",
	MaxNumF: "maxnumf", And: "andi", Or: "ori", XOr: "xori", MinimumF: "minimumf", MaximumF: "maximumf",
}

// combine builds the arith op of this kind.
func (k Kind) combine(b *ir.Builder, x, y *ir.Value, fastmath types.Attribute) *ir.Value {
	name, float := "arith."+combiners[k], types.IsFloat(elemOf(x))
	if k <= Mul && float {
		name += "f"
	} else if k <= Mul {
		name += "i"
	}
	s := &ir.OperationState{Name: name, Operands: []*ir.Value{x, y}, ResultTypes: []types.Type{x.Type()}}
	op := b.Create(s)
	if float && fastmath != nil && b.Err() == nil {
		op.SetAttr("fastmath", fastmath)
	}
	return dialect.OrFold(b, op.Result(0))
}

// isArithmetic reports whether arith takes v's elements.
func isArithmetic(v *ir.Value) bool {
	return !types.IsSigned(elemOf(v)) && !types.IsUnsigned(elemOf(v))
}

func firstElement(b *ir.Builder, v *ir.Value) *ir.Value {
	return Extract(b, v, make([]dialect.Mixed, typeOf(v).Rank()))
}

func reduceOneElement(r *rewrite.Rewriter, op ReductionOp) error {
	if maskDims(op.Vector())[0] != unit || !isArithmetic(op.Vector()) {
		return r.NoMatch("there may be several elements, or they have a sign")
	}
	root, mask := maskAround(op.Operation)
	if mask != nil && op.Acc() == nil {
		return r.NoMatch("the mask may leave nothing to reduce")
	}
	r.SetPoint(ir.Before(root))
	if mask != nil {
		mask = firstElement(r.Builder, mask)
	}
	result := firstElement(r.Builder, op.Vector())
	if op.Acc() != nil {
		if result = op.Kind().combine(r.Builder, result, op.Acc(), op.Attr("fastmath")); mask != nil {
			result = arith.Select(r.Builder, mask, result, op.Acc())
		}
	}
	return r.Replace(root, result)
}

func reduceUnitDimensions(r *rewrite.Rewriter, op MultiReductionOp) error {
	dims := dimsOf(op.Operand(0))
	if !isArithmetic(op.Acc()) || slices.ContainsFunc(op.ReductionDims(), func(d int64) bool { return dims[d] != unit }) {
		return r.NoMatch("a reduced dimension may have several elements, or they have a sign")
	}
	root, mask := maskAround(op.Operation)
	r.SetPoint(ir.Before(root))
	squeeze := func(v *ir.Value) *ir.Value {
		if !isVector(op.Acc()) {
			return firstElement(r.Builder, v)
		}
		return ShapeCast(r.Builder, typeOf(op.Acc()).WithElem(elemOf(v)), v)
	}
	if mask != nil {
		mask = squeeze(mask)
	}
	result := op.Kind().combine(r.Builder, op.Acc(), squeeze(op.Operand(0)), nil)
	if mask != nil {
		result = arith.Select(r.Builder, mask, result, op.Acc())
	}
	return r.Replace(root, result)
}

func addIntoContract(r *rewrite.Rewriter, op *ir.Operation) error {
	const reorders = arith.Reassoc | arith.NoSignedZeros
	if add, ok := ir.As[arith.AddFOp](op); ok && add.Fastmath()&reorders != reorders {
		return r.NoMatch("adding first, not last, would round differently")
	}
	for i := range 2 {
		contract, ok := rewrite.Producer[ContractOp](op.Operand(i))
		if !ok || contract.Kind() != Add || isMasked(contract.Operation) {
			continue
		}
		n, isInt := rewrite.ConstantInt(contract.Acc())
		if x, isFloat := rewrite.ConstantFloat(contract.Acc()); isInt && n == 0 || isFloat && x == 0 {
			operands := []*ir.Value{contract.LHS(), contract.RHS(), op.Operand(1 - i)}
			return r.Replace(op, r.Remake(contract.Operation, operands, contract.ResultRange().Types()).Result(0))
		}
	}
	return r.NoMatch("no operand is a contraction that starts from zero")
}
