package affine

import (
	"math"
	"strconv"
)

// A Namer appends the name of a dimension or a symbol.
type Namer func(dst []byte, position int, symbol bool) []byte

func defaultName(dst []byte, position int, symbol bool) []byte {
	if dst = append(dst, 'd'); symbol {
		dst[len(dst)-1] = 's'
	}
	return strconv.AppendInt(dst, int64(position), 10)
}

// String returns e as in "d0 * 2 + s0".
func (e Expr) String() string {
	if e.n == nil {
		return "<nil>"
	}
	return string(e.Append(nil, nil))
}

// Append appends e's text to dst. A nil name gives d0, s0 and so on.
func (e Expr) Append(dst []byte, name Namer) []byte {
	if name == nil {
		name = defaultName
	}
	switch e.Kind() {
	case DimKind, SymbolKind:
		return name(dst, int(e.n.value), e.Kind() == SymbolKind)
	case ConstantKind:
		return strconv.AppendInt(dst, e.n.value, 10)
	case AddKind:
		return e.RHS().appendTerm(e.LHS().Append(dst, name), name)
	}
	if rest, c, ok := e.withConstant(MulKind); ok && c == -1 {
		return rest.appendFactor(append(dst, '-'), name)
	}
	operator := [...]string{MulKind: " * ", ModKind: " mod ", FloorDivKind: " floordiv ", CeilDivKind: " ceildiv "}[e.Kind()]
	return e.RHS().appendFactor(append(e.LHS().appendFactor(dst, name), operator...), name)
}

func (e Expr) appendFactor(dst []byte, name Namer) []byte {
	if !e.IsBinary() {
		return e.Append(dst, name)
	}
	return append(e.Append(append(dst, '('), name), ')')
}

// appendTerm appends " + e", or a subtraction if e is negative.
func (e Expr) appendTerm(dst []byte, name Namer) []byte {
	rest, factor, _ := e.withConstant(MulKind)
	switch c, constant := e.Constant(); {
	case constant && c == math.MinInt64, factor == math.MinInt64: // which has no negation
	case constant && c < 0:
		return strconv.AppendUint(append(dst, " - "...), uint64(-c), 10)
	case factor == -1 && rest.Kind() != AddKind:
		return rest.Append(append(dst, " - "...), name)
	case factor == -1:
		return rest.appendFactor(append(dst, " - "...), name)
	case factor < 0:
		return strconv.AppendUint(append(rest.appendFactor(append(dst, " - "...), name), " * "...), uint64(-factor), 10)
	}
	return e.Append(append(dst, " + "...), name)
}

func (n *listNode) appendInputs(dst []byte) []byte {
	list := func(count int, symbol bool, brackets string) {
		dst = append(dst, brackets[0])
		for i := range count {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = defaultName(dst, i, symbol)
		}
		dst = append(dst, brackets[1])
	}
	if list(n.dims, false, "()"); n.symbols > 0 {
		list(n.symbols, true, "[]")
	}
	return dst
}

// String returns m as in "(d0)[s0] -> (d0 + s0)".
func (m Map) String() string {
	if m.n == nil {
		return "<nil>"
	}
	dst := append(m.n.appendInputs(nil), " -> ("...)
	for i, e := range m.n.exprs {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = e.Append(dst, nil)
	}
	return string(append(dst, ')'))
}

// String returns s as in "(d0) : (d0 - 1 >= 0)".
func (s Set) String() string {
	if s.n == nil {
		return "<nil>"
	}
	dst := append(s.n.appendInputs(nil), " : ("...)
	for i, e := range s.n.exprs {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		if dst = e.Append(dst, nil); s.n.equal[i] {
			dst = append(dst, " == 0"...)
		} else {
			dst = append(dst, " >= 0"...)
		}
	}
	return string(append(dst, ')'))
}
