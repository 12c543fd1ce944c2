package lowering

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// LinalgToLoopsOptions configures [LinalgToLoops]. There is nothing to set.
type LinalgToLoopsOptions struct {
	_ [0]func()
}

// LinalgToLoops returns the pass "convert-linalg-to-loops", which turns each
// structured op on memrefs into a nest of scf.for around loads, its body and
// stores. Ops on tensors stay. It also folds, and erases unused ops.
func LinalgToLoops(LinalgToLoopsOptions) pass.Pass {
	return pass.Pass{
		Name: "convert-linalg-to-loops", Summary: "turn linalg ops on memrefs into nests of scf.for",
		Creates: []*dialect.Dialect{affineops.Dialect, arith.Dialect, memref.Dialect, scf.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			patterns, err := borrow(root.Context(), indexCleanups)
			if err != nil {
				return err
			}
			patterns = append(patterns, rewrite.NewPattern("structured-to-loops", structuredToLoops))
			return greedy(patterns...).Apply(ctx, root)
		},
	}
}

// indexCleanups has the canonical patterns that tidy the loops' bounds and
// indices, with the op that each is tried on.
var indexCleanups = map[string]string{
	"affine.compose-map":        "affine.apply",
	"memref.dim-of-reshape":     "memref.dim",
	"tensor.dim-of-destination": "tensor.dim",
	"tensor.dim-of-reshape":     "tensor.dim",
	"tensor.read-through-cast":  "tensor.dim",
}

func structuredToLoops(r *rewrite.Rewriter, op *ir.Operation) error {
	nest, ok := ir.Interface[linalg.Structured](op)
	if !ok {
		return r.NoMatch("not a structured op")
	}
	operands := op.OperandRange().Types()
	if slices.ContainsFunc(operands, types.IsTensor) || !slices.ContainsFunc(operands, types.IsMemRef) {
		return r.NoMatch("not on memrefs alone")
	}
	b, maps := r.Builder, nest.IndexingMaps()
	if len(maps) > 0 && maps[0].NumDims() > maxLoops {
		return op.Errorf("cannot be lowered: it passes the limit of %d nested loops", maxLoops)
	}
	buildNest(b, loopSpans(b, op, maps), nil, func(counters, _ []*ir.Value) []*ir.Value {
		buildIteration(r, op, nest, maps, counters)
		return nil
	})
	return r.Erase(op)
}

// loopSpans gives each loop the size of the first dimension that it alone indexes.
func loopSpans(b *ir.Builder, op *ir.Operation, maps []affine.Map) []span {
	sizes := make([]*dialect.Mixed, maps[0].NumDims())
	for i, v := range op.OperandRange().All() {
		if !types.Is[types.MemRefType](v.Type()) {
			continue
		}
		for dim, size := range memref.Sizes(b, v) {
			if loop, ok := maps[i].Result(dim).Dim(); ok && sizes[loop] == nil {
				sizes[loop] = &size
			}
		}
	}
	spans := make([]span, len(sizes))
	for i, size := range sizes {
		if size == nil {
			b.Fail(op.Errorf("cannot become loops: no memref gives the size of loop %d", i))
			return nil
		}
		spans[i] = span{index(b, 0), valueOf(b, *size), index(b, 1)}
	}
	return spans
}

// buildIteration builds what op does at one point of its loops.
func buildIteration(r *rewrite.Rewriter, op *ir.Operation, nest linalg.Structured, maps []affine.Map, counters []*ir.Value) {
	b, body, inputs := r.Builder, nest.Body(), nest.Inputs().Len()
	if b.Err() != nil {
		return
	}
	indices := func(operand int) (list []*ir.Value) {
		for e := range maps[operand].Results() {
			at := affineops.Bound{Map: affine.MapOf(len(counters), 0, e), Operands: counters}.Canonical()
			list = append(list, affineops.Apply(b, at.Operands, at.Map))
		}
		return list
	}
	var m ir.Mapping
	for i, v := range op.OperandRange().All() {
		if types.IsMemRef(v.Type()) {
			v = memref.Load(b, v, indices(i))
		}
		m.SetValue(body.Argument(i), v)
	}
	targets := make([][]*ir.Value, nest.Destinations().Len())
	for i := range targets {
		targets[i] = indices(inputs + i)
	}
	var reads []linalg.IndexOp
	for inner := range body.Ops() {
		if inner == body.Last() {
			break
		}
		ir.Inspect(b.Clone(inner, &m), func(nested *ir.Operation) bool {
			if read, ok := ir.As[linalg.IndexOp](nested); ok {
				reads = append(reads, read)
			}
			_, ownsIndices := ir.Interface[linalg.Structured](nested)
			return !ownsIndices
		})
	}
	for i, v := range m.Values(body.Last().OperandRange()) {
		memref.Store(b, v, op.Operand(inputs+i), targets[i])
	}
	for _, read := range reads {
		_ = r.Replace(read.Operation, counters[read.Dim()]) // the rewriter keeps the error
	}
}

// GeneralizeNamedOpsOptions configures [GeneralizeNamedOps]. There is nothing to set.
type GeneralizeNamedOpsOptions struct {
	_ [0]func()
}

// GeneralizeNamedOps returns the pass "linalg-generalize-named-ops", which turns
// structured ops into linalg.generic. It also folds, and erases unused ops.
func GeneralizeNamedOps(GeneralizeNamedOpsOptions) pass.Pass {
	return pass.Pass{
		Name: "linalg-generalize-named-ops", Summary: "turn named linalg ops into linalg.generic",
		Creates: []*dialect.Dialect{linalg.Dialect},
		Run:     greedy(rewrite.NewPattern("named-to-generic", generalize)).Apply,
	}
}

func generalize(r *rewrite.Rewriter, op *ir.Operation) error {
	nest, ok := ir.Interface[linalg.Structured](op)
	if !ok || ir.Is[linalg.GenericOp](op) {
		return r.NoMatch("not a named structured op")
	}
	generic := linalg.Generic(r.Builder, nest.Inputs().Slice(), nest.Destinations().Slice(), nest.IndexingMaps(), nest.Iterators(), nil)
	if r.Err() != nil {
		return r.Err()
	}
	r.MoveBlocks(op.Region(0), generic.RegionBody(), nil)
	return r.Replace(op, resultsOf(generic.Operation)...)
}

// ElementwiseToLinalgOptions configures [ElementwiseToLinalg]. There is nothing to set.
type ElementwiseToLinalgOptions struct {
	_ [0]func()
}

// ElementwiseToLinalg returns the pass "convert-elementwise-to-linalg", which
// turns each [dialect.Elementwise] op on ranked tensors into a linalg.generic
// around the same op on scalars.
func ElementwiseToLinalg(ElementwiseToLinalgOptions) pass.Pass {
	return pass.Pass{
		Name: "convert-elementwise-to-linalg", Summary: "turn elementwise ops on tensors into linalg.generic",
		Creates: []*dialect.Dialect{arith.Dialect, linalg.Dialect, tensor.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			return sweep(ctx, root, nil, func(op *ir.Operation) rule {
				if op.Has(dialect.Elementwise) && op.NumResults() > 0 && firstTensor(op) != nil {
					return lowerElementwise
				}
				return nil
			})
		},
	}
}

func isRankedTensor(v *ir.Value) bool { return types.Is[types.TensorType](v.Type()) }

// firstTensor returns op's first ranked tensor, or nil if it has none or an unranked one.
func firstTensor(op *ir.Operation) *ir.Value {
	values := append(operandsOf(op), resultsOf(op)...)
	i := slices.IndexFunc(values[:op.NumOperands()], isRankedTensor)
	if i < 0 || slices.ContainsFunc(values, func(v *ir.Value) bool { return types.IsTensor(v.Type()) && !isRankedTensor(v) }) {
		return nil
	}
	return values[i]
}

func lowerElementwise(b *ir.Builder, op *ir.Operation) []*ir.Value {
	model, inputs := firstTensor(op), operandsOf(op)
	rank := model.Type().(types.TensorType).Rank()
	scalar := ir.OperationState{Info: op.Info(), Name: op.Name()}
	for name, value := range op.Attrs() {
		scalar.Attrs = append(scalar.Attrs, attrs.Named{Name: name, Value: value})
	}
	var outputs []*ir.Value
	for _, t := range op.ResultRange().Types() {
		scalar.ResultTypes = append(scalar.ResultTypes, types.ElemOrSelf(t))
		if i := slices.IndexFunc(inputs, func(v *ir.Value) bool { return v.Type() == t }); i >= 0 {
			outputs = append(outputs, inputs[i])
			continue
		}
		var sizes []*ir.Value
		for dim, n := range t.(types.TensorType).Shape() {
			if n == types.Dynamic {
				sizes = append(sizes, dialect.OrFold(b, tensor.Dim(b, model, index(b, int64(dim)))))
			}
		}
		outputs = append(outputs, tensor.Empty(b, t, sizes))
	}
	maps := slices.Repeat([]affine.Map{affine.Identity(rank)}, len(inputs)+len(outputs))
	for i, v := range inputs {
		if !isRankedTensor(v) {
			maps[i] = affine.MapOf(rank, 0)
		}
	}
	return resultsOf(linalg.Generic(b, inputs, outputs, maps, slices.Repeat([]linalg.IteratorKind{linalg.Parallel}, rank), func(args []*ir.Value) {
		scalar.Operands = args[:len(inputs)]
		linalg.Yield(b, resultsOf(b.Create(&scalar)))
	}).Operation)
}

// maxLoops keeps a nest shallow enough to be read back.
const maxLoops = 1000
