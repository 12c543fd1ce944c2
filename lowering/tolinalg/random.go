package tolinalg

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The generators are those of Salmon et al., "Parallel random numbers: as easy as 1, 2, 3".
// The state is a key and then a counter, and the bits are laid out as XLA does.

func hasKnownState(op *ir.Operation) bool {
	shape := shapeOf(op.Operand(0))
	return len(shape) == 1 && (shape[0] == 2 || shape[0] == 3) && bitsIn(elemOf(op.Operand(0))) == 64
}

func (l *lowering) halves(x *ir.Value) (low, high *ir.Value) {
	return l.resize(x, 32), l.resize(l.by("arith.shrui", x, 32), 32)
}

func (l *lowering) threeFry(key, counter *ir.Value) (x, y *ir.Value) {
	k0, k1 := l.halves(key)
	keys := [3]*ir.Value{k0, k1, l.by("arith.xori", l.xor(k0, k1), 0x1BD11BDA)}
	x, y = l.halves(counter)
	x, y = l.calc("add", x, k0), l.calc("add", y, k1)
	for round := range int64(5) {
		for _, by := range [2][4]int64{{13, 15, 26, 6}, {17, 29, 16, 24}}[round%2] {
			x = l.calc("add", x, y)
			y = l.xor(l.or(l.by("arith.shli", y, by), l.by("arith.shrui", y, 32-by)), x)
		}
		x, y = l.calc("add", x, keys[(round+1)%3]), l.by("arith.addi", l.calc("add", y, keys[(round+2)%3]), round+1)
	}
	return x, y
}

func (l *lowering) philox(key, low, high *ir.Value) (x [4]*ir.Value) {
	k0, k1 := l.halves(key)
	x[0], x[1] = l.halves(low)
	x[2], x[3] = l.halves(high)
	for range 10 {
		low0, high0 := l.halves(l.by("arith.muli", l.resize(x[0], 64), 0xD2511F53))
		low1, high1 := l.halves(l.by("arith.muli", l.resize(x[2], 64), 0xCD9E8D57))
		x = [4]*ir.Value{l.xor(l.xor(high1, x[1]), k0), low1, l.xor(l.xor(high0, x[3]), k1), low0}
		k0, k1 = l.by("arith.addi", k0, 0x9E3779B9), l.by("arith.addi", k1, 0xBB67AE85)
	}
	return x
}

func randomBits(l *lowering, op *ir.Operation, in []array) []array {
	state := make([]*ir.Value, in[0].shape[0])
	for i := range state {
		state[i] = l.bits(l.at(in[0], known(int64(i))))
	}
	fill := fillPhilox
	if hloattr.Get[stablehlo.RNGAlgorithm](op, "rng_algorithm") == stablehlo.RNGThreeFry {
		fill = fillThreeFry
	}
	out := fill(l, elemOf(op.Result(1)), shapeOf(op.Result(1)), state)
	for i, word := range state {
		state[i] = l.fromBits(word, in[0].elem)
	}
	return []array{wrap(tensor.FromElements(l.b, types.Tensor(in[0].shape, stored(in[0].elem)), state),
		in[0].elem), out}
}

// fillThreeFry gives narrow elements in pairs, which are neighbours in the first even dimension, or else the longest.
func fillThreeFry(l *lowering, elem types.Type, shape []int64, state []*ir.Value) array {
	blocks, dim, two := knowns(shape), -1, known(2)
	if bitsIn(elem) <= 32 && len(shape) > 0 {
		if dim = slices.IndexFunc(shape, func(n int64) bool { return n%2 == 0 }); dim < 0 {
			dim = slices.Index(shape, slices.Max(shape))
		}
		blocks[dim] = l.divUp(blocks[dim], two)
	}
	out := l.generate(elem, knowns(shape), func(at []index) *ir.Value {
		var half index
		if dim >= 0 {
			half, at[dim] = l.rem(at[dim], two), l.div(at[dim], two)
		}
		x, y := l.threeFry(state[0], l.calc("add", state[1], l.fromIndex(l.position(at, blocks), types.I64)))
		if dim < 0 {
			return l.fromBits(l.join(x, y), elem)
		}
		return l.fromBits(l.sel(l.below(half, one), x, y), elem)
	})
	state[1] = l.by("arith.addi", state[1], l.count(blocks).Int)
	return out
}

// fillPhilox takes the key for the high word of the counter, if the state has none.
func fillPhilox(l *lowering, elem types.Type, shape []int64, state []*ir.Value) array {
	sizes, perBlock := knowns(shape), known(4)
	if bitsIn(elem) > 32 {
		perBlock = known(2)
	}
	counter := func(block index) []*ir.Value {
		low := l.calc("add", state[1], l.fromIndex(block, types.I64))
		carry := l.resize(arith.CmpI(l.b, low, state[1], arith.ULT), 64)
		return []*ir.Value{low, l.calc("add", state[2%len(state)], carry)}
	}
	out := l.generate(elem, sizes, func(at []index) *ir.Value {
		i := l.position(at, sizes)
		c, lane := counter(l.div(i, perBlock)), l.value(l.rem(i, perBlock))
		block := l.philox(state[0], c[0], c[1])
		words := block[:]
		if perBlock.Int == 2 {
			words = []*ir.Value{l.join(block[0], block[1]), l.join(block[2], block[3])}
		}
		x := words[0]
		for j, word := range words[1:] {
			x = l.sel(l.equals(lane, int64(j+1)), word, x)
		}
		return l.fromBits(x, elem)
	})
	copy(state[1:], counter(l.divUp(l.count(sizes), perBlock)))
	return out
}

// random has no state to keep. Each op has a key of its own, and gives the same numbers whenever it runs.
func random(l *lowering, op *ir.Operation, in []array) array {
	l.seeds++
	elem, sizes, key := elemOf(op.Result(0)), l.resultSizes(op, in, 2), l.integer(types.I64, l.seeds)
	f64 := func(n float64) *ir.Value { return l.number(types.F64, n) }
	fraction := func(x *ir.Value) *ir.Value { // above 0 and below 1
		return l.calc("mul", l.calc("add", l.opTo("arith.uitofp", types.F64, x), f64(0.5)), f64(0x1p-32))
	}
	a, b := l.at(in[0]), l.at(in[1])
	return l.generate(elem, sizes, func(at []index) *ir.Value {
		x, y := l.threeFry(key, l.fromIndex(l.position(at, sizes), types.I64))
		isNormal := hloattr.Get[stablehlo.Distribution](op, "rng_distribution") == stablehlo.Normal
		if !isNormal && types.IsInteger(elem) {
			from, to := l.convert(a, elem, types.I64), l.convert(b, elem, types.I64)
			offset := l.op("arith.remui", l.join(x, y), l.by("arith.maxui", l.calc("sub", to, from), 1))
			return l.fromBits(l.calc("add", from, offset), elem)
		}
		first, second := l.convert(a, elem, types.F64), l.convert(b, elem, types.F64)
		if isNormal { // by the transform of Box and Muller
			radius := l.op("math.sqrt", l.calc("mul", l.op("math.log", fraction(x)), f64(-2)))
			z := l.calc("mul", radius, l.op("math.cos", l.calc("mul", fraction(y), f64(2*math.Pi))))
			return l.convert(l.calc("add", first, l.calc("mul", second, z)), types.F64, elem)
		}
		z := l.convert(l.calc("add", first, l.calc("mul", l.calc("sub", second, first), fraction(x))), types.F64, elem)
		return l.sel(l.compare(stablehlo.LT, elem, z, b), z, a) // rounding may have reached the limit
	})
}
