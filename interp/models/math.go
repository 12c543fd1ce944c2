package models

import (
	"math"
	"math/big"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func findMath(op *ir.Operation) interp.Meaning {
	switch name := mnemonic(op); name {
	case "absf":
		return floatUnary("abs")
	case "absi", "ctlz", "cttz", "ctpop":
		return func(c *compiler, op *ir.Operation) step {
			if name == "absi" {
				return kernel.Map1(c, op, scalar.IntUnary("abs", widthOf(op.Operand(0))))
			}
			return kernel.Map1(c, op, scalar.IntUnary(name, widthOf(op.Operand(0))))
		}
	case "atan2", "copysign":
		return floatBinary(name)
	case "powf":
		return floatBinary("pow")
	case "ipowi":
		return integer("pow")
	case "fpowi":
		return floatPower
	case "fma":
		return func(c *compiler, op *ir.Operation) step { return floatsN(c, op, scalar.FMA(elemOf(op.Operand(0)))) }
	case "clampf":
		return clamp
	case "sincos":
		return sinCos
	case "isnan":
		return classify(math.IsNaN)
	case "isinf":
		return classify(func(x float64) bool { return math.IsInf(x, 0) })
	case "isfinite":
		return classify(func(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) })
	case "isnormal":
		return func(c *compiler, op *ir.Operation) step {
			return floats1(c, op, scalar.IsNormal(elemOf(op.Operand(0))))
		}
	default:
		return floatUnary(name)
	}
}

func classify(holds func(float64) bool) interp.Meaning {
	return func(c *compiler, op *ir.Operation) step {
		format := scalar.FloatOf(elemOf(op.Operand(0)))
		return floats1(c, op, func(x value) value { return interp.Bool(holds(format.Class(x))) })
	}
}

// exponent returns a signed integer as a float64 of the same parity.
func exponent(n value, width int) float64 {
	whole := scalar.SignedBig(n, width)
	if whole.BitLen() > 52 {
		return float64(whole.Sign()) * (1<<52 + float64(whole.Bit(0)))
	}
	x, _ := new(big.Float).SetInt(whole).Float64()
	return x
}

func floatPower(c *compiler, op *ir.Operation) step {
	c.Allow(interp.Approximate)
	format, width := scalar.FloatOf(elemOf(op.Operand(0))), widthOf(op.Operand(1))
	return floats2(c, op, func(x, n value) value {
		return format.Encode(math.Pow(format.Decode(x), exponent(n, width)))
	})
}

func clamp(c *compiler, op *ir.Operation) step {
	t := elemOf(op.Operand(0))
	least, most, isInverted := scalar.FloatBinary("minimum", t), scalar.FloatBinary("maximum", t),
		scalar.CompareFloats("ogt", t)
	return floatsN(c, op, func(x []value) value {
		if isInverted(x[1], x[2]).Bits != 0 {
			return scalar.Poison
		}
		return most(least(x[0], x[2]), x[1])
	})
}

func sinCos(c *compiler, op *ir.Operation) step {
	cos := scalar.FloatUnary("cos", elemOf(op.Operand(0)))
	return both(floatUnary("sin")(c, op), kernel.Lift(c, op.OperandRange(), op.Result(1), func(x []value) value {
		if x[0].Poison != 0 {
			return x[0]
		}
		return cos(x[0])
	}))
}

func findComplex(op *ir.Operation) interp.Meaning {
	name := mnemonic(op)
	switch name {
	case "constant":
		return constant
	case "create":
		return func(c *compiler, op *ir.Operation) step { return kernel.Map2(c, op, scalar.Pair) }
	case "bitcast":
		return complexBitcast
	}
	return func(c *compiler, op *ir.Operation) step {
		part := elemOf(op.Operand(0)).(types.ComplexType).Elem()
		switch name {
		case "eq", "neq":
			equal := scalar.CompareFloats("oeq", part)
			return kernel.Map2(c, op, func(x, y value) value {
				a, b := scalar.Parts(x)
				p, q := scalar.Parts(y)
				return interp.Bool((equal(a, p).Bits&equal(b, q).Bits != 0) == (name == "eq"))
			})
		case "add", "sub", "mul", "neg", "conj", "re", "im":
		default:
			c.Allow(interp.Approximate)
		}
		if name == "powi" {
			power, format, width := scalar.ComplexBinary("pow", part), scalar.FloatOf(part), widthOf(op.Operand(1))
			return floats2(c, op, func(x, n value) value {
				return power(x, format.EncodeComplex(complex(exponent(n, width), 0)))
			})
		}
		if op.NumOperands() == 2 {
			return floats2(c, op, scalar.ComplexBinary(name, part))
		}
		return floats1(c, op, scalar.ComplexUnary(name, part))
	}
}

// complexBitcast puts the real part in the low bits.
func complexBitcast(c *compiler, op *ir.Operation) step {
	from, fromComplex := op.Operand(0).Type().(types.ComplexType)
	to, toComplex := op.Result(0).Type().(types.ComplexType)
	return kernel.Map1(c, op, func(x value) value {
		if fromComplex {
			re, im := scalar.Parts(x)
			width := types.Width(from.Elem())
			whole := new(big.Int).Lsh(im.Big(), uint(width))
			x = interp.FromBig(2*width, whole.Or(whole, re.Big()))
		}
		if toComplex {
			width := types.Width(to.Elem())
			x = scalar.Pair(interp.FromBig(width, x.Big()),
				interp.FromBig(width, new(big.Int).Rsh(x.Big(), uint(width))))
		}
		return x
	})
}
