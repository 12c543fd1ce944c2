package arith

import (
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var castFolders = dialect.Hooks{
	foldCast("extsi", resize(integer.Big), skipInner[ExtSIOp]),
	foldCast("extui", resize(integer.Bits), skipInner[ExtUIOp]),
	foldCast("trunci", resize(integer.Big), undoExtension[ExtSIOp], undoExtension[ExtUIOp], mergeTruncations),
	foldCast("index_cast", resize(integer.Big)),
	foldCast("index_castui", resize(integer.Bits)),
	foldCast("extf", convertExactly, undoTruncation),
	foldCast("truncf", convertExactly, undoExactExtension),
	foldCast("sitofp", toFloat(integer.Big)),
	foldCast("uitofp", toFloat(integer.Bits)),
	foldCast("fptosi", toInteger(integer.Big)),
	foldCast("fptoui", toInteger(integer.Bits)),
	foldCast("bitcast", reinterpret),
}

var castPatterns = []rewrite.Pattern{
	rewrite.NewPattern("arith.index-cast-back", castBack).For("arith.index_cast", "arith.index_castui"),
	rewrite.NewPattern("arith.index-cast-of-extsi", castThrough[ExtSIOp](IndexCast)).For("arith.index_cast"),
	rewrite.NewPattern("arith.index-castui-of-extui", castThrough[ExtUIOp](IndexCastUI)).For("arith.index_castui"),
	rewrite.NewPattern("arith.bitcast-of-bitcast", castThrough[BitcastOp](Bitcast)).For("arith.bitcast"),
	rewrite.NewPattern("arith.extsi-of-extui", castThrough[ExtUIOp](ExtUI)).For("arith.extsi"),
	rewrite.NewPattern("arith.trunci-of-shrsi", truncateShift),
	rewrite.NewPattern("arith.trunci-of-extension", truncateExtension),
	rewrite.NewPattern("arith.truncf-of-integer", truncateConversion),
}

// A conversion returns a scalar as one of another type, or nil if it cannot.
type conversion func(a types.Attribute, to types.Type) types.Attribute

func foldCast(name string, convert conversion, shortcuts ...func(*ir.Operation) dialect.Folded) dialect.Hook {
	return dialect.Fold(func(op *ir.Operation, c constants) dialect.Folded {
		for _, shortcut := range shortcuts {
			if f := shortcut(op); f.Replaces() || f.InPlace {
				return f
			}
		}
		t := op.Result(0).Type()
		if a := dialect.MapElements(t, c, func(one constants) types.Attribute { return convert(one[0], types.ElemOrSelf(t)) }); a != nil {
			return dialect.Folded{Attr: a}
		}
		return valueIf(op.Operand(0).Type() == t, op.Operand(0))
	}).For("arith." + name)
}

func widthOf(v *ir.Value) int { return types.Width(types.ElemOrSelf(v.Type())) }

// castInput returns the operand of the cast of the kind V that defines v, or nil.
func castInput[V ir.View](v *ir.Value) *ir.Value {
	if op := v.DefiningOp(); ir.Is[V](op) {
		return op.Operand(0)
	}
	return nil
}

// skipInner makes a cast start where the cast before it does.
func skipInner[V ir.View](op *ir.Operation) dialect.Folded {
	in := castInput[V](op.Operand(0))
	if in != nil {
		op.SetOperand(0, in)
	}
	return dialect.Folded{InPlace: in != nil}
}

// undoExtension folds a truncation that takes away all that an extension added.
func undoExtension[V ir.View](op *ir.Operation) dialect.Folded {
	in := castInput[V](op.Operand(0))
	if in != nil && widthOf(in) > widthOf(op.Result(0)) {
		return skipInner[V](op)
	}
	return valueIf(in.Type() == op.Result(0).Type(), in)
}

// mergeTruncations makes one of two, which promises only what both did.
func mergeTruncations(op *ir.Operation) dialect.Folded {
	inner, ok := rewrite.Producer[TruncIOp](op.Operand(0))
	if outer := (TruncIOp{op}); ok && outer.OverflowFlags()&^inner.OverflowFlags() != 0 {
		outer.SetOverflowFlags(outer.OverflowFlags() & inner.OverflowFlags())
	}
	return skipInner[TruncIOp](op)
}

func floatTypeOf(v *ir.Value) types.FloatType { return types.ElemOrSelf(v.Type()).(types.FloatType) }

// isOrdinary reports whether a format is wide enough to have infinities and both zeros.
func isOrdinary(t types.FloatType) bool { return t.Width() > 8 }

// undoExactExtension is [undoExtension] for floats, where more bits may yet hold fewer values.
func undoExactExtension(op *ir.Operation) dialect.Folded {
	in := castInput[ExtFOp](op.Operand(0))
	if in == nil {
		return dialect.Folded{}
	}
	wide := floatTypeOf(op.Operand(0))
	_, have := wide.PositiveRange()
	if _, need := floatTypeOf(in).PositiveRange(); have < need || !isOrdinary(wide) {
		return dialect.Folded{}
	}
	return undoExtension[ExtFOp](op)
}

// undoTruncation drops a rounding that both casts allow to be left out.
func undoTruncation(op *ir.Operation) dialect.Folded {
	contracts := func(op *ir.Operation) bool {
		flags, _ := FastMathAttr.Decode(op.Attr("fastmath"))
		return flags&Contract != 0
	}
	in := castInput[TruncFOp](op.Operand(0))
	return valueIf(in.Type() == op.Result(0).Type() && contracts(op) && contracts(op.Operand(0).DefiningOp()), in)
}

func resize(read func(integer) *big.Int) conversion {
	return func(a types.Attribute, to types.Type) types.Attribute {
		if w, ok := wordOf(a); ok && w.signed >= 0 { // it reads the same either way
			return attrs.Int(to, w.signed)
		} else if n, ok := a.(integer); ok && types.Width(n.Type()) <= maxFoldedWidth {
			return attrs.BigInt(to, read(n))
		}
		return nil
	}
}

// convertExactly gives a float in another format, if that loses nothing.
func convertExactly(a types.Attribute, to types.Type) types.Attribute {
	x, ok := a.(float)
	if !ok {
		return nil
	}
	if exact := x.Rat(); exact != nil && exact.Sign() != 0 {
		if y := attrs.FloatFromRat(to.(types.FloatType), exact); y.Rat() != nil && y.Rat().Cmp(exact) == 0 {
			return y
		}
		return nil
	}
	// A zero, an infinity or the plain NaN is kept if it comes back the same.
	if y, ok := nearest(to, x.Float64()).(float); ok && nearest(x.Type(), y.Float64()) == x {
		return y
	}
	return nil
}

func toFloat(read func(integer) *big.Int) conversion {
	return func(a types.Attribute, to types.Type) types.Attribute {
		if n, ok := a.(integer); ok && types.Width(n.Type()) <= maxFoldedWidth {
			return attrs.FloatFromRat(to.(types.FloatType), new(big.Rat).SetInt(read(n)))
		}
		return nil
	}
}

func toInteger(read func(integer) *big.Int) conversion {
	return func(a types.Attribute, to types.Type) types.Attribute {
		x, ok := a.(float)
		if !ok || x.Rat() == nil || types.Width(to) > maxFoldedWidth {
			return nil
		}
		whole := wholePart(x.Rat())
		if n := attrs.BigInt(to, whole); read(n).Cmp(whole) == 0 {
			return n
		}
		return nil
	}
}

func wholePart(x *big.Rat) *big.Int { return new(big.Int).Quo(x.Num(), x.Denom()) }

func reinterpret(a types.Attribute, to types.Type) types.Attribute {
	number, ok := a.(interface{ Bits() *big.Int })
	if !ok {
		return nil
	}
	if t, ok := to.(types.FloatType); ok {
		return attrs.FloatFromBits(t, number.Bits())
	}
	return attrs.BigInt(to, number.Bits())
}

// castBack cancels a cast to or from index, which counts as 64 bits, and its reverse.
func castBack(r *rewrite.Rewriter, op *ir.Operation) error {
	inner := op.Operand(0).DefiningOp()
	if inner == nil || inner.Info() != op.Info() || inner.Operand(0).Type() != op.Result(0).Type() {
		return r.NoMatch("the operand is no cast from the result's type")
	}
	if widthOf(op.Operand(0)) < widthOf(op.Result(0)) {
		return r.NoMatch("the type in between loses bits")
	}
	return r.Replace(op, inner.Operand(0))
}

type castBuilder func(*ir.Builder, types.Type, *ir.Value, ...ir.BuildOption) *ir.Value

// castThrough makes one cast of two, the first of which is of the kind V.
func castThrough[V ir.View](build castBuilder) func(*rewrite.Rewriter, *ir.Operation) error {
	return func(r *rewrite.Rewriter, op *ir.Operation) error {
		in := castInput[V](op.Operand(0))
		if in == nil {
			return r.NoMatch("the operand comes from no cast that can be merged")
		}
		return r.Replace(op, build(r.Builder, op.Result(0).Type(), in))
	}
}

func isExtension(op *ir.Operation) bool { return ir.Is[ExtSIOp](op) || ir.Is[ExtUIOp](op) }

func truncateExtension(r *rewrite.Rewriter, op TruncIOp) error {
	inner := op.In().DefiningOp()
	if !isExtension(inner) || widthOf(inner.Operand(0)) >= widthOf(op.Out()) {
		return r.NoMatch("the operand is no extension from a narrower type")
	}
	return r.Replace(op.Operation, rebuild(r, inner, op.Out().Type(), inner.Operand(0)))
}

// truncateShift uses an unsigned shift where the copied sign bits are cut off.
func truncateShift(r *rewrite.Rewriter, op TruncIOp) error {
	shift, ok := rewrite.Producer[ShRSIOp](op.In())
	if !ok || !isInt(dialect.ConstantOf(shift.RHS()), int64(widthOf(op.In())-widthOf(op.Out()))) {
		return r.NoMatch("the operand is no signed shift by the bits that are cut off")
	}
	amount := BuildConstant(r.Builder, dialect.ConstantOf(shift.RHS()), op.In().Type())
	high := ShRUI(r.Builder, shift.LHS(), amount, ShRUIOptions{IsExact: shift.IsExact()})
	// With zeros in place of the sign bits, a negative result no longer fits as signed.
	flags := TruncIOptions{OverflowFlags: op.OverflowFlags() &^ NSW}
	return r.Replace(op.Operation, TruncI(r.Builder, op.Out().Type(), high, flags))
}

// truncateConversion converts an integer straight to the narrow type, unless that skips a rounding.
func truncateConversion(r *rewrite.Rewriter, op TruncFOp) error {
	inner := op.In().DefiningOp()
	if !ir.Is[SIToFPOp](inner) && !ir.Is[UIToFPOp](inner) || op.Attr("roundingmode") != nil {
		return r.NoMatch("the operand is not made from an integer, or a rounding mode is set")
	}
	wide, bits := floatTypeOf(op.In()), widthOf(inner.Operand(0))
	if ir.Is[SIToFPOp](inner) {
		bits--
	}
	// An integer that the wide type rounds does no harm if the narrow type overflows anyway.
	_, greatest := floatTypeOf(op.Out()).PositiveRange()
	if !isOrdinary(wide) || bits > wide.Precision() && greatest >= math.Ldexp(1, wide.Precision()-1) {
		return r.NoMatch("rounding twice may differ from rounding once")
	}
	return r.Replace(op.Operation, rebuild(r, inner, op.Out().Type(), inner.Operand(0)))
}
