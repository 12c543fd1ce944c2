package hlo

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// A refinement is how far the shapes of one function have been refined.
type refinement struct {
	started bool
	open    int  // it, or this many copies of it, are being refined
	pinned  bool // something relies on the types of its results
	dynamic bool // it, or something that it calls, has a size that is not known
	called  bool // it has lost a call to a copy
	copies  map[string]funcops.FuncOp
	origin  *ir.Operation // of a copy
}

func refineModule(ctx context.Context, root *ir.Operation) error {
	if !root.Has(ir.SymbolScope) {
		return root.Errorf("is not a symbol table, which stablehlo-refine-shapes needs")
	}
	r := &refiner{
		Rewriter: rewrite.NewRewriter(root.Context()), ctx: ctx,
		symbols: ir.NewSymbolTable(root), functions: map[*ir.Operation]*refinement{},
	}
	r.survey(root)
	// Those that only copies have replaced must go before they could be refined in vain.
	for _, wantsPrivate := range []bool{false, true} {
		for _, f := range functionsIn(root) {
			if wantsPrivate || ir.SymbolVisibility(f.Operation) != ir.Private {
				if err := r.function(f); err != nil {
					return err
				}
			}
		}
		r.dropUnused(root)
	}
	return r.restoreNames(root)
}

func functionsIn(root *ir.Operation) (list []funcops.FuncOp) {
	for op := range root.Region(0).Ops() {
		if f, ok := ir.As[funcops.FuncOp](op); ok && !f.Region(0).IsEmpty() {
			list = append(list, f)
		}
	}
	return list
}

func (r *refiner) survey(root *ir.Operation) {
	all := functionsIn(root)
	for _, f := range all {
		r.functions[f.Operation] = &refinement{copies: map[string]funcops.FuncOp{}}
	}
	callers := map[*refinement][]*refinement{}
	var dynamic []*refinement
	for _, f := range all {
		state := r.functions[f.Operation]
		for op := range ir.Preorder(f.Operation) {
			state.dynamic = state.dynamic || slices.ContainsFunc(op.OperandRange().Types(), isDynamic)
			for ref := range ir.SymbolRefs(op) {
				callee := r.functions[r.symbols.Lookup(ref.Root())]
				callers[callee] = append(callers[callee], state)
			}
		}
		if state.dynamic {
			dynamic = append(dynamic, state)
		}
	}
	for i := 0; i < len(dynamic); i++ {
		for _, caller := range callers[dynamic[i]] {
			if !caller.dynamic {
				caller.dynamic, dynamic = true, append(dynamic, caller)
			}
		}
	}
	for user, ref := range ir.SymbolUses(root) {
		if state := r.functions[r.symbols.Lookup(ref.Root())]; state != nil {
			state.pinned = state.pinned || !ir.Is[funcops.CallOp](user) && user.Name() != "stablehlo.composite"
		}
	}
}

func (r *refiner) function(f funcops.FuncOp) error {
	state := r.functions[f.Operation]
	if state.started {
		state.pinned = state.pinned || state.open > 0
		return nil
	}
	state.started = true
	state.open++
	defer func() { state.open-- }()
	for b := range f.Region(0).Blocks() {
		if err := r.block(b); err != nil {
			return err
		}
	}
	results := slices.Collect(f.FunctionType().Results())
	for b := range f.Region(0).Blocks() {
		for i := 0; ir.Is[funcops.ReturnOp](b.Last()) && i < len(results); i++ {
			if !state.pinned && f.Region(0).NumBlocks() == 1 {
				results[i] = narrowed(results[i], b.Last().Operand(i).Type())
			}
			r.widen(b.Last().OpOperand(i), results[i])
		}
	}
	f.SetFunctionType(types.Function(f.Region(0).Entry().ArgumentRange().Types(), results))
	return r.Err()
}

// call refines an op that calls the function which one of its attributes names.
func (r *refiner) call(op *ir.Operation, attr string) error {
	f, ok := ir.As[funcops.FuncOp](r.symbols.Lookup(op.Attr(attr).(attrs.SymbolRefAttr).Root()))
	if !ok {
		return nil
	}
	if r.functions[f.Operation] != nil {
		var err error
		if f, err = r.specialize(f, op.OperandRange()); err != nil {
			return err
		}
	}
	op.SetAttr(attr, attrs.SymbolRef(f.SymName()))
	for use := range op.OpOperands() {
		r.widen(use, f.FunctionType().Input(use.Index()))
	}
	for i, result := range op.ResultRange().All() {
		r.setType(result, f.FunctionType().Result(i))
	}
	return nil
}

// specialize returns f, or a copy of it for these arguments, after refining that.
func (r *refiner) specialize(f funcops.FuncOp, args ir.Range) (funcops.FuncOp, error) {
	state := r.functions[f.Operation]
	inputs, sizes := slices.Collect(f.FunctionType().Inputs()), make([]types.Attribute, args.Len())
	differs := false
	for i, arg := range args.All() {
		if a := dialect.ConstantOf(arg); state.dynamic && isSize(a) && f.Region(0).Entry().Argument(i).HasUses() {
			sizes[i], differs = a, true
		}
		inputs[i] = narrowed(inputs[i], arg.Type())
		differs = differs || inputs[i] != f.FunctionType().Input(i)
	}
	if !differs || state.open > 0 { // a recursive call might never run out of sizes
		return f, r.function(f)
	}
	key := fmt.Sprint(inputs, sizes)
	if known, ok := state.copies[key]; ok {
		return known, nil
	}
	special := funcops.FuncOp{Operation: f.Clone(nil)}
	ir.SetSymbolVisibility(special.Operation, ir.Private)
	special.MoveTo(ir.Before(f.Operation))
	r.symbols.Insert(special.Operation)
	r.functions[special.Operation] = &refinement{origin: f.Operation, copies: map[string]funcops.FuncOp{}}
	state.copies[key], state.called = special, true
	entry := special.Region(0).Entry()
	r.At(ir.AtStart(entry), func() {
		for i, arg := range entry.ArgumentRange().All() {
			if r.setType(arg, inputs[i]); sizes[i] != nil {
				arg.ReplaceAllUses(dialect.BuildConstant(r.Builder, f.Context().Dialect("stablehlo"),
					sizes[i], arg.Type()))
			}
		}
	})
	state.open++
	defer func() { state.open-- }()
	return special, r.function(special)
}

// dropUnused erases the private functions that copies have replaced, or that are such copies,
// once nothing that stays leads to them.
func (r *refiner) dropUnused(root *ir.Operation) {
	var work []*ir.Operation
	stays := map[*ir.Operation]bool{}
	for op := range root.Region(0).Ops() {
		if state := r.functions[op]; state == nil || ir.SymbolVisibility(op) != ir.Private ||
			!state.called && state.origin == nil {
			work, stays[op] = append(work, op), true
		}
	}
	for i := 0; i < len(work); i++ {
		for op := range ir.Preorder(work[i]) {
			for ref := range ir.SymbolRefs(op) {
				if symbol := r.symbols.Lookup(ref.Root()); symbol != nil && !stays[symbol] {
					work, stays[symbol] = append(work, symbol), true
				}
			}
		}
	}
	for _, f := range functionsIn(root) {
		if origin := r.functions[f.Operation].origin; !stays[f.Operation] {
			if r.symbols.Erase(f.Operation); origin != nil {
				clear(r.functions[origin].copies)
			}
		}
	}
}

// restoreNames gives the name of each function that is gone to its first copy.
func (r *refiner) restoreNames(root *ir.Operation) error {
	names, taken := map[*ir.Operation]string{}, map[*ir.Operation]bool{}
	for _, f := range functionsIn(root) {
		if origin := r.functions[f.Operation].origin; origin != nil && origin.IsErased() && !taken[origin] {
			if name, _ := ir.SymbolName(origin); r.symbols.Lookup(name) == nil {
				names[f.Operation], taken[origin] = name, true
			}
		}
	}
	return r.symbols.Rename(names)
}
