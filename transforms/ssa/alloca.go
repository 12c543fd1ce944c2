package ssa

import (
	"context"
	"slices"
	"sort"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const (
	maxLeaves     = 64  // of a loaded or stored aggregate that is taken apart
	maxMixedBytes = 128 // of a part that is accessed as several types
	maxCovered    = 256 // parts under one memset or memcpy
)

// An alloca is an llvm.alloca, seen as bytes. Its loads and stores decide where
// it is cut, whatever type it was declared with.
type alloca struct {
	layouts
	target
	op      *ir.Operation
	b       *ir.Builder
	touches []touch
	debug   []*ir.Operation
	idle    []*ir.Operation // addresses and markers, each after those that it uses
	punned  bool            // the outcome depends on the data layout
	parts   []part
}

// A touch is a load or a store of a type, or else a memset or a memcpy.
type touch struct {
	op      *ir.Operation
	operand int
	part
}

type part struct {
	start, end int64
	typ        types.Type
	address    *ir.Value
}

// splitAllocas replaces each llvm.alloca whose address does not escape by ones
// that are only loaded and stored whole. With single, it leaves alone those that
// would take more than one.
func splitAllocas(ctx context.Context, b *ir.Builder, root *ir.Operation, single bool) (changed bool, err error) {
	var work []*ir.Operation
	for op := range ir.Preorder(root) {
		if bundledName(op) == "llvm.alloca" && op != root {
			work = append(work, op)
		}
	}
	known, targets := layouts{}, map[*ir.Operation]target{}
	// Splitting the target of a copy turns the copy into loads, which may let its source be split.
	for range 2 {
		for _, op := range slices.Backward(work) {
			if err := ctx.Err(); err != nil {
				return false, err
			}
			if op.IsErased() {
				continue
			}
			a := alloca{layouts: known, op: op, b: b}
			t, size := typeAttr(op, "elem_type"), int64(0)
			if n, ok := constant(op.Operand(0)); ok && n > 0 && n < maxBytes {
				size = n * known.of(t).stride()
			}
			if size == 0 || !a.follow(op.Result(0), 0, t) || size == known.of(t).stride() && a.isSimple(t) {
				continue
			}
			var ok bool
			if a.target, ok = targets[op.ParentOp()]; !ok {
				a.target = targetOf(op.ParentOp())
				targets[op.ParentOp()] = a.target
			}
			if a.cut(size) && (!a.punned || !a.custom) && (!single || len(a.parts) <= 1) {
				a.rewrite(t)
				changed = true
			}
		}
	}
	return changed, b.Err()
}

// isPlain reports whether an access is not volatile. It may be atomic, as no other
// thread can see memory whose address does not escape.
func isPlain(op *ir.Operation) bool {
	return op.Attr("volatile_") == nil && op.Attr("isVolatile") != attrs.Bool(true)
}

func (a *alloca) isSimple(t types.Type) bool {
	for _, touch := range a.touches {
		if touch.typ != t {
			return false
		}
	}
	return len(a.idle)+len(a.debug) == 0
}

// follow gathers the uses of an address, at which the declared type has a t, and
// reports whether all are understood.
func (a *alloca) follow(address *ir.Value, offset int64, t types.Type) bool {
	for use := range address.Uses() {
		op, ok := use.Owner(), true
		switch name := bundledName(op); name {
		case "llvm.load", "llvm.store":
			value := op.Operand(0)
			if name == "llvm.load" {
				value = op.Result(0)
			}
			l := a.of(value.Type())
			a.touches = append(a.touches, touch{op, 0, part{start: offset, end: offset + l.size, typ: value.Type()}})
			a.punned = a.punned || !a.startsWith(t, value.Type())
			ok = isPlain(op) && use.Index() == op.NumOperands()-1 && l.size > 0
		case "llvm.intr.memset", "llvm.intr.memset.inline", "llvm.intr.memcpy", "llvm.intr.memcpy.inline",
			"llvm.intr.memmove":
			var n int64
			if op.NumOperands() > 2 {
				n, ok = constant(op.Operand(2))
			} else {
				n = op.Attr("len").(attrs.IntegerAttr).Int64()
			}
			a.touches, a.punned = append(a.touches, touch{op, use.Index(), part{start: offset, end: offset + n}}), true
			ok = ok && isPlain(op) && n >= 0 && n <= maxBytes
		case "llvm.getelementptr":
			a.idle = append(a.idle, op)
			ok = a.followIndices(op, offset, t)
		case "llvm.bitcast", "llvm.addrspacecast", "llvm.intr.launder.invariant.group",
			"llvm.intr.strip.invariant.group":
			a.idle = append(a.idle, op)
			ok = a.follow(op.Result(0), offset, t)
		case "llvm.intr.invariant.start":
			ok = !op.HasUses() || op.Result(0).HasOneUse() &&
				op.Result(0).FirstUse().Owner().Name() == "llvm.intr.invariant.end"
			a.idle = append(a.idle, op)
		case "llvm.intr.lifetime.start", "llvm.intr.lifetime.end", "llvm.intr.invariant.end":
			a.idle = append(a.idle, op)
		case "llvm.intr.dbg.declare", "llvm.intr.dbg.value":
			a.debug = append(a.debug, op)
		default:
			ok = false
		}
		if !ok {
			return false
		}
	}
	return true
}

func (a *alloca) followIndices(op *ir.Operation, offset int64, outer types.Type) bool {
	t := typeAttr(op, "elem_type")
	if a.of(t).align == 0 || !isPointer(op.Result(0).Type()) {
		return false
	}
	a.punned = a.punned || !a.startsWith(outer, t)
	for i, index := range (llvm.GEPOp{Operation: op}).Indices() {
		n, ok := index.Constant()
		if !ok || n < -maxBytes || n > maxBytes {
			return false
		}
		count, step := int64(1), n*a.of(t).stride()
		if i > 0 {
			count, _ = members(t)
			t, step = a.member(t, n)
		}
		if offset += step; t == nil || offset < -maxBytes || offset > maxBytes {
			return false
		}
		a.punned = a.punned || n < 0 || n >= count
	}
	return a.follow(op.Result(0), offset, t)
}

func (a *alloca) leavesOf(t types.Type, offset int64, list []part) []part {
	n, ok := members(t)
	if !ok {
		return append(list, part{start: offset, end: offset + a.of(t).size, typ: t})
	}
	for i := range n {
		member, at := a.member(t, i)
		list = a.leavesOf(member, offset+at, list)
	}
	return list
}

// cut chooses the parts, and reports whether every touch can be put in their terms.
func (a *alloca) cut(size int64) bool {
	uniform, bulk := true, map[*ir.Operation]bool{}
	for _, t := range a.touches {
		if t.start < 0 || t.end > size || bulk[t.op] {
			return false
		}
		if uniform = uniform && t.typ != nil && t.part == a.touches[0].part; t.typ == nil {
			bulk[t.op] = true
		}
	}
	var leaves []part
	for _, t := range a.touches {
		if uniform {
			a.parts = []part{t.part}
			return true
		}
		if t.typ != nil && a.of(t.typ).leaves > maxLeaves {
			return false
		} else if t.typ != nil {
			leaves = a.leavesOf(t.typ, t.start, leaves)
		}
	}
	sort.SliceStable(leaves, func(i, j int) bool { return leaves[i].start < leaves[j].start })
	for _, leaf := range leaves {
		if n := len(a.parts) - 1; n < 0 || a.parts[n].end <= leaf.start {
			a.parts = append(a.parts, leaf)
		} else if last := &a.parts[n]; *last != leaf {
			if last.end = max(last.end, leaf.end); !a.asBits(last) {
				return false
			}
		}
	}
	for _, t := range a.touches {
		if t.typ == nil && !a.cutFor(t) {
			return false
		}
	}
	return true
}

func (a *alloca) cutFor(bulk touch) bool {
	parts, covered := a.overlapping(bulk.start, bulk.end), int64(0)
	for i := range parts {
		p := &parts[i]
		covered += min(p.end, bulk.end) - max(p.start, bulk.start)
		whole := p.start >= bulk.start && p.end <= bulk.end && widthOf(p.typ) == 8*(p.end-p.start)
		if p.end-p.start > maxMixedBytes || !whole && !a.asBits(p) {
			return false
		}
	}
	// What is copied out must all be kept somewhere.
	return len(parts) <= maxCovered && (bulk.operand == 0 || covered == bulk.end-bulk.start)
}

func (a *alloca) asBits(p *part) bool {
	if p.end-p.start > maxMixedBytes {
		return false
	}
	p.typ, a.punned = integer(8*(p.end-p.start)), true
	return true
}

func (a *alloca) overlapping(start, end int64) []part {
	from := sort.Search(len(a.parts), func(i int) bool { return a.parts[i].end > start })
	to := from
	for start < end && to < len(a.parts) && a.parts[to].start < end {
		to++
	}
	return a.parts[from:to]
}

func (a *alloca) rewrite(declared types.Type) {
	before(a.b, a.op)
	for i, p := range a.parts {
		s := a.b.Start("llvm.alloca")
		s.Operands, s.ResultTypes = []*ir.Value{a.op.Operand(0)}, a.op.ResultRange().Types()
		dialect.Put(s, a.op.Info().PropertyIndex("elem_type"), p.typ)
		a.parts[i].address = a.b.Finish(s).Result(0)
	}
	if n, _ := constant(a.op.Operand(0)); n != 1 && len(a.parts) > 0 {
		a.b.SetPoint(ir.Before(a.parts[0].address.DefiningOp()))
		one := llvm.ConstantInt(a.b, types.I32, 1)
		for _, p := range a.parts {
			p.address.DefiningOp().SetOperand(0, one)
		}
	}
	for _, t := range a.touches {
		switch before(a.b, t.op); {
		case t.typ == nil:
			a.transfer(t)
		case t.op.NumResults() > 0:
			t.op.ReplaceAllUses(a.read(t.typ, t.start))
		default:
			a.write(t.op.Operand(0), t.start)
			if t.typ == declared && t.start == 0 {
				a.describe(t.op.Operand(0))
			}
		}
		t.op.Erase()
	}
	for _, op := range a.debug {
		if before(a.b, op); op.Name() == "llvm.intr.dbg.value" {
			op.SetOperand(0, a.make("llvm.mlir.undef", op.Operand(0).Type()))
		} else {
			op.Erase()
		}
	}
	for _, op := range slices.Backward(a.idle) {
		if !op.IsErased() && op.HasUses() { // the start of an invariant, used by its end
			op.Result(0).FirstUse().Owner().Erase()
		}
		if !op.IsErased() {
			op.Erase()
		}
	}
	a.op.Erase()
}

// describe tells the debugger that the source's variable now has a value.
func (a *alloca) describe(value *ir.Value) {
	for _, op := range a.debug {
		if op.Name() == "llvm.intr.dbg.declare" && op.Operand(0) == a.op.Result(0) {
			s := ir.OperationState{Name: "llvm.intr.dbg.value", Loc: op.Loc(), Operands: []*ir.Value{value}}
			s.SetAttr("varInfo", op.Attr("varInfo"))
			s.SetAttr("locationExpr", op.Attr("locationExpr"))
			a.b.Create(&s)
		}
	}
}
