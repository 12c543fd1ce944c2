package transforms

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/edges"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// RemoveDeadValuesOptions configures [RemoveDeadValues]. There is nothing to set.
type RemoveDeadValuesOptions struct {
	_ [0]func()
}

// RemoveDeadValues returns the pass "remove-dead-values". It removes the values on which no
// effect and no result of a public function depends, even those that feed each other in a
// cycle: ops, block arguments, carried values, and arguments and results of private functions.
func RemoveDeadValues(RemoveDeadValuesOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		n := &needs{
			root: root, feeds: map[*ir.Value][]*ir.OpOperand{}, fed: map[*ir.OpOperand][]*ir.Value{},
			values: map[*ir.Value]bool{}, ops: map[*ir.Operation]bool{}, calls: map[*ir.Operation][]*ir.Operation{},
		}
		n.connect()
		if n.mark(ctx); ctx.Err() != nil {
			return ctx.Err()
		}
		return n.sweep(ctx)
	}
	return pass.Pass{
		Name: "remove-dead-values", Summary: "remove the values on which nothing depends, across loops and calls",
		Run: run,
	}
}

// needs finds the values and ops that a program needs.
type needs struct {
	root *ir.Operation
	// An operand that is only passed on feeds some inputs: block arguments, or results.
	feeds map[*ir.Value][]*ir.OpOperand
	fed   map[*ir.OpOperand][]*ir.Value
	calls map[*ir.Operation][]*ir.Operation // of each function whose type may change
	flows []string                          // the ops with regions that pass values

	values map[*ir.Value]bool
	ops    map[*ir.Operation]bool
	work   []*ir.Value
}

func (n *needs) pass(operands, inputs ir.Range) {
	for i, input := range inputs.All() {
		use := operands.Use(i)
		n.feeds[input], n.fed[use] = append(n.feeds[input], use), append(n.fed[use], input)
	}
}

func hasSegments(op *ir.Operation) bool { return op.Info().PropertyIndex("operandSegmentSizes") >= 0 }

func (n *needs) connect() {
	n.findFunctions()
	for op := range ir.Preorder(n.root) {
		for r := range op.Regions() {
			for b := range r.Blocks() {
				n.connectBlock(b)
			}
		}
		if flow, ok := ir.Interface[dialect.RegionBranch](op); ok && op != n.root && isPlainFlow(op) {
			n.connectRegions(op, flow)
		}
		for _, call := range n.calls[op] {
			typed, _ := ir.Interface[dialect.Call](call)
			n.pass(typed.CallArguments(), op.Region(0).Entry().ArgumentRange())
			for b := range op.Region(0).Blocks() {
				if b.Last().Has(dialect.ReturnLike) {
					n.pass(b.Last().OperandRange(), call.ResultRange())
				}
			}
		}
	}
}

// connectBlock connects b's arguments, if each branch to it can lose its operands.
func (n *needs) connectBlock(b *ir.Block) {
	for use := range b.Uses() {
		branch, ok := ir.Interface[dialect.Branch](use.Owner())
		if !ok || branch.SuccessorOperands(use.Index()).Len() != b.NumArguments() {
			return
		}
	}
	for use := range b.Uses() {
		branch, _ := ir.Interface[dialect.Branch](use.Owner())
		n.pass(branch.SuccessorOperands(use.Index()), b.ArgumentRange())
	}
}

func isPlainFlow(op *ir.Operation) bool {
	_, hasDestinations := ir.Interface[dialect.DestinationStyle](op)
	return !hasSegments(op) && !hasDestinations && !op.Has(dialect.ParallelRegions)
}

func (n *needs) connectRegions(op *ir.Operation, flow dialect.RegionBranch) {
	if !slices.Contains(n.flows, op.Name()) {
		n.flows = append(n.flows, op.Name())
	}
	for _, e := range flow.Edges(nil) {
		n.pass(flow.EntryOperands(e.To), e.Inputs)
	}
	for r := range op.Regions() {
		for _, e := range flow.Edges(r) {
			for b := range r.Blocks() {
				if passed, leaves := dialect.Forwarded(b.Last(), e.To); leaves {
					n.pass(passed, e.Inputs)
				}
			}
		}
	}
}

// findFunctions lists the private functions that are only ever called directly.
func (n *needs) findFunctions() {
	var symbols ir.Symbols
	fixed := map[*ir.Operation]bool{}
	for op := range ir.Preorder(n.root) {
		var callee *ir.Operation // none under an unknown op, which may have symbols of its own
		if call, ok := ir.Interface[dialect.Call](op); ok {
			if ref, value := call.CallTarget(); value == nil {
				callee = symbols.Resolve(op, ref)
			}
		}
		count := 0
		referredSymbols(&symbols, op, func(symbol *ir.Operation) {
			count++
			fixed[symbol] = fixed[symbol] || symbol != callee || hasSegments(op) || count > 1 || op.NumRegions() > 0
			n.calls[symbol] = append(n.calls[symbol], op)
		})
	}
	for f := range n.calls {
		signature, _ := f.Attr("function_type").(attrs.TypeAttr)
		if fixed[f] || f == n.root || !n.root.Contains(f) || !f.Has(dialect.FunctionLike) ||
			ir.SymbolVisibility(f) != ir.Private ||
			signature == (attrs.TypeAttr{}) || !types.Is[types.FunctionType](signature.Value()) ||
			f.Region(0).IsEmpty() {
			delete(n.calls, f)
		}
	}
}

func (n *needs) needValue(v *ir.Value) {
	if !n.values[v] {
		n.values[v], n.work = true, append(n.work, v)
	}
}

// needOp marks op, what it uses but does not just pass on, and what keeps its regions valid.
func (n *needs) needOp(op *ir.Operation) {
	for ; op != nil && !n.ops[op]; op = op.ParentOp() {
		n.ops[op] = true
		if op == n.root {
			n.needTerminators(op)
			return
		}
		for use := range op.OpOperands() {
			if n.fed[use] == nil {
				n.needValue(use.Get())
			}
		}
		n.needTerminators(op)
	}
}

func (n *needs) needTerminators(op *ir.Operation) {
	for r := range op.Regions() {
		for b := range r.Blocks() {
			if last := b.Last(); last != nil && last.Info().MightHave(ir.Terminator) {
				n.needOp(last)
			}
		}
	}
}

func (n *needs) mark(ctx context.Context) {
	n.needOp(n.root)
	for op := range ir.Preorder(n.root) {
		effects, known := dialect.EffectsOf(op)
		isSilent := op.NumRegions() == 0 && dialect.IsRemovable(op) || op.NumRegions() > 0 && known && len(effects) == 0
		if !op.Has(ir.Terminator) && (!isSilent || op.Has(ir.Symbol)) ||
			op.Has(ir.Terminator) && (!known || len(effects) > 0) {
			n.needOp(op)
		}
	}
	for len(n.work) > 0 && ctx.Err() == nil {
		v := n.work[len(n.work)-1]
		n.work = n.work[:len(n.work)-1]
		if op := v.DefiningOp(); op != nil && n.root.Contains(op) {
			n.needOp(op)
		}
		for _, use := range n.feeds[v] {
			n.needValue(use.Get())
			for _, other := range n.fed[use] { // they can only go together
				n.needValue(other)
			}
			n.fed[use] = n.fed[use][:0]
		}
	}
}

func (n *needs) isDead(v *ir.Value) bool { return n.feeds[v] != nil && !n.values[v] }

func (n *needs) sweep(ctx context.Context) error {
	r := rewrite.NewRewriter(n.root.Context())
	var dead, live []*ir.Operation
	ir.Inspect(n.root, func(op *ir.Operation) bool {
		if n.ops[op] {
			live = append(live, op)
		} else {
			dead = append(dead, op)
		}
		return n.ops[op]
	})
	// An operand that feeds nothing needed gets a stand-in, which goes with the operand.
	var standIns []*ir.Operation
	for _, op := range live {
		for use := range op.OpOperands() {
			if len(n.fed[use]) > 0 {
				r.SetPoint(ir.Before(op))
				s := ir.OperationState{
					Name: "builtin.unrealized_conversion_cast", Loc: op.Loc(),
					ResultTypes: []types.Type{use.Get().Type()},
				}
				standIns = append(standIns, r.Create(&s))
				use.Set(standIns[len(standIns)-1].Result(0))
			}
		}
	}
	for _, op := range dead {
		for inner := range ir.Preorder(op) {
			for use := range inner.OpOperands() {
				use.Drop()
			}
		}
	}
	for _, op := range dead {
		op.Erase()
	}
	for _, op := range live {
		n.dropBranchOperands(op)
	}
	for _, op := range live {
		if err := n.dropArguments(r, op); err != nil {
			return err
		}
	}
	for _, op := range standIns {
		if !op.HasUses() {
			op.Erase()
		}
	}
	if len(n.flows) == 0 {
		return r.Err()
	}
	patterns := rewrite.RegionBranchPatterns(n.flows...)
	return rewrite.Greedy{
		Patterns: patterns, SkipFolders: true, KeepConstants: true, Regions: rewrite.SimplifyDisabled,
	}.Apply(ctx, n.root)
}

// kept returns the operands whose inputs are needed.
func (n *needs) kept(operands, inputs ir.Range) (values []*ir.Value) {
	for i, v := range operands.All() {
		if !n.isDead(inputs.At(i)) {
			values = append(values, v)
		}
	}
	return values
}

func (n *needs) dropBranchOperands(op *ir.Operation) {
	var edits edges.Edits
	branch, ok := ir.Interface[dialect.Branch](op)
	for i := 0; ok && i < op.NumSuccessors(); i++ {
		if inputs := op.Successor(i).ArgumentRange(); slices.ContainsFunc(inputs.Slice(), n.isDead) {
			edits.Set(op, i, n.kept(branch.SuccessorOperands(i), inputs))
		}
	}
	edits.Apply()
}

func (n *needs) dropArguments(r *rewrite.Rewriter, op *ir.Operation) error {
	for region := range op.Regions() {
		for b := range region.Blocks() {
			if !b.IsEntry() {
				b.EraseArguments(n.isDead)
			}
		}
	}
	calls := slices.DeleteFunc(n.calls[op], (*ir.Operation).IsErased)
	if len(calls) == 0 {
		return nil
	}
	entry, results := op.Region(0).Entry(), calls[0].ResultRange()
	var resultTypes []types.Type
	deadArgs, deadResults := make([]bool, entry.NumArguments()), make([]bool, results.Len())
	for i := range deadArgs {
		deadArgs[i] = n.isDead(entry.Argument(i))
	}
	for i, v := range results.All() {
		if deadResults[i] = n.isDead(v); !deadResults[i] {
			resultTypes = append(resultTypes, v.Type())
		}
	}
	for b := range op.Region(0).Blocks() {
		if end := b.Last(); end.Has(dialect.ReturnLike) {
			end.ReplaceOperands(0, end.NumOperands(), n.kept(end.OperandRange(), results)...)
		}
	}
	for _, call := range calls {
		typed, _ := ir.Interface[dialect.Call](call)
		args := typed.CallArguments()
		call.ReplaceOperands(call.NumOperands()-args.Len(), call.NumOperands(), n.kept(args, entry.ArgumentRange())...)
		dropAttrs(call, deadArgs, deadResults)
		if slices.Contains(deadResults, true) {
			r.SetPoint(ir.Before(call))
			if err := r.DropResults(call, func(v *ir.Value) bool { return deadResults[v.Index()] }); err != nil {
				return err
			}
		}
	}
	entry.EraseArguments(n.isDead)
	dropAttrs(op, deadArgs, deadResults)
	op.SetAttr("function_type", attrs.Type(types.Function(entry.ArgumentRange().Types(), resultTypes)))
	return nil
}

// dropAttrs removes the attributes of the arguments and results that go.
func dropAttrs(op *ir.Operation, args, results []bool) {
	for name, dead := range map[string][]bool{"arg_attrs": args, "res_attrs": results} {
		if list, ok := op.Attr(name).(attrs.ArrayAttr); ok && list.Len() == len(dead) {
			var kept []types.Attribute
			for i := range dead {
				if !dead[i] {
					kept = append(kept, list.At(i))
				}
			}
			op.SetAttr(name, attrs.Array(kept...))
		}
	}
}
