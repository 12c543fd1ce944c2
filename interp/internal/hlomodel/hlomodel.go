// Package hlomodel has the meanings of StableHLO's ops, on one device. Where the
// specification leaves a result open, it is XLA's.
package hlomodel

import (
	"strings"
	"sync"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var meanings = sync.OnceValue(func() map[string]interp.Meaning {
	all := map[string]interp.Meaning{
		"constant": constant, "replica_id": firstProcess, "partition_id": firstProcess,
		"create_token": token, "after_all": token, "optimization_barrier": forward,
		"tuple": tuple, "get_tuple_element": tupleElement,
		"if": branch, "case": branch, "while": while, "composite": composite, "custom_call": customCall,
		"dynamic_update_slice": dynamicUpdateSlice, "scatter": scatter, "select_and_scatter": selectAndScatter,
		"reduce": reduce, "reduce_window": reduceWindow, "map": mapElements, "sort": sortAlong,
		"batch_norm_inference": batchNorm, "batch_norm_training": batchNorm, "batch_norm_grad": batchNorm,
		"rng_bit_generator": randomBits,
		"rng":               refuse("its numbers are not specified, as those of 'stablehlo.rng_bit_generator' are"),
	}
	for name, r := range map[string]rule{
		"iota": iotaAlong, "dynamic_iota": iotaAlong, "reshape": reshape, "dynamic_reshape": reshape,
		"broadcast": broadcast, "broadcast_in_dim": broadcastInDim, "dynamic_broadcast_in_dim": broadcastInDim,
		"transpose": transpose, "reverse": reverse, "concatenate": concatenate, "pad": pad, "dynamic_pad": pad,
		"slice": slice, "real_dynamic_slice": slice, "dynamic_slice": dynamicSlice,
		"get_dimension_size": getDimensionSize, "set_dimension_size": setDimensionSize,
		"gather": gather, "dynamic_gather": gather, "torch_index_select": indexSelect, "bitcast_convert": bitcast,
	} {
		all[name] = r.moves
	}
	for name, r := range map[string]rule{
		"dot": dot, "dot_general": dot, "einsum": einsum, "unary_einsum": einsum,
		"convolution": convolution, "dynamic_conv": convolution,
		"fft": fft, "cholesky": cholesky, "triangular_solve": triangularSolve,
	} {
		all[name] = r.computes
	}
	for _, name := range strings.Fields(`all_gather all_reduce all_to_all collective_broadcast collective_permute
		cross-replica-sum reduce_scatter async_start async_done infeed outfeed send recv`) {
		all[name] = refuse("it needs other devices or a host")
	}
	for name, k := range kernels() {
		all[name] = k.Meaning
	}
	return all
})

// Find returns the meaning of a StableHLO op, or nil.
func Find(op *ir.Operation) interp.Meaning { return meanings()[shortName(op)] }

func shortName(op *ir.Operation) string { return strings.TrimPrefix(op.Name(), "stablehlo.") }

func refuse(why string) interp.Meaning {
	return func(*interp.Compiler, *ir.Operation) interp.Step {
		return func(*interp.Frame) { interp.Fail(interp.Unsupported("%s", why)) }
	}
}

// A formula gives an op's one result from its operands.
type formula func(f *interp.Frame, in []*interp.View) *interp.View

// A rule reads an op and returns its formula.
type rule func(op *ir.Operation) formula

// moves is the meaning of an op that only rearranges elements, and may return a view of an operand.
func (r rule) moves(c *interp.Compiler, op *ir.Operation) interp.Step {
	in, out, do, elem := c.Slots(op.OperandRange()), c.Slot(op.Result(0)), r(op), elemOf(op.Result(0))
	t := op.Result(0).Type().(types.Shaped)
	return func(f *interp.Frame) {
		v := do(f, viewsAt(f, in))
		if !v.Fits(t) {
			interp.Fail(interp.Undefined("its result has the sizes %v, which do not fit %v", v.Sizes, t))
		}
		f.SetView(out, retyped(f, v, elem))
	}
}

// computes is the meaning of an op that sums products into a new tensor.
func (r rule) computes(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	allow(c, op.Result(0), interp.Reordered)
	return rule(r.dequantized).moves(c, op)
}

// allow notes the leeway of a result that is not an integer.
func allow(c *interp.Compiler, result *ir.Value, l interp.Leeway) {
	if !types.IsInteger(elemOf(result)) {
		c.Allow(l)
	}
}

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }
func shapeOf(v *ir.Value) []int64   { return v.Type().(types.Shaped).Shape() }
func rankOf(v *ir.Value) int        { return len(shapeOf(v)) }
