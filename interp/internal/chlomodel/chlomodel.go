// Package chlomodel has the meanings of the chlo and sdy dialects.
package chlomodel

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/dialects/chlo"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/hlomodel"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Find returns the meaning of a chlo op, or nil.
func Find(op *ir.Operation) interp.Meaning {
	switch name := strings.TrimPrefix(op.Name(), "chlo."); {
	case !op.Info().IsRegistered():
		return nil
	case name == "constant":
		return constant
	case name == "constant_like":
		return constantLike
	case name == "top_k":
		return topK
	case name == "ragged_dot":
		return raggedDot
	case name == "scan":
		return scan
	case strings.HasPrefix(name, "broadcast_"):
		return broadcasting
	}
	return func(c *interp.Compiler, op *ir.Operation) interp.Step { return kernel.MapN(c, op, kernelOf(c, op)) }
}

// FindSharding returns the meaning of an sdy op, or nil. Tensors are whole, so that a
// change of sharding changes nothing.
func FindSharding(op *ir.Operation) interp.Meaning {
	switch {
	case !op.Info().IsRegistered() || op.Has(ir.Terminator):
		return nil
	case op.Name() == "sdy.constant":
		return constant
	case op.NumRegions() > 0:
		return computation
	}
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		if op.NumResults() == 0 {
			return nil
		}
		return c.Move(c.Slots(op.ResultRange()), c.Slots(op.OperandRange())).Run
	}
}

func computation(c *interp.Compiler, op *ir.Operation) interp.Step {
	entry := op.Region(0).Entry()
	if !slices.Equal(op.OperandRange().Types(), entry.ArgumentRange().Types()) ||
		!slices.Equal(op.ResultRange().Types(), entry.Last().OperandRange().Types()) {
		return func(*interp.Frame) { interp.Fail(interp.Unsupported("it splits tensors over several devices")) }
	}
	body := c.Region(op.Region(0))
	enter, leave := c.Move(body.Args, c.Slots(op.OperandRange())), c.Move(c.Slots(op.ResultRange()), body.Yields)
	return func(f *interp.Frame) {
		enter.Run(f)
		body.Run(f)
		leave.Run(f)
	}
}

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }

func setResult(f *interp.Frame, out interp.Slot, result *ir.Value, v *interp.View) {
	if !v.Fits(result.Type().(types.Shaped)) {
		interp.Fail(interp.Undefined("its result has the sizes %v, which do not fit %v", v.Sizes, result.Type()))
	}
	f.SetView(out, v)
}

func constant(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Constant(op.Result(0), interp.Constant(op.Attr("value"), op.Result(0).Type()))
	return nil
}

func constantLike(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, out, elem := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), elemOf(op.Result(0))
	x := interp.Constant(chlo.ConstantLikeElement(op), elem)
	return func(f *interp.Frame) { setResult(f, out, op.Result(0), interp.Splat(elem, f.View(in).Sizes, x)) }
}

func broadcasting(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, out, k := c.Slots(op.OperandRange()), c.Slot(op.Result(0)), kernelOf(c, op)
	return func(f *interp.Frame) {
		rank, views := 0, make([]*interp.View, len(in))
		for i, s := range in {
			views[i] = f.View(s)
			rank = max(rank, len(views[i].Sizes))
		}
		sizes, strides := slices.Repeat([]int64{1}, rank), make([][]int64, len(in))
		for i, v := range views {
			strides[i] = make([]int64, rank)
			dims := chlo.OperandDimensions(op, len(v.Sizes), rank)
			for j, size := range v.Sizes {
				if len(dims) != len(v.Sizes) || size != 1 && sizes[dims[j]] != 1 && sizes[dims[j]] != size {
					interp.Fail(interp.Undefined("the sizes %v do not broadcast to %v", v.Sizes, sizes))
				} else if size != 1 {
					sizes[dims[j]], strides[i][dims[j]] = size, v.Strides[j]
				}
			}
		}
		for i, v := range views {
			views[i] = v.With(v.Offset, sizes, strides[i])
		}
		setResult(f, out, op.Result(0), hlomodel.Mapped(f, elemOf(op.Result(0)), k, views...))
	}
}
