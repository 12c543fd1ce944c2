package arith

import (
	"cmp"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

type float = attrs.FloatAttr

var floatFolders = dialect.Hooks{
	foldFloats("addf", rounded(func(x, y float64) float64 { return x + y }, (*big.Rat).Add), neutralFloat(math.Copysign(0, -1))),
	foldFloats("subf", rounded(func(x, y float64) float64 { return x - y }, (*big.Rat).Sub), neutralFloat(0)),
	dialect.Fold(foldMulF),
	foldFloats("divf", rounded(func(x, y float64) float64 { return x / y }, quotient), neutralFloat(1)),
	foldFloats("remf", remainder),
	foldFloats("maximumf", extreme(1, false), eitherIfSame, neutralFloat(math.Inf(-1))),
	foldFloats("minimumf", extreme(-1, false), eitherIfSame, neutralFloat(math.Inf(1))),
	foldFloats("maxnumf", extreme(1, true), eitherIfSame, neutralNaN),
	foldFloats("minnumf", extreme(-1, true), eitherIfSame, neutralNaN),
	dialect.Fold(foldNegF),
}

var floatPatterns = []rewrite.Pattern{
	rewrite.NewPattern("arith.cancel-negations", cancelNegations).For("arith.mulf", "arith.divf"),
}

// A floatOp computes a result, or returns nil if the type has none.
type floatOp func(a, b float) types.Attribute

func foldFloats(name string, f floatOp, identities ...identity) dialect.Hook {
	return foldBinary(name, f.over, identities)
}

func (f floatOp) over(t types.Type, c constants) types.Attribute {
	return dialect.MapElements(t, c, func(pair constants) types.Attribute {
		a, isA := pair[0].(float)
		if b, isB := pair[1].(float); isA && isB {
			return f(a, b)
		}
		return nil
	})
}

func formatOf(a float) types.FloatType { return a.Type().(types.FloatType) }

func isNaN(a float) bool { return math.IsNaN(a.Float64()) }

// flipped returns a with one bit set to value, unless that would make a number
// of a NaN, or a NaN of a number.
func flipped(a float, bit int, value uint) float {
	if b := attrs.FloatFromBits(formatOf(a), new(big.Int).SetBit(a.Bits(), bit, value)); isNaN(b) == isNaN(a) {
		return b
	}
	return a
}

func quiet(nan float) float { return flipped(nan, max(formatOf(nan).Precision()-2, 0), 1) }

// nearest returns the float of type t nearest to x, or nil if t has no NaN for a NaN.
func nearest(t types.Type, x float64) types.Attribute {
	if !math.IsNaN(x) {
		return attrs.Float(t, x)
	}
	if nan := attrs.Float(t, math.Float64frombits(0x7FF8<<48)); isNaN(nan) {
		return nan
	}
	return nil
}

// isWide reports whether a float64 may fail to hold a.
func isWide(a float) bool { return formatOf(a).Width() > 64 }

// standIn returns a float64 that is zero, infinite or negative just where a is.
func standIn(a float) float64 {
	if isWide(a) {
		if exact := a.Rat(); exact != nil && exact.Sign() != 0 {
			return float64(exact.Sign())
		}
	}
	return a.Float64()
}

// rounded returns an IEEE operation. A float64 has over twice the precision of
// each narrower format, so rounding through it does no harm.
func rounded(narrow func(x, y float64) float64, exact func(z, x, y *big.Rat) *big.Rat) floatOp {
	return func(a, b float) types.Attribute {
		switch {
		case isNaN(a):
			return quiet(a)
		case isNaN(b):
			return quiet(b)
		case isWide(a) && a.Rat() != nil && b.Rat() != nil:
			if z := exact(new(big.Rat), a.Rat(), b.Rat()); z != nil && z.Sign() != 0 {
				return attrs.FloatFromRat(formatOf(a), z)
			}
		}
		return nearest(a.Type(), narrow(standIn(a), standIn(b)))
	}
}

func quotient(z, x, y *big.Rat) *big.Rat {
	if y.Sign() == 0 {
		return nil
	}
	return z.Quo(x, y)
}

func remainder(a, b float) types.Attribute {
	if math.IsInf(standIn(b), 0) && a.Rat() != nil {
		return a
	}
	return rounded(math.Mod, func(z, x, y *big.Rat) *big.Rat {
		if quotient(z, x, y) == nil {
			return nil
		}
		return z.Sub(x, z.Mul(y, z.SetInt(new(big.Int).Quo(z.Num(), z.Denom()))))
	})(a, b)
}

// compareFloats orders two floats that are not NaNs. The zeros are equal.
func compareFloats(a, b float) int {
	if isWide(a) && a.Rat() != nil && b.Rat() != nil {
		return a.Rat().Cmp(b.Rat())
	}
	return cmp.Compare(standIn(a), standIn(b))
}

// extreme returns the maximum for a direction of 1, and the minimum for -1.
func extreme(direction int, skipNaN bool) floatOp {
	return func(a, b float) types.Attribute {
		switch {
		case isNaN(a) && (!skipNaN || quiet(a) != a):
			return quiet(a)
		case isNaN(b) && (!skipNaN || quiet(b) != b):
			return quiet(b)
		case isNaN(a):
			return b
		case isNaN(b):
			return a
		}
		sign := func(a float) float64 { return math.Copysign(1, standIn(a)) }
		if cmp.Or(compareFloats(b, a), cmp.Compare(sign(b), sign(a))) == direction {
			return b
		}
		return a
	}
}

// isFloat reports whether a is, or repeats, exactly x.
func isFloat(a types.Attribute, x float64) bool {
	k, ok := dialect.ScalarOf(a).(float)
	return ok && math.Float64bits(k.Float64()) == math.Float64bits(x) && k == attrs.Float(k.Type(), x)
}

func neutralFloat(x float64) identity {
	return func(v, _ *ir.Value, k types.Attribute) dialect.Folded { return valueIf(isFloat(k, x), v) }
}

func neutralNaN(v, _ *ir.Value, k types.Attribute) dialect.Folded {
	x, ok := dialect.ScalarOf(k).(float)
	return valueIf(ok && isNaN(x), v)
}

var product = rounded(func(x, y float64) float64 { return x * y }, (*big.Rat).Mul)

func foldMulF(op MulFOp, c constants) dialect.Folded {
	const loose = NoNaNs | NoSignedZeros
	switch {
	case isFloat(c[1], 1):
		return dialect.Folded{Value: op.LHS()}
	case (isFloat(c[1], 0) || isFloat(c[1], math.Copysign(0, -1))) && op.Fastmath()&loose == loose:
		return dialect.Folded{Value: op.RHS()}
	}
	return dialect.Folded{Attr: product.over(op.LHS().Type(), c)}
}

func foldNegF(op NegFOp, c constants) dialect.Folded {
	if inner, ok := rewrite.Producer[NegFOp](op.Operand(0)); ok {
		return dialect.Folded{Value: inner.Operand(0)}
	}
	return dialect.Folded{Attr: dialect.MapElements(op.Result(0).Type(), c, func(one constants) types.Attribute {
		a, ok := one[0].(float)
		if !ok || a.Type() == types.F8E8M0FNU { // it has no sign
			return nil
		}
		sign := formatOf(a).Width() - 1
		return flipped(a, sign, 1-a.Bits().Bit(sign))
	})}
}

// cancelNegations: -x * -y is x * y, and likewise for a quotient.
func cancelNegations(r *rewrite.Rewriter, op *ir.Operation) error {
	x, isX := rewrite.Producer[NegFOp](op.Operand(0))
	y, isY := rewrite.Producer[NegFOp](op.Operand(1))
	if !isX || !isY {
		return r.NoMatch("the operands are not both negated")
	}
	return r.Replace(op, rebuild(r, op, op.Result(0).Type(), x.Operand(0), y.Operand(0)))
}

// rebuild builds an op like op, with its inherent attributes, from other operands.
func rebuild(r *rewrite.Rewriter, op *ir.Operation, result types.Type, operands ...*ir.Value) *ir.Value {
	s := ir.OperationState{Info: op.Info(), Operands: operands, ResultTypes: []types.Type{result}}
	for name, value := range op.InherentAttrs() {
		s.SetAttr(name, value)
	}
	return r.Create(&s).Result(0)
}
