package bytecode

import (
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// irWriter is the state of writing the IR section.
type irWriter struct {
	kinds       map[string]*writtenKind
	kindsByInfo ptrmap.Map[*ir.OpInfo, *writtenKind]
	kindList    []*writtenKind
	values      ptrmap.Map[*ir.Value, struct{}] // of the open regions, in order
	base        int                             // where the values of the nearest isolated op start
	order       fileOrder
	named       []attrs.Named

	places   [256]recentPlace
	fileName string
	fileAttr int // the index of fileName as an attribute
}

type recentPlace struct {
	loc   attrs.Location
	index int
}

type writtenKind struct {
	index, dialect int
	name           string // without the dialect's
	registered     bool
	fields         []field
	// The last op of this kind that had its properties encoded, and their index.
	last       *ir.Operation
	properties int
}

func (w *writer) topLevel() *Encoder {
	w.kinds = map[string]*writtenKind{}
	if w.root.NumSuccessors() > 0 {
		panic(bailout{w.root.Errorf("cannot be written by itself, as it has successors")})
	}
	e := w.encoder()
	e.flagged(1, false)
	w.operation(e, w.root)
	return e
}

func (w *writer) kind(info *ir.OpInfo) *writtenKind {
	if found, _ := ptrmap.Find(&w.kindsByInfo, info, ptrmap.Hash(info)); found != nil {
		return *found
	}
	k := w.kinds[info.Name()]
	if k == nil {
		prefix, name, _ := strings.Cut(info.Name(), ".")
		k = &writtenKind{index: len(w.kindList), dialect: w.dialect(prefix), name: name,
			registered: info.IsRegistered(), fields: fieldsOf(info, w.version)}
		w.kinds[info.Name()], w.kindList = k, append(w.kindList, k)
	}
	if info.IsRegistered() {
		ptrmap.Set(&w.kindsByInfo, info, k)
	}
	return k
}

// location writes a reference to loc. Most ops have a place of their own, so
// places are encoded at once, and only recent ones are looked for.
func (w *writer) location(e *Encoder, loc attrs.Location) {
	r, ok := loc.File()
	if !ok || !isPlace(loc) {
		e.Attribute(loc)
		return
	}
	recent := &w.places[uint8(r.Line*7+r.Col)]
	if recent.loc != loc {
		if r.File != w.fileName {
			w.fileName, w.fileAttr = r.File, nodeIndex[types.Attribute](&w.attrs, attrs.String(r.File))
		}
		if len(w.attrs.pending) > 0 {
			w.flushAttrs()
		}
		data := &w.attrs.data
		reserve(&data.buf)
		reserve(&w.attrs.entries)
		start := len(data.buf)
		data.Uint(fileLocCode)
		data.Len(w.fileAttr)
		data.Len(r.Line)
		data.Len(r.Col)
		*recent = recentPlace{loc, len(w.attrs.entries)}
		w.attrs.entries = append(w.attrs.entries, nodeEntry{size: len(data.buf) - start, custom: true})
	}
	e.Len(recent.index)
}

// opStart writes what every op has, and returns the place of the byte that lists its other parts.
func (w *writer) opStart(e *Encoder, k *writtenKind, op *ir.Operation) (at int) {
	reserve(&e.buf)
	e.Len(k.index)
	at = len(e.buf)
	e.byte(0)
	w.location(e, op.Loc())
	return at
}

// head writes op as far as its attributes, and returns what opStart does.
func (w *writer) head(e *Encoder, op *ir.Operation) (at int) {
	k := w.kind(op.Info())
	at = w.opStart(e, k, op)
	if named := w.opAttrs(op); len(named) > 0 {
		e.buf[at] |= hasAttrs
		e.Attribute(attrs.Dictionary(named...))
	}
	if i, ok := w.opProperties(op, k); ok {
		e.buf[at] |= hasProperties
		e.Len(i)
	}
	return at
}

func (w *writer) operation(e *Encoder, op *ir.Operation) {
	at, translated := w.translatedHead(e, op)
	if !translated {
		at = w.head(e, op)
	}
	parts := e.buf[at]
	if n := op.NumResults(); n > 0 {
		parts |= hasResults
		e.Len(n)
		for i := range n {
			e.Type(w.storedType(op.Result(i)))
		}
	}
	if n := op.NumOperands(); n > 0 {
		parts |= hasOperands
		e.Len(n)
		for i := range n {
			found, position := ptrmap.Find(&w.values, op.Operand(i), ptrmap.Hash(op.Operand(i)))
			if found == nil || position < w.base {
				panic(bailout{op.Errorf("cannot be written, as operand #%d is defined out of its reach", i)})
			}
			e.Len(position - w.base)
		}
	}
	if n := op.NumSuccessors(); n > 0 {
		parts |= hasSuccessors
		e.Len(n)
		for i := range n {
			if op.Successor(i) == nil || op.Successor(i).Parent() != op.ParentRegion() {
				panic(bailout{op.Errorf("cannot be written, as successor #%d is not in its region", i)})
			}
			e.Len(w.order.blockIndex(op.Successor(i)))
		}
	}
	if orders := w.unusualOrders(op.ResultRange()); orders != nil && op != w.root {
		parts |= hasUseOrders
		writeUseOrders(e, orders, op.NumResults())
	}
	if op.NumRegions() > 0 {
		parts |= hasRegions
		w.regions(e, op)
	}
	e.buf[at] = parts
}

func (w *writer) opAttrs(op *ir.Operation) []attrs.Named {
	w.named = w.named[:0]
	for name, value := range op.DiscardableAttrs() {
		w.named = append(w.named, attrs.Named{Name: name, Value: value})
	}
	if w.version < withProperties {
		for name, value := range op.InherentAttrs() {
			w.named = append(w.named, attrs.Named{Name: name, Value: value})
		}
	}
	return w.named
}

func (w *writer) regions(e *Encoder, op *ir.Operation) {
	isolated := op == w.root || op.Has(ir.IsolatedFromAbove)
	e.flagged(op.NumRegions(), isolated)
	start, outerBase := len(e.buf), w.base
	if isolated {
		w.base = ptrmap.Len(&w.values)
	}
	for i := range op.NumRegions() {
		w.region(e, op.Region(i))
	}
	if w.base = outerBase; isolated && w.version >= withNestedSections {
		e.wrap(start, irSection)
	}
}

func (w *writer) region(e *Encoder, r *ir.Region) {
	if e.Len(r.NumBlocks()); r.IsEmpty() {
		return
	}
	outer := ptrmap.Len(&w.values)
	for b := r.Entry(); b != nil; b = b.Next() {
		for i := range b.NumArguments() {
			ptrmap.Add(&w.values, b.Argument(i), ptrmap.Hash(b.Argument(i)), struct{}{})
		}
		for op := b.First(); op != nil; op = op.Next() {
			for i := range op.NumResults() {
				ptrmap.Add(&w.values, op.Result(i), ptrmap.Hash(op.Result(i)), struct{}{})
			}
		}
	}
	e.Len(ptrmap.Len(&w.values) - outer)
	for b := r.Entry(); b != nil; b = b.Next() {
		if e.flagged(b.NumOps(), b.NumArguments() > 0); b.NumArguments() > 0 {
			w.arguments(e, b)
		}
		for op := b.First(); op != nil; op = op.Next() {
			w.operation(e, op)
		}
	}
	ptrmap.Truncate(&w.values, outer)
}

func (w *writer) arguments(e *Encoder, b *ir.Block) {
	e.Len(b.NumArguments())
	for i := range b.NumArguments() {
		arg := b.Argument(i)
		hasLoc := !arg.Loc().IsUnknown() || w.version < withBareArguments
		if w.version < withBareArguments {
			e.Type(w.storedType(arg))
		} else {
			e.flagged(nodeIndex(&w.types, w.storedType(arg)), hasLoc)
		}
		if hasLoc {
			w.location(e, arg.Loc())
		}
	}
	if orders := w.unusualOrders(b.ArgumentRange()); orders != nil {
		e.byte(hasUseOrders)
		writeUseOrders(e, orders, b.NumArguments())
	} else if w.version >= withUseOrders {
		e.byte(0)
	}
}
