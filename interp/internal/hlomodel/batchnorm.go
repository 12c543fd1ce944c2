package hlomodel

import (
	"math"

	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

// A batch is the operand of a normalization, in row-major order.
type batch struct {
	x             []complex128
	features, run int // the feature changes after each run of elements
	epsilon       float64
}

func (b batch) feature(i int) int { return i / b.run % b.features }

// sums returns, for each feature, the sum of a term for each of its elements.
func (b batch) sums(term func(i, feature int) float64) []complex128 {
	sums := make([]complex128, b.features)
	for i := range b.x {
		sums[b.feature(i)] += complex(term(i, b.feature(i)), 0)
	}
	return sums
}

func (b batch) count() float64 { return float64(len(b.x) / b.features) }

func (b batch) deviation(variance complex128) float64 { return math.Sqrt(real(variance) + b.epsilon) }

func (b batch) moments() (mean, variance []complex128) {
	mean = b.sums(func(i, _ int) float64 { return real(b.x[i]) / b.count() })
	return mean, b.sums(func(i, k int) float64 { return real(b.x[i]-mean[k]) * real(b.x[i]-mean[k]) / b.count() })
}

func (b batch) normalized(scale, offset, mean, variance []complex128) []complex128 {
	for i, x := range b.x {
		k := b.feature(i)
		b.x[i] = complex(real(x-mean[k])/b.deviation(variance[k])*real(scale[k]), 0) + offset[k]
	}
	return b.x
}

func (b batch) gradients(scale, mean, variance, grad []complex128) [][]complex128 {
	normal := func(i, k int) float64 { return real(b.x[i]-mean[k]) / b.deviation(variance[k]) }
	ofOffset := b.sums(func(i, _ int) float64 { return real(grad[i]) })
	ofScale := b.sums(func(i, k int) float64 { return real(grad[i]) * normal(i, k) })
	for i, g := range grad {
		k := b.feature(i)
		own := real(g) - (real(ofOffset[k])+normal(i, k)*real(ofScale[k]))/b.count()
		grad[i] = complex(own*real(scale[k])/b.deviation(variance[k]), 0)
	}
	return [][]complex128{grad, ofScale, ofOffset}
}

func batchNorm(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	c.Allow(interp.Reordered)
	slots, results, elem := c.Slots(op.OperandRange()), c.Slots(op.ResultRange()), Expressed(op.Operand(0))
	dim, epsilon := hloattr.Get[int64](op, "feature_index"), float64(hloattr.Get[float32](op, "epsilon"))
	trains, differentiates := shortName(op) == "batch_norm_training", shortName(op) == "batch_norm_grad"
	var before, after []cast
	for v := range op.Operands() {
		before = append(before, dequantizer(elemOf(v)))
	}
	for v := range op.Results() {
		after = append(after, castOf(elem, elemOf(v)))
	}
	return func(f *interp.Frame) {
		whole := f.View(slots[0]).Sizes
		sizes := func(i int) []int64 {
			if i == 0 || i == 4 && differentiates {
				return whole
			}
			return whole[dim : dim+1]
		}
		in, poison := make([][]complex128, len(slots)), interp.Origin(0)
		for i, v := range viewsAt(f, slots) {
			checkSizes(sizes(i), v.Sizes)
			numbers, origin := numbersOf(f, before[i](f, v))
			in[i], poison = numbers, max(poison, origin)
		}
		b := batch{in[0], int(whole[dim]), int(interp.PackedStrides(whole)[dim]), epsilon}
		f.Spend(int64(4 * len(b.x)))
		var out [][]complex128
		switch {
		case trains:
			mean, variance := b.moments()
			out = append(out, b.normalized(in[1], in[2], mean, variance), mean, variance)
		case differentiates:
			out = b.gradients(in[1], in[2], in[3], in[4])
		default:
			out = append(out, b.normalized(in[1], in[2], in[3], in[4]))
		}
		for i, s := range results {
			f.SetView(s, after[i](f, tensorOf(f, elem, sizes(i), out[i], poison)))
		}
	}
}
