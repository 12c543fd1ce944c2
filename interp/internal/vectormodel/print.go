package vectormodel

import (
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/internal/cformat"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var marks = [...]string{vector.Newline: "\n", vector.Comma: ", ", vector.Open: "( ", vector.Close: " )"}

func printValue(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	view := vector.PrintOp{Operation: op}
	end, ok := view.StringLiteral()
	if !ok {
		end = marks[view.Punctuation()]
	}
	if op.NumOperands() == 0 {
		text := []byte(end)
		return func(f *interp.Frame) { f.Print(text) }
	}
	source, t := c.Slot(op.Operand(0)), op.Operand(0).Type()
	number := numberWriter(types.ElemOrSelf(t))
	if !types.Is[types.VectorType](t) {
		return func(f *interp.Frame) { f.Print(append(number.append(nil, *f.At(source)), end...)) }
	}
	return func(f *interp.Frame) {
		v := f.Packed(ranked(f.View(source)))
		f.Spend(v.Len())
		f.Print(append(number.appendRows(nil, v, 0, v.Offset), end...))
	}
}

// A writer appends the text of a number.
type writer func(text []byte, x interp.Value) []byte

func numberWriter(t types.Type) writer {
	switch t := t.(type) {
	case types.FloatType:
		float := scalar.FloatOf(t)
		return func(text []byte, x interp.Value) []byte { return cformat.AppendFloat(text, float.Decode(x)) }
	case types.IntegerType:
		if width := types.Width(t); width > 1 && t.Signedness() != types.Unsigned {
			return func(text []byte, x interp.Value) []byte { return scalar.SignedBig(x, width).Append(text, 10) }
		}
	case types.IndexType:
	default:
		interp.Fail(interp.Unsupported("%v has no printed form", t))
	}
	return func(text []byte, x interp.Value) []byte { return x.Big().Append(text, 10) }
}

func (w writer) append(text []byte, x interp.Value) []byte {
	return w(text, interp.Defined(x, "something to print"))
}

func (w writer) appendRows(text []byte, v *interp.View, dim int, position int64) []byte {
	if dim == len(v.Sizes) {
		return w.append(text, v.Load(position))
	}
	text = append(text, "( "...)
	for i := range v.Sizes[dim] {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = w.appendRows(text, v, dim+1, position+i*v.Strides[dim])
	}
	return append(text, " )"...)
}
