package bufferization

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// A definition is a function with a body, with the ops that depend on its signature.
type definition struct {
	funcops.FuncOp
	returns, calls []*ir.Operation
}

// definitionsIn lists the functions directly in root whose signatures may change:
// those with a body, that only calls refer to.
func definitionsIn(root *ir.Operation, public bool) (list []*definition) {
	var symbols ir.Symbols
	all := map[*ir.Operation]*definition{}
	for f := range ir.All[funcops.FuncOp](root) {
		if f.ParentOp() != root || f.Body().IsEmpty() || !public && ir.SymbolVisibility(f.Operation) == ir.Public {
			continue
		}
		d := &definition{FuncOp: f}
		for block := range f.Body().Blocks() {
			if ir.Is[funcops.ReturnOp](block.Last()) {
				d.returns = append(d.returns, block.Last())
			}
		}
		list, all[f.Operation] = append(list, d), d
	}
	for op := range ir.Preorder(root) {
		if call, ok := ir.As[funcops.CallOp](op); ok {
			if d := all[symbols.Lookup(op, call.Callee())]; d != nil {
				d.calls = append(d.calls, op)
			}
		} else if address, ok := ir.As[funcops.ConstantOp](op); ok {
			delete(all, symbols.Lookup(op, address.Value()))
		}
	}
	return slices.DeleteFunc(list, func(d *definition) bool { return all[d.Operation] == nil })
}

func without[T any](list []T, dropped []bool) (kept []T) {
	for i, x := range list {
		if !dropped[i] {
			kept = append(kept, x)
		}
	}
	return kept
}

// dropResults takes results from the signature and the returns, and gives the
// signature the entry block's arguments.
func (d *definition) dropResults(dropped []bool) {
	for _, op := range d.returns {
		op.ReplaceOperands(0, op.NumOperands(), without(op.OperandRange().Slice(), dropped)...)
	}
	if list, ok := d.ResAttrs(); ok {
		list = without(list, dropped)
		if d.SetAttr("res_attrs", nil); slices.ContainsFunc(list, func(a attrs.DictionaryAttr) bool { return a.Len() > 0 }) {
			d.SetResAttrs(list)
		}
	}
	results := without(slices.Collect(d.FunctionType().Results()), dropped)
	d.SetFunctionType(types.Function(d.Body().Entry().ArgumentRange().Types(), results))
}

// recall replaces a call, at b's point, with one that has the given operands,
// and only the results for which known has nil.
func (d *definition) recall(b *ir.Builder, call *ir.Operation, operands, known []*ir.Value) {
	made, next := funcops.Call(b, d.FuncOp, operands), 0
	if b.Err() != nil {
		return
	}
	made.SetNoInline(funcops.CallOp{Operation: call}.NoInline())
	for i, v := range known {
		if t := call.Result(i).Type(); v == nil {
			known[i], next = made.Result(next), next+1
		} else if v.Type() != t {
			known[i] = memref.Cast(b, t, v)
		}
	}
	if b.Err() == nil {
		if call.ReplaceAllUses(known...); call.HasUses() {
			b.Fail(call.Errorf("gives back its own result, which then cannot be dropped"))
			return
		}
		call.Erase()
	}
}

// DropEquivalentResultsOptions configures [DropEquivalentResults].
type DropEquivalentResultsOptions struct{ _ [0]func() }

// DropEquivalentResults returns the pass "drop-equivalent-buffer-results". It
// takes from private functions each result that is always one of the arguments.
func DropEquivalentResults(DropEquivalentResultsOptions) pass.Pass {
	return pass.Pass{
		Name: "drop-equivalent-buffer-results", Summary: "drop the results that are a function's own arguments",
		Run: dropEquivalentResults, Creates: []*dialect.Dialect{memref.Dialect},
	}
}

// returnedArgument returns the index of the argument that a result always is, or -1.
func (d *definition) returnedArgument(result int) int {
	index := -1
	for i, op := range d.returns {
		v := op.Operand(result)
		for ir.Is[memref.CastOp](v.DefiningOp()) && v.DefiningOp().Operand(0) != op.Operand(result) {
			v = v.DefiningOp().Operand(0)
		}
		if !v.IsArgument() || v.Block() != d.Body().Entry() || i > 0 && v.Index() != index {
			return -1
		}
		index = v.Index()
	}
	return index
}

func dropEquivalentResults(ctx context.Context, root *ir.Operation) error {
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, d := range definitionsIn(root, false) {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := d.FunctionType().NumResults()
		arguments, dropped := make([]int, n), make([]bool, n)
		for i := range n {
			arguments[i] = d.returnedArgument(i)
			dropped[i] = arguments[i] >= 0
		}
		if !slices.Contains(dropped, true) {
			continue
		}
		d.dropResults(dropped)
		for _, call := range d.calls {
			known := make([]*ir.Value, n)
			for i, argument := range arguments {
				if dropped[i] {
					known[i] = call.Operand(argument)
				}
			}
			b.SetPoint(ir.Before(call))
			b.SetLoc(call.Loc())
			d.recall(b, call, call.OperandRange().Slice(), known)
		}
	}
	return b.Err()
}

// ResultsToOutParamsOptions configures [ResultsToOutParams].
type ResultsToOutParamsOptions struct {
	_                  [0]func()
	AddResultAttr      bool `pass:"add-result-attr" help:"mark each new parameter with bufferize.result"`
	HoistStaticAllocs  bool `pass:"hoist-static-allocs" help:"write into the parameter instead of a new buffer of static shape"`
	HoistDynamicAllocs bool `pass:"hoist-dynamic-allocs" help:"likewise for a buffer whose sizes are arguments"`
	ModifyPublic       bool `pass:"modify-public-functions" help:"change the signatures of public functions too"`
}

// ResultsToOutParams returns the pass "buffer-results-to-out-params". It turns
// each memref result of a function into a parameter, which callers allocate.
func ResultsToOutParams(o ResultsToOutParamsOptions) pass.Pass {
	return pass.Pass{
		Name: "buffer-results-to-out-params", Summary: "turn memref results into parameters",
		Run: o.run, Creates: []*dialect.Dialect{memref.Dialect},
	}
}

// An outParam is a result that becomes a parameter.
type outParam struct {
	result int
	t      types.MemRefType
	sizes  []int // the arguments that are its dynamic sizes, if those are known
}

func (o ResultsToOutParamsOptions) run(ctx context.Context, root *ir.Operation) error {
	list := definitionsIn(root, o.ModifyPublic)
	params := make([][]outParam, len(list))
	for i, d := range list {
		if err := ctx.Err(); err != nil {
			return err
		}
		var err error
		if params[i], err = o.plan(d); err != nil {
			return err
		}
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for i, d := range list {
		if len(params[i]) > 0 {
			o.convert(b, d, params[i])
		}
	}
	for i, d := range list {
		for j := 0; len(params[i]) > 0 && j < len(d.calls); j++ {
			d.passBuffers(b, d.calls[j], params[i])
		}
	}
	return b.Err()
}

func acceptsNewBuffer(t types.MemRefType) bool {
	strides, offset, ok := t.Strides()
	return t.Layout() == nil || ok && offset == types.Dynamic && !slices.ContainsFunc(strides, func(n int64) bool { return n != types.Dynamic })
}

func (o ResultsToOutParamsOptions) plan(d *definition) (params []outParam, err error) {
	for i := range d.FunctionType().NumResults() {
		t, ok := d.FunctionType().Result(i).(types.MemRefType)
		if !ok {
			continue
		}
		if !acceptsNewBuffer(t) {
			return nil, d.Errorf("expected result #%d to have the identity layout or a fully dynamic one, found %v", i, t)
		}
		p := outParam{result: i, t: t}
		if o.HoistDynamicAllocs {
			p.sizes = d.allocatedSizes(i)
		}
		if len(p.sizes) != t.NumDynamicDims() && len(d.calls) > 0 {
			return nil, d.calls[0].Errorf("cannot allocate result #%d, whose type %v has sizes that the caller does not know", i, t)
		}
		params = append(params, p)
	}
	return params, nil
}

func isAllocation(op *ir.Operation) bool {
	return ir.Is[memref.AllocOp](op) || ir.Is[memref.AllocaOp](op)
}

// allocatedSizes returns the arguments with which a result is always allocated, or nil.
func (d *definition) allocatedSizes(result int) (sizes []int) {
	for i, op := range d.returns {
		alloc := op.Operand(result).DefiningOp()
		if !isAllocation(alloc) {
			return nil
		}
		var own []int
		for v := range alloc.OperandGroup(0).Values() {
			if !v.IsArgument() || v.Block() != d.Body().Entry() {
				return nil
			}
			own = append(own, v.Index())
		}
		if i > 0 && !slices.Equal(own, sizes) {
			return nil
		}
		sizes = own
	}
	return sizes
}

func (o ResultsToOutParamsOptions) convert(b *ir.Builder, d *definition, params []outParam) {
	entry, dropped := d.Body().Entry(), make([]bool, d.FunctionType().NumResults())
	resultAttrs, _ := d.ResAttrs()
	var dicts []attrs.DictionaryAttr
	for i := range entry.NumArguments() {
		dicts = append(dicts, dialect.ArgumentAttrs(d.Operation, i))
	}
	for _, p := range params {
		dict, arg := attrs.Dictionary(), entry.AddArgument(p.t, d.Loc())
		if resultAttrs != nil {
			dict = resultAttrs[p.result]
		}
		if o.AddResultAttr {
			dict = dict.With("bufferize.result", attrs.Unit)
		}
		dicts, dropped[p.result] = append(dicts, dict), true
		hoist := o.HoistStaticAllocs && p.t.HasStaticShape() || o.HoistDynamicAllocs && !p.t.HasStaticShape()
		for _, op := range d.returns {
			v := op.Operand(p.result)
			// With several returns, the parameter could stand for two live buffers.
			if hoist && isAllocation(v.DefiningOp()) && len(d.returns) == 1 {
				v.ReplaceAllUses(arg)
				v.DefiningOp().Erase()
				continue
			}
			b.SetPoint(ir.Before(op))
			b.SetLoc(op.Loc())
			memref.Copy(b, v, arg)
		}
	}
	d.dropResults(dropped)
	editArgumentAttrs(d.FuncOp, func(i int, _ attrs.DictionaryAttr) attrs.DictionaryAttr { return dicts[i] })
}

func (d *definition) passBuffers(b *ir.Builder, call *ir.Operation, params []outParam) {
	b.SetPoint(ir.Before(call))
	b.SetLoc(call.Loc())
	operands, known := call.OperandRange().Slice(), make([]*ir.Value, call.NumResults())
	for _, p := range params {
		var sizes []*ir.Value
		for _, i := range p.sizes {
			sizes = append(sizes, call.Operand(i))
		}
		buffer := memref.Alloc(b, p.t.WithLayout(nil), sizes, nil)
		if p.t.Layout() != nil {
			buffer = memref.Cast(b, p.t, buffer)
		}
		operands, known[p.result] = append(operands, buffer), buffer
	}
	d.recall(b, call, operands, known)
}
