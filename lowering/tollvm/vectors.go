package tollvm

import (
	"math/bits"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// vectorPatterns lower the vector ops that package lanes leaves.
func (l *lowering) vectorPatterns() []rewrite.Pattern {
	as := func(source, name string) rewrite.Pattern {
		return l.elementwise(source, func(results []types.Type, x []*ir.Value) []*ir.Value {
			return []*ir.Value{l.emit(name, results[0], x)}
		})
	}
	return []rewrite.Pattern{
		as("vector.bitcast", "bitcast"), as("vector.fma", "intr.fma"),
		l.rule(l.moveLane, "vector.extract", "vector.insert", "vector.broadcast"),
		l.rule(l.moveRow, "vector.load", "vector.store"),
		l.rule(l.typeCast, "vector.type_cast"),
		l.rule(l.print, "vector.print"),
	}
}

// maxBroadcastLanes bounds the mask of a shuffle, which lists each lane.
const maxBroadcastLanes = 1 << 20

func (l *lowering) moveLane(op *ir.Operation, x []*ir.Value) error {
	whole, lane, position := op.Result(0), op.Operand(0), []dialect.Mixed{{}}
	switch op.Name() {
	case "vector.extract":
		whole, lane, position = lane, whole, append(vector.ExtractOp{Operation: op}.Position(), position...)
	case "vector.insert":
		position = append(vector.InsertOp{Operation: op}.Position(), position...)
	}
	t, ok := l.Type(whole.Type()).(types.VectorType)
	if !ok || types.Is[types.VectorType](lane.Type()) {
		return l.NoMatch("it moves more than a lane of a flat vector")
	}
	i := l.mixed(position[0])
	switch op.Name() {
	case "vector.extract":
		return l.Replace(op, l.emit("extractelement", t.Elem(), []*ir.Value{x[0], i}))
	case "vector.insert":
		return l.Replace(op, l.apply("insertelement", x[1], x[0], i))
	}
	if t.Dim(0) > maxBroadcastLanes {
		return op.Errorf("has %d lanes, and the limit is %d", t.Dim(0), maxBroadcastLanes)
	}
	first := l.apply("insertelement", llvm.Poison(l.Builder, t), x[0], i)
	mask := attrs.Named{Name: "mask", Value: attrs.DenseArray(make([]int32, t.Dim(0)))}
	return l.Replace(op, l.emit("shufflevector", t, []*ir.Value{first, first}, mask))
}

func (l *lowering) moveRow(op *ir.Operation, x []*ir.Value) error {
	base, lanes := 1-op.NumResults(), op.Operand(0)
	if base == 0 {
		lanes = op.Result(0)
	}
	memory := l.operand(base, x)
	t, ok := l.Type(lanes.Type()).(types.VectorType)
	if !ok || t.Elem() != l.llvmType(memory.t.Elem()) || !isWholeBytes(t.Elem()) ||
		len(memory.strides) > 0 && memory.strides[len(memory.strides)-1] != 1 {
		return l.NoMatch("its lanes do not lie in memory as a vector's do")
	}
	address, aligned := memory.address(x[base+1:]), alignedAs(t.Elem())
	if base == 0 {
		return l.Replace(op, llvm.Load(l.Builder, t, address, aligned))
	}
	llvm.Store(l.Builder, x[0], address, aligned)
	return l.Erase(op)
}

func isWholeBytes(t types.Type) bool {
	return types.Width(t) >= 8 && bits.OnesCount(uint(types.Width(t))) == 1
}

func alignedAs(t types.Type) ir.BuildOption {
	return ir.WithAttr("alignment", attrs.Int(types.I64, int64(min(types.Width(t)/8, 8))))
}

func (l *lowering) typeCast(op *ir.Operation, x []*ir.Value) error {
	source, t := l.operand(0, x), op.Result(0).Type().(types.MemRefType)
	if v, ok := t.Elem().(types.VectorType); ok && v.Rank() > 0 && !types.Is[types.VectorType](source.t.Elem()) {
		padded := bits.OnesCount64(uint64(v.Dim(v.Rank()-1))) != 1 && source.t.Rank() > 1
		if padded || !isWholeBytes(l.llvmType(v.Elem())) {
			return l.NoMatch("LLVM pads or packs the rows of " + v.String())
		}
	}
	d, _ := l.contiguous(t, nil)
	d.allocated, d.aligned = source.allocated(), source.address(nil)
	return l.Replace(op, l.pack(t, d.fields()))
}

var marks = [...]string{vector.Newline: "\n", vector.Comma: ", ", vector.Open: "( ", vector.Close: " )"}

// print calls printf, so that it needs only the C library.
func (l *lowering) print(op *ir.Operation, x []*ir.Value) error {
	view := vector.PrintOp{Operation: op}
	format := marks[view.Punctuation()]
	if text, ok := view.StringLiteral(); ok {
		format, x = "%s", []*ir.Value{l.text(text)}
	} else if len(x) > 0 {
		t := op.Operand(0).Type()
		integer, isInteger := t.(types.IntegerType)
		switch {
		case types.IsFloat(t) && types.Width(t) <= 64 && (x[0].Type() == t || isSmall(t)):
			format, x[0] = "%g"+format, l.convertFloat(types.F64, l.widen(t, x[0]))
		case t == types.Index || isInteger && integer.Width() <= 64 &&
			(integer.Width() == 1 || integer.Signedness() == types.Unsigned):
			format, x[0] = "%llu"+format, l.resize("zext", types.I64, x[0])
		case isInteger && integer.Width() <= 64:
			format, x[0] = "%lld"+format, l.resize("sext", types.I64, x[0])
		default:
			return l.NoMatch("printf has no conversion for " + t.String())
		}
	}
	if format != "" {
		signature := llvm.Function(types.I32, []types.Type{pointer}, true)
		l.callC("printf", signature, append([]*ir.Value{l.text(format)}, x...))
	}
	return l.Erase(op)
}

// text returns the address of a C string.
func (l *lowering) text(s string) *ir.Value {
	return llvm.AddressOf(l.Builder, pointer, l.once("text "+s, func() *ir.Operation {
		return llvm.Global(l.Builder, llvm.Array(uint64(len(s)+1), types.I8), "text", llvm.LinkagePrivate, nil,
			llvm.GlobalOptions{Constant: true, Value: attrs.String(s + "\x00")}).Operation
	}))
}
