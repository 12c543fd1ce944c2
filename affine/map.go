package affine

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/internal/intern"
)

// listNode is what a map or a set holds.
type listNode struct {
	dims, symbols int
	exprs         []Expr
	equal         []bool // of a set
}

var lists intern.Table[listNode]

func newList(dims, symbols int, list []Expr, equal []bool) (*listNode, error) {
	if dims < 0 || symbols < 0 {
		return nil, fmt.Errorf("cannot have %d dimensions and %d symbols", dims, symbols)
	}
	hash := intern.Mix(uint64(dims), uint64(symbols)<<32)
	for _, e := range list {
		if e.n == nil || e.n.dims > dims || e.n.symbols > symbols {
			return nil, fmt.Errorf("expected an expression over %d dimensions and %d symbols, found %v", dims, symbols, e)
		}
		hash = intern.Mix(hash, e.n.hash)
	}
	return lists.Get(hash, func(n *listNode) bool {
		return n.dims == dims && n.symbols == symbols && slices.Equal(n.exprs, list) && slices.Equal(n.equal, equal)
	}, func() *listNode { return &listNode{dims, symbols, slices.Clone(list), equal} }), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("affine: " + err.Error())
	}
	return value
}

// A Map is a function from dimensions and symbols to a list of expressions. The
// zero value is no map.
type Map struct{ n *listNode }

// NewMap returns the map with these results, which may use only the given
// numbers of dimensions and symbols.
func NewMap(dims, symbols int, results ...Expr) (Map, error) {
	n, err := newList(dims, symbols, results, nil)
	return Map{n}, err
}

// MapOf is like [NewMap], but panics on an error.
func MapOf(dims, symbols int, results ...Expr) Map { return must(NewMap(dims, symbols, results...)) }

// Identity returns (d0, …) -> (d0, …) over n dimensions.
func Identity(n int) Map { return MinorIdentity(n, n) }

// MinorIdentity returns the map from dims dimensions to the last results of them.
func MinorIdentity(dims, results int) Map {
	list := make([]Expr, results)
	for i := range list {
		list[i] = Dim(dims - results + i)
	}
	return MapOf(dims, 0, list...)
}

// Projection returns the map from dims dimensions to those at the positions.
func Projection(dims int, positions ...int) Map {
	list := make([]Expr, len(positions))
	for i, p := range positions {
		list[i] = Dim(p)
	}
	return MapOf(dims, 0, list...)
}

// NumDims returns the number of dimensions.
func (m Map) NumDims() int { return m.n.dims }

// NumSymbols returns the number of symbols.
func (m Map) NumSymbols() int { return m.n.symbols }

// NumInputs returns the number of dimensions and symbols together.
func (m Map) NumInputs() int { return m.n.dims + m.n.symbols }

// NumResults returns the number of results.
func (m Map) NumResults() int { return len(m.n.exprs) }

// Result returns the i'th result.
func (m Map) Result(i int) Expr { return m.n.exprs[i] }

// Results ranges over the results.
func (m Map) Results() iter.Seq[Expr] { return slices.Values(m.n.exprs) }

// IsIdentity reports whether the results are the dimensions, in order.
func (m Map) IsIdentity() bool { return m.n.dims == len(m.n.exprs) && m.IsMinorIdentity() }

// IsMinorIdentity reports whether the results are the last dimensions, in order.
func (m Map) IsMinorIdentity() bool {
	for i, e := range m.n.exprs {
		if d, ok := e.Dim(); !ok || d != m.n.dims-len(m.n.exprs)+i {
			return false
		}
	}
	return true
}

// IsPermutation reports whether the results are the dimensions, in any order.
func (m Map) IsPermutation() bool { return m.n.dims == len(m.n.exprs) && m.IsProjectedPermutation() }

// IsProjectedPermutation reports whether m has no symbols, and its results are
// different dimensions.
func (m Map) IsProjectedPermutation() bool {
	seen := make([]bool, m.n.dims)
	for _, e := range m.n.exprs {
		d, ok := e.Dim()
		if !ok || seen[d] {
			return false
		}
		seen[d] = true
	}
	return m.n.symbols == 0
}

// Inverse returns the map that takes m's results back to its dimensions, from
// the first result that is each dimension. It fails if one is missing.
func (m Map) Inverse() (Map, bool) {
	list := make([]Expr, m.n.dims)
	for i, e := range slices.Backward(m.n.exprs) {
		if d, ok := e.Dim(); ok {
			list[d] = Dim(i)
		}
	}
	inverse, err := NewMap(len(m.n.exprs), 0, list...)
	return inverse, err == nil
}

// Replace applies [Expr.Replace] to each result, and gives the new map the
// given numbers of dimensions and symbols.
func (m Map) Replace(dims, symbols []Expr, numDims, numSymbols int) Map {
	list := make([]Expr, len(m.n.exprs))
	for i, e := range m.n.exprs {
		list[i] = e.Replace(dims, symbols)
	}
	return MapOf(numDims, numSymbols, list...)
}

// Compose returns m applied to the results of inner. It has inner's dimensions,
// and m's symbols followed by inner's. It panics unless the counts fit.
func (m Map) Compose(inner Map) Map {
	if m.NumDims() != inner.NumResults() {
		panic(fmt.Sprintf("affine: cannot apply %v to the results of %v", m, inner))
	}
	shifted := make([]Expr, inner.NumSymbols())
	for i := range shifted {
		shifted[i] = Symbol(m.NumSymbols() + i)
	}
	symbols := m.NumSymbols() + inner.NumSymbols()
	inner = inner.Replace(nil, shifted, inner.NumDims(), symbols)
	return m.Replace(inner.n.exprs, nil, inner.NumDims(), symbols)
}

// A Set is the points that meet some constraints. The zero value is no set.
type Set struct{ n *listNode }

// A Constraint says that an expression is at least zero, or equal to zero.
type Constraint struct {
	Expr  Expr
	Equal bool
}

// NewSet returns the set with these constraints. With none, it holds every point.
func NewSet(dims, symbols int, constraints ...Constraint) (Set, error) {
	if len(constraints) == 0 {
		constraints = []Constraint{{Constant(0), true}}
	}
	list, equal := make([]Expr, len(constraints)), make([]bool, len(constraints))
	for i, c := range constraints {
		list[i], equal[i] = c.Expr, c.Equal
	}
	n, err := newList(dims, symbols, list, equal)
	return Set{n}, err
}

// SetOf is like [NewSet], but panics on an error.
func SetOf(dims, symbols int, constraints ...Constraint) Set {
	return must(NewSet(dims, symbols, constraints...))
}

// NumDims returns the number of dimensions.
func (s Set) NumDims() int { return s.n.dims }

// NumSymbols returns the number of symbols.
func (s Set) NumSymbols() int { return s.n.symbols }

// NumInputs returns the number of dimensions and symbols together.
func (s Set) NumInputs() int { return s.n.dims + s.n.symbols }

// NumConstraints returns the number of constraints.
func (s Set) NumConstraints() int { return len(s.n.exprs) }

// Constraint returns the i'th constraint.
func (s Set) Constraint(i int) Constraint { return Constraint{s.n.exprs[i], s.n.equal[i]} }

// Sub returns the map with m's inputs, and its results from i up to j.
func (m Map) Sub(i, j int) Map { return MapOf(m.n.dims, m.n.symbols, m.n.exprs[i:j]...) }

// Uses reports whether part occurs in any of m's results.
func (m Map) Uses(part Expr) bool {
	return slices.ContainsFunc(m.n.exprs, func(e Expr) bool { return e.Uses(part) })
}

// Constant returns the value of a map whose one result is a constant.
func (m Map) Constant() (int64, bool) {
	if len(m.n.exprs) != 1 {
		return 0, false
	}
	return m.n.exprs[0].Constant()
}

// Map returns the map whose results are the constraints' expressions.
func (s Set) Map() Map { return MapOf(s.n.dims, s.n.symbols, s.n.exprs...) }
