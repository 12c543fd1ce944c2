package transforms

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A lifetime is where a buffer goes.
type lifetime struct {
	frees   []*ir.Operation // those that surely free it
	passed  []*ir.Operation // the terminators that may pass it on
	escapes bool            // it may be kept, or freed, in a way that is not listed
}

// allocationOf returns the buffer that op does nothing but allocate, or nil.
func allocationOf(op *ir.Operation) (buffer *ir.Value, onStack bool) {
	if op.NumResults() != 1 || op.NumRegions() > 0 || !types.IsMemRef(op.Result(0).Type()) {
		return nil, false
	}
	effects, _ := dialect.EffectsOf(op)
	if len(effects) != 1 || effects[0].Kind != dialect.Allocate || effects[0].Value != op.Result(0) {
		return nil, false
	}
	return op.Result(0), effects[0].Resource == dialect.Stack
}

// lifetimes follows buffers. A function without a body is taken to only borrow its
// arguments, as buffer deallocation takes it.
type lifetimes struct {
	root    *ir.Operation
	symbols ir.Symbols
	keeps   map[*ir.Value]bool // for each parameter that has been looked at
}

// maxShared ends the search for a buffer that goes nearly everywhere. It counts the
// values that other buffers may reach as well, and their uses.
const maxShared = 256

func (all *lifetimes) of(buffer *ir.Value) (l lifetime) {
	aliases, isSure := []*ir.Value{buffer}, map[*ir.Value]bool{buffer: true}
	shared := 0
	spend := func(sure bool) bool {
		if !sure {
			shared++
		}
		l.escapes = l.escapes || shared > maxShared
		return !l.escapes
	}
	add := func(values ir.Range, sure bool) {
		for v := range values.Values() {
			if !spend(sure) {
				return
			}
			if _, seen := isSure[v]; !seen && types.IsMemRef(v.Type()) {
				aliases, isSure[v] = append(aliases, v), sure
			}
		}
	}
	addAll := func(op *ir.Operation) {
		add(op.ResultRange(), false)
		for r := range op.Regions() {
			if !r.IsEmpty() {
				add(r.Entry().ArgumentRange(), false)
			}
		}
	}
	for i := 0; i < len(aliases) && !l.escapes; i++ {
		for use := range aliases[i].Uses() {
			if !spend(isSure[aliases[i]]) {
				break
			}
			op := use.Owner()
			view, isView := ir.Interface[dialect.ViewLike](op)
			switch {
			case op.Has(ir.Terminator):
				l.passed = append(l.passed, op)
				for next := range op.Successors() {
					add(next.ArgumentRange(), false)
				}
				if op.NumSuccessors() == 0 && !op.ParentOp().Has(ir.IsolatedFromAbove) {
					addAll(op.ParentOp())
				}
			case isView && view.ViewSource() == aliases[i]:
				add(op.ResultRange(), isSure[aliases[i]])
			case frees(use) && op.NumOperands() == 1 && op.NumResults() == 0 && isSure[aliases[i]]:
				l.frees = append(l.frees, op)
			default:
				l.escapes = l.escapes || all.mayKeep(use)
				addAll(op)
			}
		}
	}
	return l
}

func frees(use *ir.OpOperand) bool {
	effects, _ := dialect.EffectsOf(use.Owner())
	return slices.ContainsFunc(effects, func(e dialect.Effect) bool {
		return e.Kind == dialect.Free && (e.Value == nil || e.Value == use.Get())
	})
}

func (all *lifetimes) mayKeep(use *ir.OpOperand) bool {
	op := use.Owner()
	if call, ok := ir.Interface[dialect.Call](op); ok {
		return all.calleeKeeps(op, call, use)
	}
	effects, known := dialect.EffectsOf(op)
	if !known || frees(use) {
		return true
	}
	if len(effects) == 0 && op.NumRegions() == 0 { // an address or a tensor may stand for it
		_, isSize := ir.Interface[dialect.SizeQuery](op)
		return !isSize && !slices.ContainsFunc(op.ResultRange().Types(), types.IsMemRef)
	}
	return slices.ContainsFunc(op.ResultRange().Types(), types.IsTensor) ||
		slices.ContainsFunc(op.OperandRange().Types(), func(t types.Type) bool {
			return types.IsMemRef(t) && types.IsMemRef(types.ElemOrSelf(t))
		})
}

func (all *lifetimes) calleeKeeps(op *ir.Operation, call dialect.Call, use *ir.OpOperand) bool {
	ref, value := call.CallTarget()
	i := call.CallArguments().IndexOfUse(use)
	if value != nil || i < 0 {
		return true
	}
	f := all.symbols.Resolve(op, ref)
	callee, ok := ir.Interface[dialect.Callable](f)
	if !ok {
		return true
	}
	if body := callee.CallableRegion(); body == nil || body.IsEmpty() {
		return false
	}
	if !all.root.Contains(f) { // another goroutine may be changing it
		return true
	}
	param := callee.CallableRegion().Entry().Argument(i)
	if _, known := all.keeps[param]; !known {
		all.keeps[param] = true // for a recursive call
		l := all.of(param)
		all.keeps[param] = l.escapes || len(l.frees) > 0
	}
	return all.keeps[param]
}

// leaves reports whether a terminator of the region may pass the buffer on.
func (l *lifetime) leaves(r *ir.Region) bool {
	return slices.ContainsFunc(l.passed, func(op *ir.Operation) bool { return op.ParentRegion() == r })
}
