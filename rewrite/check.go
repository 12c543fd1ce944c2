package rewrite

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A checker compares what a rule did with what it said that it did.
type checker struct {
	root  *ir.Operation
	scope *ir.Operation // the isolated op in which the rule works
	was   []record
	// lenient allows for a conversion, where casts come and go unannounced and
	// the IR is valid again only at the end.
	lenient bool
	told    map[*ir.Operation]bool // the ops that the rewriter reported
}

// A record is all that a rule may change about one op.
type record struct {
	op         *ir.Operation
	block      *ir.Block
	region     *ir.Region
	operands   []*ir.Value
	successors []*ir.Block
	results    []types.Type
	attrs      []attrs.Named
}

func newChecker(root *ir.Operation, r *Rewriter) *checker {
	c := &checker{root: root, told: map[*ir.Operation]bool{}}
	tell := func(op *ir.Operation) { c.told[op] = true }
	r.listeners = append(slices.Clip(r.listeners), Listener{Inserted: tell, Modified: tell, Erased: tell})
	r.onBlock = func(b *ir.Block) {
		for op := range b.Ops() {
			tell(op)
		}
	}
	return c
}

func (c *checker) snapshot() (records []record) {
	for op := range ir.Preorder(c.scope) {
		if c.lenient && op.Name() == "builtin.unrealized_conversion_cast" {
			continue
		}
		r := record{
			op: op, block: op.Block(), region: op.ParentRegion(), operands: op.OperandRange().Slice(),
			successors: slices.Collect(op.Successors()), results: op.ResultRange().Types(),
		}
		for name, value := range op.Attrs() {
			r.attrs = append(r.attrs, attrs.Named{Name: name, Value: value})
		}
		records = append(records, r)
	}
	return records
}

func (a record) equal(b record) bool {
	return a.op == b.op && a.block == b.block && a.region == b.region && slices.Equal(a.operands, b.operands) &&
		slices.Equal(a.successors, b.successors) && slices.Equal(a.results, b.results) && slices.Equal(a.attrs, b.attrs)
}

func (c *checker) before(op *ir.Operation) {
	c.scope = op.ParentOp()
	for c.scope != c.root && !c.scope.Has(ir.IsolatedFromAbove) {
		c.scope = c.scope.ParentOp()
	}
	clear(c.told)
	c.was = c.snapshot()
}

func (c *checker) after(ctx context.Context, op *ir.Operation, rule string, succeeded bool) error {
	now := c.snapshot()
	changed := !slices.EqualFunc(c.was, now, record.equal)
	switch {
	case changed && !succeeded:
		return ir.Errorf(op.Loc(), "%s changed the IR, but reported no match on '%s'", rule, op.Name())
	case !succeeded:
		return nil
	case !changed && len(c.told) == 0:
		return ir.Errorf(op.Loc(), "%s reported success on '%s', but changed nothing", rule, op.Name())
	case c.lenient:
		return nil
	}
	if hidden := c.untold(c.was, now); hidden != nil {
		err := ir.Errorf(op.Loc(), "%s changed the IR behind the rewriter's back, on '%s'", rule, op.Name())
		return ir.WithNote(err, hidden.Loc(), "this '%s' was made, changed, moved or erased without the rewriter", hidden.Name())
	}
	for d := range ir.Diagnostics(ir.Verify(ctx, c.scope)) {
		return ir.WithNote(ir.Errorf(op.Loc(), "%s broke the IR, on '%s'", rule, op.Name()), d.Loc, "%s", d.Msg)
	}
	return nil
}

// untold returns an op that differs although the rewriter did not report it.
func (c *checker) untold(was, now []record) *ir.Operation {
	type placed struct {
		record
		after *ir.Operation // the unreported op before it in its block
	}
	index := func(records []record) map[*ir.Operation]placed {
		all, last := map[*ir.Operation]placed{}, map[*ir.Block]*ir.Operation{}
		for _, r := range records {
			if !c.told[r.op] {
				all[r.op], last[r.block] = placed{r, last[r.block]}, r.op
			}
		}
		return all
	}
	old, current := index(was), index(now)
	var moved *ir.Operation
	for _, r := range slices.Concat(was, now) {
		a, b := old[r.op], current[r.op]
		if !a.equal(b.record) {
			return r.op
		}
		if a.after != b.after && moved == nil {
			moved = r.op
		}
	}
	return moved
}
