package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// The attributes by which a function's argument speaks to bufferization.
const (
	accessAttr   = "bufferization.access"
	writableAttr = "bufferization.writable"
	layoutAttr   = "bufferization.buffer_layout"
)

func functionModel(op *ir.Operation) *Model {
	switch op.Name() {
	case "func.func":
		return &Model{
			Branches: true,
			Sources:  BranchSources,
			ReadOnly: func(_ *Analysis, v *ir.Value) bool {
				return v.Block().IsEntry() && dialect.ArgumentAttrs(ownerOf(v), v.Index()).Get(writableAttr) == attrs.Bool(false)
			},
			BufferType: func(r *Rewriter, v *ir.Value) (types.Shaped, error) {
				if v.Block().IsEntry() {
					return r.parameterType(funcops.FuncOp{Operation: ownerOf(v)}, v.Index())
				}
				return r.TypeOfSources(v, BranchSources(v))
			},
			Rewrite: rewriteFunction,
		}
	case "func.return": // its function rewrites it
		return &Model{Rewrite: func(*Rewriter, *ir.Operation) error { return nil }}
	case "func.call":
		return &Model{
			Reads: func(a *Analysis, use *ir.OpOperand) bool {
				s := a.summaryOf(use.Owner())
				return s == nil || s.reads[use.Index()]
			},
			Writes: func(a *Analysis, use *ir.OpOperand) bool {
				s := a.summaryOf(use.Owner())
				return s == nil || s.writes[use.Index()]
			},
			Aliases: callAliases,
			ReadOnly: func(a *Analysis, v *ir.Value) bool {
				s := a.summaryOf(v.DefiningOp())
				return s != nil && s.readOnly[v.Index()]
			},
			BufferType: func(r *Rewriter, v *ir.Value) (types.Shaped, error) {
				callee, _ := r.a.calleeOf(v.DefiningOp())
				return r.boundaryType(callee.FunctionType().Result(v.Index()))
			},
			Check:   checkCall,
			Rewrite: rewriteCall,
		}
	}
	return nil
}

func checkCall(a *Analysis, call *ir.Operation) error {
	if callee, ok := a.calleeOf(call); !ok || !a.allows(callee.Operation) || !a.root.Contains(callee.Operation) {
		return call.Errorf("cannot be bufferized unless its callee is")
	}
	return nil
}

// boundaryType returns the memref that stands for a tensor in a signature.
func (r *Rewriter) boundaryType(t types.Type) (types.Shaped, error) {
	if !types.IsTensor(t) {
		return t.(types.Shaped), nil
	}
	var space types.Attribute
	if !r.a.options.MustInferMemorySpace {
		space, _ = r.defaultSpace(t)
	}
	return MemRefOf(t, space, r.a.options.BoundaryLayout)
}

func (r *Rewriter) parameterType(f funcops.FuncOp, i int) (types.Shaped, error) {
	t, err := r.boundaryType(f.FunctionType().Input(i))
	if layout, ok := dialect.ArgumentAttrs(f.Operation, i).Get(layoutAttr).(types.Layout); ok && err == nil && t.HasRank() {
		return types.NewMemRef(t.Shape(), t.Elem(), layout, types.MemorySpaceOf(t))
	}
	return t, err
}

func rewriteFunction(r *Rewriter, op *ir.Operation) (err error) {
	f := funcops.FuncOp{Operation: op}
	inputs, results := slices.Collect(f.FunctionType().Inputs()), slices.Collect(f.FunctionType().Results())
	for i := 0; i < len(inputs) && err == nil; i++ {
		if types.IsTensor(inputs[i]) {
			inputs[i], err = r.parameterType(f, i)
		}
	}
	for i := 0; i < len(results) && err == nil; i++ {
		if types.IsTensor(results[i]) {
			results[i], err = r.boundaryType(results[i])
		}
	}
	if err == nil {
		err = r.ConvertBlocks(f.Body())
	}
	if err != nil {
		return err
	}
	for _, ret := range returnsOf(f) {
		r.start(ret)
		for i, v := range ret.OperandRange().All() {
			if isTensor(v) {
				if buffer := bufferops.ToBuffer(r.Builder, results[i], v); r.Err() == nil {
					ret.SetOperand(i, buffer)
				}
			}
		}
	}
	f.SetFunctionType(types.Function(inputs, results))
	return nil
}

func rewriteCall(r *Rewriter, op *ir.Operation) (err error) {
	callee, ok := r.a.calleeOf(op)
	if !ok {
		return checkCall(r.a, op)
	}
	r.callees = append(r.callees, callee.Operation)
	operands, results := op.OperandRange().Slice(), op.ResultRange().Types()
	for i := range results {
		if types.IsTensor(results[i]) {
			if results[i], err = r.BufferType(op.Result(i)); err != nil {
				return err
			}
		}
	}
	for i, v := range operands {
		if !isTensor(v) {
			continue
		}
		want, err := r.parameterType(callee, i)
		if err != nil {
			return err
		}
		if operands[i] = r.Convert(r.Buffer(v), want); operands[i] == nil {
			return op.Errorf("cannot pass the buffer of operand #%d as a %v", i, want)
		}
	}
	return r.ReplaceWithBuffers(op, r.Remake(op, operands, results).ResultRange().Slice()...)
}

// referredFunctions returns the functions that are called or made into values. It
// refuses a use that would be left behind when a signature loses its tensors.
func (a *Analysis) referredFunctions() (map[*ir.Operation]bool, error) {
	referred := map[*ir.Operation]bool{}
	if !a.options.FunctionBoundaries {
		return referred, nil
	}
	for op := range ir.Preorder(a.root) {
		var f funcops.FuncOp
		var ok bool
		address, isAddress := ir.As[funcops.ConstantOp](op)
		if isAddress {
			f, ok = ir.As[funcops.FuncOp](a.symbols.Lookup(op, address.Value()))
		} else if ir.Is[funcops.CallOp](op) {
			f, ok = a.calleeOf(op)
		}
		if !ok || f.ParentOp() != a.root {
			continue
		}
		referred[f.Operation] = true
		if (isAddress || !a.allows(op)) && a.allows(f.Operation) && hasTensors(f.FunctionType()) {
			return nil, op.Errorf("would keep the tensors that @%s loses from its signature; "+
				"bufferize without function boundaries", f.SymName())
		}
	}
	return referred, nil
}

// finishFunction gives a rewritten function the result types of what it returns,
// except for the results whose old types something goes by, and drops the hints on it.
func (r *Rewriter) finishFunction(f funcops.FuncOp, isFixed func(result int) bool) {
	if !r.a.allows(f.Operation) {
		return
	}
	if returns := returnsOf(f); len(returns) > 0 && r.a.options.BoundaryLayout == InferredLayout {
		results := slices.Collect(f.FunctionType().Results())
		for i := range results {
			if isFixed(i) {
				continue
			}
			uncast := func(ret *ir.Operation) *ir.Value {
				if cast, ok := rewrite.Producer[memref.CastOp](ret.Operand(i)); ok {
					return cast.SourceValue()
				}
				return ret.Operand(i)
			}
			if t := uncast(returns[0]).Type(); !slices.ContainsFunc(returns, func(ret *ir.Operation) bool { return uncast(ret).Type() != t }) {
				for _, ret := range returns {
					ret.SetOperand(i, uncast(ret))
				}
				results[i] = t
			}
		}
		f.SetFunctionType(types.Function(slices.Collect(f.FunctionType().Inputs()), results))
	}
	if !f.Body().IsEmpty() {
		editArgumentAttrs(f, func(_ int, dict attrs.DictionaryAttr) attrs.DictionaryAttr {
			return dict.With(writableAttr, nil).With(layoutAttr, nil)
		})
	}
}

func editArgumentAttrs(f funcops.FuncOp, edit func(int, attrs.DictionaryAttr) attrs.DictionaryAttr) {
	list, some := make([]attrs.DictionaryAttr, f.FunctionType().NumInputs()), false
	for i := range list {
		list[i] = edit(i, dialect.ArgumentAttrs(f.Operation, i))
		some = some || list[i].Len() > 0
	}
	if f.SetAttr("arg_attrs", nil); some {
		f.SetArgAttrs(list)
	}
}
