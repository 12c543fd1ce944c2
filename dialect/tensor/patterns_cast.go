package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var castPatterns = []rewrite.Pattern{
	rewrite.NewPattern("tensor.merge-bitcasts", mergeBitcasts),
	rewrite.NewPattern("tensor.merge-casts", mergeCasts),
	rewrite.NewPattern("tensor.cast-of-empty", castOfEmpty),
	rewrite.NewPattern("tensor.read-through-cast", readThroughCast).For("tensor.dim", "tensor.extract"),
	rewrite.NewPattern("tensor.cast-into-for", castIntoFor),
	rewrite.NewPattern("tensor.cast-into-forall", castIntoForall),
	rewrite.NewPattern("tensor.cast-into-destination-style", castIntoDestinationStyle),
}

// castTo builds a cast unless v has the type.
func castTo(b *ir.Builder, t types.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return Cast(b, t, v)
}

// replaceCasting replaces op with values whose types may say more or less.
func replaceCasting(r *rewrite.Rewriter, op *ir.Operation, with ...*ir.Value) error {
	for i, v := range with {
		with[i] = castTo(r.Builder, op.Result(i).Type(), v)
	}
	return r.Replace(op, with...)
}

func mergeBitcasts(r *rewrite.Rewriter, op BitcastOp) error {
	inner, ok := rewrite.Producer[BitcastOp](op.Operand(0))
	if !ok || !types.CompatibleShapes(inner.Operand(0).Type(), op.Dest().Type()) {
		return r.NoMatch("the source is no bitcast")
	}
	return r.Replace(op.Operation, Bitcast(r.Builder, op.Dest().Type(), inner.Operand(0)))
}

func mergeCasts(r *rewrite.Rewriter, op CastOp) error {
	inner, ok := rewrite.Producer[CastOp](op.Operand(0))
	if !ok || !CanCast(inner.Operand(0).Type(), op.Dest().Type()) {
		return r.NoMatch("the source is no cast of a compatible tensor")
	}
	if between, ok := op.Operand(0).Type().(types.TensorType); ok {
		from, to := shapes.Of(inner.Operand(0)), shapes.Of(op.Dest())
		checks := !from.HasRank() && !to.HasRank()
		for i, n := range between.Shape() {
			checks = checks || n != types.Dynamic && (!from.HasRank() || from.Dim(i) != n) && (!to.HasRank() || to.Dim(i) != n)
		}
		if checks {
			return r.NoMatch("the type between says more than the other two")
		}
	}
	return r.Replace(op.Operation, Cast(r.Builder, op.Dest().Type(), inner.Operand(0)))
}

func castOfEmpty(r *rewrite.Rewriter, op CastOp) error {
	empty, ok := rewrite.Producer[EmptyOp](op.Operand(0))
	if !ok || !Refines(op.Dest().Type(), op.Operand(0).Type()) {
		return r.NoMatch("it adds no sizes to an empty tensor")
	}
	var dynamic []*ir.Value
	for i, size := range empty.ReifyShapes(r.Builder)[0] {
		if typeOf(op.Dest()).Dim(i) == types.Dynamic {
			dynamic = append(dynamic, size.Value)
		}
	}
	return r.Replace(op.Operation, Empty(r.Builder, op.Dest().Type(), dynamic))
}

func readThroughCast(r *rewrite.Rewriter, op *ir.Operation) error {
	cast, ok := rewrite.Producer[CastOp](op.Operand(0))
	if !ok {
		return r.NoMatch("the tensor is no cast")
	}
	switch t := shapes.Of(cast.Operand(0)); {
	case ir.Is[ExtractOp](op) && t.HasRank():
		return r.Replace(op, Extract(r.Builder, cast.Operand(0), op.OperandRange().From(1).Slice()))
	case ir.Is[DimOp](op) && (!t.HasRank() || t.Rank() > 0):
		return r.Replace(op, Dim(r.Builder, cast.Operand(0), op.Operand(1)))
	}
	return r.NoMatch("the op does not take the cast's source")
}

func isCast(v *ir.Value) bool {
	_, ok := Uncast(v)
	return ok
}

// CastRefusal is the op interface of a [dialect.DestinationStyle] op that may be
// invalid once its operands' types say more. Other such ops take the source of
// any [Cast] that only forgets sizes.
type CastRefusal interface {
	RefusesCasts() bool
}

// castIntoDestinationStyle leaves out loops and slices, in which types must
// agree with more than the results.
func castIntoDestinationStyle(r *rewrite.Rewriter, op *ir.Operation) error {
	some := false
	for i := 0; !some && op.NumResults()+op.NumRegions() > 0 && i < op.NumOperands(); i++ {
		some = isCast(op.Operand(i))
	}
	if !some {
		return r.NoMatch("no operand is a cast that forgets sizes")
	}
	_, styled := ir.Interface[dialect.DestinationStyle](op)
	if _, loop := ir.Interface[dialect.Loop](op); !styled || loop || ir.Is[InsertSliceOp](op) {
		return r.NoMatch("it is no plain destination-style op")
	}
	if refusal, ok := ir.Interface[CastRefusal](op); ok && refusal.RefusesCasts() {
		return r.NoMatch("the op depends on its operands' types")
	}
	operands, results := op.OperandRange().Slice(), op.ResultRange().Types()
	for i, v := range operands {
		operands[i], _ = Uncast(v)
	}
	for _, tie := range ties(op) {
		results[tie.result.Index()] = operands[tie.dest.Index()].Type()
	}
	return replaceCasting(r, op, r.Remake(op, operands, results).ResultRange().Slice()...)
}

// retype gives v the type t, and casts it back at r's point for its uses.
func retype(r *rewrite.Rewriter, v *ir.Value, t types.Type) {
	old := v.Type()
	v.SetType(t)
	back := Cast(r.Builder, old, v)
	r.ReplaceUsesIf(v, back, func(use *ir.OpOperand) bool { return use.Owner() != back.DefiningOp() })
}

func castIntoFor(r *rewrite.Rewriter, op scf.ForOp) error {
	inits, args, yielded := op.Carried()
	for i, init := range inits.All() {
		source, ok := Uncast(init)
		if !ok || source.Type() == init.Type() || !op.Result(i).HasOneUse() {
			continue
		}
		operands, results, end := op.OperandRange().Slice(), op.ResultRange().Types(), op.Body().Last()
		operands[inits.Use(i).Index()], results[i] = source, source.Type()
		r.At(ir.AtStart(op.Body()), func() { retype(r, args.At(i), source.Type()) })
		var next *ir.Value
		r.At(ir.Before(end), func() { next = Cast(r.Builder, source.Type(), yielded.At(i)) })
		if err := r.Modify(end, func() { end.SetOperand(i, next) }); err != nil {
			return err
		}
		return replaceCasting(r, op.Operation, r.Remake(op.Operation, operands, results).ResultRange().Slice()...)
	}
	return r.NoMatch("no initial value is a cast that forgets sizes")
}

func castIntoForall(r *rewrite.Rewriter, op scf.ForallOp) error {
	outputs, args, _ := op.Carried()
	if !slices.ContainsFunc(outputs.Slice(), isCast) {
		return r.NoMatch("no output is a cast that forgets sizes")
	}
	operands, results, end := op.OperandRange().Slice(), op.ResultRange().Types(), op.Body().Last()
	r.At(ir.AtStart(op.Body()), func() {
		for i, output := range outputs.All() {
			source, ok := Uncast(output)
			if !ok {
				continue
			}
			arg := args.At(i)
			operands[outputs.Use(i).Index()], results[i] = source, source.Type()
			retype(r, arg, source.Type())
			r.ReplaceUsesIf(arg.FirstUse().Owner().Result(0), arg, func(use *ir.OpOperand) bool {
				update, ok := ir.Interface[dialect.ParallelUpdate](use.Owner())
				return ok && use.Owner().ParentOp() == end && update.UpdatedDestinations().IndexOfUse(use) >= 0
			})
		}
	})
	return replaceCasting(r, op.Operation, r.Remake(op.Operation, operands, results).ResultRange().Slice()...)
}
