package hlomodel

import (
	"math/bits"
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The generators are those of Salmon et al., "Parallel random numbers: as easy as 1, 2, 3".
// The state is a key and then a counter, and the bits are laid out as XLA does.

func randomBits(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	in, results := c.Slot(op.Operand(0)), c.Slots(op.ResultRange())
	elem, sizes, fill := elemOf(op.Result(1)), shapeOf(op.Result(1)), fillPhilox
	if hloattr.Get[stablehlo.RNGAlgorithm](op, "rng_algorithm") == stablehlo.RNGThreeFry {
		fill = fillThreeFry
	}
	return func(f *interp.Frame) {
		state, out := f.Clone(f.View(in)), f.NewArray(elem, sizes)
		if n := state.Len(); types.Width(state.Elem()) != 64 || n < 2 || n > 3 {
			interp.Fail(interp.Unsupported("its state must be 2 or 3 words of 64 bits"))
		}
		words := make([]uint64, state.Len())
		for i := range words {
			words[i] = interp.Defined(state.Load(int64(i)), "the state of a generator").Bits
		}
		f.Spend(4 * out.Len())
		fill(out, words)
		for i, word := range words {
			state.Store(int64(i), interp.Value{Bits: word})
		}
		f.SetView(results[0], state)
		f.SetView(results[1], out)
	}
}

func threeFry(key, counter uint64) (x, y uint32) {
	keys := [3]uint32{uint32(key), uint32(key >> 32), uint32(key) ^ uint32(key>>32) ^ 0x1BD11BDA}
	x, y = uint32(counter)+keys[0], uint32(counter>>32)+keys[1]
	for round := range uint32(5) {
		for _, by := range [2][4]int{{13, 15, 26, 6}, {17, 29, 16, 24}}[round%2] {
			x += y
			y = bits.RotateLeft32(y, by) ^ x
		}
		x, y = x+keys[(round+1)%3], y+keys[(round+2)%3]+round+1
	}
	return x, y
}

// fillThreeFry gives narrow elements in pairs, which are neighbours in the first even dimension, or else the longest.
func fillThreeFry(out *interp.View, state []uint64) {
	width, n := types.Width(out.Elem()), out.Len()
	size, run := int64(1), int64(1)
	if width <= 32 && n > 1 {
		dim := slices.IndexFunc(out.Sizes, func(n int64) bool { return n%2 == 0 })
		if dim < 0 {
			dim = slices.Index(out.Sizes, slices.Max(out.Sizes))
		}
		size, run = out.Sizes[dim], out.Strides[dim]
	}
	for i := range n {
		along := i / run % size
		if along%2 != 0 {
			continue
		}
		x, y := threeFry(state[0], state[1])
		state[1]++
		out.Store(i, scalar.IntOf(width, int64(x)|int64(y)<<32))
		if along+1 < size {
			out.Store(i+run, scalar.IntOf(width, int64(y)))
		}
	}
}

func philox(key, low, high uint64) [4]uint32 {
	x := [4]uint32{uint32(low), uint32(low >> 32), uint32(high), uint32(high >> 32)}
	k0, k1 := uint32(key), uint32(key>>32)
	for range 10 {
		high0, low0 := bits.Mul32(x[0], 0xD2511F53)
		high1, low1 := bits.Mul32(x[2], 0xCD9E8D57)
		x, k0, k1 = [4]uint32{high1 ^ x[1] ^ k0, low1, high0 ^ x[3] ^ k1, low0}, k0+0x9E3779B9, k1+0xBB67AE85
	}
	return x
}

// fillPhilox takes the key for the high word of the counter, if the state has none.
func fillPhilox(out *interp.View, state []uint64) {
	width, high := types.Width(out.Elem()), state[2%len(state)]
	for i, n := int64(0), out.Len(); i < n; {
		block := philox(state[0], state[1], high)
		if state[1]++; state[1] == 0 {
			high++
		}
		for j := 0; j < len(block) && i < n; i, j = i+1, j+1 {
			x := int64(block[j])
			if width > 32 {
				j++
				x |= int64(block[j]) << 32
			}
			out.Store(i, scalar.IntOf(width, x))
		}
	}
	if len(state) > 2 {
		state[2] = high
	}
}
