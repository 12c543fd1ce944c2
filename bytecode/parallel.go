package bytecode

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// The bodies of a large file's functions are skipped at first, and then read side by
// side. After any fault the file is read again in order, which gives the first error.

// postponing is a reader's part in that.
type postponing struct {
	postpones bool
	postponed []postponedBody
	decoding  *sync.Mutex // held while a node is decoded for another reader
	owner     *reader     // of the tables, if this reader has only some bodies to read
}

type postponedBody struct {
	op    *ir.Operation
	data  Decoder
	depth int
}

var errNeedsOrder = errors.New("the file must be read in order")

func (r *reader) fileInParallel(options ReadOptions) (*ir.Operation, error) {
	unread := *r
	unread.fragments, unread.distinct = parser.NewFragments(r.context), map[distinctKey]attrs.DistinctAttr{}
	r.postpones = true
	module, err := r.file(options.Resources)
	if err == nil || len(r.postponed) == 0 {
		return module, err
	}
	// The resources and the warnings came before any op, and are not needed twice.
	*r = unread
	defer func(ctx context.Context) { r.ctx = ctx }(r.ctx)
	r.ctx = ir.WithHandler(r.ctx, func(*ir.Diagnostic) {})
	return r.file(nil)
}

func (r *reader) worthPostponing(d *Decoder) bool {
	return d.left() >= 64<<10 && parallel.Workers(r.ctx) > 1 &&
		!slices.ContainsFunc(r.dialects, func(d fileDialect) bool { return d.translation != nil })
}

// postpone skips the rest of d, which is op's regions.
func (r *reader) postpone(d *Decoder, op *ir.Operation) {
	r.postponed = append(r.postponed, postponedBody{op, *d, r.depth})
	r.budget -= 2 * d.left()
	d.pos = len(d.data)
}

func (r *reader) readPostponed() {
	var failed atomic.Bool
	r.decoding = new(sync.Mutex)
	unspent := r.expansion
	parallel.ForEach(r.ctx, len(r.postponed), func() func(int) {
		w := &reader{
			ctx: r.ctx, context: r.context, loc: r.loc, data: r.data, offset: r.offset, version: r.version,
			legacy: r.legacy, strings: r.strings, dialects: r.dialects, opKinds: slices.Clone(r.opKinds),
			attrs: r.attrs, types: r.types, properties: make([]propertyEntry, len(r.properties)),
			resources: r.resources,
			files:     map[string]attrs.Location{}, expansion: unspent, postponing: postponing{owner: r},
		}
		for i, entry := range r.properties {
			w.properties[i] = propertyEntry{start: entry.start, end: entry.end}
		}
		return func(i int) {
			if !failed.Load() && (w.readBody(r.postponed[i]) != nil || w.expansion != unspent) {
				failed.Store(true)
			}
		}
	})
	if len(r.postponed) > 0 && (failed.Load() || r.budget < 0 || r.expansion != unspent) {
		panic(bailout{errNeedsOrder})
	}
}

func (r *reader) readBody(body postponedBody) (err error) {
	defer catch(&err)
	d := &body.data
	d.r, r.depth, r.budget, r.standIns, r.orders = r, body.depth, 2*d.left(), new(ir.Block), r.orders[:0]
	for i := range body.op.NumRegions() {
		r.region(d, body.op.Region(i))
	}
	d.end()
	r.applyUseOrders(d)
	return nil
}

// decodeFor decodes a node that another reader has met.
func (r *reader) decodeFor(other *reader, n *node, isType bool) {
	r.decoding.Lock()
	defer r.decoding.Unlock()
	r.depth = other.depth
	r.resolve(n, isType)
}
