package affine

import (
	"cmp"
	"slices"
)

// Simplify returns m with each result as a sum of distinct terms, in MLIR's order.
func (m Map) Simplify() Map {
	list := make([]Expr, len(m.n.exprs))
	for i, e := range m.n.exprs {
		list[i] = e.Simplify(m.n.dims, m.n.symbols)
	}
	return MapOf(m.n.dims, m.n.symbols, list...)
}

// Simplify returns e as a sum of distinct terms. The numbers of dimensions and
// symbols of its map bear on their order. It returns e itself if that, or the sum,
// has a [Expr.Size] above 1,024.
func (e Expr) Simplify(dims, symbols int) Expr {
	if !e.IsBinary() || e.Size() > maxSimplified {
		return e
	}
	if !e.IsPure() {
		e = e.cancelSymbols()
	}
	f := flattener{dims: max(dims, e.n.dims), symbols: max(symbols, e.n.symbols)}
	s, ok := f.flatten(e)
	if !ok {
		return e
	}
	if plain := f.expr(s); plain.Size() > maxSimplified {
		return e
	} else if e.IsPure() || plain == e {
		return plain
	}
	return f.semiAffineExpr(s)
}

// maxSimplified stops flattening, which doubles an expression at each nested mod.
const maxSimplified = 1024

// A sum holds a constant, and then a coefficient for each dimension, symbol and
// local of a flattener. Those beyond its length are zero.
type sum []int64

func (s sum) plus(i int, c int64) sum {
	for len(s) <= i {
		s = append(s, 0)
	}
	s[i] += c
	return s
}

// cancel divides a copy of s, and c, by their greatest common divisor.
func (s sum) cancel(c int64) (sum, int64) {
	common := c
	for _, n := range s {
		common = gcd(common, n)
	}
	reduced := make(sum, len(s))
	for i, n := range s {
		reduced[i] = n / common
	}
	return reduced, c / common
}

type flattener struct {
	dims, symbols int
	locals        []Expr // the terms that are not linear
}

func (f *flattener) term(i int) Expr {
	switch i--; {
	case i < f.dims:
		return Dim(i)
	case i < f.dims+f.symbols:
		return Symbol(i - f.dims)
	}
	return f.locals[i-f.dims-f.symbols]
}

func (f *flattener) local(e Expr) int {
	i := slices.Index(f.locals, e)
	if i < 0 {
		i, f.locals = len(f.locals), append(f.locals, e)
	}
	return 1 + f.dims + f.symbols + i
}

func (f *flattener) flatten(e Expr) (sum, bool) {
	switch e.Kind() {
	case ConstantKind:
		return sum{e.n.value}, true
	case DimKind:
		return sum{}.plus(1+int(e.n.value), 1), true
	case SymbolKind:
		return sum{}.plus(1+f.dims+int(e.n.value), 1), true
	}
	l, okL := f.flatten(e.LHS())
	r, okR := f.flatten(e.RHS())
	switch {
	case !okL || !okR || len(f.locals) > 0 && f.locals[len(f.locals)-1].Size() > maxSimplified:
		return nil, false
	case e.Kind() == AddKind:
		for i, c := range r {
			l = l.plus(i, c)
		}
		return l, true
	case e.RHS().Kind() != ConstantKind:
		return sum{}.plus(f.local(combine(e.Kind(), f.expr(l), f.expr(r))), 1), true
	case e.Kind() == MulKind:
		for i := range l {
			l[i] *= r[0]
		}
		return l, true
	case r[0] <= 0:
		return nil, false
	}
	dividend, divisor := l.cancel(r[0])
	switch {
	case divisor == 1 && e.Kind() == ModKind:
		return sum{0}, true
	case divisor == 1:
		return dividend, true
	case e.Kind() == ModKind:
		return l.plus(f.local(f.expr(dividend).FloorDiv(Constant(divisor))), -r[0]), true
	}
	return sum{}.plus(f.local(combine(e.Kind(), f.expr(dividend), Constant(divisor))), 1), true
}

func (f *flattener) expr(s sum) Expr {
	e := Constant(0)
	for i := 1; i < len(s); i++ {
		if s[i] != 0 {
			e = e.Add(f.term(i).Mul(Constant(s[i])))
		}
	}
	return e.Add(Constant(s[0]))
}

// semiAffineExpr is like expr, but puts each simple product or quotient beside
// the dimension or symbol that it starts with.
func (f *flattener) semiAffineExpr(s sum) Expr {
	type entry struct {
		position, rank int
		term           Expr
	}
	var sorted, rest []entry
	before, after := 0, max(f.dims, f.symbols)
	for k := range len(s) - 1 {
		i := 1 + (k+f.dims)%(len(s)-1) // dimensions come last
		if s[i] == 0 {
			continue
		}
		t := f.term(i)
		head, next := t, entry{term: t.Mul(Constant(s[i]))}
		if t.IsBinary() {
			head = t.LHS()
		}
		switch next.position = int(head.n.value); {
		case head.Kind() < DimKind, t.IsBinary() && t.RHS().IsBinary(), !t.IsBinary() && i > f.dims+f.symbols:
			rest = append(rest, next)
			continue
		case head.Kind() == SymbolKind:
			next.rank, after = after, after+1
		case t.IsBinary() && t.RHS().Kind() != ConstantKind:
			next.rank = int(t.RHS().n.value)
		default:
			before--
			next.rank = before
		}
		sorted = append(sorted, next)
	}
	slices.SortStableFunc(sorted, func(a, b entry) int { return cmp.Or(a.position-b.position, a.rank-b.rank) })
	e := Constant(0)
	for _, next := range slices.Concat(sorted, rest) {
		e = e.Add(next.term)
	}
	return e.Add(Constant(s[0]))
}

// cancelSymbols carries out the divisions by a symbol that leave no remainder.
func (e Expr) cancelSymbols() Expr {
	if !e.IsBinary() {
		return e
	}
	l, r := e.LHS().cancelSymbols(), e.RHS().cancelSymbols()
	if e.Kind() == ModKind && l.Kind() == AddKind && l.RHS() == l.LHS().Mod(r).Neg() {
		return Constant(0) // x - x mod r is a multiple of r
	}
	if e.Kind() > MulKind && r.Kind() == SymbolKind {
		if quotient, ok := l.over(r, e.Kind()); ok && e.Kind() == ModKind {
			return Constant(0)
		} else if ok {
			return quotient
		}
	}
	return combine(e.Kind(), l, r)
}

// over returns e / symbol if that is exact, or commutes with a division of that
// kind. AddKind allows none.
func (e Expr) over(symbol Expr, kind Kind) (Expr, bool) {
	switch e.Kind() {
	case ConstantKind:
		return e, e.n.value == 0
	case DimKind, SymbolKind:
		return Constant(1), e == symbol
	case AddKind, ModKind:
		l, okL := e.LHS().over(symbol, AddKind)
		r, okR := e.RHS().over(symbol, AddKind)
		return combine(e.Kind(), l, r), okL && okR
	case MulKind:
		if l, ok := e.LHS().over(symbol, AddKind); ok {
			return l.Mul(e.RHS()), true
		}
		r, ok := e.RHS().over(symbol, AddKind)
		return e.LHS().Mul(r), ok
	}
	l, ok := e.LHS().over(symbol, kind)
	return combine(e.Kind(), l, e.RHS()), ok && e.Kind() == kind
}
