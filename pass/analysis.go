package pass

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/ir"
)

// An Analysis works out a fact of type T about an operation. Within one run of
// a pipeline, its results are kept until a pass may have made them wrong.
type Analysis[T any] struct {
	id      analysisID
	compute func(context.Context, *ir.Operation) (T, error)
}

// An analysisID's address tells analyses apart, whatever their result types.
type analysisID struct{ _ byte }

// NewAnalysis returns the analysis that compute carries out. Keep it in a
// variable that the passes share.
func NewAnalysis[T any](compute func(ctx context.Context, op *ir.Operation) (T, error)) *Analysis[T] {
	return &Analysis[T]{compute: compute}
}

// Get returns the result for op, which is the running pass's op or one inside
// it. The result does not follow the edits that the pass then makes. Outside a
// pass, Get computes it every time.
func (a *Analysis[T]) Get(ctx context.Context, op *ir.Operation) (T, error) {
	current, ok := ctx.Value(executionKey{}).(*execution)
	if !ok {
		return a.compute(ctx, op)
	}
	key := resultKey{&a.id, op}
	if kept, ok := current.load(key).(*T); ok {
		return *kept, nil
	}
	result, err := a.compute(ctx, op)
	if err == nil {
		current.store(key, &result)
	}
	return result, err
}

// Preserve says that the running pass leaves a's results right.
func (a *Analysis[T]) Preserve(ctx context.Context) {
	if current, ok := ctx.Value(executionKey{}).(*execution); ok {
		current.mu.Lock()
		defer current.mu.Unlock()
		current.preserved = append(current.preserved, &a.id)
	}
}

// Unchanged says that the running pass has changed nothing, and will not. All
// analyses are then kept, and the IR is not verified again.
func Unchanged(ctx context.Context) {
	if current, ok := ctx.Value(executionKey{}).(*execution); ok {
		current.mu.Lock()
		defer current.mu.Unlock()
		current.unchanged = true
	}
}

type executionKey struct{}

// An execution is one pass running on one op, perhaps on goroutines of its own.
type execution struct {
	mu        sync.Mutex
	analyses  *cache
	preserved []*analysisID
	unchanged bool
}

func (e *execution) load(key resultKey) any {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.analyses.results[key]
}

func (e *execution) store(key resultKey, result any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.analyses.results == nil {
		e.analyses.results = map[resultKey]any{}
	}
	e.analyses.results[key] = result
}

type resultKey struct {
	analysis *analysisID
	op       *ir.Operation
}

// A cache holds what the passes on one op asked for. Each op that passes are
// nested on has its own, so that parallel passes share nothing.
type cache struct {
	results map[resultKey]any
	nested  map[*ir.Operation]*cache
}

func (c *cache) of(op *ir.Operation) *cache {
	if c.nested == nil {
		c.nested = map[*ir.Operation]*cache{}
	}
	if c.nested[op] == nil {
		c.nested[op] = new(cache)
	}
	return c.nested[op]
}

func (c *cache) keepOnly(preserved []*analysisID) {
	if len(preserved) == 0 {
		*c = cache{}
		return
	}
	maps.DeleteFunc(c.results, func(key resultKey, _ any) bool { return !slices.Contains(preserved, key.analysis) })
	for _, nested := range c.nested {
		nested.keepOnly(preserved)
	}
}
