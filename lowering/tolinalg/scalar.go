package tolinalg

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func isComplex(t types.Type) bool { return types.Is[types.ComplexType](t) }

// isSigned is for integers. StableHLO reads a signless one as signed, unless it is a boolean.
func isSigned(t types.Type) bool { return t != types.I1 && !types.IsUnsigned(t) }

// partOf returns the type of a complex number's parts, or else t.
func partOf(t types.Type) types.Type {
	if c, ok := t.(types.ComplexType); ok {
		return c.Elem()
	}
	return t
}

// widened returns the type in which to compute what takes several steps.
func widened(t types.Type) types.Type {
	if types.IsFloat(t) && types.Width(t) < 32 {
		return types.F32
	}
	return t
}

func (l *lowering) create(name string, results []types.Type, operands []*ir.Value, named ...attrs.Named) *ir.Operation {
	return l.b.Create(&ir.OperationState{Name: name, Operands: operands, ResultTypes: results, Attrs: named})
}

func (l *lowering) opTo(name string, t types.Type, operands ...*ir.Value) *ir.Value {
	return l.create(name, []types.Type{t}, operands).Result(0)
}

// op builds an op whose result has the type of its last operand.
func (l *lowering) op(name string, operands ...*ir.Value) *ir.Value {
	return l.opTo(name, operands[len(operands)-1].Type(), operands...)
}

func (l *lowering) sel(test, x, y *ir.Value) *ir.Value { return l.op("arith.select", test, x, y) }
func (l *lowering) and(x, y *ir.Value) *ir.Value       { return l.op("arith.andi", x, y) }
func (l *lowering) or(x, y *ir.Value) *ir.Value        { return l.op("arith.ori", x, y) }
func (l *lowering) xor(x, y *ir.Value) *ir.Value       { return l.op("arith.xori", x, y) }

// by builds an integer op whose second operand is a constant.
func (l *lowering) by(name string, x *ir.Value, n int64) *ir.Value {
	return l.op(name, x, l.integer(x.Type(), n))
}

func (l *lowering) equals(x *ir.Value, n int64) *ir.Value {
	return arith.CmpI(l.b, x, l.integer(x.Type(), n), arith.EQ)
}

func (l *lowering) test(x *ir.Value, p arith.FloatPredicate, n float64) *ir.Value {
	return arith.CmpF(l.b, x, l.number(x.Type(), n), p)
}

// scalar returns a constant, which is made once, at the start of the region.
func (l *lowering) scalar(t types.Type, value types.Attribute) *ir.Value {
	if l.constants[value] == nil {
		name := "arith.constant"
		if isComplex(t) {
			name = "complex.constant"
		}
		l.b.At(ir.AtStart(l.home), func() {
			l.constants[value] = l.create(name, []types.Type{t}, nil, attrs.Named{Name: "value",
				Value: value}).Result(0)
		})
	}
	return l.constants[value]
}

// integer returns the low bits of n.
func (l *lowering) integer(t types.Type, n int64) *ir.Value {
	if t = stored(t); t == types.I1 {
		return l.scalar(t, attrs.Bool(n&1 != 0))
	} else if t != types.Index && types.Width(t) < 64 {
		spare := 64 - types.Width(t)
		n = n << spare >> spare
	}
	return l.scalar(t, attrs.Int(t, n))
}

// number returns n in any element type.
func (l *lowering) number(t types.Type, n float64) *ir.Value {
	if isComplex(t) {
		return l.scalar(t, attrs.Array(attrs.Float(partOf(t), n), attrs.Float(partOf(t), 0)))
	} else if types.IsFloat(t) {
		return l.scalar(t, attrs.Float(t, n))
	}
	return l.integer(t, int64(n))
}

// parts returns the real and the imaginary part of any number.
func (l *lowering) parts(x *ir.Value) (re, im *ir.Value) {
	if t := x.Type(); isComplex(t) {
		return l.opTo("complex.re", partOf(t), x), l.opTo("complex.im", partOf(t), x)
	}
	return x, l.number(x.Type(), 0)
}

func (l *lowering) pair(re, im *ir.Value) *ir.Value {
	return l.opTo("complex.create", types.Complex(re.Type()), re, im)
}

func (l *lowering) conj(x *ir.Value) *ir.Value {
	if isComplex(x.Type()) {
		return l.op("complex.conj", x)
	}
	return x
}

// calc builds add, sub or mul on any numbers, or div on those that are not integers.
func (l *lowering) calc(name string, x, y *ir.Value) *ir.Value {
	switch t := x.Type(); {
	case isComplex(t):
		return l.op("complex."+name, x, y)
	case types.IsFloat(t):
		return l.op("arith."+name+"f", x, y)
	case t == types.I1 && name == "add":
		return l.or(x, y)
	}
	return l.op("arith."+name+"i", x, y)
}
