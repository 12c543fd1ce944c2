package affine

import "math"

// Add returns e + other.
func (e Expr) Add(other Expr) Expr { return combine(AddKind, e, other) }

// Sub returns e - other.
func (e Expr) Sub(other Expr) Expr { return e.Add(other.Neg()) }

// Neg returns -e.
func (e Expr) Neg() Expr { return e.Mul(Constant(-1)) }

// Mul returns e * other.
func (e Expr) Mul(other Expr) Expr { return combine(MulKind, e, other) }

// Mod returns e mod other, which is never negative.
func (e Expr) Mod(other Expr) Expr { return combine(ModKind, e, other) }

// FloorDiv returns e / other, rounded down.
func (e Expr) FloorDiv(other Expr) Expr { return combine(FloorDivKind, e, other) }

// CeilDiv returns e / other, rounded up.
func (e Expr) CeilDiv(other Expr) Expr { return combine(CeilDivKind, e, other) }

func fold(kind Kind, a, b int64) (int64, bool) {
	switch {
	case kind == AddKind:
		return a + b, (a+b < a) == (b < 0)
	case kind == MulKind:
		return multiply(a, b)
	case b == 0 || kind == ModKind && b < 0 || a == math.MinInt64 && b == -1:
		return 0, false
	}
	q, r := a/b, a%b
	switch negative := (a < 0) != (b < 0); {
	case kind == ModKind && r < 0:
		return r + b, true
	case kind == ModKind:
		return r, true
	case r != 0 && negative && kind == FloorDivKind:
		q--
	case r != 0 && !negative && kind == CeilDivKind:
		q++
	}
	return q, true
}

func combine(kind Kind, l, r Expr) Expr {
	if e := simplify(kind, l, r); e.n != nil {
		return e
	}
	// Bare dimensions and symbols commute into the order in which they are declared.
	if kind <= MulKind && l.Kind() >= DimKind && l.Kind() == r.Kind() && l.n.value > r.n.value {
		l, r = r, l
	}
	return newExpr(kind, l, r, 0)
}

// simplify returns a simpler form of "l kind r", or the zero Expr.
func simplify(kind Kind, l, r Expr) Expr {
	a, leftConstant := l.Constant()
	b, rightConstant := r.Constant()
	switch {
	case leftConstant && rightConstant:
		if value, ok := fold(kind, a, b); ok {
			return Constant(value)
		}
	case kind <= MulKind && (leftConstant || l.IsSymbolic() && !r.IsSymbolic()):
		return combine(kind, r, l) // constants and symbols go last
	case kind == AddKind:
		return simplifySum(l, r)
	case kind == MulKind:
		return simplifyProduct(l, r)
	case kind == ModKind && rightConstant && b > 0:
		return simplifyMod(l, r, b)
	case kind != ModKind && rightConstant && b != 0:
		return simplifyQuotient(kind, l, r, b)
	}
	return Expr{}
}

// withConstant takes "rest kind c" apart.
func (e Expr) withConstant(kind Kind) (rest Expr, c int64, ok bool) {
	if e.Kind() == kind && e.RHS().Kind() == ConstantKind {
		return e.LHS(), e.RHS().n.value, true
	}
	return e, 1, false
}

// scale returns e * c for a merged coefficient. Those wrap around, as MLIR's do,
// but stay apart if they would make the one number that its parser refuses.
func (e Expr) scale(c int64) Expr {
	if c == math.MinInt64 {
		return Expr{}
	}
	return e.Mul(Constant(c))
}

func simplifySum(l, r Expr) Expr {
	rest, offset, hasOffset := l.withConstant(AddKind)
	if c, ok := r.Constant(); ok && c == 0 {
		return l
	} else if ok && hasOffset {
		if offset+c == math.MinInt64 {
			return Expr{}
		}
		return rest.Add(Constant(offset + c))
	}
	x, xTimes, _ := l.withConstant(MulKind)
	y, yTimes, _ := r.withConstant(MulKind)
	if x == y {
		return x.scale(xTimes + yTimes)
	}
	if hasOffset {
		return rest.Add(r).Add(l.RHS())
	}
	if r.Kind() != MulKind {
		return Expr{}
	}
	// l - (l floordiv q) * q is l mod q, for a symbolic q and for a constant one.
	term := r.LHS()
	if yTimes == -1 && term.Kind() == MulKind {
		if quotient := term.LHS(); quotient.Kind() != FloorDivKind {
			return Expr{}
		} else if quotient.LHS() == l && quotient.RHS() == term.RHS() {
			return l.Mod(term.RHS())
		}
	}
	dividend, q, constant := term.withConstant(FloorDivKind)
	switch {
	case term.Kind() != FloorDivKind:
	case constant && dividend == l && y == term && q > 0 && yTimes == -q:
		return l.Mod(term.RHS())
	case l.Kind() == AddKind:
		if tail := simplify(AddKind, l.RHS(), r); tail.n != nil {
			return l.LHS().Add(tail)
		}
	}
	return Expr{}
}

func simplifyProduct(l, r Expr) Expr {
	c, constant := r.Constant()
	rest, factor, scaled := l.withConstant(MulKind)
	switch {
	case !r.IsSymbolic():
	case constant && c == 1:
		return l
	case constant && c == 0:
		return r
	case constant && scaled:
		return rest.scale(factor * c)
	case scaled:
		return rest.Mul(r).Mul(l.RHS())
	}
	return Expr{}
}

func simplifyQuotient(kind Kind, l, r Expr, c int64) Expr {
	rest, factor, scaled := l.withConstant(MulKind)
	switch {
	case c == 1:
		return l
	case scaled && factor%c == 0:
		return rest.Mul(Constant(factor / c))
	case kind == FloorDivKind && l.Kind() == AddKind && (l.LHS().KnownDivisor()%c == 0 || l.RHS().KnownDivisor()%c == 0):
		return l.LHS().FloorDiv(r).Add(l.RHS().FloorDiv(r))
	}
	return Expr{}
}

func simplifyMod(l, r Expr, c int64) Expr {
	rest, modulus, nested := l.withConstant(ModKind)
	switch {
	case l.KnownDivisor()%c == 0:
		return Constant(0)
	case l.Kind() == AddKind && l.LHS().KnownDivisor()%c == 0:
		return l.RHS().Mod(r)
	case l.Kind() == AddKind && l.RHS().KnownDivisor()%c == 0:
		return l.LHS().Mod(r)
	case nested && modulus > 0 && modulus%c == 0:
		return rest.Mod(r)
	}
	return Expr{}
}
