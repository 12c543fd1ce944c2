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

// Reduce builds [ReduceOp]. The body gets a scalar for each input, twice over: all
// the running values, then all the next ones.
func Reduce(b *ir.Builder, inputs, initValues []*ir.Value, dimensions []int64, body func(args []*ir.Value), options ...ir.BuildOption) ReduceOp {
	s := b.Start(ReduceOp{}.OpName())
	s.AddOperandGroup(inputs...)
	s.AddOperandGroup(initValues...)
	dialect.Put(s, 0, dimensions)
	addBody(b, s, combinerTypes(initValues...), body)
	return ReduceOp{finishWithBodies(b, s, options)}
}

// ReduceWindow builds [ReduceWindowOp], with a body like that of [Reduce]. It
// accepts [ReduceWindowOptions].
func ReduceWindow(b *ir.Builder, inputs, initValues []*ir.Value, windowDimensions []int64, body func(args []*ir.Value), options ...ir.BuildOption) ReduceWindowOp {
	s := b.Start(ReduceWindowOp{}.OpName())
	s.AddOperandGroup(inputs...)
	s.AddOperandGroup(initValues...)
	dialect.Put(s, 0, windowDimensions)
	addBody(b, s, combinerTypes(initValues...), body)
	return ReduceWindowOp{finishWithBodies(b, s, options)}
}

// Scatter builds [ScatterOp]. The body gets a scalar of each input, then one of
// each update. It accepts [ScatterOptions].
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

// SelectAndScatter builds [SelectAndScatterOp], and returns its result. Each body
// gets two scalars. It accepts [SelectAndScatterOptions].
func SelectAndScatter(b *ir.Builder, operand, source, initValue *ir.Value, pick, combine func(args []*ir.Value), options ...ir.BuildOption) *ir.Value {
	s := b.Start(SelectAndScatterOp{}.OpName())
	s.AddOperandGroup(operand)
	s.AddOperandGroup(source)
	s.AddOperandGroup(initValue)
	addBody(b, s, combinerTypes(operand), pick)
	addBody(b, s, combinerTypes(initValue), combine)
	return finishWithBodies(b, s, options).Result(0)
}

// Map builds [MapOp] over all dimensions, and returns its result. The body gets a
// scalar of each input.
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

// Sort builds [SortOp]. The comparator gets two scalars of the first input, then
// two of the next, and so on. It accepts [SortOptions].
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

// If builds [IfOp]. Its results have the types that the branches return.
func If(b *ir.Builder, pred *ir.Value, onTrue, onFalse func(args []*ir.Value), options ...ir.BuildOption) IfOp {
	s := b.Start(IfOp{}.OpName())
	s.AddOperandGroup(pred)
	addBody(b, s, nil, onTrue)
	addBody(b, s, nil, onFalse)
	return IfOp{finishWithBodies(b, s, options)}
}

// Case builds [CaseOp]. Its results have the types that the branches return.
func Case(b *ir.Builder, index *ir.Value, branches []func(args []*ir.Value), options ...ir.BuildOption) CaseOp {
	s := b.Start(CaseOp{}.OpName())
	s.AddOperandGroup(index)
	for _, branch := range branches {
		addBody(b, s, nil, branch)
	}
	return CaseOp{finishWithBodies(b, s, options)}
}

// While builds [WhileOp]. Both bodies get the carried values, which start as inits.
func While(b *ir.Builder, inits []*ir.Value, cond, body func(args []*ir.Value), options ...ir.BuildOption) WhileOp {
	s := b.Start(WhileOp{}.OpName())
	s.AddOperandGroup(inits...)
	addBody(b, s, valueTypes(inits), cond)
	addBody(b, s, valueTypes(inits), body)
	return WhileOp{finishWithBodies(b, s, options)}
}

// AllReduce builds [AllReduceOp]. The body gets two scalars. It accepts [AllReduceOptions].
func AllReduce(b *ir.Builder, operands []*ir.Value, groups ReplicaGroups, combine func(args []*ir.Value), options ...ir.BuildOption) AllReduceOp {
	s := b.Start(AllReduceOp{}.OpName())
	s.AddOperandGroup(operands...)
	dialect.Put(s, 0, groups)
	addBody(b, s, combinerTypes(operands[:min(1, len(operands))]...), combine)
	return AllReduceOp{finishWithBodies(b, s, options)}
}

// ReduceScatter builds [ReduceScatterOp], and returns its result, whose type depends
// on how many processes run. The body gets two scalars. It accepts [ReduceScatterOptions].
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
// The body gets the operands.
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
