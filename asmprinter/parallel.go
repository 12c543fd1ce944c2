package asmprinter

import (
	"context"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const (
	batchOps   = 512     // about how many ops a goroutine prints at a time
	batchBytes = 4 << 20 // how much text it holds before it waits for its turn
)

// batches cuts the ops of b, up to end, into runs to be printed side by side.
// It returns the first op of each and then end, or nil if that would not pay.
func (p *Printer) batches(b *ir.Block, end *ir.Operation) (starts []*ir.Operation) {
	if p.forked || p.options.KeepNames || p.options.ValueUsers {
		return nil
	}
	size, holdsFunctions := 0, b.ParentOp().Has(ir.SymbolScope)
	for op := b.First(); op != end; op = op.Next() {
		if size >= batchOps {
			starts, size = append(starts, op), 0
		}
		if size++; holdsFunctions {
			size += dataSize(op)
		}
		for i := range op.NumRegions() {
			if r := op.Region(i); !r.IsEmpty() {
				size += r.NumBlocks() + r.Entry().NumOps()
			}
		}
	}
	if starts == nil {
		return nil
	}
	return slices.Concat([]*ir.Operation{b.First()}, starts, []*ir.Operation{end})
}

// dataSize counts the constants in a global or a short function as so many ops.
func dataSize(op *ir.Operation) (size int) {
	for i := range op.Info().NumProperties() {
		if dense, ok := op.Property(i).(attrs.DenseElementsAttr); ok && !dense.IsSplat() {
			size += int(min(dense.Len()/32, batchOps))
		}
	}
	if op.Has(ir.IsolatedFromAbove) && op.NumRegions() == 1 && !op.Region(0).IsEmpty() &&
		op.Region(0).Entry().NumOps() < 32 {
		for inner := op.Region(0).Entry().First(); inner != nil; inner = inner.Next() {
			if inner.NumRegions() == 0 {
				size += dataSize(inner)
			}
		}
	}
	return size
}

// collectInParallel finds what each batch mentions, and then visits that in order.
func (p *Printer) collectInParallel(starts []*ir.Operation) {
	mentions := make([][]types.Node, len(starts)-1)
	parallel.ForEach(context.Background(), len(mentions), func() func(int) {
		w := &Printer{options: p.options, forked: true, defaultDialect: p.defaultDialect}
		w.out = printing.Of(&w.Printer)
		w.startDryRun()
		return func(i int) {
			w.collectOps(starts[i], starts[i+1])
			mentions[i], w.aliases.mentions = w.aliases.mentions, nil
		}
	})
	for _, n := range slices.Concat(mentions...) {
		p.visit(n)
	}
}

// turns lets the goroutines that print batches write them in order.
type turns struct {
	sync.Mutex
	changed sync.Cond
	current int
}

func (t *turns) await(i int) {
	t.Lock()
	defer t.Unlock()
	for t.current != i {
		t.changed.Wait()
	}
}

func (t *turns) isTurnOf(i int) bool {
	t.Lock()
	defer t.Unlock()
	return t.current == i
}

func (t *turns) pass(i int) {
	t.await(i)
	t.Lock()
	defer t.Unlock()
	t.current++
	t.changed.Broadcast()
}

func (p *Printer) inParallel(starts []*ir.Operation) {
	p.out.Spill()
	t := new(turns)
	t.changed.L = t
	parallel.ForEach(context.Background(), len(starts)-1, func() func(int) {
		w := p.fork(t)
		return func(i int) {
			defer t.pass(i)                // after a panic too, or the later batches would wait for ever
			w.batch, w.out.Repeated = i, 0 // each has a limit of its own, whichever goroutine takes it
			w.lines(starts[i], starts[i+1])
			w.flush(p)
		}
	})
}

// fork returns a printer for batches. What depends on the order of printing, it
// leaves to p, once its turn has come.
func (p *Printer) fork(t *turns) *Printer {
	w := &Printer{options: p.options, forked: true, turns: t, indent: p.indent, defaultDialect: p.defaultDialect, aliases: p.aliases}
	w.names.fork(&p.names)
	w.out = printing.Of(&w.Printer)
	w.out.ElideAbove, w.out.HexAbove = p.out.ElideAbove, p.out.HexAbove
	if p.out.Alias != nil {
		w.out.Alias = w.printAlias
	}
	w.out.WideBools = w.wideBools
	w.out.Spill = func() {
		if n := len(w.out.Buf); n >= batchBytes || n-w.heldAt >= 1<<16 && t.isTurnOf(w.batch) {
			w.flush(p)
		} else if n-w.heldAt >= 1<<16 {
			w.heldAt = n
		} else if cap(w.out.Buf)-n < 1<<12 {
			w.out.Buf = slices.Grow(w.out.Buf, 2*n) // append would copy it five times over
		}
	}
	w.out.Resource = func(n printing.Node) string {
		t.await(w.batch)
		return p.out.Resource(n)
	}
	w.out.Distinct = func(n printing.Node) int {
		t.await(w.batch)
		return p.out.NumberOf(n)
	}
	return w
}

// flush writes what a forked printer holds.
func (p *Printer) flush(to *Printer) {
	p.turns.await(p.batch)
	if to.err == nil {
		to.err = p.err
	}
	to.write(p.out.Buf)
	p.out.Buf, p.heldAt, p.err = p.out.Buf[:0], 0, to.err
}
