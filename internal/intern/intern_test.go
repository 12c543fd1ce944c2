package intern_test

import (
	"runtime"
	"strconv"
	"sync"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/intern"
)

func TestGoroutinesAgree(t *testing.T) {
	var table intern.Table[string]
	var group sync.WaitGroup
	var got [8][2000]*string
	for g := range got {
		group.Go(func() {
			for i := range got[g] {
				got[g][i] = intern.Value(&table, strconv.Itoa(i))
				intern.Value(&table, "garbage"+strconv.Itoa(i*g))
				if i == 200*g {
					runtime.GC()
				}
			}
		})
	}
	group.Wait()
	for g := range got {
		for i, p := range got[g] {
			require.Same(t, got[0][i], p)
			require.Equal(t, strconv.Itoa(i), *p)
		}
	}
}

func TestCollidingHashes(t *testing.T) {
	var table intern.Table[string]
	get := func(i int) *string {
		text := strconv.Itoa(i)
		return table.Get(7, func(s *string) bool { return *s == text }, func() *string { return &text })
	}
	var kept []*string
	for i := range 100 {
		kept = append(kept, get(i))
	}
	for i, p := range kept {
		require.Same(t, p, get(i))
		require.Equal(t, strconv.Itoa(i), *p)
	}
}

func TestUnusedValuesAreFreed(t *testing.T) {
	var table intern.Table[string]
	kept, dropped := intern.Value(&table, "kept"), weak.Make(intern.Value(&table, "dropped"))
	runtime.GC()
	assert.Nil(t, dropped.Value())
	assert.Same(t, kept, intern.Value(&table, "kept"))
	assert.Equal(t, "dropped", *intern.Value(&table, "dropped"))
}
