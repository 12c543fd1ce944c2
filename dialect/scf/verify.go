package scf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyArguments(b *ir.Block, want []types.Type) error {
	if found := b.ArgumentRange().Types(); !slices.Equal(found, want) {
		return fmt.Errorf("expected the arguments %v in region #%d, found %v", want, b.Parent().Index(), found)
	}
	return nil
}

func verifyFor(op ForOp) error {
	if inits := op.InitArgsRange().Len(); inits != op.NumResults() {
		return fmt.Errorf("carries %d values, so it needs as many results, found %d", inits, op.NumResults())
	}
	if op.Body().NumArguments() == 0 {
		return errors.New("needs an argument in its body for the counter")
	}
	if found := op.InductionVar().Type(); found != op.Step().Type() {
		return fmt.Errorf("expected a counter of its bounds' type %v, found %v", op.Step().Type(), found)
	}
	return nil
}

func verifyIf(op IfOp) error {
	if op.NumResults() > 0 && op.ElseRegion().IsEmpty() {
		return errors.New("has results, so it needs an else region")
	}
	return nil
}

func verifyEnd[V ir.View](r *ir.Region) error {
	var want V
	if last := r.Entry().Last(); !ir.Is[V](last) {
		return fmt.Errorf("expected region #%d to end with '%s'", r.Index(), want.OpName())
	}
	return nil
}

func verifyWhile(op WhileOp) error {
	if err := verifyEnd[ConditionOp](op.Before()); err != nil {
		return err
	}
	return verifyEnd[YieldOp](op.After())
}

func verifyIndexSwitch(op IndexSwitchOp) error {
	cases := op.Cases()
	if len(cases) != op.NumRegions()-1 {
		return fmt.Errorf("has %d case values, but %d case regions", len(cases), op.NumRegions()-1)
	}
	slices.Sort(cases)
	for i := 1; i < len(cases); i++ {
		if cases[i] == cases[i-1] {
			return fmt.Errorf("lists the case %d twice", cases[i])
		}
	}
	for r := range op.Regions() {
		if err := verifyEnd[YieldOp](r); err != nil {
			return err
		}
		if found, want := r.Entry().Last().OperandRange().Types(), op.ResultRange().Types(); !slices.Equal(found, want) {
			return ir.WithNote(op.Errorf("expected region #%d to yield %v, found %v", r.Index(), want, found), r.Entry().Last().Loc(), "it yields here")
		}
	}
	return nil
}

func verifyParallel(op ParallelOp) error {
	steps := op.StepRange()
	if n := steps.Len(); n == 0 || op.LowerBoundRange().Len() != n || op.UpperBoundRange().Len() != n {
		return errors.New("needs a lower bound, an upper bound and a step for each of one or more loops")
	}
	for step := range steps.Values() {
		if n, ok := (dialect.Mixed{Value: step}).Constant(); ok && n <= 0 {
			return fmt.Errorf("expected a positive step, found %d", n)
		}
	}
	if err := errors.Join(verifyArguments(op.Body(), steps.Types()), verifyEnd[ReduceOp](op.Region(0))); err != nil {
		return err
	}
	reduce, n := op.Body().Last(), op.NumResults()
	if reduce.NumRegions() != n || op.InitValsRange().Len() != n {
		return fmt.Errorf("has %d results, but %d reductions and %d initial values", n, reduce.NumRegions(), op.InitValsRange().Len())
	}
	if found, want := reduce.OperandRange().Types(), op.ResultRange().Types(); !slices.Equal(found, want) {
		return reduce.Errorf("expected operands of its loop's result types %v, found %v", want, found)
	}
	return nil
}

func verifyReduce(op ReduceOp) error {
	for r := range op.Regions() {
		if err := verifyArguments(r.Entry(), reductionArguments(op, r.Index())); err != nil {
			return err
		}
		if err := verifyEnd[ReduceReturnOp](r); err != nil {
			return err
		}
	}
	return nil
}

func verifyReduceReturn(op ReduceReturnOp) error {
	if want, found := op.Block().ArgumentRange().First().Type(), op.Operand(0).Type(); want != nil && want != found {
		return fmt.Errorf("expected a value of the reduced type %v, found %v", want, found)
	}
	return nil
}

func verifyForall(op ForallOp) error {
	for i, what := range [...]string{"lower bounds", "upper bounds", "steps"} {
		if err := dialect.VerifyMixed(what, op.Rank(), dialect.Get[[]int64](op, i), op.OperandGroup(i)); err != nil {
			return err
		}
	}
	if mapping, _ := op.Mapping(); len(mapping) > 0 && len(mapping) < op.Rank() {
		return fmt.Errorf("expected a mapping for each of its %d loops, found %d", op.Rank(), len(mapping))
	}
	return verifyArguments(op.Body(), forallArguments(op, 0))
}

func verifyInParallel(op InParallelOp) error {
	loop := ForallOp{op.ParentOp()}
	for nested := range op.Region(0).Ops() {
		update, ok := ir.Interface[dialect.ParallelUpdate](nested)
		if !ok {
			return fmt.Errorf("can hold only ops that update its loop's shared outputs, found '%s'", nested.Name())
		}
		for v := range update.UpdatedDestinations().Values() {
			if !v.IsArgument() || v.Block() != loop.Body() || v.Index() < loop.Rank() {
				return nested.Errorf("can write only to a shared output of the enclosing 'scf.forall'")
			}
		}
	}
	return nil
}
