package tolinalg

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
)

// entry returns the position of a matrix's element, or of its mirror image.
func entry(batch []index, row, column index, mirrored bool) []index {
	if mirrored {
		row, column = column, row
	}
	return append(slices.Clip(batch), row, column)
}

// remainder subtracts from x the product of two factors for each k in a range.
func (l *lowering) remainder(x *ir.Value, from, to index, factors func(k index) (a, b *ir.Value)) *ir.Value {
	return l.loop(from, to, one, []*ir.Value{x}, func(k index, s []*ir.Value) []*ir.Value {
		a, b := factors(k)
		return []*ir.Value{l.calc("sub", s[0], l.calc("mul", a, b))}
	})[0]
}

// cholesky leaves zeros in the other triangle. A matrix that is not positive definite gives NaNs.
func cholesky(l *lowering, op *ir.Operation, in []array) array {
	a, upper := l.cast(in[0], widened(in[0].elem)), !hloattr.Get[bool](op, "lower")
	sizes, rank, part := l.sizes(a), a.rank()-2, partOf(a.elem)
	nan := l.number(part, math.NaN())
	out := []*ir.Value{l.filled(l.number(a.elem, 0), sizes)}
	factor := l.loops(nil, sizes[:rank+1], out, func(at []index, out []*ir.Value) []*ir.Value {
		batch, i := at[:rank], at[rank]
		rest := func(v *ir.Value, j index) *ir.Value {
			return l.remainder(l.at(a, entry(batch, i, j, upper)...), zero, j, func(k index) (_, _ *ir.Value) {
				return l.load(v, entry(batch, i, k, upper)), l.conj(l.load(v, entry(batch, j, k, upper)))
			})
		}
		v := l.loop(zero, i, one, out, func(j index, s []*ir.Value) []*ir.Value {
			x := l.calc("div", rest(s[0], j), l.load(s[0], entry(batch, j, j, upper)))
			return []*ir.Value{l.store(x, s[0], entry(batch, i, j, upper))}
		})[0]
		square := l.convert(rest(v, i), a.elem, part)
		root := l.sel(l.test(square, arith.FloatOGT, 0), l.op("math.sqrt", square), nan)
		return []*ir.Value{l.store(l.convert(root, part, a.elem), v, entry(batch, i, i, upper))}
	})[0]
	// A NaN on the diagonal spreads to its end.
	last := l.sub(sizes[rank], one)
	if isComplex(a.elem) {
		nan = l.pair(nan, nan)
	}
	return l.generate(a.elem, sizes, func(at []index) *ir.Value {
		end := l.convert(l.load(factor, entry(at[:rank], last, last, false)), a.elem, part)
		return l.sel(l.test(end, arith.FloatOGT, 0), l.load(factor, at), nan)
	})
}

// triangularSolve turns x·a = b into aᵀ·xᵀ = bᵀ, and substitutes in one column at a time.
func triangularSolve(l *lowering, op *ir.Operation, in []array) array {
	elem, left := widened(in[0].elem), hloattr.Get[bool](op, "left_side")
	a, b, how := l.cast(in[0], elem), l.cast(in[1], elem), hloattr.Get[stablehlo.Transposition](op, "transpose_a")
	flips := (how != stablehlo.NoTranspose) == left
	sizes, rank := l.sizes(b), b.rank()-2
	steps := entry(sizes[:rank], sizes[rank], sizes[rank+1], left)
	out, n := []*ir.Value{l.empty(elem, sizes)}, steps[rank+1]
	return wrap(l.loops(nil, steps, out, func(at []index, out []*ir.Value) []*ir.Value {
		batch, column, i := at[:rank], at[rank], at[rank+1]
		from, to := zero, i
		if hloattr.Get[bool](op, "lower") == flips {
			from, to = l.sub(n, i), n
			i = l.sub(from, one)
		}
		coefficient := func(k index) *ir.Value {
			x := l.at(a, entry(batch, i, k, flips)...)
			if how == stablehlo.Adjoint {
				return l.conj(x)
			}
			return x
		}
		x := l.remainder(l.at(b, entry(batch, i, column, !left)...), from, to, func(k index) (_, _ *ir.Value) {
			return coefficient(k), l.load(out[0], entry(batch, k, column, !left))
		})
		if !hloattr.Get[bool](op, "unit_diagonal") {
			x = l.calc("div", x, coefficient(i))
		}
		return []*ir.Value{l.store(x, out[0], entry(batch, i, column, !left))}
	})[0], elem)
}
