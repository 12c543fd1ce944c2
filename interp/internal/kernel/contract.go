package kernel

import (
	"slices"

	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// A Loop is one loop of a contraction, with how far it moves in each view.
type Loop struct{ Size, A, B, Out int64 }

// Contract adds a×b to out at each point of a loop nest, starting at each view's Offset.
// The loops that move in out must reach different elements. Each sum is in the order of
// the loops. It does nothing, and returns false, unless the elements are all f32, f64, i32
// or i64, there is no poison, and out shares no memory with the others.
func Contract(f *interp.Frame, a, b, out *interp.View, loops []Loop) bool {
	elem := out.Elem()
	if a.Elem() != elem || b.Elem() != elem || out.SameBuffer(a) || out.SameBuffer(b) || !out.IsWritable() {
		return false
	}
	if slices.ContainsFunc(loops, func(l Loop) bool { return l.Size == 0 }) {
		return true
	}
	switch {
	case elem == types.F32:
		return contract[float32](f, a, b, out, loops)
	case elem == types.F64:
		return contract[float64](f, a, b, out, loops)
	case types.IsInteger(elem) && types.Width(elem) == 32:
		return contract[int32](f, a, b, out, loops)
	case types.IsInteger(elem) && types.Width(elem) == 64:
		return contract[int64](f, a, b, out, loops)
	}
	return false
}

type number interface {
	float32 | float64 | int32 | int64
}

// span returns the view of all that the loops reach in v, and where they start in that.
func span(v *interp.View, loops []Loop, stride func(Loop) int64) (whole *interp.View, start int64) {
	var low, high int64
	for _, l := range loops {
		low, high = low+min(0, (l.Size-1)*stride(l)), high+max(0, (l.Size-1)*stride(l))
	}
	return v.With(v.Offset+low, []int64{high - low + 1}, []int64{1}), -low
}

// A point is where one combination of some loops' counters is in each view.
type point struct{ a, b, out int64 }

// maxPoints bounds the table of each kind of loop.
const maxPoints = 1 << 24

// tabulate sorts the loops into batches, rows of a, columns of b and terms of a sum.
func tabulate(loops []Loop) (batches, rows, columns, terms []point, ok bool) {
	batches, rows, columns, terms = []point{{}}, []point{{}}, []point{{}}, []point{{}}
	for _, l := range loops {
		table := &batches
		switch {
		case l.Out == 0:
			table = &terms
		case l.B == 0:
			table = &rows
		case l.A == 0:
			table = &columns
		}
		if l.Size > maxPoints/int64(len(*table)) {
			return nil, nil, nil, nil, false
		}
		grown := make([]point, 0, len(*table)*int(l.Size))
		for _, p := range *table {
			for i := range l.Size {
				grown = append(grown, point{p.a + i*l.A, p.b + i*l.B, p.out + i*l.Out})
			}
		}
		*table = grown
	}
	return batches, rows, columns, terms, len(columns) <= 16*maxPoints/len(terms)
}

// A tile is the sums that stay in registers: 2 rows of 4.
const tileRows, tileColumns = 2, 4

// taskWork is about the products in one piece of parallel work.
const taskWork = 1 << 21

func contract[T number](f *interp.Frame, a, b, out *interp.View, loops []Loop) bool {
	wholeA, startA := span(a, loops, func(l Loop) int64 { return l.A })
	wholeB, startB := span(b, loops, func(l Loop) int64 { return l.B })
	wholeOut, startOut := span(out, loops, func(l Loop) int64 { return l.Out })
	x, okA := interp.Data[T](wholeA)
	y, okB := interp.Data[T](wholeB)
	z, okOut := interp.Data[T](wholeOut)
	batches, rows, columns, terms, ok := tabulate(loops)
	if !okA || !okB || !okOut || !ok {
		return false
	}
	depth := len(terms)
	panels := make([][tileColumns]T, (len(columns)+tileColumns-1)/tileColumns*depth)
	band := tileRows * min(max(taskWork/tileRows/len(panels)/tileColumns, 4), 32)
	for _, batch := range batches {
		f.Spend(int64(len(rows)) * int64(len(panels)) / 4)
		for j, column := range columns {
			for k, term := range terms {
				panels[j/tileColumns*depth+k][j%tileColumns] = y[startB+batch.b+column.b+term.b]
			}
		}
		work := func() func(int) {
			strips := make([][tileRows]T, min(band, len(rows)+1)/tileRows*depth)
			return func(task int) {
				if rows := rows[task*band : min((task+1)*band, len(rows))]; task%16 != 15 || f.Context().Err() == nil {
					multiplyBand(x, z, point{a: startA + batch.a, out: startOut + batch.out}, rows, columns,
						terms, strips, panels)
				}
			}
		}
		if tasks := (len(rows) + band - 1) / band; len(rows)*len(panels) > 1<<14 {
			parallel.ForEach(f.Context(), tasks, work)
		} else {
			for task, do := 0, work(); task < tasks; task++ {
				do(task)
			}
		}
		if err := f.Context().Err(); err != nil {
			interp.Fail(err)
		}
	}
	return true
}

// multiplyBand packs some rows of x into strips, and multiplies them by each panel.
func multiplyBand[T number](
	x, z []T, start point, rows, columns, terms []point, strips [][tileRows]T, panels [][tileColumns]T,
) {
	depth := len(terms)
	for i, row := range rows {
		for k, term := range terms {
			strips[i/tileRows*depth+k][i%tileRows] = x[start.a+row.a+term.a]
		}
	}
	for j := 0; j < len(columns); j += tileColumns {
		for i := 0; i < len(rows); i += tileRows {
			rows, columns := rows[i:min(i+tileRows, len(rows))], columns[j:min(j+tileColumns, len(columns))]
			var sums [tileRows][tileColumns]T
			for r, row := range rows {
				for c, column := range columns {
					sums[r][c] = z[start.out+row.out+column.out]
				}
			}
			multiplyTile(&sums, strips[i/tileRows*depth:][:depth], panels[j/tileColumns*depth:][:depth])
			for r, row := range rows {
				for c, column := range columns {
					z[start.out+row.out+column.out] = sums[r][c]
				}
			}
		}
	}
}

// The conversions keep a product from being fused with its sum, which would round differently.
//
//nolint:unconvert // see above
//go:noinline
func multiplyTile[T number](sums *[tileRows][tileColumns]T, strip [][tileRows]T, panel [][tileColumns]T) {
	s0, s1, s2, s3 := sums[0][0], sums[0][1], sums[0][2], sums[0][3]
	t0, t1, t2, t3 := sums[1][0], sums[1][1], sums[1][2], sums[1][3]
	panel = panel[:len(strip)]
	for k := range strip {
		x, y := &strip[k], &panel[k]
		s0, t0 = s0+T(x[0]*y[0]), t0+T(x[1]*y[0])
		s1, t1 = s1+T(x[0]*y[1]), t1+T(x[1]*y[1])
		s2, t2 = s2+T(x[0]*y[2]), t2+T(x[1]*y[2])
		s3, t3 = s3+T(x[0]*y[3]), t3+T(x[1]*y[3])
	}
	*sums = [tileRows][tileColumns]T{{s0, s1, s2, s3}, {t0, t1, t2, t3}}
}
