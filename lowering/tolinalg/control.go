package tolinalg

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func forward(_ *lowering, _ *ir.Operation, in []array) []array { return in }

func inlined(l *lowering, op *ir.Operation, in []array) []array { return l.inline(op.Region(0), in) }

func tupleElement(_ *lowering, op *ir.Operation, in []array) []array {
	for i := range int(hloattr.Get[int32](op, "index")) {
		in = in[len(leaves(op.Operand(0).Type().(types.TupleType).At(i))):]
	}
	return in
}

func composite(l *lowering, op *ir.Operation, _ []array) []array {
	return l.call(op, op.Attr("decomposition"))
}

func isAssertion(op *ir.Operation) bool {
	return hloattr.Get[string](op, "call_target_name") == "shape_assertion" && op.NumOperands() > 0 &&
		op.NumResults() == 0 &&
		op.Operand(0).Type() == types.Tensor(nil, types.I1)
}

// isAnnotation reports whether a custom call only says where or how its operands are stored.
func isAnnotation(op *ir.Operation) bool {
	switch hloattr.Get[string](op, "call_target_name") {
	case "Sharding", "LayoutConstraint", "annotate_device_placement", "MoveToHost", "MoveToDevice",
		"xla.sdy.FuncResultSharding":
		return slices.Equal(op.OperandRange().Types(), op.ResultRange().Types())
	}
	return false
}

func customCall(l *lowering, op *ir.Operation, in []array) []array {
	if isAssertion(op) {
		message := "a shape assertion failed"
		if text, ok := op.Attr("error_message").(attrs.StringAttr); ok {
			message += ": " + text.Value()
		}
		cf.Assert(l.b, l.at(in[0]), message)
	}
	return in
}

// carriers returns the types in which scf passes on tensors of the old types: a scalar for one without dimensions.
func carriers(old []types.Type) []types.Type {
	list := lowered(old...)
	for i, t := range list {
		if t := t.(types.TensorType); t.Rank() == 0 {
			list[i] = t.Elem()
		}
	}
	return list
}

func (l *lowering) carried(list []array, old []types.Type) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, a := range l.fitAll(list, old) {
		if a.rank() == 0 {
			values[i] = l.at(a)
		} else {
			values[i] = l.tensor(a)
		}
	}
	return values
}

// branch lowers if and case. An index out of range picks the last region.
func branch(l *lowering, op *ir.Operation, in []array) []array {
	old := leaves(op.ResultRange().Types()...)
	var bodies []func([]*ir.Value)
	for r := range op.Regions() {
		bodies = append(bodies, func([]*ir.Value) { scf.Yield(l.b, l.carried(l.inline(r, nil), old)) })
	}
	var made *ir.Operation
	if last := len(bodies) - 1; shortName(op) == "if" {
		made = scf.If(l.b, carriers(old), l.at(in[0]), bodies[0], bodies[1]).Operation
	} else {
		made = scf.IndexSwitch(l.b, carriers(old), l.indexAt(in[0]).Value, hloattr.DimsExcept(last), bodies[last],
			bodies[:last]).Operation
	}
	return wrapAll(made.ResultRange().Slice(), old)
}

func while(l *lowering, op *ir.Operation, in []array) []array {
	old, body := leaves(op.ResultRange().Types()...), op.Region(1).Entry()
	loop := scf.While(l.b, carriers(old), l.carried(in, old), func(args []*ir.Value) {
		scf.Condition(l.b, l.at(l.inline(op.Region(0), wrapAll(args, old))[0]), args)
	}, func(args []*ir.Value) {
		next := l.carried(l.inline(op.Region(1), wrapAll(args, old)), old)
		var keeps []bool
		for i, v := range body.Last().OperandRange().All() {
			same := hasShapeOf(v, body.Argument(i), map[*ir.Value]bool{})
			for _, t := range leaves(v.Type()) {
				keeps = append(keeps, same || t.(types.TensorType).HasStaticShape())
			}
		}
		scf.Yield(l.b, l.writeBack(next, args, keeps))
	})
	return wrapAll(loop.ResultRange().Slice(), old)
}

// hasShapeOf reports whether v is sure to have the sizes of origin.
func hasShapeOf(v, origin *ir.Value, seen map[*ir.Value]bool) bool {
	op := v.DefiningOp()
	if v == origin || op == nil || seen[v] {
		return v == origin
	}
	seen[v] = true
	switch name := shortName(op); name {
	case "dynamic_update_slice", "scatter", "sort", "reverse", "while", "optimization_barrier":
		return hasShapeOf(op.Operand(v.Index()), origin, seen)
	default:
		if slices.Contains(strings.Fields(elementwiseOps), name) {
			for operand := range op.Operands() {
				if hasShapeOf(operand, origin, seen) {
					return true
				}
			}
		}
	}
	return false
}

// writeBack copies each next tensor that keeps its sizes into the loop's own, as bufferization asks.
func (l *lowering) writeBack(next, args []*ir.Value, keeps []bool) []*ir.Value {
	var moved []int
	for i, v := range next {
		if !keeps[i] || !types.IsTensor(v.Type()) || updatesInPlace(v, args[i]) {
			continue
		}
		if moved = append(moved, i); slices.Contains(args, v) { // it may be overwritten before its turn
			next[i] = l.copied(v, l.empty(elemOf(v), l.sizes(wrap(v, elemOf(v)))))
		}
	}
	for _, i := range moved {
		next[i] = l.copied(next[i], args[i])
	}
	return next
}

// updatesInPlace reports whether v is arg, with writes that nothing else can observe.
func updatesInPlace(v, arg *ir.Value) bool {
	if v != arg && v.HasUses() {
		return false
	}
	for v != arg {
		op := v.DefiningOp()
		if op == nil || op.Name() != "tensor.insert_slice" || !op.Operand(1).HasOneUse() {
			return false
		}
		v = op.Operand(1)
	}
	return true
}

func (l *lowering) copied(from, to *ir.Value) *ir.Value {
	return linalg.FinishNamed(l.b, l.b.Start("linalg.copy"), nil, from, to).Result(0)
}
