package arith

import (
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

type (
	constants = []types.Attribute
	integer   = attrs.IntegerAttr

	// An identity returns the value or the constant that a binary op is, whatever
	// its other operand holds. It is given the second operand's constant, or nil.
	identity func(x, y *ir.Value, k types.Attribute) dialect.Folded
)

// maxFoldedWidth is the widest integer that is computed with. Wider ones would
// let a short file take minutes.
const maxFoldedWidth = 1 << 16

var integerFolders = dialect.Hooks{
	foldIntegers("addi", signed((*big.Int).Add), neutral(0), cancelDifference),
	foldIntegers("subi", signed((*big.Int).Sub), zeroIfSame, neutral(0), cancelSum),
	foldIntegers("muli", signed((*big.Int).Mul), absorbing(0), neutral(1)),
	foldIntegers("divui", dividing(unsigned((*big.Int).Quo)), neutral(1), cancelProduct(NUW)),
	foldIntegers("divsi", dividingSigned((*big.Int).Quo), neutral(1), cancelProduct(NSW)),
	foldIntegers("ceildivui", dividing(unsigned(ceilQuo)), neutral(1)),
	foldIntegers("ceildivsi", withoutLeast(dividingSigned(ceilQuo)), neutral(1)),
	foldIntegers("floordivsi", dividingSigned(floorQuo), neutral(1)),
	foldIntegers("remui", dividing(unsigned((*big.Int).Rem)), zeroIfByOne),
	foldIntegers("remsi", dividing(signed((*big.Int).Rem)), zeroIfByOne),
	foldIntegers("andi", signed((*big.Int).And), absorbing(0), neutral(-1), andOfComplement, andOfAnd),
	foldIntegers("ori", signed((*big.Int).Or), neutral(0), orOfOnes, orOfComplement),
	foldIntegers("xori", signed((*big.Int).Xor), neutral(0), zeroIfSame, cancelXOr),
	foldIntegers("shli", shifting((*big.Int).Lsh, integer.Big), neutral(0)),
	foldIntegers("shrsi", shifting((*big.Int).Rsh, integer.Big), neutral(0)),
	foldIntegers("shrui", shifting((*big.Int).Rsh, integer.Bits), neutral(0)),
	foldIntegers("maxsi", signed(greater), eitherIfSame, extremes(isGreatest, isLeast)),
	foldIntegers("minsi", signed(lesser), eitherIfSame, extremes(isLeast, isGreatest)),
	foldIntegers("maxui", unsigned(greater), eitherIfSame, absorbing(-1), neutral(0)),
	foldIntegers("minui", unsigned(lesser), eitherIfSame, absorbing(0), neutral(-1)),
	dialect.Fold(foldAddExtended),
	dialect.Fold(func(op MulSIExtendedOp, c constants) dialect.Folded {
		return foldMulExtended(op.Operation, c, integer.Big)
	}),
	dialect.Fold(func(op MulUIExtendedOp, c constants) dialect.Folded {
		if isInt(c[1], 1) {
			return both(dialect.Folded{Value: op.LHS()}, zeroOf(op.LHS().Type()))
		}
		return foldMulExtended(op.Operation, c, integer.Bits)
	}),
}

// foldBinary tries the identities, and then computes with constants.
func foldBinary(name string, compute func(types.Type, constants) types.Attribute, identities []identity) dialect.Hook {
	return dialect.Fold(func(op *ir.Operation, c constants) dialect.Folded {
		for _, rule := range identities {
			if f := rule(op.Operand(0), op.Operand(1), c[1]); f.Replaces() {
				return f
			}
		}
		return dialect.Folded{Attr: compute(op.Result(0).Type(), c)}
	}).For("arith." + name)
}

// An integerOp computes a result, which may be too wide, or nil if there is none.
type integerOp func(a, b integer) *big.Int

func foldIntegers(name string, f integerOp, identities ...identity) dialect.Hook {
	quick := wordOpOf(name)
	return foldBinary(name, func(t types.Type, c constants) types.Attribute { return quick.over(t, c, f) }, identities)
}

// over applies f to each pair of elements.
func (f integerOp) over(t types.Type, c constants) types.Attribute {
	return dialect.MapElements(t, c, func(pair constants) types.Attribute { return f.of(types.ElemOrSelf(t), pair) })
}

func (f integerOp) of(t types.Type, pair constants) types.Attribute {
	a, isA := pair[0].(integer)
	b, isB := pair[1].(integer)
	if !isA || !isB || types.Width(a.Type()) > maxFoldedWidth {
		return nil
	}
	if n := f(a, b); n != nil {
		return attrs.BigInt(t, n)
	}
	return nil
}

type bigOp func(z, x, y *big.Int) *big.Int

func signed(f bigOp) integerOp {
	return func(a, b integer) *big.Int { return f(new(big.Int), a.Big(), b.Big()) }
}

func unsigned(f bigOp) integerOp {
	return func(a, b integer) *big.Int { return f(new(big.Int), a.Bits(), b.Bits()) }
}

func dividing(f integerOp) integerOp {
	return func(a, b integer) *big.Int {
		if b.IsZero() {
			return nil
		}
		return f(a, b)
	}
}

func dividingSigned(f bigOp) integerOp {
	return dividing(func(a, b integer) *big.Int {
		if isLeast(a) && isInt(b, -1) {
			return nil
		}
		return signed(f)(a, b)
	})
}

// withoutLeast leaves the least integer alone, as upstream's ceildivsi does.
func withoutLeast(f integerOp) integerOp {
	return func(a, b integer) *big.Int {
		if !a.IsZero() && (isLeast(a) || isLeast(b)) {
			return nil
		}
		return f(a, b)
	}
}

func floorQuo(z, x, y *big.Int) *big.Int {
	if _, rest := z.QuoRem(x, y, new(big.Int)); rest.Sign()*y.Sign() < 0 {
		z.Sub(z, big.NewInt(1))
	}
	return z
}

func ceilQuo(z, x, y *big.Int) *big.Int { return z.Neg(floorQuo(z, new(big.Int).Neg(x), y)) }

func greater(_, x, y *big.Int) *big.Int {
	if x.Cmp(y) < 0 {
		return y
	}
	return x
}

func lesser(_, x, y *big.Int) *big.Int {
	if x.Cmp(y) > 0 {
		return y
	}
	return x
}

func shifting(shift func(z, x *big.Int, n uint) *big.Int, read func(integer) *big.Int) integerOp {
	return func(a, b integer) *big.Int {
		if n := b.Bits(); n.Cmp(big.NewInt(int64(types.Width(a.Type())))) < 0 {
			return shift(new(big.Int), read(a), uint(n.Uint64()))
		}
		return nil
	}
}

// isInt reports whether a is, or repeats, the integer with the low bits of n.
func isInt(a types.Attribute, n int64) bool {
	k, ok := dialect.ScalarOf(a).(integer)
	return ok && k == attrs.Int(k.Type(), n)
}

func isLeast(k integer) bool {
	if w, ok := wordOf(k); ok {
		return w.signed == -1<<(w.width-1)
	}
	n := k.Big()
	return n.Sign() < 0 && int(n.TrailingZeroBits()) == types.Width(k.Type())-1
}

func isGreatest(k integer) bool {
	if w, ok := wordOf(k); ok {
		return ^w.signed == -1<<(w.width-1)
	}
	n := k.Big()
	return isLeast(attrs.BigInt(k.Type(), n.Not(n)))
}

// intOf returns the constant n of an integer type, or of a vector or tensor of one.
func intOf(t types.Type, n int64) types.Attribute {
	return dialect.Splat(t, attrs.Int(types.ElemOrSelf(t), n))
}

func zeroOf(t types.Type) dialect.Folded { return dialect.Folded{Attr: intOf(t, 0)} }

// valueIf gives v if the condition holds.
func valueIf(condition bool, v *ir.Value) dialect.Folded {
	if condition {
		return dialect.Folded{Value: v}
	}
	return dialect.Folded{}
}

func neutral(n int64) identity {
	return func(x, _ *ir.Value, k types.Attribute) dialect.Folded { return valueIf(isInt(k, n), x) }
}

func absorbing(n int64) identity {
	return func(_, y *ir.Value, k types.Attribute) dialect.Folded { return valueIf(isInt(k, n), y) }
}

func extremes(absorbs, isNeutral func(integer) bool) identity {
	return func(x, y *ir.Value, k types.Attribute) dialect.Folded {
		n, ok := dialect.ScalarOf(k).(integer)
		if ok && absorbs(n) {
			return dialect.Folded{Value: y}
		}
		return valueIf(ok && isNeutral(n), x)
	}
}

func eitherIfSame(x, y *ir.Value, _ types.Attribute) dialect.Folded { return valueIf(x == y, x) }

func zeroIfSame(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	if x == y {
		return zeroOf(x.Type())
	}
	return dialect.Folded{}
}

func zeroIfByOne(x, _ *ir.Value, k types.Attribute) dialect.Folded {
	if isInt(k, 1) {
		return zeroOf(x.Type())
	}
	return dialect.Folded{}
}

// otherOperand returns the operand beside known, if an op of the kind V defines
// v from it.
func otherOperand[V ir.View](v, known *ir.Value) *ir.Value {
	switch op := v.DefiningOp(); {
	case !ir.Is[V](op):
	case op.Operand(1) == known:
		return op.Operand(0)
	case op.Operand(0) == known:
		return op.Operand(1)
	}
	return nil
}

// cancelDifference: (a - b) + b and b + (a - b) are a.
func cancelDifference(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	if sub, ok := rewrite.Producer[SubIOp](x); ok && sub.RHS() == y {
		return dialect.Folded{Value: sub.LHS()}
	}
	if sub, ok := rewrite.Producer[SubIOp](y); ok && sub.RHS() == x {
		return dialect.Folded{Value: sub.LHS()}
	}
	return dialect.Folded{}
}

// cancelSum: (a + b) - b is a.
func cancelSum(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	return dialect.Folded{Value: otherOperand[AddIOp](x, y)}
}

// cancelProduct: (a * b) / b is a, if the product does not wrap.
func cancelProduct(promise OverflowFlags) identity {
	return func(x, y *ir.Value, _ types.Attribute) dialect.Folded {
		mul, ok := rewrite.Producer[MulIOp](x)
		return valueIf(ok && mul.OverflowFlags()&promise != 0, otherOperand[MulIOp](x, y))
	}
}

// cancelXOr: (a ^ b) ^ b is a.
func cancelXOr(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	if v := otherOperand[XOrIOp](x, y); v != nil {
		return dialect.Folded{Value: v}
	}
	return dialect.Folded{Value: otherOperand[XOrIOp](y, x)}
}

// complementOf returns a if v is a ^ -1.
func complementOf(v *ir.Value) *ir.Value {
	if not, ok := rewrite.Producer[XOrIOp](v); ok && isInt(dialect.ConstantOf(not.RHS()), -1) {
		return not.LHS()
	}
	return nil
}

func andOfComplement(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	if complementOf(x) == y || complementOf(y) == x {
		return zeroOf(x.Type())
	}
	return dialect.Folded{}
}

func orOfOnes(_, _ *ir.Value, k types.Attribute) dialect.Folded {
	if isInt(k, -1) {
		return dialect.Folded{Attr: k}
	}
	return dialect.Folded{}
}

func orOfComplement(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	if complementOf(x) == y {
		x, y = y, x
	}
	if complementOf(y) == x {
		return dialect.Folded{Value: y.DefiningOp().Operand(1)}
	}
	return dialect.Folded{}
}

// andOfAnd: a & (a & b) is a & b.
func andOfAnd(x, y *ir.Value, _ types.Attribute) dialect.Folded {
	if otherOperand[AndIOp](y, x) != nil {
		return dialect.Folded{Value: y}
	}
	return valueIf(otherOperand[AndIOp](x, y) != nil, x)
}

func both(first, second dialect.Folded) dialect.Folded {
	if first.Replaces() && second.Replaces() {
		return dialect.Folded{Each: []dialect.Folded{first, second}}
	}
	return dialect.Folded{}
}

// highPart returns the bits of f's result that do not fit in the operands' width.
func highPart(f integerOp) integerOp {
	return func(a, b integer) *big.Int {
		n := f(a, b)
		return n.Rsh(n, uint(types.Width(a.Type())))
	}
}

func foldAddExtended(op AddUIExtendedOp, c constants) dialect.Folded {
	if isInt(c[1], 0) {
		return both(dialect.Folded{Value: op.LHS()}, zeroOf(op.Overflow().Type()))
	}
	sum := unsigned((*big.Int).Add)
	return both(dialect.Folded{Attr: sum.over(op.Sum().Type(), c)}, dialect.Folded{Attr: highPart(sum).over(op.Overflow().Type(), c)})
}

func foldMulExtended(op *ir.Operation, c constants, read func(integer) *big.Int) dialect.Folded {
	if isInt(c[1], 0) {
		return both(dialect.Folded{Attr: c[1]}, dialect.Folded{Attr: c[1]})
	}
	t, product := op.Result(0).Type(), integerOp(func(a, b integer) *big.Int { return new(big.Int).Mul(read(a), read(b)) })
	return both(dialect.Folded{Attr: product.over(t, c)}, dialect.Folded{Attr: highPart(product).over(t, c)})
}
