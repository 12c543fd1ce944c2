package tolinalg

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// leaves flattens tuples and drops tokens.
func leaves(list ...types.Type) (flat []types.Type) {
	for _, t := range list {
		switch t := t.(type) {
		case stablehlo.TokenType:
		case types.TupleType:
			for i := range t.Len() {
				flat = append(flat, leaves(t.At(i))...)
			}
		default:
			flat = append(flat, t)
		}
	}
	return flat
}

// stored returns the type that holds an element of type t.
func stored(t types.Type) types.Type {
	switch t := t.(type) {
	case quant.UniformType:
		return types.Integer(t.Params().Storage.Width)
	case types.IntegerType:
		return types.Integer(t.Width())
	}
	return t
}

// lowered returns the types that stand for those of the list.
func lowered(list ...types.Type) []types.Type {
	flat := leaves(list...)
	for i, t := range flat {
		if old, ok := t.(types.TensorType); ok {
			plain := types.Tensor(old.Shape(), stored(old.Elem()))
			if e := old.Encoding(); e != nil && !strings.HasPrefix(types.Sprint(e), "#stablehlo") {
				plain = plain.WithEncoding(e)
			}
			flat[i] = plain
		}
	}
	return flat
}

// keep lowers what is in an op of another dialect.
func (l *lowering) keep(op *ir.Operation) {
	home, constants := l.home, l.constants
	for r := range op.Regions() {
		l.home, l.constants = r.Entry(), map[types.Attribute]*ir.Value{}
		if op.Name() == "func.func" {
			l.signature(op)
		}
		// Depth first, a block comes after those that dominate it.
		seen := map[*ir.Block]bool{}
		for start := range r.Blocks() {
			for work := []*ir.Block{start}; len(work) > 0; {
				block := work[len(work)-1]
				if work = work[:len(work)-1]; !seen[block] {
					seen[block], work = true, slices.AppendSeq(work, block.Successors())
					l.block(block)
				}
			}
		}
	}
	l.home, l.constants = home, constants
}

func (l *lowering) block(block *ir.Block) {
	for _, op := range slices.Collect(block.Ops()) {
		l.b.SetPoint(ir.Before(op))
		l.b.SetLoc(op.Loc())
		switch op.SetAttr("sdy.sharding", nil); op.Name() {
		case "func.return", "stablehlo.return":
			l.create("func.return", nil, l.tensors(l.fitAll(l.arrays(op.OperandRange()), op.OperandRange().Types())))
		case "func.call":
			l.call(op, op.Attr("callee"))
		default:
			if !isSource(op) {
				for i, v := range op.OperandRange().All() {
					op.SetOperand(i, l.restore(v))
				}
				l.keep(op)
				continue
			}
			l.lower(op)
		}
		l.replaced = append(l.replaced, op)
	}
}

// copyForeign copies an op of another dialect out of a StableHLO op's region.
func (l *lowering) copyForeign(op *ir.Operation) {
	var m ir.Mapping
	for inner := range ir.Preorder(op) {
		for v := range inner.Operands() {
			if _, ok := l.values[v]; ok {
				m.SetValue(v, l.restore(v))
			}
		}
	}
	clone, point := l.b.Clone(op, &m), l.b.Point()
	l.keep(clone)
	l.b.SetPoint(point)
	for i, v := range op.ResultRange().All() {
		l.values[v] = l.adopt(clone.Result(i))
	}
}

// adopt returns the arrays for a value that another dialect defines.
func (l *lowering) adopt(v *ir.Value) []array {
	return wrapAll(l.retype([]*ir.Value{v}, lowered(v.Type())), leaves(v.Type()))
}

// restore returns a value of v's own type, for another dialect to use.
func (l *lowering) restore(v *ir.Value) *ir.Value {
	if parts, ok := l.values[v]; ok {
		return l.retype(l.tensors(parts), []types.Type{v.Type()})[0]
	}
	return v
}

func (l *lowering) retype(values []*ir.Value, to []types.Type) []*ir.Value {
	from, name := ir.RangeOf(values...).Types(), "builtin.unrealized_conversion_cast"
	if len(to) == 0 {
		return nil
	} else if slices.Equal(from, to) {
		return values
	}
	if len(from) == 1 && len(to) == 1 && types.IsInteger(types.ElemOrSelf(from[0])) &&
		types.WithElemOrSelf(from[0], types.ElemOrSelf(to[0])) == to[0] && types.IsInteger(types.ElemOrSelf(to[0])) {
		name = "tensor.bitcast"
	}
	return l.create(name, to, values).ResultRange().Slice()
}

func (l *lowering) signature(fn *ir.Operation) {
	old := hloattr.Get[types.FunctionType](fn, "function_type")
	inputs, results := slices.Collect(old.Inputs()), slices.Collect(old.Results())
	fn.SetAttr("function_type", attrs.Type(types.Function(lowered(inputs...), lowered(results...))))
	spreadAttrs(fn, "arg_attrs", inputs)
	spreadAttrs(fn, "res_attrs", results)
	entry := fn.Region(0).Entry()
	if entry == nil || slices.Equal(inputs, lowered(inputs...)) {
		return
	}
	for _, arg := range entry.ArgumentRange().Slice() {
		var parts []*ir.Value
		for _, t := range lowered(arg.Type()) {
			parts = append(parts, entry.AddArgument(t, arg.Loc()))
		}
		l.bind([]*ir.Value{arg}, wrapAll(parts, leaves(arg.Type())))
	}
	l.entries = append(l.entries, entry)
}

// spreadAttrs gives each part of an argument or result the attributes of the whole, but for shardings.
func spreadAttrs(fn *ir.Operation, name string, old []types.Type) {
	list, ok := fn.Attr(name).(attrs.ArrayAttr)
	if !ok || list.Len() != len(old) { // nothing checks the length on a call
		return
	}
	var spread []attrs.Attribute
	fn.SetAttr(name, nil)
	isEmpty := true
	for i, t := range old {
		var kept []attrs.Named
		for key, value := range list.At(i).(attrs.DictionaryAttr).All() {
			if key != "sdy.sharding" {
				kept = append(kept, attrs.Named{Name: key, Value: value})
			}
		}
		for range leaves(t) {
			spread, isEmpty = append(spread, attrs.Dictionary(kept...)), isEmpty && len(kept) == 0
		}
	}
	if !isEmpty {
		fn.SetAttr(name, attrs.Array(spread...))
	}
}

// call builds a call with op's operands and results.
func (l *lowering) call(op *ir.Operation, callee types.Attribute) []array {
	results := op.ResultRange().Types()
	call := l.create("func.call", lowered(results...), l.tensors(l.arrays(op.OperandRange())),
		attrs.Named{Name: "callee", Value: callee})
	if op.Name() == "func.call" {
		for name, value := range op.Attrs() {
			if name != "sdy.sharding" {
				call.SetAttr(name, value)
			}
		}
		spreadAttrs(call, "arg_attrs", op.OperandRange().Types())
		spreadAttrs(call, "res_attrs", results)
	}
	out := wrapAll(call.ResultRange().Slice(), leaves(results...))
	l.bind(op.ResultRange().Slice(), out)
	return out
}
