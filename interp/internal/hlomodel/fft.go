package hlomodel

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

func fft(op *ir.Operation) formula {
	kind, lengths, elem := hloattr.Get[stablehlo.FFTType](op, "fft_type"), hloattr.List(op, "fft_length"),
		elemOf(op.Result(0))
	inverse := kind == stablehlo.FFTInverse || kind == stablehlo.FFTInverseReal
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		data, poison := numbersOf(f, in[0])
		sizes := slices.Clone(in[0].Sizes)
		last, length := len(sizes)-1, lengths[len(lengths)-1]
		half := min(length/2+1, length)
		for dim := len(sizes) - len(lengths); dim < last; dim++ {
			transformAlong(f, data, sizes, dim, inverse)
		}
		if kind == stablehlo.FFTInverseReal {
			checkSizes([]int64{min(sizes[last], length)}, []int64{half})
			data = resizeLines(data, int(sizes[last]), int(length))
			sizes[last] = length
		}
		transformAlong(f, data, sizes, last, inverse)
		if kind == stablehlo.FFTReal {
			checkSizes(sizes[last:], []int64{length})
			data, sizes[last] = resizeLines(data, int(length), int(half)), half
		}
		return tensorOf(f, elem, sizes, data, poison)
	}
}

// resizeLines drops the end of each line, or restores it from the symmetry of a real signal's spectrum.
func resizeLines(data []complex128, from, to int) (resized []complex128) {
	for ; len(data) > 0; data = data[from:] {
		resized = append(resized, data[:min(from, to)]...)
		for i := from; i < to; i++ {
			resized = append(resized, cmplx.Conj(data[to-i]))
		}
	}
	return resized
}

func transformAlong(f *interp.Frame, data []complex128, sizes []int64, dim int, inverse bool) {
	if len(data) == 0 {
		return
	}
	n, stride := int(sizes[dim]), int(interp.PackedStrides(sizes)[dim])
	transform, line := fourier(n), make([]complex128, n)
	for l := range len(data) / n {
		f.Spend(int64(n * bits.Len(uint(n))))
		data := data[l/stride*stride*n+l%stride:]
		for i := range line {
			line[i] = data[i*stride]
		}
		transform(line)
		for i, z := range line {
			if inverse {
				i, z = (n-i)%n, complex(real(z)/float64(n), imag(z)/float64(n))
			}
			data[i*stride] = z
		}
	}
}

// turn returns the point that is k/n of the way clockwise round the unit circle, exactly at the quarters.
func turn(k, n int) complex128 {
	sin, cos := math.Sincos(math.Pi / 2 * float64(4*k%n) / float64(n))
	return complex(cos, -sin) * [4]complex128{1, -1i, -1, 1i}[4*k/n%4]
}

// fourier returns the forward transform of n points, in place. Unless n is a power of two,
// that is a convolution with a chirp, by Bluestein's method.
func fourier(n int) func([]complex128) {
	if n&(n-1) == 0 {
		return butterflies(n)
	}
	m := 1 << bits.Len(uint(2*n-2))
	transform, chirp := butterflies(m), make([]complex128, n)
	filter, work := make([]complex128, m), make([]complex128, m)
	for k := range n {
		chirp[k] = turn(k*k%(2*n), 2*n)
		filter[k], filter[(m-k)%m] = cmplx.Conj(chirp[k]), cmplx.Conj(chirp[k])
	}
	transform(filter)
	return func(x []complex128) {
		clear(work)
		for k, z := range x {
			work[k] = z * chirp[k]
		}
		transform(work)
		for k := range work {
			work[k] *= filter[k]
		}
		transform(work)
		for k := range x {
			x[k] = work[(m-k)%m] * chirp[k] * complex(1/float64(m), 0)
		}
	}
}

func butterflies(n int) func([]complex128) {
	turns, shift := make([]complex128, n/2), bits.LeadingZeros64(uint64(n))+1
	for k := range turns {
		turns[k] = turn(k, n)
	}
	return func(x []complex128) {
		for i := range x {
			if j := int(bits.Reverse64(uint64(i)) >> shift); i < j {
				x[i], x[j] = x[j], x[i]
			}
		}
		for half := 1; half < n; half *= 2 {
			for start, step := 0, n/2/half; start < n; start += 2 * half {
				for k := range half {
					a, b := x[start+k], x[start+half+k]*turns[k*step]
					x[start+k], x[start+half+k] = a+b, a-b
				}
			}
		}
	}
}
