package lowering

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// ForallToForOptions configures [ForallToFor]. There is nothing to set.
type ForallToForOptions struct {
	_ [0]func()
}

// ForallToFor returns the pass "scf-forall-to-for", which turns each scf.forall
// into a nest of scf.for. One with shared outputs is an error: bufferize first.
func ForallToFor(ForallToForOptions) pass.Pass {
	return pass.Pass{
		Name: "scf-forall-to-for", Summary: "turn scf.forall into nests of scf.for",
		Creates: []*dialect.Dialect{arith.Dialect, scf.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			return sweep(ctx, root, nil, func(op *ir.Operation) rule {
				if !ir.Is[scf.ForallOp](op) {
					return nil
				}
				return func(b *ir.Builder, op *ir.Operation) []*ir.Value {
					serializeForall(b, scf.ForallOp{Operation: op})
					return nil
				}
			})
		},
	}
}

// A span is the range of one loop.
type span struct{ lower, upper, step *ir.Value }

// buildNest builds a loop for each span, and returns them, the outermost first,
// with their results. Body returns the carried values' next ones.
func buildNest(b *ir.Builder, spans []span, inits []*ir.Value, body func(counters, carried []*ir.Value) []*ir.Value) (loops []scf.ForOp, results []*ir.Value) {
	var counters []*ir.Value
	loops = make([]scf.ForOp, len(spans))
	var level func(i int, carried []*ir.Value) []*ir.Value
	level = func(i int, carried []*ir.Value) []*ir.Value {
		if i == len(spans) {
			return body(counters, carried)
		}
		loops[i] = scf.For(b, spans[i].lower, spans[i].upper, spans[i].step, carried, func(args []*ir.Value) {
			counters = append(counters, args[0])
			scf.Yield(b, level(i+1, args[1:]))
		})
		return resultsOf(loops[i].Operation)
	}
	return loops, level(0, inits)
}

func spansOf(b *ir.Builder, counters []dialect.Counter) []span {
	spans := make([]span, len(counters))
	for i, c := range counters {
		spans[i].lower = valueOf(b, c.Lower)
	}
	for i, c := range counters {
		spans[i].upper = valueOf(b, c.Upper)
	}
	for i, c := range counters {
		spans[i].step = valueOf(b, c.Step)
	}
	return spans
}

// serializeForall moves op's body into a new nest, and returns its loops.
func serializeForall(b *ir.Builder, op scf.ForallOp) []scf.ForOp {
	if op.NumResults() > 0 {
		b.Fail(op.Errorf("cannot become sequential loops while it has shared outputs; bufferize it first"))
		return nil
	}
	loops, _ := buildNest(b, spansOf(b, op.Counters()), nil, func(counters, _ []*ir.Value) []*ir.Value {
		op.Body().Last().Erase()
		op.Body().MergeInto(b.Point(), counters...)
		return nil
	})
	return loops
}

// serializeParallel moves op's body into a new nest, which carries the reductions.
func serializeParallel(b *ir.Builder, op scf.ParallelOp) (loops []scf.ForOp, results []*ir.Value) {
	return buildNest(b, spansOf(b, op.Counters()), op.InitValsRange().Slice(), func(counters, carried []*ir.Value) []*ir.Value {
		reduce := op.Body().Last()
		op.Body().MergeInto(b.Point(), counters...)
		next := slices.Clone(carried)
		for i := range next {
			combiner := reduce.Region(i).Entry()
			end := combiner.Last()
			combiner.MergeInto(b.Point(), carried[i], reduce.Operand(i))
			next[i] = end.Operand(0)
			end.Erase()
		}
		reduce.Erase()
		return next
	})
}
