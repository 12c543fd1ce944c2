// Package vectormodel has the meanings of the vector dialect, at fixed sizes.
package vectormodel

import (
	"slices"
	"sync"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var meanings = sync.OnceValue(func() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"vector.print": printValue, "vector.fma": fma, "vector.vscale": vscale,

		"vector.from_elements": kernel.FromElements, "vector.to_elements": toElements, "vector.step": step,
		"vector.broadcast": broadcast, "vector.shape_cast": shapeCast, "vector.transpose": transpose,
		"vector.bitcast": bitcast, "vector.extract": extract, "vector.insert": insert, "vector.shuffle": shuffle,
		"vector.extract_strided_slice": extractSlice, "vector.insert_strided_slice": insertSlice,
		"vector.interleave": interleave, "vector.deinterleave": deinterleave,

		"vector.mask": masked, "vector.create_mask": createMask, "vector.constant_mask": constantMask,

		"vector.reduction": reduction, "vector.multi_reduction": multiReduction, "vector.scan": scan,
		"vector.contract": contract, "vector.outerproduct": outerProduct,

		"vector.transfer_read": transferRead, "vector.transfer_write": transferWrite, "vector.load": load,
		"vector.store": store, "vector.maskedload": maskedLoad, "vector.maskedstore": maskedStore,
		"vector.gather": gather, "vector.expandload": gather, "vector.scatter": scatter,
		"vector.compressstore": scatter, "vector.type_cast": typeCast,
	}
})

// Find returns the meaning of an op of the vector dialect.
func Find(op *ir.Operation) interp.Meaning { return meanings()[op.Name()] }

func fma(c *interp.Compiler, op *ir.Operation) interp.Step {
	return kernel.MapN(c, op, scalar.FMA(elemOf(op.Result(0))))
}

func vscale(*interp.Compiler, *ir.Operation) interp.Step {
	interp.Fail(interp.Unsupported("scalable vectors have no fixed size"))
	return nil
}

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }

// shapeOf returns nil for a scalar.
func shapeOf(v *ir.Value) []int64 {
	if t, ok := v.Type().(types.VectorType); ok {
		return t.Shape()
	}
	return nil
}

// A place holds a vector, or a scalar that is treated as a vector of rank 0.
type place struct {
	slot     interp.Slot
	elem     types.Type
	shape    []int64
	isVector bool
}

func placeOf(c *interp.Compiler, v *ir.Value) place {
	return place{c.Slot(v), elemOf(v), shapeOf(v), types.Is[types.VectorType](v.Type())}
}

func (p place) get(f *interp.Frame) *interp.View {
	if p.isVector {
		return f.View(p.slot)
	}
	return interp.Splat(p.elem, nil, *f.At(p.slot))
}

func (p place) set(f *interp.Frame, v *interp.View) {
	if p.isVector {
		f.SetView(p.slot, v)
	} else {
		*f.At(p.slot) = v.Load(v.Offset)
	}
}

// fresh puts a vector of zeros in the place, for its op to fill.
func (p place) fresh(f *interp.Frame) *interp.View {
	v := f.NewArray(p.elem, p.shape)
	f.SetView(p.slot, v)
	return v
}

func (p place) poison(f *interp.Frame, origin interp.Origin) {
	p.set(f, interp.Splat(p.elem, p.shape, interp.Value{Poison: origin}))
}

// ranked gives a vector of rank 0 one dimension.
func ranked(v *interp.View) *interp.View {
	if len(v.Sizes) > 0 {
		return v
	}
	return v.With(v.Offset, []int64{1}, []int64{0})
}

// spread views v over a space of other sizes. Its dimension i goes along dims[i], or
// nowhere if that is negative, and it repeats along the rest.
func spread(v *interp.View, sizes []int64, dims []int) *interp.View {
	strides := make([]int64, len(sizes))
	for i, d := range dims {
		if d >= 0 && v.Sizes[i] > 1 {
			strides[d] += v.Strides[i]
		}
	}
	return v.With(v.Offset, sizes, strides)
}

// span returns n dimensions in a row.
func span(first, n int) []int {
	dims := make([]int, n)
	for i := range dims {
		dims[i] = first + i
	}
	return dims
}

// zip visits views of one shape in row-major order, with the position in each. Any but the first may be nil.
func zip(f *interp.Frame, visit func(at []int64), views ...*interp.View) {
	sizes, at := views[0].Sizes, make([]int64, len(views))
	f.Spend(views[0].Len())
	views = slices.Clone(views)
	for i, v := range views {
		if v == nil {
			views[i] = views[0]
		}
		at[i] = views[i].Offset
	}
	index := make([]int64, len(sizes))
	for n := views[0].Len(); n > 0; n-- {
		visit(at)
		for d, by := len(sizes)-1, int64(0); d >= 0 && by <= 0; d-- {
			if by = 1; index[d]+1 == sizes[d] {
				by = -index[d]
			}
			index[d] += by
			for i, v := range views {
				at[i] += by * v.Strides[d]
			}
		}
	}
}
