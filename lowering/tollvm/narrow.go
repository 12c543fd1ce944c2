package tollvm

import (
	"math"
	"math/bits"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// LLVM has no floats of 8 bits or fewer. They are kept as integers and computed
// with as f64, through tables, which serve every format alike.

func isSmall(t types.Type) bool { return types.IsFloat(t) && types.Width(t) <= 8 }

// table returns the address of a constant array, which fill computes the first time.
func (l *lowering) table(name string, elem types.Type, fill func() []types.Attribute) *ir.Value {
	return llvm.AddressOf(l.Builder, pointer, l.once(name, func() *ir.Operation {
		list := fill()
		value := attrs.DenseOf(types.Tensor([]int64{int64(len(list))}, elem), list...)
		return llvm.Global(l.Builder, llvm.Array(uint64(len(list)), elem), name, llvm.LinkagePrivate, nil,
			llvm.GlobalOptions{Constant: true, Value: value}).Operation
	}))
}

// widen returns a small float of type t as an f64, and any other value as it is.
func (l *lowering) widen(t types.Type, v *ir.Value) *ir.Value {
	if !isSmall(t) {
		return v
	}
	values := l.table("values_of_"+t.String(), types.F64, func() (list []types.Attribute) {
		for code := range 1 << types.Width(t) {
			one, _ := attrs.NewDenseFromRaw(types.Tensor(nil, t), string([]byte{byte(code)}))
			list = append(list, attrs.Float(types.F64, one.At(0).(attrs.FloatAttr).Float64()))
		}
		return list
	})
	return llvm.Load(l.Builder, types.F64, l.advance(types.F64, values, l.resize("zext", types.I32, v)))
}

// maxSteps is a power of two above the number of steps in any small format.
const maxSteps = 512

// stepsOf lists the bit patterns of f64 at which the nearest t changes, and the code from there on.
func stepsOf(t types.Type) (starts, codes []types.Attribute) {
	code := func(x uint64) byte {
		return attrs.DenseOf(types.Tensor(nil, t), attrs.Float(t, math.Float64frombits(x))).Raw()[0]
	}
	step := func(x uint64) {
		starts = append(starts, attrs.Int(types.I64, int64(x)))
		codes = append(codes, attrs.Int(types.I8, int64(int8(code(x)))))
	}
	var bisect func(lo, hi uint64)
	bisect = func(lo, hi uint64) {
		switch middle := lo + (hi-lo)/2; {
		case code(lo) == code(hi):
		case middle == lo:
			step(hi)
		default:
			bisect(lo, middle)
			bisect(middle, hi)
		}
	}
	one, infinity := math.Float64bits(1), math.Float64bits(math.Inf(1))
	for _, sign := range []uint64{0, 1 << 63} {
		step(sign)
		bisect(sign, sign|one)
		bisect(sign|one, sign|infinity)
		starts = append(starts, attrs.Int(types.I64, int64(sign|infinity+1)))
		codes = append(codes, attrs.Int(types.I8, int64(int8(code(sign|infinity|1<<51)))))
	}
	for len(starts) < maxSteps {
		starts, codes = append(starts, starts[len(starts)-1]), append(codes, codes[len(codes)-1])
	}
	return starts, codes
}

// narrow is the inverse of widen.
func (l *lowering) narrow(t types.Type, v *ir.Value) *ir.Value {
	if !isSmall(t) {
		return v
	}
	return l.helper("round_to_"+t.String(), l.llvmType(t), []*ir.Value{v}, func(_ *ir.Region, x []*ir.Value) {
		from, to := stepsOf(t)
		starts := l.table("steps_of_"+t.String(), types.I64, func() []types.Attribute { return from })
		codes := l.table("codes_of_"+t.String(), types.I8, func() []types.Attribute { return to })
		key, i := l.emit("bitcast", types.I64, x), l.like(types.I32, 0)
		for shift := bits.Len(maxSteps) - 2; shift >= 0; shift-- {
			next := l.apply("add", i, l.like(types.I32, 1<<shift))
			start := llvm.Load(l.Builder, types.I64, l.advance(types.I64, starts, next))
			i = llvm.Select(l.Builder, llvm.ICmp(l.Builder, start, key, llvm.IntULE), next, i)
		}
		llvm.Return(l.Builder, l.resize("zext", l.llvmType(t),
			llvm.Load(l.Builder, types.I8, l.advance(types.I8, codes, i))))
	}).Result(0)
}

// inWideFloats applies a rule to an op on scalars, some of which are small floats.
func (l *lowering) inWideFloats(results []types.Type, x []*ir.Value, build scalarRule) []*ir.Value {
	for i, v := range x {
		x[i] = l.widen(l.op.Operand(i).Type(), v)
	}
	for i := range results {
		if isSmall(l.op.Result(i).Type()) {
			results[i] = types.F64
		}
	}
	var values []*ir.Value
	switch l.op.Name() {
	case "arith.extf", "arith.truncf":
		values = []*ir.Value{l.convertFloat(results[0], x[0])}
	case "math.isnormal":
		t := l.op.Operand(0).Type().(types.FloatType)
		least, _ := t.PositiveRange()
		f, size := formula{l}, l.apply("intr.fabs", x[0])
		normal := f.compare(llvm.FloatOGE, size, l.real(size, math.Ldexp(least, t.Precision()-1)))
		values = []*ir.Value{l.apply("and", normal, f.less(size, l.real(size, math.Inf(1))))}
	default:
		values = build(results, x)
	}
	for i, v := range values {
		values[i] = l.narrow(l.op.Result(i).Type(), v)
	}
	return values
}

// truncate rounds to the nearest float, and then moves one step if the op's mode asks for the other neighbour.
func (l *lowering) truncate(t types.Type, x []*ir.Value) *ir.Value {
	nearest := l.emit("fptrunc", t, x, l.flags("fptrunc")...)
	rounding, ok := l.op.Attr("roundingmode").(attrs.IntegerAttr)
	if !ok {
		return nearest
	}
	mode := arith.RoundingMode(rounding.Int64())
	if mode == arith.ToNearestEven {
		return nearest
	}
	f, exact := formula{l}, x[0]
	widen := func(v *ir.Value) *ir.Value { return l.emit("fpext", exact.Type(), []*ir.Value{v}) }
	whole, back := types.WithElemOrSelf(t, types.Integer(types.Width(types.ElemOrSelf(t)))), widen(nearest)
	tooLarge := f.less(f.abs(exact), f.abs(back))
	step := f.pick(tooLarge, l.like(whole, -1), l.like(whole, 1))
	other := l.emit("bitcast", t, []*ir.Value{l.apply("add", l.emit("bitcast", whole, []*ir.Value{nearest}), step)})
	switch mode {
	case arith.Downward:
		return f.pick(f.less(exact, back), other, nearest)
	case arith.Upward:
		return f.pick(f.less(back, exact), other, nearest)
	case arith.TowardZero:
		return f.pick(tooLarge, other, nearest)
	}
	tie := f.equal(f.sub(exact, back), f.sub(widen(other), exact))
	return f.pick(l.apply("and", tie, f.less(f.abs(back), f.abs(exact))), other, nearest)
}
