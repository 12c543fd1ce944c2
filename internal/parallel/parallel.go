// Package parallel spreads independent pieces of work over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

type disabledKey struct{}

// Disable returns a context under which [For] stays on the calling goroutine.
func Disable(ctx context.Context) context.Context { return context.WithValue(ctx, disabledKey{}, true) }

// For calls do with each index below n, and returns when all calls have. If one
// panics, For panics with the same value on the calling goroutine, where it can
// be recovered.
func For(ctx context.Context, n int, do func(i int)) {
	ForEach(ctx, n, func() func(int) { return do })
}

// ForEach is like [For], for work that has state of its own on each goroutine.
// Each calls start once, and its result with indices that increase.
func ForEach(ctx context.Context, n int, start func() (do func(i int))) {
	var next atomic.Int64
	work := func() {
		do := start()
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	workers := n
	if n > 1 {
		workers = min(Workers(ctx), n)
	}
	if workers <= 1 {
		work()
		return
	}
	var group sync.WaitGroup
	panics := make(chan any, workers)
	for range workers {
		group.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					next.Store(int64(n))
					panics <- value
				}
			}()
			work()
		})
	}
	group.Wait()
	if len(panics) > 0 {
		panic(<-panics)
	}
}

// Workers returns how many goroutines [For] may use.
func Workers(ctx context.Context) int {
	if ctx.Value(disabledKey{}) != nil {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}
