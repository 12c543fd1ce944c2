package loops

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// What else frees a linalg.generic on tensors of its producers.

func isOnTensors(op linalg.GenericOp) bool {
	return op.NumResults() == op.OutputsRange().Len() && dialect.IsEffectFree(op.Operation)
}

// overwrites reports whether an op sets every element of an output, and reads none.
func overwrites(output input) bool { return !output.arg.HasUses() && output.indices.IsPermutation() }

// skipOverwritten takes the destination of each output's producer, where only its sizes matter.
func skipOverwritten(r *rewrite.Rewriter, op linalg.GenericOp) {
	first := op.InputsRange().Len()
	for i, output := range operandsOf(op.Operation)[first:] {
		for v := output.value; overwrites(output) && v.HasOneUse(); v = op.Operand(first + i) {
			s, ok := ir.Interface[linalg.Structured](v.DefiningOp())
			if !ok || v.DefiningOp().NumResults() != 1 || s.Destinations().Len() != 1 ||
				!dialect.IsEffectFree(v.DefiningOp()) {
				break
			}
			// The rewriter keeps any error.
			_ = r.Modify(op.Operation, func() { op.SetOperand(first+i, s.Destinations().First()) })
			_ = r.Erase(v.DefiningOp())
		}
	}
}

// dropUnused removes an output that is left as it was, or on which nothing else depends.
func dropUnused(r *rewrite.Rewriter, op linalg.GenericOp) (linalg.GenericOp, error) {
	body, first := op.Region(0).Entry(), op.InputsRange().Len()
	for i := op.NumResults() - 1; i >= 0; i-- {
		operands, yield := operandsOf(op.Operation), body.Last()
		output := operands[first+i]
		if yield.Operand(i) == output.arg {
			r.ReplaceAllUses(op.Result(i), output.value)
		}
		rest := slices.Delete(operands, first+i, first+i+1)
		if op.Result(i).HasUses() || op.NumResults() == 1 || !givesEverySize(rest) {
			continue
		}
		dependents, isClosed := map[*ir.Operation]bool{}, true
		for work := []*ir.Value{output.arg}; len(work) > 0 && isClosed; work = work[1:] {
			for use := range work[0].Uses() {
				if user := use.Owner(); user == yield || user.Block() != body {
					isClosed = isClosed && user == yield && use.Index() == i
				} else if !dependents[user] {
					dependents[user], work = true, slices.AppendSeq(work, user.Results())
				}
			}
		}
		if !isClosed {
			continue
		}
		_ = r.Modify(yield, func() { yield.ReplaceOperands(i, i+1) })
		for inner := range body.Backward() {
			if dependents[inner] {
				_ = r.Erase(inner)
			}
		}
		body.EraseArguments(func(arg *ir.Value) bool { return arg == output.arg })
		op.SetIndexingMaps(slices.Delete(op.IndexingMaps(), first+i, first+i+1))
		op.SetOutputs(slices.Delete(op.OutputsRange().Slice(), i, i+1)...)
		startAt(r, op.Operation)
		if err := r.DropResults(op.Operation, func(v *ir.Value) bool { return v.Index() == i }); err != nil {
			return op, err
		}
		op = linalg.GenericOp{Operation: body.ParentOp()}
	}
	return op, r.Err()
}

// readThroughExpansion reads an input that a tensor.expand_shape gives from that op's source,
// if an op that could then be fused made that.
func readThroughExpansion(r *rewrite.Rewriter, op linalg.GenericOp, i int) {
	expand, ok := rewrite.Producer[tensor.ExpandShapeOp](op.Operand(i))
	if !ok || !op.Operand(i).HasOneUse() || !expand.Operand(0).HasOneUse() ||
		!expand.Result(0).Type().(types.Shaped).HasStaticShape() {
		return
	}
	s, ok := ir.Interface[linalg.Structured](expand.Operand(0).DefiningOp())
	if !ok || slices.Contains(s.Iterators(), linalg.Reduction) {
		return
	}
	operands, sizes := operandsOf(op.Operation), expand.Result(0).Type().(types.Shaped).Shape()
	var indices []affine.Expr
	for _, group := range expand.Reassociation() {
		index := affine.Constant(0)
		for _, dim := range group {
			index = index.Mul(affine.Constant(sizes[dim])).Add(operands[i].indices.Result(dim))
		}
		indices = append(indices, index)
	}
	maps := op.IndexingMaps()
	maps[i] = affine.MapOf(maps[i].NumDims(), 0, indices...).Simplify()
	if operands[i].indices = maps[i]; !givesEverySize(operands) {
		return
	}
	_ = r.Modify(op.Operation, func() {
		op.SetOperand(i, expand.Operand(0))
		op.SetIndexingMaps(maps)
	})
	_ = r.Erase(expand.Operation)
}

// maxFolded is the most elements that a folded constant may have.
const maxFolded = 1 << 16

// foldConstants replaces an op that rearranges or maps constants with its result.
func foldConstants(ctx context.Context, r *rewrite.Rewriter, op linalg.GenericOp) error {
	operands := operandsOf(op.Operation)
	output, stored := operands[len(operands)-1], int64(0)
	for v := range op.InputsRange().Values() {
		dense, ok := dialect.ConstantOf(v).(attrs.DenseElementsAttr)
		if !ok {
			return nil
		} else if !dense.IsSplat() {
			stored += dense.Len()
		}
	}
	t, ok := output.value.Type().(types.TensorType)
	if !ok || op.NumResults() != 1 || !overwrites(output) || !t.HasStaticShape() ||
		t.NumElements() > min(stored, maxFolded) {
		return nil
	}
	zeros, err := attrs.NewDenseFromRaw(t, string(make([]byte, (types.Width(t.Elem())+7)/8)))
	if err != nil {
		return r.NoMatch("the elements are not plain numbers")
	}
	startAt(r, op.Operation)
	blank := arith.Constant(r.Builder, zeros)
	op.SetOutputs(blank)
	results, err := interp.Evaluate(ctx, op.Operation, interp.Options{MaxSteps: 256 * maxFolded})
	op.SetOutputs(output.value)
	if _ = r.Erase(blank.DefiningOp()); err != nil || results[0].(attrs.Typed).Type() != t {
		return r.NoMatch("it cannot be computed now")
	}
	return r.Replace(op.Operation, arith.Constant(r.Builder, results[0].(attrs.Typed)))
}
