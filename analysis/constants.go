package analysis

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Constant is what a value always is. The zero Constant says that it may vary.
type Constant struct {
	_       struct{}
	Value   types.Attribute
	Dialect *ir.DialectInfo // whose folder found it, for [dialect.BuildConstant]
}

// Constants finds the values in root that are the same on every run, by asking
// the ops' folders. A folder may edit its op, so nothing else may read the IR
// meanwhile. An edit that rests on more than constant ops is always undone.
func Constants(ctx context.Context, root *ir.Operation) (*Facts[Constant], error) {
	return Forward[Constant]{
		Join: func(a, b Constant) Constant {
			if a.Value != b.Value {
				return Constant{}
			}
			return a
		},
		Transfer: new(trialFolder).transfer,
		Constant: func(c Constant) types.Attribute { return c.Value },
	}.Run(ctx, root)
}

// A trialFolder folds ops and undoes what that does to them.
type trialFolder struct {
	constants  []types.Attribute
	operands   []*ir.Value
	properties []types.Attribute
	results    []types.Type
	symbols    ir.Symbols
}

func (t *trialFolder) transfer(op *ir.Operation, fact func(*ir.Value) Constant, results []Constant) {
	if op.NumRegions() > 0 { // a change in there could not be undone
		return
	}
	t.save(op)
	t.constants = t.constants[:0]
	guessed := false
	for _, v := range t.operands {
		value := fact(v).Value
		t.constants, guessed = append(t.constants, value), guessed || value != nil && value != dialect.ConstantOf(v)
	}
	folded := dialect.TryFoldWithSymbols(op, t.constants, &t.symbols)
	if folded.InPlace || guessed { // a folder that finds a result may have edited op on the way
		t.restore(op)
	}
	if !folded.Replaces() {
		return
	}
	for i := range results {
		if one := folded.At(i); one.Attr != nil {
			results[i] = Constant{Value: one.Attr, Dialect: op.Info().Dialect()}
		} else {
			results[i] = fact(one.Value)
		}
	}
}

func (t *trialFolder) save(op *ir.Operation) {
	t.operands = slices.AppendSeq(t.operands[:0], op.Operands())
	t.properties, t.results = t.properties[:0], t.results[:0]
	for i := range op.Info().NumProperties() {
		t.properties = append(t.properties, op.Property(i))
	}
	for i := range op.NumResults() {
		t.results = append(t.results, op.Result(i).Type())
	}
}

func (t *trialFolder) restore(op *ir.Operation) {
	same := op.NumOperands() == len(t.operands)
	for i := 0; same && i < len(t.operands); i++ {
		same = op.Operand(i) == t.operands[i]
	}
	if !same {
		op.ReplaceOperands(0, op.NumOperands(), t.operands...)
	}
	for i, a := range t.properties {
		if op.Property(i) != a {
			op.SetProperty(i, a)
		}
	}
	for i, typ := range t.results {
		op.Result(i).SetType(typ)
	}
}
