package ir

import "slices"

// A Mapping says which values and blocks stand for which in a copy. The zero
// value is empty and ready to use.
type Mapping struct {
	values map[*Value]*Value
	blocks map[*Block]*Block
}

// SetValue makes to stand for from.
func (m *Mapping) SetValue(from, to *Value) {
	if m.values == nil {
		m.values = map[*Value]*Value{}
	}
	m.values[from] = to
}

// Value returns what stands for v, or v itself.
func (m *Mapping) Value(v *Value) *Value {
	if to, ok := m.values[v]; ok {
		return to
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
	c.connect()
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
	c.connect()
	copied.MoveBlocksTo(to, before)
}

// A cloner makes all the definitions first and the uses after, so that forward
// references work and the original's use lists are never touched.
type cloner struct {
	*Mapping
	dropMapped *Region
	pairs      [][2]*Operation
}

func (c *cloner) op(op *Operation, deep bool) *Operation {
	clone := allocOperation(op.NumOperands(), op.NumResults())
	clone.info, clone.loc, clone.firstProp = op.info, op.loc, op.firstProp
	if op.firstProp != first(op.info.defaults) {
		clone.firstProp = first(slices.Clone(propsOf(op)))
	}
	for i := range op.NumResults() {
		clone.Result(i).typ = op.Result(i).typ
		c.SetValue(op.Result(i), clone.Result(i))
	}
	c.pairs = append(c.pairs, [2]*Operation{op, clone})
	if op.rare == nil {
		return clone
	}
	clone.rare = &rareFields{attrs: slices.Clone(op.rare.attrs), properties: op.rare.properties}
	if s := op.rare.source; s != nil {
		clone.rare.source = &Source{ResultNames: slices.Clone(s.ResultNames), Comments: slices.Clone(s.Comments), Trailing: s.Trailing}
	}
	setRegions(clone, make([]*Region, op.NumRegions()))
	if deep {
		for i, r := range regionsOf(op) {
			c.region(r, clone.Region(i))
		}
	}
	return clone
}

func (c *cloner) region(from, to *Region) {
	for b := from.first; b != nil; b = b.next {
		clone := to.AddBlock()
		clone.label = b.label
		c.SetBlock(b, clone)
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

func (c *cloner) connect() {
	for _, pair := range c.pairs {
		op, clone := pair[0], pair[1]
		for i := range op.NumOperands() {
			if v := c.Value(op.Operand(i)); v != nil {
				clone.OpOperand(i).Set(v)
			}
		}
		var successors []*Block
		for b := range op.Successors() {
			successors = append(successors, c.Block(b))
		}
		setSuccessors(clone, successors)
	}
}
