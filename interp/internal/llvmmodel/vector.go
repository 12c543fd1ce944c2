package llvmmodel

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// lanes returns the elements of a vector, or a scalar alone, in a new slice.
func lanes(f *interp.Frame, x value) []value {
	v, ok := x.Ref.(*interp.View)
	if !ok {
		return []value{x}
	}
	if f.Spend(v.Len()); v.Len() > maxParts {
		interp.Fail(fmt.Errorf("%w: %d elements are too many for one value", interp.ErrLimit, v.Len()))
	}
	list := make([]value, 0, v.Len())
	for position := range v.Positions() {
		list = append(list, v.Load(position))
	}
	return list
}

func vectorOf(f *interp.Frame, elem types.Type, list []value) value {
	v := f.NewArray(elem, []int64{int64(len(list))})
	for i, x := range list {
		v.Store(int64(i), x)
	}
	return value{Ref: v}
}

// onLanes makes the meaning of an op from what it does to the lanes of each operand.
func onLanes(prepare func(op *ir.Operation) func(f *interp.Frame, x [][]value) []value) interp.Meaning {
	return acting(func(op *ir.Operation) action {
		do := prepare(op)
		var l *layout
		if op.NumResults() > 0 {
			l = layoutOf(op.Result(0).Type())
		}
		return func(f *interp.Frame, x []value) value {
			all := make([][]value, len(x))
			for i := range x {
				all[i] = lanes(f, x[i])
			}
			if list := do(f, all); l != nil {
				return l.pack(f, list)
			}
			return value{}
		}
	})
}

type laneAction = func(f *interp.Frame, x [][]value) []value

// picking makes the meaning of an op whose result is lanes of its operands, which are numbered
// together. A negative number picks poison.
func picking(source func(op *ir.Operation) func(lane int) int) interp.Meaning {
	return onLanes(func(op *ir.Operation) laneAction {
		pick, n := source(op), layoutOf(op.Result(0).Type()).count
		return func(f *interp.Frame, x [][]value) []value {
			all, out := slices.Concat(x...), make([]value, n)
			for lane := range out {
				if i := pick(lane); i >= 0 && i < len(all) {
					out[lane] = all[i]
				} else {
					out[lane].Poison = f.Poison()
				}
			}
			return out
		}
	})
}

func count(v *ir.Value) int { return int(layoutOf(v.Type()).count) }

func addVectors(t table) {
	t.add("extractelement insertelement", onLanes(func(*ir.Operation) laneAction { return element }))
	t["shufflevector"] = picking(func(op *ir.Operation) func(int) int {
		mask := dialect.Get[[]int32](op, 0)
		return func(lane int) int { return int(mask[lane]) }
	})
	t["intr.vector.extract"] = picking(func(op *ir.Operation) func(int) int {
		first := int(number(op, "pos"))
		return func(lane int) int { return first + lane }
	})
	t["intr.vector.insert"] = picking(func(op *ir.Operation) func(int) int {
		first, whole, n := int(number(op, "pos")), count(op.Operand(0)), count(op.Operand(1))
		return func(lane int) int {
			if lane >= first && lane < first+n {
				return whole + lane - first
			}
			return lane
		}
	})
	t["intr.vector.interleave2"] = picking(func(op *ir.Operation) func(int) int {
		n := count(op.Operand(0))
		return func(lane int) int { return lane%2*n + lane/2 }
	})
	t["intr.matrix.transpose"] = picking(func(op *ir.Operation) func(int) int {
		rows, columns := int(number(op, "rows")), int(number(op, "columns"))
		return func(lane int) int { return lane%columns*rows + lane/columns }
	})
	t["intr.matrix.multiply"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		c.Allow(interp.Reordered)
		return onLanes(matrixProduct)(c, op)
	}
	t.add("intr.stepvector intr.get.active.lane.mask", onLanes(steps))
	for name, kind := range map[string]string{
		"add": "add", "mul": "mul", "and": "and", "or": "or", "xor": "xor", "smax": "maxs",
		"smin": "mins", "umax": "maxu",
		"umin": "minu", "fadd": "add", "fmul": "mul", "fmax": "maxnum", "fmin": "minnum",
		"fmaximum": "maximum", "fminimum": "minimum",
	} {
		t.add("intr.vector.reduce."+name+" intr.vp.reduce."+name, reduction(kind))
	}
	t.add("intr.masked.load intr.masked.gather intr.masked.expandload", onLanes(maskedLoad))
	t.add("intr.masked.store intr.masked.scatter intr.masked.compressstore", onLanes(maskedStore))
}

// element reads or, given a value, writes one lane.
func element(f *interp.Frame, x [][]value) []value {
	list, position := x[0], x[len(x)-1][0]
	if position.Poison != 0 || length(position) >= int64(len(list)) {
		return slices.Repeat([]value{{Poison: f.Poison()}}, len(list))
	}
	if len(x) == 2 {
		return list[length(position):]
	}
	list[length(position)] = x[1][0]
	return list
}

// steps counts the lanes or, given a start and a bound, says which are below that.
func steps(op *ir.Operation) laneAction {
	n, width := count(op.Result(0)), widthOf(resultElem(op))
	return func(_ *interp.Frame, x [][]value) []value {
		out := make([]value, n)
		for i := range out {
			if out[i] = scalar.IntOf(width, int64(i)); len(x) > 0 {
				start, end := interp.Defined(x[0][0], "a bound").Big(), interp.Defined(x[1][0], "a bound").Big()
				room := value{Bits: uint64(i)}.Big()
				out[i] = interp.Bool(room.Add(room, start).Cmp(end) < 0)
			}
		}
		return out
	}
}

// enabled returns those of the first n lanes that a mask lets through.
func enabled(list, mask []value, n int64) (on []value) {
	if n > int64(len(list)) {
		undefined("it takes %d lanes of %d", n, len(list))
	}
	for i, lane := range list[:n] {
		if interp.Defined(mask[i], "a mask").Bits != 0 {
			on = append(on, lane)
		}
	}
	return on
}

// reduction combines all the lanes of its operands, unless the last two are a mask and a length.
func reduction(kind string) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		fastMath(c, op)
		combine := scalar.Combiner(kind, resultElem(op))
		return onLanes(func(*ir.Operation) laneAction {
			return func(_ *interp.Frame, x [][]value) []value {
				if len(x) == 4 {
					x = [][]value{x[0], enabled(x[1], x[2], length(x[3][0]))}
				}
				all := slices.Concat(x...)
				for _, lane := range all[1:] {
					all[0] = combine(all[0], lane)
				}
				return all
			}
		})(c, op)
	}
}

// matrixProduct multiplies matrices that are kept column by column.
func matrixProduct(op *ir.Operation) laneAction {
	rows, inner, n := int(number(op, "lhs_rows")), int(number(op, "lhs_columns")), count(op.Result(0))
	add, mul := scalar.Combiner("add", resultElem(op)), scalar.Combiner("mul", resultElem(op))
	zero := scalar.Identity("add", resultElem(op))
	return func(f *interp.Frame, x [][]value) []value {
		f.Spend(int64(n * inner))
		out := slices.Repeat([]value{zero}, n)
		for i := range out {
			for k := range inner {
				out[i] = add(out[i], mul(x[0][k*rows+i%rows], x[1][i/rows*inner+k]))
			}
		}
		return out
	}
}

// eachEnabled visits the lanes that a mask lets through. Their addresses are in a vector, or
// follow one pointer, for a dense access without gaps.
func eachEnabled(pointers, mask []value, size int64, isDense bool, visit func(lane int, address uint64)) {
	var offset uint64
	for lane, bit := range mask {
		isOn := interp.Defined(bit, "a mask").Bits != 0
		if isOn {
			visit(lane, address(pointers[lane%len(pointers)])+offset)
		}
		if len(pointers) == 1 && (isOn || !isDense) {
			offset += uint64(size)
		}
	}
}

func maskedLoad(op *ir.Operation) laneAction {
	l, isDense := layoutOf(resultElem(op)), op.Name() == "llvm.intr.masked.expandload"
	return func(f *interp.Frame, x [][]value) []value {
		out := append(x, slices.Repeat([]value{{Poison: f.Poison()}}, len(x[1])))[2]
		eachEnabled(x[0], x[1], l.size, isDense, func(lane int, address uint64) { out[lane] = l.load(f, address) })
		return out
	}
}

func maskedStore(op *ir.Operation) laneAction {
	l, isDense := layoutOf(elemOf(op, 0)), op.Name() == "llvm.intr.masked.compressstore"
	return func(f *interp.Frame, x [][]value) []value {
		eachEnabled(x[1], x[2], l.size, isDense, func(lane int, address uint64) { l.store(f, address, x[0][lane]) })
		return nil
	}
}
