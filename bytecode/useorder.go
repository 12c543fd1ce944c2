package bytecode

import (
	"cmp"
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// A value's uses are usually listed from the last in the file to the first. For
// any other order the file has, for each use in the usual order, its position.

type useOrder struct {
	value     *ir.Value
	index     int      // among the results or arguments
	positions []uint64 // nil for the usual order
	paired    bool     // positions holds (use, position) for the uses that moved
}

// A fileOrder compares uses by where they stand in a file.
type fileOrder struct{ blocks map[*ir.Block]int }

func (o *fileOrder) blockIndex(b *ir.Block) int {
	if b.IsEntry() {
		return 0
	}
	if _, ok := o.blocks[b]; !ok {
		if o.blocks == nil {
			o.blocks = map[*ir.Block]int{}
		}
		i := 0
		for each := range b.Parent().Blocks() {
			o.blocks[each] = i
			i++
		}
	}
	return o.blocks[b]
}

func depthOf(op *ir.Operation) (depth int) {
	for ; op != nil; op = op.Block().ParentOp() {
		depth++
	}
	return depth
}

// lastFirst orders uses in the usual way.
func (o *fileOrder) lastFirst(first, second *ir.OpOperand) int {
	a, b := second.Owner(), first.Owner()
	if a == b {
		return cmp.Compare(second.Index(), first.Index())
	}
	if a.Block() == b.Block() && a.Block().ParentOp() != nil && a.IsBefore(b) {
		return -1
	} else if a.Block().ParentOp() != b.Block().ParentOp() {
		deeper := depthOf(a) - depthOf(b)
		for range deeper {
			a = a.ParentOp()
		}
		for range -deeper {
			b = b.ParentOp()
		}
		if a == b {
			return deeper
		}
		for a.ParentOp() != b.ParentOp() {
			a, b = a.ParentOp(), b.ParentOp()
		}
	}
	switch {
	case a.ParentOp() == nil:
		return 0 // a use in some other piece of IR
	case a.ParentRegion() != b.ParentRegion():
		return cmp.Compare(a.ParentRegion().Index(), b.ParentRegion().Index())
	case a.Block() != b.Block():
		return cmp.Compare(o.blockIndex(a.Block()), o.blockIndex(b.Block()))
	case a.IsBefore(b):
		return -1
	}
	return 1
}

// unusualOrders returns the orders that the file must record.
func (w *writer) unusualOrders(values ir.Range) (orders []useOrder) {
	if w.version < withUseOrders {
		return nil
	}
	for i := range values.Len() {
		v := values.At(i)
		for use := v.FirstUse(); use != nil && use.NextUse() != nil; use = use.NextUse() {
			if w.order.lastFirst(use, use.NextUse()) > 0 {
				orders = append(orders, useOrder{index: i, positions: w.positions(v)})
				break
			}
		}
	}
	return orders
}

func (w *writer) positions(v *ir.Value) []uint64 {
	uses := slices.DeleteFunc(slices.Collect(v.Uses()), func(use *ir.OpOperand) bool { return !w.root.Contains(use.Owner()) })
	positions := make([]uint64, len(uses))
	for i := range positions {
		positions[i] = uint64(i)
	}
	slices.SortFunc(positions, func(a, b uint64) int { return w.order.lastFirst(uses[a], uses[b]) })
	return positions
}

func writeUseOrders(e *Encoder, orders []useOrder, numValues int) {
	if numValues > 1 {
		e.Len(len(orders))
	}
	for _, o := range orders {
		if numValues > 1 {
			e.Len(o.index)
		}
		e.flagged(len(o.positions), false)
		for _, p := range o.positions {
			e.Uint(p)
		}
	}
}

func readUseOrders(d *Decoder, numValues int) (orders []useOrder) {
	n := 1
	if numValues > 1 {
		n = d.Len()
	}
	for range n {
		var index uint64
		if numValues > 1 {
			index = d.Uint()
		}
		size, paired := d.flagged()
		o := useOrder{index: d.index(index, numValues, "value"), positions: make([]uint64, d.fits(size)), paired: paired}
		for i := range o.positions {
			o.positions[i] = d.Uint()
		}
		orders = append(orders, o)
	}
	return orders
}

func (r *reader) addUseOrders(orders []useOrder, values ir.Range) {
	for _, o := range orders {
		o.value = values.At(o.index)
		r.orders = append(r.orders, o)
	}
}

func (r *reader) applyUseOrders(d *Decoder) {
	var order fileOrder
	done := make(map[*ir.Value]bool, len(r.orders))
	for _, o := range slices.Backward(r.orders) {
		if done[o.value] || !o.value.HasUses() || o.value.HasOneUse() {
			continue
		}
		done[o.value] = true
		uses := slices.SortedFunc(o.value.Uses(), order.lastFirst)
		if o.positions != nil {
			uses = o.shuffle(d, uses)
		}
		for _, use := range slices.Backward(uses) {
			use.Drop()
			use.Set(o.value)
		}
	}
}

func (o *useOrder) shuffle(d *Decoder, uses []*ir.OpOperand) []*ir.OpOperand {
	positions := o.positions
	if o.paired && len(positions)%2 == 0 {
		positions = make([]uint64, len(uses))
		for i := range positions {
			positions[i] = uint64(i)
		}
		for pair := range slices.Chunk(o.positions, 2) {
			positions[d.index(pair[0], len(uses), "use")] = pair[1]
		}
	}
	shuffled := make([]*ir.OpOperand, len(uses))
	if len(positions) == len(uses) {
		for i, p := range positions {
			shuffled[d.index(p, len(uses), "use")] = uses[i]
		}
	}
	if slices.Contains(shuffled, nil) {
		d.Errorf("the order given for the %d uses of %v does not list each once", len(uses), o.value)
	}
	return shuffled
}
