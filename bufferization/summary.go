package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A summary is what a caller needs to know of a function.
type summary struct {
	reads, writes []bool  // by argument
	aliases       [][]int // by argument: the results that may share its buffer
	same          []int   // by result: the argument that it is sure to be, or -1
	// By result: the buffer may be a constant, or also be another result.
	readOnly []bool
}

func (a *Analysis) calleeOf(call *ir.Operation) (funcops.FuncOp, bool) {
	return ir.As[funcops.FuncOp](a.symbols.Lookup(call, funcops.CallOp{Operation: call}.Callee()))
}

// orderFunctions lists the root's functions with callees first, and returns how
// many waves call nothing that is recursive. The others come last, one to a wave.
func (a *Analysis) orderFunctions() (acyclic int) {
	if f, ok := ir.As[funcops.FuncOp](a.root); ok {
		a.waves = []wave{{f}}
		return 1
	}
	var all, ready []funcops.FuncOp
	callers, waiting := map[*ir.Operation][]funcops.FuncOp{}, map[*ir.Operation]int{}
	for r := range a.root.Regions() {
		for op := range r.Ops() {
			f, ok := ir.As[funcops.FuncOp](op)
			if !ok {
				continue
			}
			for call := range ir.All[funcops.CallOp](op) {
				if callee, ok := a.calleeOf(call.Operation); ok && hasTensors(callee.FunctionType()) {
					callers[callee.Operation] = append(callers[callee.Operation], f)
					waiting[op]++
				}
			}
			if all = append(all, f); waiting[op] == 0 {
				ready = append(ready, f)
			}
		}
	}
	earliest := map[*ir.Operation]int{} // the first wave that a function may be in
	for len(ready) > 0 {
		f := ready[len(ready)-1]
		if ready = ready[:len(ready)-1]; earliest[f.Operation] == len(a.waves) {
			a.waves = append(a.waves, nil)
		}
		a.waves[len(a.waves)-1] = append(a.waves[len(a.waves)-1], f)
		for _, caller := range callers[f.Operation] {
			earliest[caller.Operation] = len(a.waves)
			if waiting[caller.Operation]--; waiting[caller.Operation] == 0 {
				ready = append(ready, caller)
			}
		}
	}
	acyclic = len(a.waves)
	for _, f := range all {
		if waiting[f.Operation] > 0 {
			a.waves = append(a.waves, wave{f})
		}
	}
	return acyclic
}

// opsIn returns the part of the postorder that is in n, n included.
func (a *Analysis) opsIn(n *opNode) []*opNode {
	search := func(position int32) int {
		i, _ := slices.BinarySearchFunc(a.postorder, position, func(n *opNode, position int32) int { return int(n.span.hi - position) })
		return i
	}
	return a.postorder[search(n.span.lo):search(n.span.hi+1)]
}

func (a *Analysis) analyzeFunctions() error {
	acyclic := a.orderFunctions()
	for k, w := range a.waves {
		summaries := make([]*summary, len(w))
		err := a.eachFunction(w, func(a *Analysis) func(int) error {
			return func(i int) (err error) {
				summaries[i], err = a.analyzeFunction(w[i], k < acyclic)
				return err
			}
		})
		if err != nil {
			return err
		}
		for i, f := range w {
			a.summaries[f.Operation] = summaries[i]
		}
	}
	var outside []*opNode
	for _, n := range a.postorder {
		if !ir.Is[funcops.FuncOp](a.topOf(n).op) && a.isInScope(n) {
			outside = append(outside, n)
		}
	}
	return a.decide(outside)
}

// analyzeFunction decides f's operands, and returns a summary if callers may go by one.
func (a *Analysis) analyzeFunction(f funcops.FuncOp, acyclic bool) (*summary, error) {
	n := a.ops[f.Operation]
	if err := a.decide(a.opsIn(n)); err != nil || !acyclic || n.unanalyzed || n.model == nil {
		return nil, err
	}
	return a.summarize(f), nil
}

func returnsOf(f funcops.FuncOp) (returns []*ir.Operation) {
	for b := range f.Body().Blocks() {
		if ir.Is[funcops.ReturnOp](b.Last()) {
			returns = append(returns, b.Last())
		}
	}
	return returns
}

func (a *Analysis) summarize(f funcops.FuncOp) *summary {
	signature, returns := f.FunctionType(), returnsOf(f)
	in, out := signature.NumInputs(), signature.NumResults()
	s := &summary{make([]bool, in), make([]bool, in), make([][]int, in), slices.Repeat([]int{-1}, out), make([]bool, out)}

	// Without a body, any result may be any argument.
	resultsOf, argumentOf := map[*aliasSet][]int{}, map[*valueNode]int{}
	for j := range out {
		if f.Body().IsEmpty() && types.IsTensor(signature.Result(j)) {
			resultsOf[nil] = append(resultsOf[nil], j)
		}
		for _, ret := range returns {
			if v := ret.Operand(j); isTensor(v) {
				set := a.setOf(a.valueOf(v))
				if s.readOnly[j] = s.readOnly[j] || set.readOnly != nil && !isParameter(set.readOnly.value); !slices.Contains(resultsOf[set], j) {
					resultsOf[set] = append(resultsOf[set], j)
				}
			}
		}
	}
	for i := in - 1; i >= 0; i-- {
		if !types.IsTensor(signature.Input(i)) {
			continue
		}
		s.reads[i], s.writes[i], s.aliases[i] = true, true, resultsOf[nil]
		if !f.Body().IsEmpty() {
			arg := a.valueOf(f.Body().Entry().Argument(i))
			s.reads[i], s.writes[i], s.aliases[i], argumentOf[arg.leader()] = a.isRead(arg), a.setOf(arg).writes != nil, resultsOf[a.setOf(arg)], i
		}
		if access, ok := dialect.ArgumentAttrs(f.Operation, i).Get(accessAttr).(attrs.StringAttr); ok {
			s.reads[i], s.writes[i] = access.Value() == "read" || access.Value() == "read-write", access.Value() == "write" || access.Value() == "read-write"
		}
	}
	for set, results := range resultsOf {
		// Results that share an argument's buffer are known to alias through it.
		if set != nil && len(results) > 1 && !slices.ContainsFunc(set.members, func(v *valueNode) bool { return isParameter(v.value) }) {
			for _, j := range results {
				s.readOnly[j] = true
			}
		}
	}
	for j := 0; j < out && len(returns) > 0; j++ {
		if first := returns[0].Operand(j); isTensor(first) {
			i, ok := argumentOf[a.valueOf(first).leader()]
			if ok && isRanked(f.Body().Entry().Argument(i)) && !slices.ContainsFunc(returns, func(ret *ir.Operation) bool { return !a.SameBuffer(first, ret.Operand(j)) }) {
				s.same[j] = i
			}
		}
	}
	return s
}

func isParameter(v *ir.Value) bool {
	return v.IsArgument() && v.Block().IsEntry() && ir.Is[funcops.FuncOp](v.Block().ParentOp())
}

// summaryOf returns what is known of a call's callee, or nil.
func (a *Analysis) summaryOf(call *ir.Operation) *summary {
	callee, _ := a.calleeOf(call)
	return a.summaries[callee.Operation]
}

func callAliases(a *Analysis, use *ir.OpOperand) (aliases []Alias) {
	s := a.summaryOf(use.Owner())
	if s == nil {
		return anyAliases(use.Owner())
	}
	results := s.aliases[use.Index()]
	for _, j := range results {
		unsure := len(results) > 1 || s.same[j] != use.Index()
		aliases = append(aliases, Alias{Value: use.Owner().Result(j), Part: unsure, Maybe: unsure})
	}
	return aliases
}
