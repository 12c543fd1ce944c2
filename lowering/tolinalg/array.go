package tolinalg

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An array stands for a tensor. If its shape is static and its elements are all
// one, v may be just that element, so that scalar code needs no memory.
type array struct {
	v     *ir.Value
	elem  types.Type // as StableHLO has it; nil if v is no ranked tensor, and is only passed on
	shape []int64
}

func (a array) isSplat() bool { return a.elem != nil && !types.IsTensor(a.v.Type()) }
func (a array) rank() int     { return len(a.shape) }

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }

func shapeOf(v *ir.Value) []int64 {
	if t, ok := v.Type().(types.TensorType); ok {
		return t.Shape()
	}
	return nil
}

func wrap(v *ir.Value, elem types.Type) array { return array{v, elem, shapeOf(v)} }

// wrapAll pairs new values with the old types that they stand for.
func wrapAll(values []*ir.Value, old []types.Type) []array {
	list := make([]array, len(values))
	for i, v := range values {
		if list[i].v = v; types.Is[types.TensorType](old[i]) {
			list[i] = wrap(v, types.ElemOrSelf(old[i]))
		}
	}
	return list
}

// fit returns a as a tensor of the old type t, which may know more or less of its shape.
func (l *lowering) fit(a array, t types.Type) array {
	old, ok := t.(types.TensorType)
	if !ok {
		return a
	} else if a.isSplat() && old.HasStaticShape() {
		return array{a.v, old.Elem(), old.Shape()}
	}
	v := l.tensor(a)
	if to := lowered(t)[0]; v.Type() != to {
		v = tensor.Cast(l.b, to, v)
	}
	return wrap(v, old.Elem())
}

func (l *lowering) fitAll(list []array, old []types.Type) []array {
	for i, t := range leaves(old...) {
		list[i] = l.fit(list[i], t)
	}
	return list
}

func (l *lowering) tensor(a array) *ir.Value {
	if !a.isSplat() {
		return a.v
	}
	return l.filled(a.v, knowns(a.shape))
}

func (l *lowering) tensors(list []array) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, a := range list {
		values[i] = l.tensor(a)
	}
	return values
}

func (l *lowering) empty(elem types.Type, sizes []index) *ir.Value {
	return tensor.EmptyOf(l.b, sizes, stored(elem))
}

func (l *lowering) filled(x *ir.Value, sizes []index) *ir.Value {
	return linalg.Fill(l.b, x, l.empty(x.Type(), sizes)).Result(0)
}

func staticShape(sizes []index) []int64 {
	shape := make([]int64, len(sizes))
	for i, n := range sizes {
		if shape[i] = n.Int; n.Value != nil {
			shape[i] = types.Dynamic
		}
	}
	return shape
}

func (l *lowering) splat(x *ir.Value, elem types.Type, sizes []index) array {
	if shape := staticShape(sizes); !slices.Contains(shape, types.Dynamic) {
		return array{x, elem, shape}
	}
	return wrap(l.filled(x, sizes), elem)
}

// nothing stands for a result that has no elements, or whose elements are open.
func (l *lowering) nothing(elem types.Type, sizes []index) array {
	return l.splat(l.number(elem, 0), elem, sizes)
}

func (l *lowering) size(a array, dim int64) index {
	if a.shape[dim] != types.Dynamic {
		return known(a.shape[dim])
	}
	return index{Value: tensor.Dim(l.b, a.v, l.value(known(dim)))}
}

// sizes returns those that arrays of one rank share, as numbers where any of them knows.
func (l *lowering) sizes(list ...array) []index {
	sizes := make([]index, list[0].rank())
	for dim := range sizes {
		best := list[0]
		for _, a := range list {
			if a.shape[dim] != types.Dynamic {
				best = a
			}
		}
		sizes[dim] = l.size(best, int64(dim))
	}
	return sizes
}

func (l *lowering) at(a array, at ...index) *ir.Value {
	if a.isSplat() {
		return a.v
	}
	return l.load(a.v, at)
}

func (l *lowering) load(v *ir.Value, at []index) *ir.Value {
	return tensor.Extract(l.b, v, l.valuesOf(at))
}

func (l *lowering) store(x, v *ir.Value, at []index) *ir.Value {
	return tensor.Insert(l.b, x, v, l.valuesOf(at))
}

func (l *lowering) part(a array, starts, sizes, steps []index) array {
	switch {
	case slices.Contains(sizes, zero):
		return l.nothing(a.elem, sizes)
	case a.isSplat():
		return l.splat(a.v, a.elem, sizes)
	case slices.Equal(sizes, knowns(a.shape)):
		return a
	}
	return wrap(tensor.ExtractSlice(l.b, a.v, dialect.Slice{Offsets: starts, Sizes: sizes, Strides: steps}), a.elem)
}

// insert writes a into the tensor v. Nil steps are 1.
func (l *lowering) insert(a array, v *ir.Value, starts, steps []index) *ir.Value {
	if slices.Contains(a.shape, 0) {
		return v
	} else if steps == nil {
		steps = repeated(one, a.rank())
	}
	return tensor.InsertSlice(l.b, l.tensor(a), v, dialect.Slice{Offsets: starts, Sizes: l.sizes(a), Strides: steps})
}

// An access gives an operand's position in terms of the loops.
type access = []affine.Expr

func along(dims []int64) access {
	list := make(access, len(dims))
	for i, dim := range dims {
		list[i] = affine.Dim(int(dim))
	}
	return list
}

// generic builds a linalg.generic, with an access for each input and then one for all outputs.
// It reduces along the loops that the last one lacks.
func (l *lowering) generic(loops int, in, out []*ir.Value, accesses []access, body func([]*ir.Value) []*ir.Value,
) []*ir.Value {
	maps := make([]affine.Map, len(in)+len(out))
	for i := range maps {
		maps[i] = affine.MapOf(loops, 0, accesses[min(i, len(in))]...)
	}
	kinds := make([]linalg.IteratorKind, loops)
	for i := range kinds {
		if !slices.Contains(accesses[len(in)], affine.Dim(i)) {
			kinds[i] = linalg.Reduction
		}
	}
	return linalg.Generic(l.b, in, out, maps, kinds, func(args []*ir.Value) {
		linalg.Yield(l.b, body(args))
	}).ResultRange().Slice()
}

// combine makes an array from an element of each input, which it reads through an access.
func (l *lowering) combine(elem types.Type, sizes []index, in []array, accesses []access,
	each func(x []*ir.Value) *ir.Value,
) array {
	x := make([]*ir.Value, len(in))
	var read []*ir.Value
	var used []access
	for i, a := range in {
		if a.isSplat() || a.rank() == 0 {
			x[i] = l.at(a)
		} else {
			read, used = append(read, a.v), append(used, accesses[i])
		}
	}
	if slices.Contains(sizes, zero) {
		return l.nothing(elem, sizes)
	} else if len(sizes) == 0 || len(read) == 0 && len(in) > 0 {
		return l.splat(each(x), elem, sizes)
	}
	out, used := []*ir.Value{l.empty(elem, sizes)}, append(used, along(hloattr.DimsExcept(len(sizes))))
	return wrap(l.generic(len(sizes), read, out, used, func(args []*ir.Value) []*ir.Value {
		for i := range x {
			if x[i] == nil {
				x[i], args = args[0], args[1:]
			}
		}
		return []*ir.Value{each(x)}
	})[0], elem)
}

// mapped is combine for inputs that have one shape, or no dimensions.
func (l *lowering) mapped(elem types.Type, in []array, each func(x []*ir.Value) *ir.Value) array {
	var shaped []array
	var sizes []index
	accesses := make([]access, len(in))
	for i, a := range in {
		if a.rank() > 0 {
			shaped, accesses[i] = append(shaped, a), along(hloattr.DimsExcept(a.rank()))
		}
	}
	if len(shaped) > 0 {
		sizes = l.sizes(shaped...)
	}
	return l.combine(elem, sizes, in, accesses, each)
}

// generate makes an array from the position of each element.
func (l *lowering) generate(elem types.Type, sizes []index, each func(at []index) *ir.Value) array {
	return l.combine(elem, sizes, nil, nil, func([]*ir.Value) *ir.Value {
		at := make([]index, len(sizes))
		for dim, n := range sizes {
			if n != one {
				at[dim].Value = linalg.Index(l.b, int64(dim))
			}
		}
		return each(at)
	})
}
