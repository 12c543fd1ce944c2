package stablehlo

import (
	"context"
	"errors"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// addBody builds a region before its op, since result types may follow from it.
func addBody(b *ir.Builder, s *ir.OperationState, args []types.Type, build func(args []*ir.Value)) {
	r := s.AddRegion()
	if b.Err() != nil || build == nil {
		return
	}
	if slices.Contains(args, nil) {
		s.Fail(errors.New("expected operands that are ranked tensors"))
		return
	}
	entry := r.AddBlock()
	for _, t := range args {
		entry.AddArgument(t, s.Loc)
	}
	b.At(ir.AtEnd(entry), func() { build(entry.ArgumentRange().Slice()) })
}

// finishWithBodies makes an op whose regions are complete, and checks it with them.
func finishWithBodies(b *ir.Builder, s *ir.OperationState, options []ir.BuildOption) *ir.Operation {
	s.InferResultTypes = len(s.ResultTypes) == 0
	op := b.Finish(s, options...)
	if b.Err() == nil {
		if err := ir.Verify(context.Background(), op); err != nil {
			op.Erase()
			return b.Fail(err)
		}
	}
	return op
}

// valueTypes returns the type of each value, or nil for one that is missing.
func valueTypes(values []*ir.Value) []types.Type {
	list := make([]types.Type, len(values))
	for i, v := range values {
		if v != nil {
			list[i] = v.Type()
		}
	}
	return list
}

// scalarTypes returns the type of one element of each tensor, or nil for what is none.
func scalarTypes(values ...*ir.Value) []types.Type {
	list := valueTypes(values)
	for i, t := range list {
		if list[i] = nil; types.Is[types.TensorType](t) {
			list[i] = types.Tensor(nil, types.ElemOrSelf(t))
		}
	}
	return list
}

// combinerTypes returns the arguments of a body that combines two of each value.
func combinerTypes(values ...*ir.Value) []types.Type { return slices.Repeat(scalarTypes(values...), 2) }

// Apply returns the body that gives op of its two arguments, as in
//
//	Reduce(b, inputs, zeros, dims, Apply(b, Add))
//
//go:noinline
func Apply(b *ir.Builder, op func(b *ir.Builder, lhs, rhs *ir.Value, options ...ir.BuildOption) *ir.Value) func(args []*ir.Value) {
	// Inlined, the closure would take its caller's name, and errors would point here.
	return func(args []*ir.Value) {
		if len(args) != 2 {
			b.Fail(errors.New("expected a body of two arguments for Apply"))
			return
		}
		at := ir.WithLoc(args[0].Loc())
		Return(b, []*ir.Value{op(b, args[0], args[1], at)}, at)
	}
}

// Reduce builds [ReduceOp]. Combines the elements along dimensions.
//
//	%0 = stablehlo.reduce(%x init: %init) applies stablehlo.add across dimensions = [0]
//	    : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
//
// The body takes a scalar (a tensor of rank 0) for each input, twice over: all the
// running values, then all the next ones. It ends in stablehlo.return of the new
// running values. A body of one commutative op prints as "applies".
func Reduce(b *ir.Builder, inputs, initValues []*ir.Value, dimensions []int64, body func(args []*ir.Value), options ...ir.BuildOption) ReduceOp {
	s := b.Start(ReduceOp{}.OpName())
	s.AddOperandGroup(inputs...)
	s.AddOperandGroup(initValues...)
	dialect.Put(s, 0, dimensions)
	addBody(b, s, combinerTypes(initValues...), body)
	return ReduceOp{finishWithBodies(b, s, options)}
}

// ReduceWindow builds [ReduceWindowOp], with a body like that of [Reduce]. Combines the
// elements in each window.
//
//	%0 = "stablehlo.reduce_window"(%x, %init)
//	    <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %sum = stablehlo.add %a, %b : tensor<f32>
//	  stablehlo.return %sum : tensor<f32>
//	}) : (tensor<4xf32>, tensor<f32>) -> tensor<2xf32>
//
// The body takes a scalar (a tensor of rank 0) for each input, twice over: all the
// running values, then all the next ones. It ends in stablehlo.return of the new
// running values.
//
// The builder accepts [ReduceWindowOptions].
func ReduceWindow(b *ir.Builder, inputs, initValues []*ir.Value, windowDimensions []int64, body func(args []*ir.Value), options ...ir.BuildOption) ReduceWindowOp {
	s := b.Start(ReduceWindowOp{}.OpName())
	s.AddOperandGroup(inputs...)
	s.AddOperandGroup(initValues...)
	dialect.Put(s, 0, windowDimensions)
	addBody(b, s, combinerTypes(initValues...), body)
	return ReduceWindowOp{finishWithBodies(b, s, options)}
}

// Scatter builds [ScatterOp]. Combines updates into tensors at computed indices.
//
//	%0 = "stablehlo.scatter"(%x, %indices, %updates)
//	    <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0],
//	    scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %sum = stablehlo.add %a, %b : tensor<f32>
//	  stablehlo.return %sum : tensor<f32>
//	}) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
//
// The body takes a scalar (a tensor of rank 0) of each input, then one of each update.
// It ends in stablehlo.return of the new scalar of each input.
//
// The builder accepts [ScatterOptions].
func Scatter(b *ir.Builder, inputs []*ir.Value, indices *ir.Value, updates []*ir.Value, dimensions ScatterDimensions,
	combine func(args []*ir.Value), options ...ir.BuildOption,
) ScatterOp {
	s := b.Start(ScatterOp{}.OpName())
	s.AddOperandGroup(inputs...)
	s.AddOperandGroup(indices)
	s.AddOperandGroup(updates...)
	dialect.Put(s, 0, dimensions)
	addBody(b, s, combinerTypes(inputs...), combine)
	return ScatterOp{finishWithBodies(b, s, options)}
}

// SelectAndScatter builds [SelectAndScatterOp], and returns its result. Adds each
// source element where its window picks.
//
//	%0 = "stablehlo.select_and_scatter"(%x, %source, %init)
//	    <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %first = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
//	  stablehlo.return %first : tensor<i1>
//	}, {
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %sum = stablehlo.add %a, %b : tensor<f32>
//	  stablehlo.return %sum : tensor<f32>
//	}) : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
//
// Each body takes two scalars (tensors of rank 0), and ends in stablehlo.return. The
// first body returns a tensor<i1> that is true to select its first argument. The second
// returns their combination.
//
// The builder accepts [SelectAndScatterOptions].
func SelectAndScatter(b *ir.Builder, operand, source, initValue *ir.Value, pick, combine func(args []*ir.Value), options ...ir.BuildOption) *ir.Value {
	s := b.Start(SelectAndScatterOp{}.OpName())
	s.AddOperandGroup(operand)
	s.AddOperandGroup(source)
	s.AddOperandGroup(initValue)
	addBody(b, s, combinerTypes(operand), pick)
	addBody(b, s, combinerTypes(initValue), combine)
	return finishWithBodies(b, s, options).Result(0)
}

// Map builds [MapOp] over all dimensions, and returns its result. Applies a body to
// each element.
//
//	%0 = "stablehlo.map"(%x, %y) <{dimensions = array<i64: 0>}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %sum = stablehlo.add %a, %b : tensor<f32>
//	  stablehlo.return %sum : tensor<f32>
//	}) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
//
// The body takes a scalar (a tensor of rank 0) of each input, and ends in
// stablehlo.return of the result's scalar.
func Map(b *ir.Builder, inputs []*ir.Value, body func(args []*ir.Value), options ...ir.BuildOption) *ir.Value {
	s := b.Start(MapOp{}.OpName())
	s.AddOperandGroup(inputs...)
	var all []int64
	if len(inputs) > 0 && scalarTypes(inputs[0])[0] != nil {
		for i := range rankOf(inputs[0]) {
			all = append(all, int64(i))
		}
	}
	dialect.Put(s, 0, all)
	addBody(b, s, scalarTypes(inputs...), body)
	return finishWithBodies(b, s, options).Result(0)
}

// Sort builds [SortOp]. Sorts tensors together along a dimension.
//
//	%0 = "stablehlo.sort"(%x) <{dimension = 0 : i64}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %first = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
//	  stablehlo.return %first : tensor<i1>
//	}) : (tensor<4xf32>) -> tensor<4xf32>
//
// The comparator takes two scalars (tensors of rank 0) of the first input, then two of
// the next, and so on. It ends in stablehlo.return of a tensor<i1> that is true if the
// first of the two goes first.
//
// The builder accepts [SortOptions].
func Sort(b *ir.Builder, inputs []*ir.Value, less func(args []*ir.Value), options ...ir.BuildOption) SortOp {
	s := b.Start(SortOp{}.OpName())
	s.AddOperandGroup(inputs...)
	var args []types.Type
	for _, t := range scalarTypes(inputs...) {
		args = append(args, t, t)
	}
	addBody(b, s, args, less)
	return SortOp{finishWithBodies(b, s, options)}
}

// If builds [IfOp]. Runs one of two branches. Its results have the types that the
// branches return.
//
//	%0 = "stablehlo.if"(%pred) ({
//	  stablehlo.return %x : tensor<i32>
//	}, {
//	  stablehlo.return %y : tensor<i32>
//	}) : (tensor<i1>) -> tensor<i32>
//
// No branch takes arguments. Each ends in stablehlo.return of the op's results.
func If(b *ir.Builder, pred *ir.Value, onTrue, onFalse func(args []*ir.Value), options ...ir.BuildOption) IfOp {
	s := b.Start(IfOp{}.OpName())
	s.AddOperandGroup(pred)
	addBody(b, s, nil, onTrue)
	addBody(b, s, nil, onFalse)
	return IfOp{finishWithBodies(b, s, options)}
}

// Case builds [CaseOp]. Runs the branch that an index picks. Its results have the types
// that the branches return.
//
//	%0 = "stablehlo.case"(%index) ({
//	  stablehlo.return %x : tensor<i32>
//	}, {
//	  stablehlo.return %y : tensor<i32>
//	}) : (tensor<i32>) -> tensor<i32>
//
// No branch takes arguments. Each ends in stablehlo.return of the op's results.
func Case(b *ir.Builder, index *ir.Value, branches []func(args []*ir.Value), options ...ir.BuildOption) CaseOp {
	s := b.Start(CaseOp{}.OpName())
	s.AddOperandGroup(index)
	for _, branch := range branches {
		addBody(b, s, nil, branch)
	}
	return CaseOp{finishWithBodies(b, s, options)}
}

// While builds [WhileOp]. Runs a body while a condition holds.
//
//	%0 = stablehlo.while(%x = %init) : tensor<i32>
//	cond {
//	  %more = stablehlo.compare LT, %x, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
//	  stablehlo.return %more : tensor<i1>
//	} do {
//	  %next = stablehlo.add %x, %x : tensor<i32>
//	  stablehlo.return %next : tensor<i32>
//	}
//
// Both bodies take the carried values, which start as the operands, and end in
// stablehlo.return. The condition returns a tensor<i1> that is true to go on, and the
// body returns the next values.
func While(b *ir.Builder, inits []*ir.Value, cond, body func(args []*ir.Value), options ...ir.BuildOption) WhileOp {
	s := b.Start(WhileOp{}.OpName())
	s.AddOperandGroup(inits...)
	addBody(b, s, valueTypes(inits), cond)
	addBody(b, s, valueTypes(inits), body)
	return WhileOp{finishWithBodies(b, s, options)}
}

// AllReduce builds [AllReduceOp]. Combines a group's tensors.
//
//	%0 = "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %sum = stablehlo.add %a, %b : tensor<f32>
//	  stablehlo.return %sum : tensor<f32>
//	}) : (tensor<4xf32>) -> tensor<4xf32>
//
// The body takes two scalars (tensors of rank 0), and ends in stablehlo.return of their
// combination.
//
// The builder accepts [AllReduceOptions].
func AllReduce(b *ir.Builder, operands []*ir.Value, groups ReplicaGroups, combine func(args []*ir.Value), options ...ir.BuildOption) AllReduceOp {
	s := b.Start(AllReduceOp{}.OpName())
	s.AddOperandGroup(operands...)
	dialect.Put(s, 0, groups)
	addBody(b, s, combinerTypes(operands[:min(1, len(operands))]...), combine)
	return AllReduceOp{finishWithBodies(b, s, options)}
}

// ReduceScatter builds [ReduceScatterOp], and returns its result, whose type depends on
// how many processes run. Combines a group's tensors, and gives each process a part.
//
//	%0 = "stablehlo.reduce_scatter"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
//	    scatter_dimension = 0 : i64}> ({
//	^bb0(%a: tensor<f32>, %b: tensor<f32>):
//	  %sum = stablehlo.add %a, %b : tensor<f32>
//	  stablehlo.return %sum : tensor<f32>
//	}) : (tensor<4xf32>) -> tensor<2xf32>
//
// The body takes two scalars (tensors of rank 0), and ends in stablehlo.return of their
// combination.
//
// The builder accepts [ReduceScatterOptions].
func ReduceScatter(b *ir.Builder, resultType types.Type, operand *ir.Value, dimension int64, groups ReplicaGroups,
	combine func(args []*ir.Value), options ...ir.BuildOption,
) *ir.Value {
	s := b.Start(ReduceScatterOp{}.OpName())
	s.AddResultGroup(resultType)
	s.AddOperandGroup(operand)
	dialect.Put(s, 0, dimension)
	dialect.Put(s, 1, groups)
	addBody(b, s, combinerTypes(operand), combine)
	return finishWithBodies(b, s, options).Result(0)
}

// AsyncStart builds [AsyncStartOp], and returns a future of what the body returns.
// Starts the op in its body, and does not wait.
//
//	%0 = "stablehlo.async_start"(%x) ({
//	^bb0(%a: tensor<4xf32>):
//	  %half = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>
//	  stablehlo.return %half : tensor<2xf32>
//	}) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>
//
// The body takes the operands, and ends in stablehlo.return of what the future will
// hold.
func AsyncStart(b *ir.Builder, operands []*ir.Value, body func(args []*ir.Value), options ...ir.BuildOption) *ir.Value {
	s := b.Start(AsyncStartOp{}.OpName())
	s.AddOperandGroup(operands...)
	addBody(b, s, valueTypes(operands), body)
	if entry := s.Regions[0].Entry(); entry != nil && entry.Last() != nil {
		future, err := futureDef.New(FutureParams{Types: types.ListOf(entry.Last().OperandRange().Types()...)})
		if s.AddResultGroup(future); err != nil {
			s.Fail(err)
		}
	}
	return finishWithBodies(b, s, options).Result(0)
}
