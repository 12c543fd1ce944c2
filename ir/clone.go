package ir

import (
	"slices"

	"github.com/go-mlir/mlir/internal/ptrmap"
)

// A Mapping says which values and blocks stand for which in a copy. The zero
// value is empty and ready to use.
type Mapping struct {
	values *ptrmap.Map[*Value, *Value]
	blocks map[*Block]*Block
}

func (m *Mapping) valueTable() *ptrmap.Map[*Value, *Value] {
	if m.values == nil {
		m.values = new(ptrmap.Map[*Value, *Value])
	}
	return m.values
}

// SetValue makes to stand for from.
func (m *Mapping) SetValue(from, to *Value) { ptrmap.Set(m.valueTable(), from, to) }

// Value returns what stands for v, or v itself.
func (m *Mapping) Value(v *Value) *Value {
	if m.values != nil {
		if to, _ := ptrmap.Find(m.values, v, ptrmap.Hash(v)); to != nil {
			return *to
		}
	}
	return v
}

// Values returns what stands for each value in r.
func (m *Mapping) Values(r Range) []*Value {
	values := r.Slice()
	for i, v := range values {
		values[i] = m.Value(v)
	}
	return values
}

// SetBlock makes to stand for from.
func (m *Mapping) SetBlock(from, to *Block) {
	if m.blocks == nil {
		m.blocks = map[*Block]*Block{}
	}
	m.blocks[from] = to
}

// Block returns what stands for b, or b itself.
func (m *Mapping) Block(b *Block) *Block {
	if to, ok := m.blocks[b]; ok {
		return to
	}
	return b
}

// Clone returns a deep copy of op, in no block. Operands and successors are
// replaced as m says, and m learns the copy of each value and block. It may be nil.
//
//go:noinline
func (op *Operation) Clone(m *Mapping) *Operation { return cloneOp(op, m, true) }

// CloneWithoutRegions is like [Operation.Clone], but leaves the copy's regions empty.
func CloneWithoutRegions(op *Operation, m *Mapping) *Operation { return cloneOp(op, m, false) }

func cloneOp(op *Operation, m *Mapping, deep bool) *Operation {
	if op.IsErased() {
		panic("ir: cannot clone '" + op.Name() + "', which was erased")
	}
	c := cloner{Mapping: m}
	if m == nil {
		c.Mapping = new(Mapping)
	}
	clone := c.op(op, deep)
	c.connect(op, clone)
	return clone
}

// CloneInto copies r's blocks into a region, before the given block, or at the
// end if that is nil. Block arguments that m already replaces are left out.
func (r *Region) CloneInto(to *Region, before *Block, m *Mapping) {
	c := cloner{Mapping: m, dropMapped: r}
	if m == nil {
		c.Mapping = new(Mapping)
	}
	var copied Region
	c.region(r, &copied)
	c.connectRegion(r, &copied)
	copied.MoveBlocksTo(to, before)
}

// A cloner makes all the definitions first and the uses after, so that forward
// references work and the original's use lists are never touched.
type cloner struct {
	*Mapping
	dropMapped *Region
}

func (c *cloner) op(op *Operation, deep bool) *Operation {
	clone := allocOperation(op.NumOperands(), op.NumResults())
	clone.info, clone.loc, clone.firstProp = op.info, op.loc, op.firstProp
	from, to := resultsOf(op), resultsOf(clone)
	for i := range from {
		to[i].typ = from[i].typ
		c.SetValue(&from[i], &to[i])
	}
	if op.rare == nil {
		return clone
	}
	ensureRare(clone).attrs = slices.Clone(op.rare.attrs)
	if properties := rarerOf(op).properties; properties != nil {
		ensureRarer(clone).properties = properties
	}
	if s := rarerOf(op).source; s != nil {
		clone.SetSource(&Source{
			ResultNames: slices.Clone(s.ResultNames), Comments: slices.Clone(s.Comments), Trailing: s.Trailing,
		})
	}
	if op.NumRegions() > 0 {
		regions := allocRegions(clone, op.NumRegions())
		for i, r := range regionsOf(op) {
			if regions[i] = (&Region{parent: clone, index: i}); deep {
				c.region(r, regions[i])
			}
		}
	}
	return clone
}

func (c *cloner) region(from, to *Region) {
	for b := from.first; b != nil; b = b.next {
		clone := to.AddBlock()
		clone.label = b.label
		c.SetBlock(b, clone)
		ptrmap.Reserve(c.valueTable(), b.numOps+len(b.args))
		for _, arg := range b.args {
			if from != c.dropMapped || c.Value(arg) == arg {
				copied := clone.AddArgument(arg.typ, arg.Loc())
				copied.SetName(arg.Name())
				c.SetValue(arg, copied)
			}
		}
		for op := b.first; op != nil; op = op.next {
			clone.link(c.op(op, true), nil)
		}
	}
}

func (c *cloner) connect(op, clone *Operation) {
	from, to := operandsOf(op), operandsOf(clone)
	for i := range from {
		if v := c.Value(from[i].Get()); v != nil {
			to[i].Set(v)
		}
	}
	if op.rare == nil {
		return
	}
	successors := make([]*Block, op.NumSuccessors())
	for i := range successors {
		successors[i] = c.Block(op.Successor(i))
	}
	setSuccessors(clone, successors)
	for i, r := range regionsOf(op) {
		c.connectRegion(r, regionsOf(clone)[i])
	}
}

func (c *cloner) connectRegion(from, to *Region) {
	for a, b := from.first, to.first; b != nil; a, b = a.next, b.next {
		for op, clone := a.first, b.first; op != nil; op, clone = op.next, clone.next {
			c.connect(op, clone)
		}
	}
}
