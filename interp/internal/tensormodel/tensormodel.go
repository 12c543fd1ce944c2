// Package tensormodel has the meanings of the tensor dialect, and of linalg's ops that are not loop nests.
package tensormodel

import (
	"slices"
	"sync"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var meanings = sync.OnceValue(func() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"tensor.empty": empty, "tensor.splat": splat, "tensor.from_elements": kernel.FromElements,
		"tensor.generate": generate, "tensor.dim": dim, "tensor.rank": rank, "tensor.extract": extract,
		"tensor.insert": insert, "tensor.cast": cast, "tensor.bitcast": bitcast, "tensor.reshape": reshape,
		"tensor.collapse_shape": collapse, "tensor.expand_shape": expand, "tensor.extract_slice": extractSlice,
		"tensor.insert_slice": insertSlice, "tensor.parallel_insert_slice": insertSlice, "tensor.pad": pad,
		"tensor.concat": concat, "tensor.gather": gather, "tensor.scatter": scatter,
	}
})

// Find returns the meaning of an op of the tensor dialect.
func Find(op *ir.Operation) interp.Meaning { return meanings()[op.Name()] }

// A result is where an op's one tensor goes.
type result struct {
	slot interp.Slot
	typ  types.Shaped
}

func resultOf(c *interp.Compiler, op *ir.Operation) result {
	return result{c.Slot(op.Result(0)), op.Result(0).Type().(types.Shaped)}
}

// set fails if v is not of the result's type.
func (r result) set(f *interp.Frame, v *interp.View) {
	if !v.Fits(r.typ) {
		interp.Fail(interp.Undefined("a tensor of sizes %v is not a %v", v.Sizes, r.typ))
	}
	f.SetView(r.slot, v)
}

func (r result) sizes(c *interp.Compiler, dynamic ir.Range) []interp.Slot {
	return c.Mixed(dialect.JoinMixed(r.typ.Shape(), dynamic)...)
}

func empty(c *interp.Compiler, op *ir.Operation) interp.Step {
	out := resultOf(c, op)
	sizes := out.sizes(c, op.OperandRange())
	return func(f *interp.Frame) {
		f.SetView(out.slot, interp.Splat(out.typ.Elem(), f.Ints(sizes), interp.Value{Poison: f.Unwritten()}))
	}
}

func splat(c *interp.Compiler, op *ir.Operation) interp.Step {
	out, x := resultOf(c, op), c.Slot(op.Operand(0))
	sizes := out.sizes(c, op.OperandRange().From(1))
	return func(f *interp.Frame) { f.SetView(out.slot, interp.Splat(out.typ.Elem(), f.Ints(sizes), *f.At(x))) }
}

// elementAt runs a region that takes an index and yields an element.
func elementAt(f *interp.Frame, body *interp.Body, index []int64) interp.Value {
	for i, s := range body.Args {
		*f.At(s) = interp.Value{Bits: uint64(index[i])}
	}
	return *f.At(body.Run(f)[0])
}

func generate(c *interp.Compiler, op *ir.Operation) interp.Step {
	out, body := resultOf(c, op), c.Region(op.Region(0))
	sizes := out.sizes(c, op.OperandRange())
	return func(f *interp.Frame) {
		v, position := f.NewArray(out.typ.Elem(), f.Ints(sizes)), int64(0)
		for index := range kernel.Each(v.Sizes) {
			v.Store(position, elementAt(f, body, index))
			position++
		}
		f.SetView(out.slot, v)
	}
}

func dim(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, which, out := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		sizes, d := f.View(source).Sizes, f.Int(which)
		if d < 0 || d >= int64(len(sizes)) {
			interp.Fail(interp.Undefined("a tensor of rank %d has no dimension %d", len(sizes), d))
		}
		*f.At(out) = interp.Value{Bits: uint64(sizes[d])}
	}
}

func rank(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, out := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *interp.Frame) { *f.At(out) = interp.Value{Bits: uint64(len(f.View(source).Sizes))} }
}

func extract(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	source, index, out := c.Slot(op.Operand(0)), c.Slots(op.OperandRange().From(1)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		v := f.View(source)
		*f.At(out) = v.Load(f.Position(v, index))
	}
}

func insert(c *interp.Compiler, op *ir.Operation) interp.Step {
	x, dest := c.Slot(op.Operand(0)), c.Destination(1)
	index, out := c.Slots(op.OperandRange().From(2)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		v := dest(f)
		v.Store(f.Position(v, index), *f.At(x))
		f.SetView(out, v)
	}
}

func cast(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out := c.Slot(op.Operand(0)), resultOf(c, op)
	return func(f *interp.Frame) { out.set(f, f.View(source)) }
}

func bitcast(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out := c.Slot(op.Operand(0)), resultOf(c, op)
	return func(f *interp.Frame) {
		v := f.View(source)
		out.set(f, v.As(out.typ.Elem(), 0, nil).With(v.Offset, v.Sizes, v.Strides))
	}
}

// integers returns the elements of a tensor that decide sizes or addresses.
func integers(f *interp.Frame, v *interp.View) (list []int64) {
	v = f.Packed(v)
	f.Spend(v.Len())
	width := types.Width(v.Elem())
	for position := range v.Positions() {
		x := interp.Defined(v.Load(position), "an index or a size")
		if t, ok := v.Elem().(types.IntegerType); ok && t.Signedness() == types.Unsigned {
			list = append(list, x.Big().Int64())
		} else {
			list = append(list, scalar.SignedBig(x, width).Int64())
		}
	}
	return list
}

func reshape(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, shape, out := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), resultOf(c, op)
	return func(f *interp.Frame) { out.set(f, kernel.Reshaped(f, f.View(source), integers(f, f.View(shape)))) }
}

func collapsed(sizes []int64, groups [][]int) []int64 {
	products := slices.Repeat([]int64{1}, len(groups))
	for i, group := range groups {
		for _, d := range group {
			products[i] *= sizes[d]
		}
	}
	return products
}

func collapse(c *interp.Compiler, op *ir.Operation) interp.Step {
	source, out, groups := c.Slot(op.Operand(0)), resultOf(c, op), tensor.CollapseShapeOp{Operation: op}.Reassociation()
	return func(f *interp.Frame) {
		v := f.View(source)
		out.set(f, kernel.Reshaped(f, v, collapsed(v.Sizes, groups)))
	}
}

func expand(c *interp.Compiler, op *ir.Operation) interp.Step {
	view := tensor.ExpandShapeOp{Operation: op}
	source, out, groups := c.Slot(op.Operand(0)), resultOf(c, op), view.Reassociation()
	shape := c.Mixed(dialect.JoinMixed(view.StaticOutputShape(), view.OutputShapeRange())...)
	return func(f *interp.Frame) {
		v, sizes := f.View(source), f.Ints(shape)
		if !slices.Equal(collapsed(sizes, groups), v.Sizes) {
			interp.Fail(interp.Undefined("the sizes %v do not expand to %v", v.Sizes, sizes))
		}
		out.set(f, kernel.Reshaped(f, v, sizes))
	}
}
