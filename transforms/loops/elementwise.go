package loops

import (
	"context"
	"errors"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Generalize replaces a named structured op, such as linalg.matmul, with the linalg.generic that does
// the same, and returns that. The error is [rewrite.ErrNoMatch] for any other op. The pass
// "linalg-generalize-named-ops" of package lowering does this to a whole module.
func Generalize(r *rewrite.Rewriter, op *ir.Operation) (*ir.Operation, error) {
	s, ok := ir.Interface[linalg.Structured](op)
	if !ok || ir.Is[linalg.GenericOp](op) {
		return nil, r.NoMatch("not a named structured op")
	}
	startAt(r, op)
	generic := linalg.Generic(r.Builder, s.Inputs().Slice(), s.Destinations().Slice(), s.IndexingMaps(), s.Iterators(),
		func(args []*ir.Value) {
			var m ir.Mapping
			for i, arg := range s.Body().ArgumentRange().All() {
				m.SetValue(arg, args[i])
			}
			for inner := range s.Body().Ops() {
				r.Clone(inner, &m)
			}
		})
	return generic.Operation, r.Replace(op, generic.ResultRange().Slice()...)
}

// maxInputs keeps a fused op small enough that fusing into it stays cheap.
const maxInputs = 64

// An input is an operand of a structured op, with its map and the argument that holds its element.
type input struct {
	value   *ir.Value
	indices affine.Map
	arg     *ir.Value
}

func operandsOf(op *ir.Operation) (list []input) {
	s, _ := ir.Interface[linalg.Structured](op)
	for i, m := range s.IndexingMaps() {
		if list = append(list, input{value: op.Operand(i), indices: m}); i < s.Body().NumArguments() {
			list[i].arg = s.Body().Argument(i)
		}
	}
	return list
}

// FuseElementwise makes a linalg.generic compute the elements of one of its inputs where it
// needs them, so that no tensor holds them. The input must come from a structured op on tensors
// whose loops are all parallel, and which has no other user. The error is [rewrite.ErrNoMatch] if not.
func FuseElementwise(r *rewrite.Rewriter, use *ir.OpOperand) error {
	consumer, isGeneric := ir.As[linalg.GenericOp](use.Owner())
	result := use.Get()
	producer := result.DefiningOp()
	s, ok := ir.Interface[linalg.Structured](producer)
	if !isGeneric || !ok || consumer.InputsRange().IndexOfUse(use) < 0 ||
		consumer.NumOperands()+producer.NumOperands() > maxInputs ||
		slices.Contains(s.Iterators(), linalg.Reduction) || s.Destinations().Len() != producer.NumResults() ||
		!isOnlyFor(producer, consumer) {
		return r.NoMatch("the input is not an elementwise result for this op alone")
	}
	theirs, ours := operandsOf(producer), operandsOf(consumer.Operation)
	written := theirs[s.Inputs().Len()+result.Index()].indices
	inverse, ok := written.Inverse()
	if !ok || !written.IsPermutation() || slices.ContainsFunc(theirs, func(o input) bool {
		return types.IsMemRef(o.value.Type())
	}) {
		return r.NoMatch("the producer does not write each element once")
	}
	counters := inverse.Compose(ours[use.Index()].indices) // the producer's, from the consumer's
	var added []input
	for i, o := range theirs {
		if i < s.Inputs().Len() || o.arg != nil && o.arg.HasUses() {
			added = append(added, input{o.value, o.indices.Compose(counters).Simplify(), o.arg})
		}
	}
	fused := slices.Concat(ours[:use.Index()], added, ours[use.Index()+1:])
	if !givesEverySize(fused) {
		return r.NoMatch("no operand would give the size of some loop")
	}
	return errors.Join(r.Modify(consumer.Operation, func() {
		mergeBodies(r, consumer, use.Index(), producer, counters, fused)
	}), r.Err())
}

// isOnlyFor reports whether producer has no effects, and only inputs of consumer use it.
func isOnlyFor(producer *ir.Operation, consumer linalg.GenericOp) bool {
	for result := range producer.Results() {
		for use := range result.Uses() {
			if use.Owner() != consumer.Operation || consumer.InputsRange().IndexOfUse(use) < 0 {
				return false
			}
		}
	}
	return dialect.IsEffectFree(producer)
}

func givesEverySize(operands []input) bool {
	sized := make([]bool, operands[0].indices.NumDims())
	for _, o := range operands {
		for e := range o.indices.Results() {
			if loop, ok := e.Dim(); ok {
				sized[loop] = true
			}
		}
	}
	return !slices.Contains(sized, false)
}

// mergeBodies puts a copy of producer's body in place of consumer's input at, and gives it the fused operands.
func mergeBodies(
	r *rewrite.Rewriter, consumer linalg.GenericOp, at int, producer *ir.Operation, counters affine.Map, fused []input,
) {
	body, from := consumer.Region(0).Entry(), producer.Region(0).Entry()
	result, element := consumer.Operand(at), body.Argument(at)
	numInputs := len(fused) - consumer.OutputsRange().Len()
	var m ir.Mapping
	isNew := make([]bool, len(fused))
	for i := at; i < len(fused) && fused[i].arg != nil && fused[i].arg.Block() == from; i++ {
		isNew[i] = true
		own := body.InsertArgument(i+1, fused[i].arg.Type(), fused[i].arg.Loc())
		m.SetValue(fused[i].arg, own)
		fused[i].arg = own
	}
	r.SetPoint(ir.AtStart(body))
	r.SetLoc(producer.Loc())
	for op := from.First(); op != from.Last(); op = op.Next() {
		r.Clone(op, &m)
	}
	for _, index := range indicesIn(producer) {
		old := m.Value(index.Result(0))
		r.At(ir.Before(old.DefiningOp()), func() {
			inputs := make([]dialect.Mixed, counters.NumDims())
			e := counters.Result(int(index.Dim()))
			for loop := range inputs {
				if e.Uses(affine.Dim(loop)) {
					inputs[loop].Value = linalg.Index(r.Builder, int64(loop))
				}
			}
			m.SetValue(index.Result(0), valueOf(r.Builder, apply(r.Builder, e, inputs)))
			_ = r.Replace(old.DefiningOp(), m.Value(index.Result(0))) // the rewriter keeps any error
		})
	}
	r.ReplaceAllUses(element, m.Value(from.Last().Operand(result.Index())))

	// Inputs that are read alike become one. The consumer's own stays, as it may have many uses by now.
	gone := map[*ir.Value]bool{element: true}
	var inputs []*ir.Value
	var maps []affine.Map
	for i, o := range fused {
		same := -1
		for j, p := range fused[:numInputs] {
			if p.value == o.value && p.indices == o.indices && (same < 0 || isNew[same] && !isNew[j]) {
				same = j
			}
		}
		if i < numInputs && same != i {
			r.ReplaceAllUses(o.arg, fused[same].arg)
			gone[o.arg] = true
			continue
		}
		if maps = append(maps, o.indices); i < numInputs {
			inputs = append(inputs, o.value)
		}
	}
	body.EraseArguments(func(arg *ir.Value) bool { return gone[arg] })
	consumer.SetInputs(inputs...)
	consumer.SetIndexingMaps(maps)
	if !producer.HasUses() {
		_ = r.Erase(producer)
	}
}

// FuseElementwiseOptions configures [FuseElementwisePass]. There is nothing to set.
type FuseElementwiseOptions struct {
	_ [0]func()
}

// FuseElementwisePass returns the pass "linalg-fuse-elementwise-ops", which applies
// [FuseElementwise] to the inputs of each linalg.generic for as long as it can. It also looks
// through tensor.expand_shape, drops outputs that nothing needs, and folds ops on constants.
func FuseElementwisePass(FuseElementwiseOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		return eachBackward(ctx, root, ir.Is[linalg.GenericOp],
			func(r *rewrite.Rewriter, op *ir.Operation) (err error) {
				consumer := linalg.GenericOp{Operation: op}
				if !isOnTensors(consumer) {
					return fuseInputs(r, consumer)
				}
				if consumer, err = dropUnused(r, consumer); err != nil {
					return err
				}
				if !consumer.HasUses() {
					return r.Erase(consumer.Operation)
				}
				skipOverwritten(r, consumer)
				if err := fuseInputs(r, consumer); err != nil {
					return err
				}
				return foldConstants(ctx, r, consumer)
			})
	}
	return pass.Pass{
		Name:    "linalg-fuse-elementwise-ops",
		Summary: "compute elementwise results inside the linalg.generic that uses them",
		Creates: []*dialect.Dialect{affineops.Dialect, arith.Dialect}, Run: run,
	}
}

func fuseInputs(r *rewrite.Rewriter, consumer linalg.GenericOp) error {
	for i, repeats := 0, 0; i < consumer.InputsRange().Len() && repeats < maxInputs; i++ {
		readThroughExpansion(r, consumer, i)
		producer := consumer.Operand(i).DefiningOp()
		if err := FuseElementwise(r, consumer.OpOperand(i)); err == nil {
			if i = -1; !producer.IsErased() { // it is read in two ways, and so is computed twice
				repeats++
			}
		} else if !errors.Is(err, rewrite.ErrNoMatch) {
			return err
		}
	}
	return nil
}
