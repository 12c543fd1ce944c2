package arith

import (
	"cmp"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var compareFolders = dialect.Hooks{dialect.Fold(foldCmpI), dialect.Fold(foldCmpF), dialect.Fold(foldSelect)}

var comparePatterns = []rewrite.Pattern{
	rewrite.NewPattern("arith.cmpi-of-extensions", compareExtensions),
	rewrite.NewPattern("arith.cmpf-of-integer", compareConverted),
	rewrite.NewPattern("arith.select-of-not", selectOfNot),
	rewrite.NewPattern("arith.select-to-not", selectToNot),
	rewrite.NewPattern("arith.select-of-select", selectOfSelect),
	rewrite.NewPattern("arith.select-to-extui", selectToExtension),
}

// A relation is the set of the outcomes for which a comparison is true.
type relation uint8

const (
	less relation = 1 << iota
	equal
	more
	unordered
	ordered = less | equal | more
)

// outcome turns -1, 0 and 1 into less, equal and more.
func outcome(order int) relation { return 1 << (order + 1) }

func (p IntPredicate) relation() relation {
	return [...]relation{equal, less | more, less, less | equal, more, more | equal, less, less | equal, more, more | equal}[p]
}

func (p FloatPredicate) relation() relation {
	switch {
	case p == FloatUNO:
		return unordered
	case p == FloatTrue:
		return ordered | unordered
	case p >= FloatUEQ:
		return (p - FloatUEQ + FloatOEQ).relation() | unordered
	}
	return [...]relation{0, equal, more, more | equal, less, less | equal, less | more, ordered}[p]
}

// predicate returns the predicate that is true for r, which is neither empty nor full.
func (r relation) predicate(isUnsigned bool) (p IntPredicate) {
	for p.relation() != r || isUnsigned && p >= SLT && p <= SGE {
		p++
	}
	return p
}

// Inverse returns the predicate that is true just where p is false.
func (p IntPredicate) Inverse() IntPredicate { return (ordered &^ p.relation()).predicate(p >= ULT) }

// Swapped returns the predicate that says the same with the operands exchanged.
func (p IntPredicate) Swapped() IntPredicate {
	r := p.relation()
	return (r&equal | r&less<<2 | r&more>>2).predicate(p >= ULT)
}

func (p IntPredicate) holds(a, b integer) *big.Int {
	order := a.Big().Cmp(b.Big())
	if p >= ULT {
		order = a.Bits().Cmp(b.Bits())
	}
	return attrs.Bool(p.relation()&outcome(order) != 0).Big()
}

func (p IntPredicate) holdsOfWords(a, b word) (int64, bool) {
	order := cmp.Compare(a.signed, b.signed)
	if p >= ULT {
		order = cmp.Compare(a.unsigned, b.unsigned)
	}
	return attrs.Bool(p.relation()&outcome(order) != 0).Int64(), true
}

func foldCmpI(op CmpIOp, c constants) dialect.Folded {
	x, p, t := op.LHS(), op.Predicate(), op.Result(0).Type()
	if x == op.RHS() {
		return dialect.Folded{Attr: dialect.Splat(t, attrs.Bool(p.relation()&equal != 0))}
	}
	if p == NE && isInt(c[1], 0) {
		if inner := x.DefiningOp(); isExtension(inner) && widthOf(inner.Operand(0)) == 1 {
			return dialect.Folded{Value: inner.Operand(0)}
		}
	}
	if x.Type() == t && (p == NE && isInt(c[1], 0) || p == EQ && isInt(c[1], 1)) {
		return dialect.Folded{Value: x}
	}
	if c[0] != nil && c[1] == nil {
		op.SetPredicate(p.Swapped())
		op.SetOperand(0, op.RHS())
		op.SetOperand(1, x)
		return dialect.Folded{InPlace: true}
	}
	if c[0] == nil || ub.IsPoison(c[0]) {
		return dialect.Folded{}
	}
	return dialect.Folded{Attr: wordOp(p.holdsOfWords).over(t, c, p.holds)}
}

func foldCmpF(op CmpFOp, c constants) dialect.Folded {
	a, isA := c[0].(float)
	b, isB := c[1].(float)
	switch {
	case isA && isNaN(a) || isB && isNaN(b):
		return dialect.Folded{Attr: attrs.Bool(op.Predicate().relation()&unordered != 0)}
	case isA && isB:
		return dialect.Folded{Attr: attrs.Bool(op.Predicate().relation()&outcome(compareFloats(a, b)) != 0)}
	}
	return dialect.Folded{}
}

func foldSelect(op SelectOp, c constants) dialect.Folded {
	yes, no := op.TrueValue(), op.FalseValue()
	switch {
	case yes == no || isInt(c[0], 1):
		return dialect.Folded{Value: yes}
	case isInt(c[0], 0) || ub.IsPoison(c[1]):
		return dialect.Folded{Value: no}
	case ub.IsPoison(c[2]):
		return dialect.Folded{Value: yes}
	case yes.Type() == types.I1 && isInt(c[1], 1) && isInt(c[2], 0):
		return dialect.Folded{Value: op.Condition()}
	}
	if test, ok := rewrite.Producer[CmpIOp](op.Condition()); ok && test.Predicate() <= NE && otherOperand[CmpIOp](op.Condition(), yes) == no {
		if test.Predicate() == NE {
			return dialect.Folded{Value: yes}
		}
		return dialect.Folded{Value: no}
	}
	if _, ok := c[0].(attrs.DenseElementsAttr); !ok {
		return dialect.Folded{}
	}
	return dialect.Folded{Attr: dialect.MapElements(yes.Type(), c, func(lane constants) types.Attribute {
		if isInt(lane[0], 0) {
			return lane[2]
		}
		return lane[1]
	})}
}

// extendedAlike returns what op's two operands were extended from, if that was
// in one way and from one type.
func extendedAlike(op *ir.Operation) (x, y *ir.Value, ok bool) {
	a, b := op.Operand(0).DefiningOp(), op.Operand(1).DefiningOp()
	if !isExtension(a) || b == nil || a.Info() != b.Info() {
		return nil, nil, false
	}
	return a.Operand(0), b.Operand(0), a.Operand(0).Type() == b.Operand(0).Type()
}

func compareExtensions(r *rewrite.Rewriter, op CmpIOp) error {
	x, y, ok := extendedAlike(op.Operation)
	if !ok || op.Predicate() > NE {
		return r.NoMatch("it tests no two values that were extended alike for equality")
	}
	return r.Replace(op.Operation, CmpI(r.Builder, x, y, op.Predicate()))
}

// compareConverted compares an integer itself, not the float that is made from
// it, with a constant.
func compareConverted(r *rewrite.Rewriter, op CmpFOp) error {
	k, isConstant := dialect.ConstantOf(op.RHS()).(float)
	inner := op.LHS().DefiningOp()
	isUnsigned := ir.Is[UIToFPOp](inner)
	if !isConstant || isNaN(k) || !isUnsigned && !ir.Is[SIToFPOp](inner) || widthOf(inner.Operand(0)) > maxFoldedWidth {
		return r.NoMatch("it compares no converted integer with a number")
	}
	x, bits := inner.Operand(0), widthOf(inner.Operand(0))
	least := new(big.Int)
	if !isUnsigned {
		bits--
		least.Lsh(big.NewInt(-1), uint(bits))
	}
	greatest := new(big.Int).Not(new(big.Int).Lsh(big.NewInt(-1), uint(bits)))
	converted := func(n *big.Int) float { return attrs.FloatFromRat(formatOf(k), new(big.Rat).SetInt(n)) }
	if widthOf(x) > formatOf(k).Precision() && mayRoundAcross(k, bits) {
		return r.NoMatch("rounding may decide the comparison")
	}
	want := op.Predicate().relation() & ordered
	answer := func(yes bool) error { return r.Replace(op.Operation, Constant(r.Builder, attrs.Bool(yes))) }
	switch {
	case isNaN(converted(greatest)) || isNaN(converted(least)):
		return r.NoMatch("the float type cannot hold the integer's range")
	case want == 0 || want == ordered:
		return answer(want != 0)
	case compareFloats(converted(greatest), k) < 0:
		return answer(want&less != 0)
	case compareFloats(converted(least), k) > 0:
		return answer(want&more != 0)
	case k.Rat() == nil:
		return r.NoMatch("the conversion may overflow")
	}
	whole := wholePart(k.Rat())
	if !k.Rat().IsInt() {
		// The constant lies beyond its whole part, so being equal to that is being on its near side.
		near := outcome(-k.Rat().Sign())
		if want &^= equal; want&near != 0 {
			want |= equal
		}
		if want == 0 || want == ordered {
			return answer(want != 0)
		}
	}
	return r.Replace(op.Operation, CmpI(r.Builder, x, Constant(r.Builder, attrs.BigInt(x.Type(), whole)), want.predicate(isUnsigned)))
}

// mayRoundAcross reports whether an integer of so many bits may round to k
// without being k.
func mayRoundAcross(k float, bits int) bool {
	if k.Rat() == nil {
		limit := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(bits)))
		return math.IsInf(standIn(attrs.FloatFromRat(formatOf(k), limit)), 0)
	}
	exponent := wholePart(k.Rat()).BitLen() - 1
	return formatOf(k).Precision() <= exponent && exponent <= bits
}

func selectOfNot(r *rewrite.Rewriter, op SelectOp) error {
	condition := complementOf(op.Condition())
	if condition == nil {
		return r.NoMatch("the condition is not negated")
	}
	return r.Replace(op.Operation, Select(r.Builder, condition, op.FalseValue(), op.TrueValue()))
}

func selectToNot(r *rewrite.Rewriter, op SelectOp) error {
	if dialect.ConstantOf(op.TrueValue()) != attrs.Bool(false) || dialect.ConstantOf(op.FalseValue()) != attrs.Bool(true) {
		return r.NoMatch("it does not choose between false and true")
	}
	return r.Replace(op.Operation, XOrI(r.Builder, op.Condition(), Constant(r.Builder, attrs.Bool(true))))
}

func selectOfSelect(r *rewrite.Rewriter, op SelectOp) error {
	if inner, ok := rewrite.Producer[SelectOp](op.FalseValue()); ok && inner.Condition() == op.Condition() {
		return r.Replace(op.Operation, Select(r.Builder, op.Condition(), op.TrueValue(), inner.FalseValue()))
	}
	if inner, ok := rewrite.Producer[SelectOp](op.TrueValue()); ok && inner.Condition() == op.Condition() {
		return r.Replace(op.Operation, Select(r.Builder, op.Condition(), inner.TrueValue(), op.FalseValue()))
	}
	return r.NoMatch("neither value is chosen by the same condition")
}

func selectToExtension(r *rewrite.Rewriter, op SelectOp) error {
	t, condition := op.TrueValue().Type(), op.Condition()
	yes, no := dialect.ConstantOf(op.TrueValue()), dialect.ConstantOf(op.FalseValue())
	switch {
	case !types.IsSignless(t) || types.Width(t) <= 1:
	case isInt(yes, 1) && isInt(no, 0):
		return r.Replace(op.Operation, ExtUI(r.Builder, t, condition))
	case isInt(yes, 0) && isInt(no, 1):
		return r.Replace(op.Operation, ExtUI(r.Builder, t, XOrI(r.Builder, condition, Constant(r.Builder, attrs.Bool(true)))))
	}
	return r.NoMatch("it does not choose between the integers 0 and 1")
}
