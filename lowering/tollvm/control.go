package tollvm

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

func (l *lowering) controlPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		l.rule(l.function, "func.func"),
		l.rule(l.call, "func.call", "func.call_indirect"),
		l.rule(l.leave, "func.return"),
		l.giving(func(op *ir.Operation, _ []*ir.Value) *ir.Value {
			return llvm.AddressOf(l.Builder, pointer, funcops.ConstantOp{Operation: op}.Value())
		}, "func.constant"),
		l.rule(l.branch, "cf.br", "cf.cond_br", "cf.switch"),
		l.rule(l.assert, "cf.assert"),
		l.rule(func(op *ir.Operation, _ []*ir.Value) error {
			llvm.Unreachable(l.Builder)
			return l.Erase(op)
		}, "ub.unreachable"),
	}
}

// branch relies on llvm's branches having the operands and attributes of cf's.
func (l *lowering) branch(op *ir.Operation, x []*ir.Value) error {
	s := ir.OperationState{Name: "llvm." + strings.TrimPrefix(op.Name(), "cf."), Operands: x, Successors: slices.Collect(op.Successors())}
	for name, value := range op.Attrs() {
		s.SetAttr(name, value)
	}
	l.Create(&s)
	for _, b := range slices.Collect(op.Successors()) {
		l.ConvertBlock(b)
	}
	return l.Erase(op)
}

// An assertion is a cf.assert, with the block that reports its failure.
type assertion struct {
	op     *ir.Operation
	failed *ir.Block
}

// assert leaves the branch to [lowering.branchOnAssertions].
func (l *lowering) assert(op *ir.Operation, _ []*ir.Value) error {
	if !ir.Is[llvm.FuncOp](op.ParentOp()) {
		return l.NoMatch("it is not directly in a function, so its block cannot be split")
	}
	failed, message := op.ParentRegion().AddBlock(), cf.AssertOp{Operation: op}.Msg()+"\x00"
	text := l.declare(func() *ir.Operation {
		return llvm.Global(l.Builder, llvm.Array(uint64(len(message)), types.I8), "assert_msg", llvm.LinkagePrivate, nil,
			llvm.GlobalOptions{Constant: true, Value: attrs.String(message)}).Operation
	})
	l.At(ir.AtEnd(failed), func() {
		l.callRuntime("puts", llvm.Void(), llvm.AddressOf(l.Builder, pointer, text))
		l.callRuntime("fflush", types.I32, llvm.Zero(l.Builder, pointer)) // abort would lose what was printed
		l.callRuntime("abort", llvm.Void())
		llvm.Unreachable(l.Builder)
	})
	l.assertions = append(l.assertions, assertion{op, failed})
	return l.Err()
}

// branchOnAssertions ends a block at each assertion. Going backwards moves each op once.
func (l *lowering) branchOnAssertions(c *ir.Context) error {
	b := ir.NewBuilder(c, ir.BuilderOptions{})
	for _, a := range slices.Backward(l.assertions) {
		rest := ir.Split(ir.After(a.op))
		b.SetPoint(ir.After(a.op))
		b.SetLoc(a.op.Loc())
		llvm.CondBr(b, a.op.Operand(0), nil, nil, rest, a.failed)
		a.op.Erase()
	}
	return b.Err()
}

// parameterTypes returns the types in which a function takes a t.
func (l *lowering) parameterTypes(t types.Type) (list []types.Type) {
	if !types.IsMemRef(t) {
		return []types.Type{l.llvmType(t)}
	}
	for _, path := range fieldPaths(t) {
		field, _ := llvm.PartType(l.llvmType(t), path...)
		list = append(list, field)
	}
	return list
}

// resultType returns the one type in which a function returns its results.
func (l *lowering) resultType(results []types.Type) types.Type {
	switch list, _ := l.Types().ConvertAll(results); len(list) {
	case 0:
		return llvm.Void()
	case 1:
		return list[0]
	default:
		return llvm.Struct(list, false)
	}
}

func (l *lowering) signature(inputs, results []types.Type, variadic bool) llvm.FunctionType {
	var list []types.Type
	for _, t := range inputs {
		list = append(list, l.parameterTypes(t)...)
	}
	return llvm.Function(l.resultType(results), list, variadic)
}

// spread returns the arguments for values of the given types.
func (l *lowering) spread(list []types.Type, values []*ir.Value) (args []*ir.Value) {
	for i, v := range values {
		if types.IsMemRef(list[i]) {
			args = append(args, l.fields(list[i], v)...)
		} else {
			args = append(args, v)
		}
	}
	return args
}

// gather is the inverse of spread.
func (l *lowering) gather(list []types.Type, args []*ir.Value) (values []*ir.Value) {
	for _, t := range list {
		n, v := len(l.parameterTypes(t)), args[0]
		if types.IsMemRef(t) {
			v = l.pack(t, args[:n])
		}
		values, args = append(values, v), args[n:]
	}
	return values
}

func (l *lowering) function(op *ir.Operation, _ []*ir.Value) error {
	f := funcops.FuncOp{Operation: op}
	inputs, results := slices.Collect(f.FunctionType().Inputs()), slices.Collect(f.FunctionType().Results())
	if _, ok := l.Types().ConvertAll(slices.Concat(inputs, results)); !ok {
		return l.NoMatch("its signature has no form in LLVM")
	}
	signature := l.signature(inputs, results, op.Attr("func.varargs") == attrs.Bool(true))
	lowered := llvm.Func(l.Builder, f.SymName(), signature, nil, l.functionAttrs(f, inputs)...)
	if l.Err() != nil {
		return l.Err()
	}
	if entry := f.Body().Entry(); entry != nil {
		l.MoveBlocks(f.Body(), lowered.Region(0), nil)
		for t := range signature.Inputs() {
			entry.AddArgument(t, op.Loc())
		}
		l.At(ir.AtStart(entry), func() {
			for i, v := range l.gather(inputs, entry.ArgumentRange().From(len(inputs)).Slice()) {
				l.ReplaceArgument(entry.Argument(i), v)
			}
		})
		if l.Err() != nil {
			return l.Err()
		}
		entry.EraseArguments(func(arg *ir.Value) bool { return arg.Index() < len(inputs) })
	}
	if op.Attr("llvm.emit_c_interface") != nil {
		l.wrapForC(lowered, inputs, results)
	}
	return l.Erase(op)
}

// functionAttrs carries over what f says of itself, and of its parameters that stay whole.
func (l *lowering) functionAttrs(f funcops.FuncOp, inputs []types.Type) []ir.BuildOption {
	options := []ir.BuildOption{ir.WithAttr("sym_visibility", f.Attr("sym_visibility")), ir.WithAttr("no_inline", f.Attr("no_inline"))}
	for name, value := range f.DiscardableAttrs() {
		if name == "llvm.linkage" {
			name = "linkage"
		}
		if name != "func.varargs" {
			options = append(options, ir.WithAttr(name, value))
		}
	}
	if f.Attr("arg_attrs") != nil {
		var each []types.Attribute
		for i, t := range inputs {
			dict := dialect.ArgumentAttrs(f.Operation, i)
			if types.IsMemRef(t) {
				dict = attrs.Dictionary()
			}
			each = append(each, slices.Repeat([]types.Attribute{dict}, len(l.parameterTypes(t)))...)
		}
		options = append(options, ir.WithAttr("arg_attrs", attrs.Array(each...)))
	}
	if f.FunctionType().NumResults() == 1 {
		options = append(options, ir.WithAttr("res_attrs", f.Attr("res_attrs")))
	}
	return options
}

// wrapForC adds _mlir_ciface_NAME, which takes each memref, and any struct that
// is returned, by pointer. For a definition it calls f. For a declaration it is
// C's to define, and f calls it.
func (l *lowering) wrapForC(f llvm.FuncOp, inputs, results []types.Type) {
	result := l.resultType(results)
	byPointer, returned := types.Is[llvm.StructType](result), result
	var list []types.Type
	if byPointer {
		list, returned = append(list, pointer), llvm.Void()
	}
	for _, t := range inputs {
		if list = append(list, l.llvmType(t)); types.IsMemRef(t) {
			list[len(list)-1] = pointer
		}
	}
	name, signature := "_mlir_ciface_"+f.SymName(), llvm.Function(returned, list, false)
	if !f.Region(0).IsEmpty() {
		llvm.Func(l.Builder, name, signature, func(args []*ir.Value) {
			values := args[len(args)-len(inputs):]
			for i, t := range inputs {
				if types.IsMemRef(t) {
					values[i] = llvm.Load(l.Builder, l.llvmType(t), values[i])
				}
			}
			v := llvm.Call(l.Builder, f, l.spread(inputs, values)).ResultRange().First()
			if byPointer {
				llvm.Store(l.Builder, v, args[0])
				v = nil
			}
			llvm.Return(l.Builder, v)
		})
		return
	}
	llvm.Func(l.Builder, name, signature, nil)
	f.SetLinkage(llvm.LinkagePrivate)
	l.Body(f.Region(0), func(args []*ir.Value) {
		values := l.gather(inputs, args)
		for i, t := range inputs {
			if types.IsMemRef(t) {
				values[i] = l.spill(values[i])
			}
		}
		if !byPointer {
			llvm.Return(l.Builder, llvm.CallNamed(l.Builder, signature, name, values).ResultRange().First())
			return
		}
		slot := llvm.Alloca(l.Builder, pointer, l.index(1), result)
		llvm.CallNamed(l.Builder, signature, name, append([]*ir.Value{slot}, values...))
		llvm.Return(l.Builder, llvm.Load(l.Builder, result, slot))
	})
}

func (l *lowering) call(op *ir.Operation, x []*ir.Value) error {
	inputs, results := op.OperandRange().Types(), op.ResultRange().Types()
	var call llvm.CallOp
	if direct, ok := ir.As[funcops.CallOp](op); ok {
		call = llvm.CallNamed(l.Builder, l.signature(inputs, results, false), direct.Callee(), l.spread(inputs, x))
	} else {
		call = llvm.CallIndirect(l.Builder, l.signature(inputs[1:], results, false), x[0], l.spread(inputs[1:], x[1:]))
	}
	values := make([]*ir.Value, len(results))
	for i, t := range results {
		if values[i] = call.Result(0); len(results) > 1 {
			values[i] = llvm.ExtractValue(l.Builder, values[i], []int64{int64(i)})
		}
		values[i] = l.moveDescriptor(t, values[i], false)
	}
	return l.Replace(op, values...)
}

func (l *lowering) leave(op *ir.Operation, x []*ir.Value) error {
	if !ir.Is[llvm.FuncOp](op.ParentOp()) {
		return l.NoMatch("its function was not converted")
	}
	var returned *ir.Value
	if len(x) > 1 {
		returned = llvm.Poison(l.Builder, l.resultType(op.OperandRange().Types()))
	}
	for i, v := range x {
		if v = l.moveDescriptor(op.Operand(i).Type(), v, true); len(x) > 1 {
			v = llvm.InsertValue(l.Builder, returned, v, []int64{int64(i)})
		}
		returned = v
	}
	llvm.Return(l.Builder, returned)
	return l.Erase(op)
}
