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
	var in inputs
	exprs := make([]affine.Expr, len(operands))
	for i, operand := range operands {
		if operand.Value == nil {
			exprs[i] = affine.Constant(operand.Int)
		} else {
			exprs[i] = in.add(operand.Value, i >= m.NumDims())
		}
	}
	bound := in.bind(m, exprs).Composed()
	if n, ok := bound.Map.Constant(); ok {
		return dialect.Mixed{Int: n}
	}
	if bound.Map.Result(0).IsBinary() {
		return dialect.Mixed{Value: Apply(b, bound.Operands, bound.Map)}
	}
	i, isDim := bound.Map.Result(0).Dim()
	if !isDim {
		i += bound.Map.NumDims()
	}
	return dialect.Mixed{Value: bound.Operands[i]}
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

func input(m affine.Map, i int) affine.Expr {
	if i < m.NumDims() {
		return affine.Dim(i)
	}
	return affine.Symbol(i - m.NumDims())
}

// Composed returns the bound with the affine.apply ops that define its operands
// merged in, in [Bound.Canonical] form and simplified.
func (b Bound) Composed() Bound {
	for b.Map.NumResults() > 0 {
		at := slices.IndexFunc(b.Operands, func(v *ir.Value) bool {
			op := v.DefiningOp()
			return ir.Is[ApplyOp](op) && !leadsBack(op)
		})
		if at < 0 {
			break
		}
		var in inputs
		exprs := make([]affine.Expr, len(b.Operands))
		for i, v := range b.Operands {
			if i != at {
				exprs[i] = in.add(v, i >= b.Map.NumDims())
			}
		}
		apply := ApplyOp{b.Operands[at].DefiningOp()}
		inner := Bound{apply.Map(), apply.OperandRange().Slice()}.Canonical()
		shifted := make([]affine.Expr, len(inner.Operands))
		for i, v := range inner.Operands {
			shifted[i] = in.add(v, i >= inner.Map.NumDims())
		}
		exprs[at] = in.bind(inner.Map, shifted).Map.Result(0)
		b = in.bind(b.Map, exprs)
	}
	b = b.Canonical()
	return Bound{b.Map.Simplify(), b.Operands}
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
	if len(b.Operands) == 0 {
		return b
	}
	// Those that change sides go after those that stay.
	var in inputs
	exprs := make([]affine.Expr, len(b.Operands))
	for _, moving := range [...]bool{false, true} {
		for i, v := range b.Operands {
			if was := i >= b.Map.NumDims(); exprs[i] == (affine.Expr{}) {
				if symbol := IsValidSymbol(v) || was && !IsValidDim(v); moving == (symbol != was) {
					exprs[i] = in.add(v, symbol)
				}
			}
		}
	}
	b, in = in.bind(b.Map, exprs), inputs{}
	for i, v := range b.Operands {
		symbol := i >= b.Map.NumDims()
		if n, ok := (dialect.Mixed{Value: v}).Constant(); ok && symbol || !b.Map.Uses(input(b.Map, i)) {
			exprs[i] = affine.Constant(n)
		} else {
			exprs[i] = in.addOnce(v, symbol)
		}
	}
	return in.bind(b.Map, exprs)
}
