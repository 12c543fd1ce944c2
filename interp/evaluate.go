package interp

import (
	"context"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Evaluate runs one op, and returns its results as [Attribute] gives them. All that the op
// and its regions use from outside must be constants. It serves to fold ops.
func Evaluate(ctx context.Context, op *ir.Operation, options Options) ([]types.Attribute, error) {
	l := newLinker(op, new(ir.Symbols), options)
	fn := &Function{op: op, body: &Body{cost: 1}}
	l.all = append(l.all, fn)
	c := l.newCompiler(fn)
	c.body = fn.body
	c.add(op)
	c.emit(instruction{code: leave})
	fn.body.exits = []exit{{c.Slots(op.ResultRange()), c.at}}
	l.finish()
	var results []types.Attribute
	m := l.newMachine(ctx)
	_, err := m.run(fn, nil, func(values []Value) {
		for i, x := range values {
			if v, ok := x.Ref.(*View); ok && !v.isSplat() {
				m.spend(v.Len())
			}
			results = append(results, attributeOf(x, op.Result(i).Type()))
		}
	})
	return results, err
}

// outside returns a value from outside the function in hand, which must be a constant.
func outside(v *ir.Value) Value {
	a := dialect.ConstantOf(v)
	if a == nil {
		Fail(Unsupported("it uses a value from outside that is no constant"))
	}
	return Constant(a, v.Type())
}
