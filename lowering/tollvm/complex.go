package tollvm

import (
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// A pair is the two parts of a complex number.
type pair struct{ re, im *ir.Value }

// A formula builds arithmetic on the parts of complex numbers.
type formula struct{ *lowering }

func (f formula) add(x, y *ir.Value) *ir.Value { return f.apply("fadd", x, y) }
func (f formula) sub(x, y *ir.Value) *ir.Value { return f.apply("fsub", x, y) }
func (f formula) mul(x, y *ir.Value) *ir.Value { return f.apply("fmul", x, y) }
func (f formula) div(x, y *ir.Value) *ir.Value { return f.apply("fdiv", x, y) }
func (f formula) neg(x *ir.Value) *ir.Value    { return f.apply("fneg", x) }
func (f formula) abs(x *ir.Value) *ir.Value    { return f.apply("intr.fabs", x) }

func (f formula) pick(c, x, y *ir.Value) *ir.Value    { return llvm.Select(f.Builder, c, x, y) }
func (f formula) less(x, y *ir.Value) *ir.Value       { return f.compare(llvm.FloatOLT, x, y) }
func (f formula) equal(x, y *ir.Value) *ir.Value      { return f.compare(llvm.FloatOEQ, x, y) }
func (f formula) is(x *ir.Value, n float64) *ir.Value { return f.equal(x, f.real(x, n)) }

func (f formula) compare(p llvm.FloatPredicate, x, y *ir.Value) *ir.Value {
	predicate := attrs.Named{Name: "predicate", Value: attrs.Int(types.I64, int64(p))}
	return f.emit("fcmp", types.WithElemOrSelf(x.Type(), types.I1), []*ir.Value{x, y}, predicate)
}

func (f formula) isZero(z pair) *ir.Value { return f.apply("and", f.is(z.re, 0), f.is(z.im, 0)) }

func (f formula) either(c *ir.Value, z, w pair) pair {
	return pair{f.pick(c, z.re, w.re), f.pick(c, z.im, w.im)}
}

// scale multiplies by a factor that may be infinite, and keeps a zero as it is.
func (f formula) scale(x, factor *ir.Value) *ir.Value { return f.pick(f.is(x, 0), x, f.mul(x, factor)) }

func (f formula) times(z, w pair) pair {
	return pair{f.sub(f.mul(z.re, w.re), f.mul(z.im, w.im)), f.add(f.mul(z.re, w.im), f.mul(z.im, w.re))}
}

// over divides by the larger part of w first, so that no square overflows.
func (f formula) over(z, w pair) pair {
	turn := f.less(f.abs(w.re), f.abs(w.im))
	n, d := f.either(turn, pair{z.im, f.neg(z.re)}, z), f.either(turn, pair{w.im, f.neg(w.re)}, w)
	ratio := f.div(d.im, d.re)
	size := f.add(d.re, f.mul(ratio, d.im))
	quotient := pair{f.div(f.add(n.re, f.mul(n.im, ratio)), size), f.div(f.sub(n.im, f.mul(n.re, ratio)), size)}
	return f.either(f.isZero(w), pair{f.div(z.re, w.re), f.div(z.im, w.re)}, quotient)
}

func (f formula) norm(z pair) *ir.Value  { return f.libm("hypot", z.re, z.im) }
func (f formula) angle(z pair) *ir.Value { return f.apply("intr.atan2", z.im, z.re) }
func (f formula) log(z pair) pair        { return pair{f.apply("intr.log", f.norm(z)), f.angle(z)} }

func (f formula) exp(z pair) pair {
	size := f.apply("intr.exp", z.re)
	return pair{f.mul(size, f.apply("intr.cos", z.im)), f.scale(f.apply("intr.sin", z.im), size)}
}

func (f formula) sqrt(z pair) pair {
	half := f.real(z.re, 0.5)
	large := f.apply("intr.sqrt", f.add(f.mul(half, f.abs(z.re)), f.mul(half, f.norm(z))))
	small := f.div(f.mul(half, f.abs(z.im)), large)
	w := f.either(f.less(z.re, f.real(z.re, 0)), pair{small, large}, pair{large, small})
	onEdge := f.apply("or", f.isZero(z), f.is(f.abs(z.im), math.Inf(1)))
	w = f.either(onEdge, pair{f.abs(z.im), z.im}, w)
	return pair{w.re, f.apply("intr.copysign", w.im, z.im)}
}

func (f formula) tanh(z pair) pair {
	sinh, cos, one := f.apply("intr.sinh", z.re), f.apply("intr.cos", z.im), f.real(z.re, 1)
	size := f.add(f.mul(sinh, sinh), f.mul(cos, cos))
	re := f.div(f.mul(sinh, f.apply("intr.cosh", z.re)), size)
	re = f.pick(f.less(f.real(re, 40), f.abs(z.re)), f.apply("intr.copysign", one, z.re), re)
	return pair{re, f.div(f.mul(f.apply("intr.sin", z.im), cos), size)}
}

func (f formula) pow(z, w pair) pair {
	zero := f.real(z.re, 0)
	vanishes := f.apply("and", f.isZero(z), f.less(zero, w.re))
	power := f.either(vanishes, pair{zero, zero}, f.exp(f.times(w, f.log(z))))
	return f.either(f.isZero(w), pair{f.real(zero, 1), zero}, power)
}

// compute returns the result of the named op. A real one has no second part.
func (f formula) compute(name string, z, w pair) pair {
	switch name {
	case "re":
		return pair{re: z.re}
	case "im":
		return pair{re: z.im}
	case "abs":
		return pair{re: f.norm(z)}
	case "angle":
		return pair{re: f.angle(z)}
	case "eq", "neq":
		same := f.apply("and", f.equal(z.re, w.re), f.equal(z.im, w.im))
		if name == "neq" {
			same = f.apply("xor", same, f.like(types.I1, 1))
		}
		return pair{re: same}
	case "add":
		return pair{f.add(z.re, w.re), f.add(z.im, w.im)}
	case "sub":
		return pair{f.sub(z.re, w.re), f.sub(z.im, w.im)}
	case "mul":
		return f.times(z, w)
	case "div":
		return f.over(z, w)
	case "neg":
		return pair{f.neg(z.re), f.neg(z.im)}
	case "conj":
		return pair{z.re, f.neg(z.im)}
	case "sign":
		size := f.norm(z)
		return f.either(f.isZero(z), z, pair{f.div(z.re, size), f.div(z.im, size)})
	case "exp":
		return f.exp(z)
	case "expm1":
		half := f.apply("intr.sin", f.mul(z.im, f.real(z.im, 0.5)))
		re := f.sub(f.mul(f.libm("expm1", z.re), f.apply("intr.cos", z.im)), f.mul(f.add(half, half), half))
		return pair{re, f.exp(z).im}
	case "log":
		return f.log(z)
	case "log1p":
		half, far := f.real(z.re, 0.5), f.log(pair{f.add(z.re, f.real(z.re, 1)), z.im})
		near := f.libm("log1p", f.add(f.mul(z.re, f.add(z.re, f.real(z.re, 2))), f.mul(z.im, z.im)))
		return pair{f.pick(f.less(f.norm(z), half), f.mul(half, near), far.re), far.im}
	case "sqrt":
		return f.sqrt(z)
	case "rsqrt":
		return f.over(pair{f.real(z.re, 1), f.real(z.re, 0)}, f.sqrt(z))
	case "sin", "cos":
		sin, cos := f.apply("intr.sin", z.re), f.apply("intr.cos", z.re)
		if name == "cos" {
			sin, cos = cos, f.neg(sin)
		}
		return pair{f.scale(sin, f.apply("intr.cosh", z.im)), f.scale(cos, f.apply("intr.sinh", z.im))}
	case "tanh":
		return f.tanh(z)
	case "tan":
		turned := f.tanh(pair{f.neg(z.im), z.re})
		return pair{turned.im, f.neg(turned.re)}
	case "atan2":
		size := f.sqrt(f.compute("add", f.times(z, z), f.times(w, w)))
		turned := f.log(f.over(pair{f.sub(w.re, z.im), f.add(w.im, z.re)}, size))
		return pair{turned.im, f.neg(turned.re)}
	}
	return f.pow(z, w)
}

func (l *lowering) complexPatterns() []rewrite.Pattern {
	var names []string
	for name := range strings.FieldsSeq("abs add angle atan2 conj cos div eq exp expm1 im log log1p mul neg neq " +
		"pow powi re rsqrt sign sin sqrt sub tan tanh") {
		names = append(names, "complex."+name)
	}
	return []rewrite.Pattern{
		l.rule(l.complexArithmetic, names...),
		l.giving(func(_ *ir.Operation, x []*ir.Value) *ir.Value { return l.join(pair{x[0], x[1]}) }, "complex.create"),
		l.giving(func(op *ir.Operation, _ []*ir.Value) *ir.Value {
			return llvm.Constant(l.Builder, l.Type(op.Result(0).Type()), op.Attr("value"))
		}, "complex.constant"),
		l.giving(l.complexBitcast, "complex.bitcast"),
	}
}

func (l *lowering) split(v *ir.Value) pair {
	return pair{llvm.ExtractValue(l.Builder, v, []int64{0}), llvm.ExtractValue(l.Builder, v, []int64{1})}
}

func (l *lowering) join(z pair) *ir.Value {
	whole := llvm.Poison(l.Builder, l.Type(l.op.Result(0).Type()))
	return llvm.InsertValue(l.Builder, llvm.InsertValue(l.Builder, whole, z.re, []int64{0}), z.im, []int64{1})
}

func (l *lowering) complexArithmetic(op *ir.Operation, x []*ir.Value) error {
	name, elem := strings.TrimPrefix(op.Name(), "complex."), op.Operand(0).Type().(types.ComplexType).Elem()
	if l.llvmType(elem) != elem && name != "re" && name != "im" {
		return l.NoMatch("LLVM has no arithmetic on " + elem.String())
	}
	wide := elem // formulas of many steps would round too often in a narrow type
	if types.Width(elem) < 64 && !slices.Contains(strings.Fields("re im add sub mul neg conj eq neq"), name) {
		wide = types.F64
	}
	var in [2]pair
	for i, v := range x {
		if types.IsInteger(v.Type()) {
			in[i].re = l.emit("sitofp", wide, x[i:])
			in[i].im = l.real(in[i].re, 0)
		} else if in[i] = l.split(v); wide != elem {
			in[i] = pair{l.convertFloat(wide, in[i].re), l.convertFloat(wide, in[i].im)}
		}
	}
	z := formula{l}.compute(name, in[0], in[1])
	if wide != elem {
		if z.re = l.convertFloat(elem, z.re); z.im != nil {
			z.im = l.convertFloat(elem, z.im)
		}
	}
	if z.im == nil {
		return l.Replace(op, z.re)
	}
	return l.Replace(op, l.join(z))
}

// complexBitcast goes through a vector, which has the two parts in the order of memory.
func (l *lowering) complexBitcast(op *ir.Operation, x []*ir.Value) *ir.Value {
	v, to := x[0], op.Result(0).Type()
	both := func(t types.ComplexType) types.Type { return types.Vector([]int64{2}, l.llvmType(t.Elem())) }
	if t, ok := op.Operand(0).Type().(types.ComplexType); ok {
		z := l.split(v)
		v = l.apply("insertelement", llvm.Poison(l.Builder, both(t)), z.re, l.index(0))
		v = l.apply("insertelement", v, z.im, l.index(1))
	}
	t, ok := to.(types.ComplexType)
	if !ok {
		return l.emit("bitcast", l.Type(to), []*ir.Value{v})
	}
	v = l.emit("bitcast", both(t), []*ir.Value{v})
	part := func(i int64) *ir.Value {
		return l.emit("extractelement", l.llvmType(t.Elem()), []*ir.Value{v, l.index(i)})
	}
	return l.join(pair{part(0), part(1)})
}
