package affineops

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// Compose returns the one result of m at the operands. That is a number or an
// existing value if it can be, and otherwise a new affine.apply into which those
// that define the operands are merged.
func Compose(b *ir.Builder, m affine.Map, operands []dialect.Mixed) dialect.Mixed {
	b.Helper()
	if m.NumResults() != 1 || m.NumInputs() != len(operands) {
		return dialect.Mixed{Value: b.Fail(fmt.Errorf("cannot get one index from %v and %d operands", m, len(operands))).Result(0)}
	}
	bound := boundOf(m, operands).Composed()
	if n, ok := bound.eval(bound.Map.Result(0), bound.constants()); ok {
		return dialect.Mixed{Int: n}
	}
	if v := bound.operand(bound.Map.Result(0)); v != nil {
		return dialect.Mixed{Value: v}
	}
	return dialect.Mixed{Value: Apply(b, bound.Operands, bound.Map)}
}

// ComposeMin is like [Compose], for the least of m's results.
func ComposeMin(b *ir.Builder, m affine.Map, operands []dialect.Mixed) dialect.Mixed {
	b.Helper()
	return composeExtreme(b, m, operands, Min)
}

// ComposeMax is like [Compose], for the greatest of m's results.
func ComposeMax(b *ir.Builder, m affine.Map, operands []dialect.Mixed) dialect.Mixed {
	b.Helper()
	return composeExtreme(b, m, operands, Max)
}

func composeExtreme(b *ir.Builder, m affine.Map, operands []dialect.Mixed,
	build func(*ir.Builder, []*ir.Value, affine.Map, ...ir.BuildOption) *ir.Value,
) dialect.Mixed {
	b.Helper()
	if m.NumResults() == 0 || m.NumInputs() != len(operands) {
		return dialect.Mixed{Value: b.Fail(fmt.Errorf("cannot get one index from %v and %d operands", m, len(operands))).Result(0)}
	}
	var in inputs
	var list []affine.Expr
	for i := range m.NumResults() {
		list = append(list, in.include(boundOf(m.Sub(i, i+1), operands).Composed().Canonical()).Result(0))
	}
	bound := in.with(list).Canonical()
	v := build(b, bound.Operands, bound.Map)
	if b.Err() != nil {
		return dialect.Mixed{Value: v}
	}
	op := v.DefiningOp()
	f := foldMinMax(op, bound.constants())
	if !f.Replaces() {
		return dialect.Mixed{Value: v}
	}
	op.Erase()
	n, _ := intOf(f.Attr)
	return dialect.Mixed{Value: f.Value, Int: n}
}

// boundOf puts the numbers among the operands into the map.
func boundOf(m affine.Map, operands []dialect.Mixed) Bound {
	var in inputs
	exprs := make([]affine.Expr, len(operands))
	for i, operand := range operands {
		if operand.Value == nil {
			exprs[i] = affine.Constant(operand.Int)
		} else {
			exprs[i] = in.add(operand.Value, i >= m.NumDims())
		}
	}
	return in.bind(m, exprs)
}

// operand returns the value that e is, if it is a bare dimension or symbol.
func (b Bound) operand(e affine.Expr) *ir.Value {
	if i, ok := e.Dim(); ok {
		return b.Operands[i]
	}
	if i, ok := e.Symbol(); ok {
		return b.Operands[b.Map.NumDims()+i]
	}
	return nil
}

func (b Bound) equal(other Bound) bool {
	return b.Map == other.Map && slices.Equal(b.Operands, other.Operands)
}

func (b Bound) withResults(list []affine.Expr) Bound {
	return Bound{affine.MapOf(b.Map.NumDims(), b.Map.NumSymbols(), list...), b.Operands}
}

// inputs gathers the operands of a new map.
type inputs struct{ dims, symbols []*ir.Value }

func (in *inputs) add(v *ir.Value, symbol bool) affine.Expr {
	if symbol {
		in.symbols = append(in.symbols, v)
		return affine.Symbol(len(in.symbols) - 1)
	}
	in.dims = append(in.dims, v)
	return affine.Dim(len(in.dims) - 1)
}

// addOnce is like add, but gives a value that is already there its old place.
func (in *inputs) addOnce(v *ir.Value, symbol bool) affine.Expr {
	if i := slices.Index(in.symbols, v); symbol && i >= 0 {
		return affine.Symbol(i)
	}
	if i := slices.Index(in.dims, v); !symbol && i >= 0 {
		return affine.Dim(i)
	}
	return in.add(v, symbol)
}

// bind returns m over the gathered operands, with an expression for each old input.
func (in *inputs) bind(m affine.Map, exprs []affine.Expr) Bound {
	return Bound{m.Replace(exprs[:m.NumDims()], exprs[m.NumDims():], len(in.dims), len(in.symbols)), slices.Concat(in.dims, in.symbols)}
}

// include adds b's operands, and returns its map over them.
func (in *inputs) include(b Bound) affine.Map {
	exprs := make([]affine.Expr, len(b.Operands))
	for i, v := range b.Operands {
		exprs[i] = in.add(v, i >= b.Map.NumDims())
	}
	return in.bind(b.Map, exprs).Map
}

// with returns the bound that has these results over the gathered operands.
func (in *inputs) with(list []affine.Expr) Bound {
	return Bound{affine.MapOf(len(in.dims), len(in.symbols), list...), slices.Concat(in.dims, in.symbols)}
}

func input(m affine.Map, i int) affine.Expr {
	if i < m.NumDims() {
		return affine.Dim(i)
	}
	return affine.Symbol(i - m.NumDims())
}

// Composed returns the bound with the affine.apply ops that define its operands
// merged in, in [Bound.Canonical] form and simplified. Merging stops before an
// expression grows past a [affine.Expr.Size] of 256.
func (b Bound) Composed() Bound {
	b, _ = b.compose()
	return b
}

// compose also lists the ops that it has merged, each before its producers.
func (b Bound) compose() (_ Bound, applies []*ir.Operation) {
	for b.Map.NumResults() > 0 {
		at := slices.IndexFunc(b.Operands, func(v *ir.Value) bool {
			op := v.DefiningOp()
			return ir.Is[ApplyOp](op) && !leadsBack(op)
		})
		if at < 0 {
			joined, ok := b.joinDigits()
			if !ok {
				break
			}
			b = joined
			continue
		}
		var in inputs
		exprs := make([]affine.Expr, len(b.Operands))
		for i, v := range b.Operands {
			if i != at {
				exprs[i] = in.add(v, i >= b.Map.NumDims())
			}
		}
		apply := ApplyOp{b.Operands[at].DefiningOp()}
		inner, sure := Bound{apply.Map(), apply.OperandRange().Slice()}.canonical()
		if !sure && at >= b.Map.NumDims() && inner.Map.NumDims() > 0 {
			break // a dimension cannot stand in for a symbol
		}
		exprs[at] = in.include(inner).Result(0)
		merged := in.bind(b.Map, exprs)
		if size := largest(merged.Map); size > maxComposed && size > largest(b.Map) {
			break
		}
		b, applies = merged, append(applies, apply.Operation)
	}
	b = b.Canonical()
	return Bound{b.Map.Simplify(), b.Operands}, applies
}

// maxComposed stops a chain of maps that each use an input twice from doubling.
const maxComposed = 256

func largest(m affine.Map) (size int) {
	for e := range m.Results() {
		size = max(size, e.Size())
	}
	return size
}

// leadsBack reports whether op uses a value that is not defined before it, as
// each cycle in a graph region does somewhere.
func leadsBack(op *ir.Operation) bool {
	for v := range op.Operands() {
		if def := v.DefiningOp(); def != nil && op.Block() != nil && def.Block() == op.Block() && !def.IsBefore(op) {
			return true
		}
	}
	return false
}

// Canonical returns the bound with each operand that can be a symbol as one,
// with constants in the map, and without unused or repeated operands.
func (b Bound) Canonical() Bound {
	b, _ = b.canonical()
	return b
}

// canonical also reports whether [asSymbol] was sure of each operand.
func (b Bound) canonical() (_ Bound, allSure bool) {
	if allSure = true; len(b.Operands) == 0 {
		return b, true
	}
	// Those that change sides go after those that stay.
	var in inputs
	var moving []int
	exprs := make([]affine.Expr, len(b.Operands))
	for i, v := range b.Operands {
		was := i >= b.Map.NumDims()
		symbol, sure := asSymbol(v, was)
		if allSure = allSure && sure; symbol == was {
			exprs[i] = in.add(v, symbol)
		} else {
			moving = append(moving, i)
		}
	}
	for _, i := range moving {
		exprs[i] = in.add(b.Operands[i], i < b.Map.NumDims())
	}
	b, in = in.bind(b.Map, exprs), inputs{}
	used := make([]bool, len(b.Operands))
	for e := range b.Map.Results() {
		markInputs(used, b.Map.NumDims(), e)
	}
	for i, v := range b.Operands {
		symbol := i >= b.Map.NumDims()
		if n, ok := (dialect.Mixed{Value: v}).Constant(); ok && symbol || !used[i] {
			exprs[i] = affine.Constant(n)
		} else {
			exprs[i] = in.addOnce(v, symbol)
		}
	}
	return in.bind(b.Map, exprs), allSure
}

func markInputs(used []bool, dims int, e affine.Expr) {
	if i, ok := e.Dim(); ok {
		used[i] = true
	} else if i, ok := e.Symbol(); ok {
		used[dims+i] = true
	} else if e.IsBinary() {
		markInputs(used, dims, e.LHS())
		markInputs(used, dims, e.RHS())
	}
}
