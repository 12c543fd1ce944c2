package models

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func carried(op *ir.Operation) (inits, args, yielded ir.Range) {
	loop, _ := ir.Interface[dialect.CarryingLoop](op)
	return loop.Carried()
}

// forReads: a loop that may not run at all has its first buffer for its result.
func forReads(a *analysis, use *ir.OpOperand) bool {
	op := scf.ForOp{Operation: use.Owner()}
	inits, args, _ := op.Carried()
	lower, isLower := dialect.Mixed{Value: op.LowerBound()}.Constant()
	upper, isUpper := dialect.Mixed{Value: op.UpperBound()}.Constant()
	return !isLower || !isUpper || upper <= lower || op.UnsignedCmp() && lower < 0 || a.IsRead(args.At(inits.IndexOfUse(use)))
}

func forAliases(a *analysis, use *ir.OpOperand) []alias {
	inits, args, yielded := carried(use.Owner())
	i := inits.IndexOfUse(use)
	other := !a.SameBuffer(args.At(i), yielded.At(i))
	return []alias{{Value: use.Owner().Result(i), Part: other, Maybe: other}}
}

func forType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	if op := v.DefiningOp(); op != nil {
		return r.BufferType(scf.ForOp{Operation: op}.Body().Argument(v.Index() + 1))
	}
	inits, _, yielded := carried(v.Block().ParentOp())
	return r.CommonType(v, inits.At(v.Index()-1), yielded.At(v.Index()-1))
}

// checkSame refuses a terminator that passes on other buffers than its block got.
func checkSame(a *analysis, passed, args ir.Range) error {
	for i, v := range passed.All() {
		if isTensor(v) && !a.Options().AllowLoopAllocs && (i >= args.Len() || !a.SameBuffer(v, args.At(i))) {
			use := passed.Use(i)
			return use.Owner().Errorf("passes as operand #%d another buffer than the loop carried in; allow-return-allocs-from-loops permits it", use.Index())
		}
	}
	return nil
}

func checkFor(a *analysis, op *ir.Operation) error {
	_, args, yielded := carried(op)
	return checkSame(a, yielded, args)
}

// forCopies lists what is yielded and may be a constant, a buffer from outside,
// or another of the loop's.
func forCopies(a *analysis, op *ir.Operation) (uses []*ir.OpOperand) {
	_, args, yielded := carried(op)
	body := op.Region(0)
	taken := map[*ir.Value]bool{} // the first alias of each tensor that is yielded
	for i, v := range yielded.All() {
		if !isTensor(v) {
			continue
		}
		foreign := a.IsReadOnly(v)
		for other := range a.Aliases(v) {
			if foreign = foreign || other != args.At(i) && (!body.Contains(other.Region()) || other.IsArgument() && other.Region() == body); foreign {
				break
			}
		}
		for first := range a.Aliases(v) { // one new buffer must not become two results
			foreign, taken[first] = foreign || taken[first] && !a.SameBuffer(v, args.At(i)), true
			break
		}
		if foreign {
			uses = append(uses, yielded.Use(i))
		}
	}
	return uses
}

// keepsBuffer reports whether a while loop's i'th result is the buffer that it got.
func keepsBuffer(a *analysis, op scf.WhileOp, i int) bool {
	before, after := op.Before().Entry(), op.After().Entry()
	return i < op.NumOperands() && i < op.NumResults() && op.Operand(i).Type() == op.Result(i).Type() &&
		a.SameBuffer(before.Argument(i), before.Last().Operand(i+1)) && a.SameBuffer(after.Argument(i), after.Last().Operand(i))
}

func whileAliases(a *analysis, use *ir.OpOperand) []alias {
	op, i := scf.WhileOp{Operation: use.Owner()}, use.Index()
	if i >= op.NumResults() || use.Get().Type() != op.Result(i).Type() {
		return nil
	}
	other := !keepsBuffer(a, op, i)
	return []alias{{Value: op.Result(i), Part: other, Maybe: other}}
}

func whileType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	op := scf.WhileOp{Operation: v.DefiningOp()}
	if v.IsArgument() {
		op.Operation = v.Block().ParentOp()
	}
	if v.Region() == op.Before() {
		return r.CommonType(v, op.Operand(v.Index()), op.After().Entry().Last().Operand(v.Index()))
	}
	return r.BufferType(op.Before().Entry().Last().Operand(v.Index() + 1))
}

func checkWhile(a *analysis, op *ir.Operation) error {
	before, after := op.Region(0).Entry(), op.Region(1).Entry()
	if err := checkSame(a, before.Last().OperandRange().From(1), before.ArgumentRange()); err != nil {
		return err
	}
	return checkSame(a, after.Last().OperandRange(), after.ArgumentRange())
}

func whileCopies(a *analysis, op *ir.Operation) (uses []*ir.OpOperand) {
	passed := op.Region(0).Entry().Last().OperandRange().From(1)
	for i, v := range passed.All() {
		if isTensor(v) && !keepsBuffer(a, scf.WhileOp{Operation: op}, i) {
			uses = append(uses, passed.Use(i))
		}
	}
	return uses
}

// rewriteLoop rewrites a for or a while loop, whose terminators already pass buffers.
func rewriteLoop(r *rewriter, op *ir.Operation) error {
	results, err := bufferTypes(r, op.ResultRange())
	arguments := make([][]types.Type, op.NumRegions())
	for i := 0; i < len(arguments) && err == nil; i++ {
		arguments[i], err = bufferTypes(r, op.Region(i).Entry().ArgumentRange())
	}
	if err != nil {
		return err
	}
	operands := r.Buffers(op.OperandRange())
	for i, t := range arguments[0] {
		if j := len(operands) - len(arguments[0]) + i; j >= 0 && isTensor(op.Operand(j)) {
			operands[j] = r.Cast(operands[j], t)
		}
	}
	for i, list := range arguments {
		for j := len(list) - 1; j >= 0; j-- {
			if arg := op.Region(i).Entry().Argument(j); isTensor(arg) {
				r.SetBufferType(arg, list[j].(types.Shaped))
			}
		}
	}
	return r.ReplaceWithBuffers(op, r.Remake(op, operands, results).ResultRange().Slice()...)
}

func forallType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	if op := v.DefiningOp(); op != nil {
		return r.BufferType(scf.ForallOp{Operation: op}.OutputsRange().At(v.Index()))
	}
	op := scf.ForallOp{Operation: v.Block().ParentOp()}
	return r.BufferType(op.OutputsRange().At(v.Index() - op.Rank()))
}

// rewriteForall lets the threads use the shared buffers directly.
func rewriteForall(r *rewriter, op scf.ForallOp) error {
	outputs, args, _ := op.Carried()
	buffers, shared := r.Buffers(outputs), args.Slice()
	for i := len(shared) - 1; i >= 0 && r.Err() == nil; i-- {
		r.SetBufferType(shared[i], buffers[i].Type().(types.Shaped))
		r.ReplaceAllUses(shared[i], buffers[i])
	}
	if r.Err() != nil {
		return r.Err()
	}
	op.Body().EraseArguments(func(arg *ir.Value) bool { return arg.Index() >= op.Rank() })
	op.SetOutputs()
	r.Remake(op.Operation, op.OperandRange().Slice(), nil)
	return r.ReplaceWithBuffers(op.Operation, buffers...)
}
