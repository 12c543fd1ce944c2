package ptrmap_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/ptrmap"
)

func TestAgainstAStack(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var m ptrmap.Map[uint32, int]
	var stack []uint32
	for range 5000 {
		key, want := random.Uint32N(300), -1
		for i, k := range slices.Backward(stack) {
			if k == key {
				want = i
				break
			}
		}
		value, at := ptrmap.Find(&m, key, key/3) // three keys to a hash
		require.Equal(t, want, at)
		if want < 0 {
			require.Nil(t, value)
		} else {
			require.Equal(t, want, *value)
		}
		switch random.IntN(100) {
		case 0:
			stack = stack[:random.IntN(len(stack)+1)]
			ptrmap.Truncate(&m, len(stack))
		case 1:
			ptrmap.Reserve(&m, random.IntN(500))
		default:
			ptrmap.Add(&m, key, key/3, len(stack))
			stack = append(stack, key)
		}
		require.Equal(t, len(stack), ptrmap.Len(&m))
	}
}
