package hlomodel

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
)

// squareSize returns the size of the square matrices in v's last two dimensions.
func squareSize(v *interp.View) int {
	last := v.Sizes[len(v.Sizes)-2:]
	checkSizes(last[:1], last[1:])
	return int(last[0])
}

func flipped(v *interp.View) *interp.View {
	n := len(v.Sizes)
	return kernel.Permuted(v, append(hloattr.DimsExcept(n-2), int64(n-1), int64(n-2)))
}

// cholesky leaves zeros in the other triangle. A matrix that is not positive definite gives NaNs.
func cholesky(op *ir.Operation) formula {
	lower := hloattr.Get[bool](op, "lower")
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		v, n := in[0], squareSize(in[0])
		if !lower {
			v = flipped(v)
		}
		all, poison := numbersOf(f, v)
		for a := all; len(a) > 0; a = a[n*n:] {
			isDefinite := true
			for i := range n {
				f.Spend(int64(i * i / 8))
				for j := 0; j <= i; j++ {
					rest := a[i*n+j]
					for k := range j {
						rest -= a[i*n+k] * cmplx.Conj(a[j*n+k])
					}
					if j < i {
						a[i*n+j] = rest / a[j*n+j]
					} else {
						a[i*n+j], isDefinite = complex(math.Sqrt(real(rest)), 0), isDefinite && real(rest) > 0
					}
				}
				clear(a[i*n+i+1 : (i+1)*n])
			}
			for i := 0; !isDefinite && i < n*n; i++ {
				a[i] = cmplx.NaN()
			}
		}
		if v = tensorOf(f, v.Elem(), v.Sizes, all, poison); !lower {
			return flipped(v)
		}
		return v
	}
}

// triangularSolve turns x·a = b into aᵀ·xᵀ = bᵀ, and solves one column at a time.
func triangularSolve(op *ir.Operation) formula {
	left, unit := hloattr.Get[bool](op, "left_side"), hloattr.Get[bool](op, "unit_diagonal")
	how := hloattr.Get[stablehlo.Transposition](op, "transpose_a")
	flips := (how != stablehlo.NoTranspose) == left
	lower := hloattr.Get[bool](op, "lower") != flips
	_, isComplex := partOf(elemOf(op.Operand(0)))
	return func(f *interp.Frame, in []*interp.View) *interp.View {
		matrix, columns, n := in[0], in[1], squareSize(in[0])
		if flips {
			matrix = flipped(matrix)
		}
		if left {
			columns = flipped(columns)
		}
		rank := len(matrix.Sizes)
		checkSizes(matrix.Sizes[:rank-1], slices.Concat(columns.Sizes[:rank-2], columns.Sizes[rank-1:]))
		a, poisonA := numbersOf(f, matrix)
		all, poisonB := numbersOf(f, columns)
		for i := 0; how == stablehlo.Adjoint && i < len(a); i++ {
			a[i] = cmplx.Conj(a[i])
		}
		for column := 0; column*n < len(all); column++ {
			f.Spend(int64(n * n / 8))
			a, x := a[column/int(columns.Sizes[rank-2])*n*n:], all[column*n:][:n]
			for done := range n {
				i, first := done, 0
				if !lower {
					i, first = n-1-done, n-done
				}
				for k := first; k < first+done; k++ {
					x[i] -= a[i*n+k] * x[k]
				}
				if !unit {
					x[i] /= a[i*n+i]
				}
				if !isComplex { // an infinity leaves a NaN in the imaginary part
					x[i] = complex(real(x[i]), 0)
				}
			}
		}
		out := tensorOf(f, columns.Elem(), columns.Sizes, all, max(poisonA, poisonB))
		if left {
			return flipped(out)
		}
		return out
	}
}
