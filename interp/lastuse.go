package interp

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// lastUses finds the uses after which a value is not needed again.
type lastUses map[*ir.Value]*users

// users has the last op of each block that uses a value, in itself or in its regions.
type users struct {
	last    map[*ir.Block]user
	escapes bool // to another block of the value's region
}

type user struct {
	op             *ir.Operation
	direct, nested int
}

func (all lastUses) of(v *ir.Value) *users {
	if u := all[v]; u != nil {
		return u
	}
	u := &users{last: map[*ir.Block]user{}}
	all[v] = u
	for use := range v.Uses() {
		for op := use.Owner(); op != nil; op = op.ParentOp() {
			last := u.last[op.Block()]
			if last.op == nil || last.op != op && last.op.IsBefore(op) {
				last = user{op: op}
			}
			if last.op == op && op == use.Owner() {
				last.direct++
			} else if last.op == op {
				last.nested++
			}
			if u.last[op.Block()] = last; op.ParentRegion() == v.Region() {
				u.escapes = u.escapes || op.Block() != v.Block()
				break
			}
		}
	}
	return u
}

func (all lastUses) isLast(use *ir.OpOperand) bool {
	v, op := use.Get(), use.Owner()
	u := all.of(v)
	if u.escapes || u.last[op.Block()] != (user{op, 1, 0}) {
		return false
	}
	for op.Block() != v.Block() {
		if op.ParentRegion().NumBlocks() > 1 || !runsOneRegionOnce(op.ParentOp()) {
			return false
		}
		if op = op.ParentOp(); u.last[op.Block()].op != op || u.last[op.Block()].direct > 0 {
			return false
		}
	}
	return true
}

func runsOneRegionOnce(op *ir.Operation) bool {
	if op.Has(dialect.WrapsOneOp) {
		return true
	}
	flow, ok := ir.Interface[dialect.RegionBranch](op)
	if _, loops := ir.Interface[dialect.Loop](op); !ok || loops || op.Has(dialect.ParallelRegions) {
		return false
	}
	for r := range op.Regions() {
		for _, edge := range flow.Edges(r) {
			if edge.To != nil {
				return false
			}
		}
	}
	return true
}

func mayHoldArray(t types.Type) bool {
	kind := formatOf(t).kind
	return kind == boxed || kind == packed
}

func checkRunnable(t types.Type) error {
	if v, ok := t.(types.VectorType); ok && v.IsScalable() {
		return Unsupported("%v has no fixed size", t)
	}
	return nil
}
