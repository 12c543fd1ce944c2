// Package lowering has the passes that turn one bundled dialect into others,
// with the results of mlir-opt's passes of the same names.
//
// From bufferized IR down to branches, they run in this order:
// [BufferizationToMemRef], [ForallToFor], [LinalgToLoops],
// [ExpandStridedMetadata], [LowerAffine] and [SCFToCF].
package lowering

import (
	"fmt"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
	"maps"
	"slices"
)

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{
		pass.Configurable(BufferizationToMemRef),
		pass.Configurable(ElementwiseToLinalg),
		pass.Configurable(LinalgToLoops),
		pass.Configurable(SCFToCF),
		pass.Configurable(ExpandStridedMetadata),
		pass.Configurable(GeneralizeNamedOps),
		pass.Configurable(LowerAffine),
		pass.Configurable(ForallToFor),
	}
}

// greedy returns the driver with the settings that decide upstream's text.
func greedy(patterns ...rewrite.Pattern) rewrite.Greedy {
	return rewrite.Greedy{Patterns: patterns, BottomUp: true, Regions: rewrite.SimplifyAggressive}
}

// borrow returns the canonical patterns that ops names, each for the one op that it maps
// to. A pattern may be missing only together with its op.
func borrow(c *ir.Context, ops map[string]string) (patterns []rewrite.Pattern, err error) {
	missing := maps.Clone(ops)
	for _, p := range rewrite.CanonicalPatterns(c) {
		if op, ok := ops[p.Name]; ok {
			patterns = append(patterns, p.For(op))
			delete(missing, p.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		if info := c.LookupOp(ops[name]); info.IsRegistered() && !info.IsNamesake() {
			return nil, fmt.Errorf("the dialect of '%s' lacks the canonical pattern '%s'", ops[name], name)
		}
	}
	return patterns, nil
}

func index(b *ir.Builder, n int64) *ir.Value { return arith.ConstantInt(b, types.Index, n) }

func valueOf(b *ir.Builder, m dialect.Mixed) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	return index(b, m.Int)
}

func valuesOf(b *ir.Builder, list []dialect.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, m := range list {
		values[i] = valueOf(b, m)
	}
	return values
}

func operandsOf(op *ir.Operation) []*ir.Value { return op.OperandRange().Slice() }

func resultsOf(op *ir.Operation) []*ir.Value { return op.ResultRange().Slice() }
