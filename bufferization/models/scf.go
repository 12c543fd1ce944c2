package models

import (
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func scfModel(op *ir.Operation) *model {
	switch op.Name() {
	case "scf.if", "scf.index_switch", "scf.execute_region":
		return &model{Branches: true, Sources: yieldsOf, BufferType: yieldedType, Rewrite: rewriteChoice}
	case "scf.yield":
		return &model{InPlace: true, Aliases: yieldAliases, Rewrite: rewriteYield}
	case "scf.condition":
		return &model{InPlace: true, Rewrite: func(r *rewriter, op *ir.Operation) error {
			return passBuffers(r, op, op.OperandRange().From(1), op.ParentOp().Region(1).Entry().ArgumentRange())
		}}
	case "scf.for":
		return &model{
			Reads: forReads, Writes: always, Aliases: forAliases, BufferType: forType,
			Check: checkFor, Copied: forCopies, Rewrite: rewriteLoop,
		}
	case "scf.while":
		return &model{Writes: always, Aliases: whileAliases, BufferType: whileType, Check: checkWhile, Copied: whileCopies, Rewrite: rewriteLoop}
	case "scf.forall":
		return &model{BufferType: forallType, Rewrite: typed(rewriteForall)}
	}
	return nil
}

// yieldsOf lists the operands that become a result, or a later block's argument.
func yieldsOf(v *ir.Value) (uses []*ir.OpOperand) {
	if v.IsArgument() {
		return bufferization.BranchSources(v)
	}
	for r := range v.DefiningOp().Regions() {
		for b := range r.Blocks() {
			if end := b.Last(); end.NumSuccessors() == 0 && v.Index() < end.NumOperands() {
				uses = append(uses, end.OpOperand(v.Index()))
			}
		}
	}
	return uses
}

func yieldedType(r *rewriter, v *ir.Value) (types.Shaped, error) {
	return r.TypeOfSources(v, yieldsOf(v))
}

func asParentResult(_ *analysis, use *ir.OpOperand) []alias {
	parent := use.Owner().ParentOp()
	return []alias{{Value: parent.Result(use.Index()), Maybe: parent.NumRegions() > 1 || parent.Region(0).NumBlocks() > 1}}
}

func isLoop(op *ir.Operation) bool { return ir.Is[scf.ForOp](op) || ir.Is[scf.WhileOp](op) }

func yieldAliases(a *analysis, use *ir.OpOperand) []alias {
	if isLoop(use.Owner().ParentOp()) {
		return nil
	}
	return asParentResult(a, use)
}

func rewriteYield(r *rewriter, op *ir.Operation) error {
	inputs := op.ParentOp().ResultRange()
	if loop, ok := ir.As[scf.WhileOp](op.ParentOp()); ok {
		inputs = loop.Before().Entry().ArgumentRange()
	}
	return passBuffers(r, op, op.OperandRange(), inputs)
}

// passBuffers makes some of op's operands into buffers of the types that the inputs will have.
func passBuffers(r *rewriter, op *ir.Operation, operands, inputs ir.Range) error {
	if owner := op.ParentOp(); op.Has(ir.Terminator) && !r.Options().Filter.Allows(owner) {
		return nil // it must go on passing tensors
	}
	buffers := make([]*ir.Value, operands.Len())
	for i, v := range operands.All() {
		if buffers[i] = v; isTensor(v) {
			buffer := r.Buffer(v)
			t, err := r.BufferType(inputs.At(i))
			if err != nil {
				return err
			}
			buffers[i] = r.Cast(buffer, t)
		}
	}
	return r.Modify(op, func() {
		for i, v := range buffers {
			operands.Use(i).Set(v)
		}
	})
}

func rewriteChoice(r *rewriter, op *ir.Operation) error {
	results, err := bufferTypes(r, op.ResultRange())
	if err != nil {
		return err
	}
	made := r.Remake(op, op.OperandRange().Slice(), results)
	for i := 0; i < made.NumRegions() && err == nil; i++ {
		err = r.ConvertBlocks(made.Region(i))
	}
	if err != nil {
		return err
	}
	return r.ReplaceWithBuffers(op, made.ResultRange().Slice()...)
}
