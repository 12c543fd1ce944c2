package tollvm

import (
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// mathPatterns lower the math that LLVM has no intrinsic for.
func (l *lowering) mathPatterns() []rewrite.Pattern {
	const maxLanes = 1 << 10
	perLane := func(names string, build func(x []*ir.Value) *ir.Value) rewrite.Pattern {
		return l.elementwise(names, func(_ []types.Type, x []*ir.Value) []*ir.Value {
			t, ok := x[0].Type().(types.VectorType)
			if !ok {
				return []*ir.Value{build(x)}
			}
			if t.IsScalableDim(0) || t.Dim(0) > maxLanes {
				l.Fail(l.op.Errorf("cannot be lowered: it takes a call for each lane of %v", t))
			}
			whole := llvm.Poison(l.Builder, t)
			for i := int64(0); i < t.Dim(0) && l.Err() == nil; i++ {
				var lanes []*ir.Value
				for _, v := range x {
					lanes = append(lanes, l.emit("extractelement", t.Elem(), []*ir.Value{v, l.index(i)}))
				}
				whole = l.apply("insertelement", whole, build(lanes), l.index(i))
			}
			return []*ir.Value{whole}
		})
	}
	names := "math.acosh math.asinh math.atanh math.cbrt math.erf math.erfc"
	if l.whole {
		names += " math.expm1 math.log1p" // the short formulas lose all digits near 0
	}
	return []rewrite.Pattern{
		perLane(names, func(x []*ir.Value) *ir.Value { return l.libm(strings.TrimPrefix(l.op.Name(), "math."), x...) }),
		perLane("math.ipowi", l.integerPower),
		l.elementwise("math.clampf", func(_ []types.Type, x []*ir.Value) []*ir.Value {
			return []*ir.Value{l.apply("intr.maximum", l.apply("intr.minimum", x[0], x[2]), x[1])}
		}),
	}
}

// libm calls a function of C's math library, on floats of any width.
func (l *lowering) libm(name string, x ...*ir.Value) *ir.Value {
	t, wide := x[0].Type(), x[0].Type()
	switch width := types.Width(t); {
	case width <= 32:
		name, wide = name+"f", types.F32
	case width == 80:
		name += "l"
	case width == 128:
		name += "f128"
	}
	args := make([]*ir.Value, len(x))
	for i, v := range x {
		args[i] = l.convertFloat(wide, v)
	}
	return l.convertFloat(t, l.callRuntime(name, wide, args...).Result(0))
}

func (l *lowering) convertFloat(elem types.Type, v *ir.Value) *ir.Value {
	from, t := types.ElemOrSelf(v.Type()), types.WithElemOrSelf(v.Type(), elem)
	switch {
	case from == elem || l.Err() != nil:
		return v
	case types.Width(from) < types.Width(elem):
		return l.emit("fpext", t, []*ir.Value{v})
	}
	return l.emit("fptrunc", t, []*ir.Value{v})
}

// real builds a number in the type of a float or a flat vector of them.
func (l *lowering) real(like *ir.Value, x float64) *ir.Value {
	if l.Err() != nil {
		return like
	}
	t := like.Type()
	return llvm.Constant(l.Builder, t, dialect.Splat(t, attrs.Float(types.ElemOrSelf(t), x)))
}

// helper calls a private function, which build defines the first time. It is named by the first word of name.
func (l *lowering) helper(name string, result types.Type, args []*ir.Value,
	build func(f *ir.Region, x []*ir.Value),
) llvm.CallOp {
	if l.Err() != nil {
		return llvm.CallOp{Operation: l.Fail(nil)}
	}
	signature := llvm.Function(result, ir.RangeOf(args...).Types(), false)
	var defined *ir.Region
	name = l.once(name+signature.String(), func() *ir.Operation {
		f := llvm.Func(l.Builder, strings.Fields(name)[0], signature, nil)
		if l.Err() == nil {
			f.SetLinkage(llvm.LinkagePrivate)
			defined = f.Region(0)
		}
		return f.Operation
	})
	if defined != nil {
		l.Body(defined, func(x []*ir.Value) { build(defined, x) })
	}
	return llvm.CallNamed(l.Builder, signature, name, args)
}

// repeat ends the current block of f with a loop that runs while more holds, and builds the rest with done.
func (l *lowering) repeat(f *ir.Region, start []*ir.Value, more func(x []*ir.Value) *ir.Value,
	step func(x []*ir.Value) []*ir.Value, done func(x []*ir.Value),
) {
	if l.Err() != nil {
		return
	}
	head, body, exit := f.AddBlock(ir.RangeOf(start...).Types()...), f.AddBlock(), f.AddBlock()
	x := head.ArgumentRange().Slice()
	llvm.Br(l.Builder, start, head)
	l.At(ir.AtEnd(head), func() { llvm.CondBr(l.Builder, more(x), nil, nil, body, exit) })
	l.At(ir.AtEnd(body), func() { llvm.Br(l.Builder, step(x), head) })
	l.At(ir.AtEnd(exit), func() { done(x) })
}

// integerPower squares and multiplies. A negative power is 0, unless the base is 1 or -1.
func (l *lowering) integerPower(args []*ir.Value) *ir.Value {
	t := args[0].Type()
	is := func(v *ir.Value, p llvm.IntPredicate, n int64) *ir.Value {
		return llvm.ICmp(l.Builder, v, l.like(t, n), p)
	}
	return l.helper("ipowi", t, args, func(f *ir.Region, in []*ir.Value) {
		l.repeat(f, []*ir.Value{in[0], in[1], l.like(t, 1)},
			func(x []*ir.Value) *ir.Value { return is(x[1], llvm.IntNE, 0) },
			func(x []*ir.Value) []*ir.Value {
				odd := is(l.apply("and", x[1], l.like(t, 1)), llvm.IntNE, 0)
				rest := l.like(t, 0)
				if t != types.I1 {
					rest = l.apply("lshr", x[1], l.like(t, 1))
				}
				return []*ir.Value{
					l.apply("mul", x[0], x[0]), rest, llvm.Select(l.Builder, odd, l.apply("mul", x[2], x[0]), x[2]),
				}
			},
			func(x []*ir.Value) {
				unit := l.apply("or", is(in[0], llvm.IntEQ, 1), is(in[0], llvm.IntEQ, -1))
				llvm.Return(l.Builder, llvm.Select(l.Builder, l.apply("or", unit, is(in[1], llvm.IntSGE, 0)),
					x[2], l.like(t, 0)))
			})
	}).Result(0)
}
