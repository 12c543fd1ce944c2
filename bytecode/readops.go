package bytecode

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// irReader is the state of reading the IR section.
type irReader struct {
	state    ir.OperationState
	values   []*ir.Value // of the open regions; nil or a stand-in until defined
	base     int         // where the values of the nearest isolated op start
	standIns *ir.Block
	orders   []useOrder
	// budget bounds the blocks and values that regions announce. Each takes a
	// byte somewhere, and nested regions must not all count the same bytes.
	budget int
	numOps int
}

// A regionScope is a region that is being read.
type regionScope struct {
	blocks    []*ir.Block
	next, end int // the values yet to be defined
	isTop     bool
}

func (r *reader) topLevel(d *Decoder) *ir.Operation {
	s := ir.OperationState{Name: "builtin.module", Loc: r.loc}
	body := s.AddRegion().AddBlock()
	module, err := ir.NewOperation(r.context, &s)
	d.check(err)
	r.budget, r.standIns = 2*d.left(), new(ir.Block)
	r.postpones = r.postpones && r.worthPostponing(d)
	r.block(d, body, &regionScope{isTop: true})
	d.end()
	r.readPostponed()
	r.applyUseOrders(d)
	return module
}

func (r *reader) announced(d *Decoder, n uint64) int {
	if r.budget -= d.fits(n); r.budget < 0 {
		d.Errorf("regions announce more blocks and values than the file can hold")
	}
	return int(n)
}

func (r *reader) region(d *Decoder, region *ir.Region) {
	var sole [1]*ir.Block
	scope := regionScope{blocks: sole[:]}
	if n := r.announced(d, d.Uint()); n == 0 {
		return
	} else if n > 1 {
		scope.blocks = make([]*ir.Block, n)
	}
	start := len(r.values)
	r.values = append(r.values, make([]*ir.Value, r.announced(d, d.Uint()))...)
	scope.next, scope.end = start, len(r.values)
	for i := range scope.blocks {
		scope.blocks[i] = region.AddBlock()
	}
	for _, b := range scope.blocks {
		r.block(d, b, &scope)
	}
	for _, v := range r.values[scope.next:] {
		if v != nil {
			d.Errorf("a region uses a value that it never defines")
		}
	}
	r.values = r.values[:start]
}

func (r *reader) block(d *Decoder, b *ir.Block, scope *regionScope) {
	numOps, hasArgs := d.flagged()
	if hasArgs {
		if scope.isTop {
			d.Errorf("the top level cannot have arguments")
		}
		for range d.Len() {
			t, hasLoc := d.Uint(), true
			if r.version >= withBareArguments {
				t, hasLoc = t>>1, t&1 != 0
			}
			var loc attrs.Location
			if hasLoc {
				loc = d.location()
			}
			r.define(d, scope, b.AddArgument(d.typeAt(t), loc))
		}
		if r.version >= withUseOrders && d.Bool() {
			r.addUseOrders(readUseOrders(d, b.NumArguments()), b.ArgumentRange())
		}
	}
	for range d.fits(numOps) {
		r.operation(d, b, scope)
	}
}

func (r *reader) define(d *Decoder, scope *regionScope, v *ir.Value) {
	if scope.isTop {
		return
	}
	if scope.next == scope.end {
		d.Errorf("a region defines more values than it announced")
	}
	if standIn := r.values[scope.next]; standIn != nil {
		standIn.ReplaceAllUses(v)
		r.orders = append(r.orders, useOrder{value: v})
	}
	r.values[scope.next] = v
	scope.next++
}

func (r *reader) operand(d *Decoder) *ir.Value {
	v := &r.values[r.base+d.index(d.Uint(), len(r.values)-r.base, "value")]
	if *v == nil {
		*v = r.standIns.AddArgument(types.None, attrs.Location{})
	}
	return *v
}

func (r *reader) kind(d *Decoder) *opKind {
	k := &r.opKinds[d.index(d.Uint(), len(r.opKinds), "op name")]
	switch t := k.dialect.translation; {
	case k.translated:
	case t != nil:
		var err error
		k.fields, err = t.fields(k.name)
		d.check(err)
		k.translated = true
	case k.info == nil:
		name := k.dialect.name
		if k.name != "" {
			name += "." + k.name
		}
		if len(name) > maxOpName {
			d.Errorf("the name of an op has %d bytes, and the limit is %d", len(name), maxOpName)
		}
		k.info = r.context.LookupOp(name)
		d.check(k.info.Err())
		k.fields = fieldsOf(k.info, r.version)
	}
	return k
}

// maxOpName keeps many op names from each copying one huge string.
const maxOpName = 1024

func (r *reader) operation(d *Decoder, b *ir.Block, scope *regionScope) {
	if r.numOps++; r.numOps%1024 == 1 && r.ctx.Err() != nil {
		panic(bailout{r.ctx.Err()})
	}
	s, k, parts := &r.state, r.kind(d), d.byte()
	s.Reset()
	s.Info, s.Loc = k.info, d.location()
	if parts&hasAttrs != 0 {
		r.opAttrs(ReadAttribute[attrs.DictionaryAttr](d))
	}
	if parts&hasProperties != 0 {
		r.opProperties(d, k)
	}
	if parts&hasResults != 0 {
		for range d.Len() {
			s.ResultTypes = append(s.ResultTypes, d.Type())
		}
	}
	if parts&hasOperands != 0 {
		for range d.Len() {
			s.Operands = append(s.Operands, r.operand(d))
		}
	}
	if parts&hasSuccessors != 0 {
		for range d.Len() {
			s.Successors = append(s.Successors, scope.blocks[d.index(d.Uint(), len(scope.blocks), "block")])
		}
	}
	var orders []useOrder
	if parts&hasUseOrders != 0 && r.version >= withUseOrders {
		orders = readUseOrders(d, len(s.ResultTypes))
	}
	isolated := false
	if parts&hasRegions != 0 {
		var n uint64
		n, isolated = d.flagged()
		for range r.announced(d, n) {
			s.AddRegion()
		}
	}
	if k.translated {
		d.check(k.dialect.translation.ReadOp(k.name, s, b.ParentOp()))
	}
	// The op is made before its regions are read, so uses arise in their usual order.
	op, err := ir.NewOperation(r.context, s)
	if err != nil {
		d.Errorf("%w", err)
	}
	op.MoveTo(ir.AtEnd(b))
	for i := range op.NumResults() {
		r.define(d, scope, op.Result(i))
	}
	if orders != nil {
		r.addUseOrders(orders, op.ResultRange())
	}
	if op.NumRegions() > 0 {
		r.regions(d, op, isolated)
	}
}

func (r *reader) opAttrs(dict attrs.DictionaryAttr) {
	s := &r.state
	for i := range dict.Len() {
		a := dict.At(i)
		// Older producers spelled these names otherwise.
		switch {
		case s.Info == nil:
		case a.Name == "operand_segment_sizes" && s.Info.PropertyIndex("operandSegmentSizes") >= 0:
			a.Name = "operandSegmentSizes"
		case a.Name == "result_segment_sizes" && s.Info.PropertyIndex("resultSegmentSizes") >= 0:
			a.Name = "resultSegmentSizes"
		}
		s.Attrs = append(s.Attrs, a)
	}
}

func (r *reader) regions(d *Decoder, op *ir.Operation, isolated bool) {
	r.descend(d)
	outerBase, outerData := r.base, d.data
	nested := isolated && r.version >= withNestedSections
	if isolated {
		r.base = len(r.values)
	}
	if nested {
		body := d.nestedSection(irSection)
		d.data, d.pos = body.data, body.pos
	}
	if nested && r.postpones && !op.Has(ir.SymbolScope) {
		r.postpone(d, op)
	} else {
		for i := range op.NumRegions() {
			r.region(d, op.Region(i))
		}
	}
	if nested {
		d.end()
	}
	r.base, d.data = outerBase, outerData
	r.depth--
}
