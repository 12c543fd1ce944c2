package parallel_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/internal/parallel"
)

func TestEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		calls := make([]int, n)
		parallel.For(t.Context(), n, func(i int) { calls[i]++ })
		assert.Equal(t, slices.Repeat([]int{1}, n), calls)
	}
}

func TestDisabledRunsInOrder(t *testing.T) {
	var order []int
	parallel.For(parallel.Disable(t.Context()), 10000, func(i int) { order = append(order, i) })
	assert.Len(t, order, 10000)
	assert.True(t, slices.IsSorted(order))
}

func TestPanicReachesTheCaller(t *testing.T) {
	assert.PanicsWithValue(t, "broken", func() {
		parallel.For(t.Context(), 100, func(int) { panic("broken") })
	})
}
