// Package affine has affine expressions, maps and integer sets.
//
// They are immutable and need no context: == is equality, and they serve as map
// keys. Expressions are simplified as they are built, as MLIR's are.
package affine

import (
	"math"

	"github.com/go-mlir/mlir/internal/intern"
)

// Kind is the kind of an [Expr].
type Kind uint8

// The kinds. Those up to CeilDivKind have two operands.
const (
	AddKind Kind = iota
	MulKind
	ModKind
	FloorDivKind
	CeilDivKind
	ConstantKind
	DimKind
	SymbolKind
)

// An Expr is an expression over dimensions, symbols and constants. The zero
// value is no expression.
type Expr struct{ n *exprNode }

type exprNode struct {
	kind          Kind
	lhs, rhs      Expr
	value         int64 // or position
	divisor       int64
	hash          uint64
	depth, size   int
	dims, symbols int // one more than the highest position in use
	semiAffine    bool
}

var exprs intern.Table[exprNode]

func newExpr(kind Kind, lhs, rhs Expr, value int64) Expr {
	hash := intern.Mix(uint64(kind)<<56, uint64(value))
	if lhs.n != nil {
		hash = intern.Mix(intern.Mix(hash, lhs.n.hash), rhs.n.hash)
	}
	return Expr{exprs.Get(hash, func(n *exprNode) bool {
		return n.kind == kind && n.lhs == lhs && n.rhs == rhs && n.value == value
	}, func() *exprNode {
		n := &exprNode{kind: kind, lhs: lhs, rhs: rhs, value: value, hash: hash, divisor: 1, size: 1}
		n.summarize()
		return n
	})}
}

func (n *exprNode) summarize() {
	switch n.kind {
	case ConstantKind:
		n.divisor = max(n.value, -n.value)
		return
	case DimKind:
		n.dims = int(n.value) + 1
		return
	case SymbolKind:
		n.symbols = int(n.value) + 1
		return
	}
	l, r := n.lhs.n, n.rhs.n
	n.depth, n.dims, n.symbols = max(l.depth, r.depth)+1, max(l.dims, r.dims), max(l.symbols, r.symbols)
	n.size = min(l.size+r.size+1, 1<<29)
	n.semiAffine = l.semiAffine || r.semiAffine ||
		n.kind != AddKind && r.kind != ConstantKind && (n.kind != MulKind || l.kind != ConstantKind)
	switch n.kind {
	case AddKind, ModKind:
		n.divisor = gcd(l.divisor, r.divisor)
	case MulKind:
		n.divisor = l.divisor * r.divisor // wraps around, as the product does
	default:
		if r.kind == ConstantKind && r.value != 0 && l.divisor%r.value == 0 {
			n.divisor = l.divisor / r.divisor
		}
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func multiply(a, b int64) (int64, bool) {
	c := a * b
	return c, a == 0 || c/a == b && (a != -1 || b != math.MinInt64)
}

func position(kind Kind, i int) Expr {
	if i < 0 {
		panic("affine: negative position")
	}
	return newExpr(kind, Expr{}, Expr{}, int64(i))
}

// Dim returns the dimension di.
func Dim(i int) Expr { return position(DimKind, i) }

// Symbol returns the symbol si.
func Symbol(i int) Expr { return position(SymbolKind, i) }

// Constant returns the constant n.
func Constant(n int64) Expr { return newExpr(ConstantKind, Expr{}, Expr{}, n) }

// Kind returns e's kind.
func (e Expr) Kind() Kind { return e.n.kind }

// IsBinary reports whether e has two operands.
func (e Expr) IsBinary() bool { return e.n.kind < ConstantKind }

// LHS returns the left operand of a binary expression.
func (e Expr) LHS() Expr { return e.n.lhs }

// RHS returns the right operand of a binary expression.
func (e Expr) RHS() Expr { return e.n.rhs }

// Constant returns e's value, if e is a constant.
func (e Expr) Constant() (int64, bool) { return e.n.value, e.n.kind == ConstantKind }

// Dim returns e's position, if e is a dimension.
func (e Expr) Dim() (int, bool) { return int(e.n.value), e.n.kind == DimKind }

// Symbol returns e's position, if e is a symbol.
func (e Expr) Symbol() (int, bool) { return int(e.n.value), e.n.kind == SymbolKind }

// Depth returns how deeply e nests. A dimension, symbol or constant has depth 0.
func (e Expr) Depth() int { return e.n.depth }

// Size returns how many operators, dimensions, symbols and constants e has when
// written out, up to 1<<29. Substitution can double it at each step.
func (e Expr) Size() int { return e.n.size }

// IsSymbolic reports whether e uses no dimension.
func (e Expr) IsSymbolic() bool { return e.n.dims == 0 }

// IsPure reports whether e multiplies and divides by constants alone.
func (e Expr) IsPure() bool { return !e.n.semiAffine }

// KnownDivisor returns the largest number that is known to divide e.
func (e Expr) KnownDivisor() int64 { return e.n.divisor }

// Uses reports whether part is e or occurs in it.
func (e Expr) Uses(part Expr) bool {
	return e == part || e.IsBinary() && (e.n.lhs.Uses(part) || e.n.rhs.Uses(part))
}

// Replace returns e with dims[i] for each di and symbols[i] for each si.
// Positions beyond the slices stay.
func (e Expr) Replace(dims, symbols []Expr) Expr {
	switch n := e.n; {
	case n.kind == DimKind && n.value < int64(len(dims)):
		return dims[n.value]
	case n.kind == SymbolKind && n.value < int64(len(symbols)):
		return symbols[n.value]
	case e.IsBinary():
		if lhs, rhs := n.lhs.Replace(dims, symbols), n.rhs.Replace(dims, symbols); lhs != n.lhs || rhs != n.rhs {
			return combine(n.kind, lhs, rhs)
		}
	}
	return e
}

// Eval returns e's value. It fails on overflow, on division by zero, on a
// modulus below one, or if a position is beyond the slices.
func (e Expr) Eval(dims, symbols []int64) (int64, bool) {
	switch n := e.n; {
	case n.dims > len(dims) || n.symbols > len(symbols):
		return 0, false
	case n.kind == DimKind:
		return dims[n.value], true
	case n.kind == SymbolKind:
		return symbols[n.value], true
	case n.kind == ConstantKind:
		return n.value, true
	}
	a, okA := e.n.lhs.Eval(dims, symbols)
	b, okB := e.n.rhs.Eval(dims, symbols)
	value, ok := fold(e.n.kind, a, b)
	return value, ok && okA && okB
}
