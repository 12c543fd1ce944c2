package bytecode

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// WriteOptions configures [Write].
type WriteOptions struct {
	_ [0]func()
	// Version is the version of the format, as in new(4). Nil means [Version].
	Version *int
	// Producer names the tool in the file's header. The default is "gomlir 2".
	// It also stands in for plain "gomlir", which marks the first release's files.
	Producer string
	// Resources, if set, is written beside the resources that attributes use.
	Resources *attrs.FileResources
	// OnLoss is told of what the version has no place for, which is then left
	// out. If it is nil, that is an error.
	OnLoss func(error)
	// Translation, if set, stores ops as those of another dialect.
	Translation *Translation
}

type writer struct {
	context *ir.Context
	root    *ir.Operation
	options WriteOptions
	version int

	strings, dialects, properties table[string]
	encodings                     []*DialectEncoding // by dialect
	attrs                         nodeTable[types.Attribute]
	types                         nodeTable[types.Type]
	resources                     usedResources
	printer                       types.Printer
	scratch                       Encoder
	irWriter
}

// Write encodes op, which must use no value from outside itself. The same IR
// always gives the same bytes. If op cannot be encoded, nothing is written.
func Write(out io.Writer, op *ir.Operation, options WriteOptions) error {
	w := &writer{context: op.Context(), root: op, options: options, version: Version}
	if options.Version != nil {
		w.version = *options.Version
	}
	if w.version < 0 || w.version > Version {
		return fmt.Errorf("expected a bytecode version from 0 to %d, found %d", Version, w.version)
	}
	if strings.Contains(options.Producer, "\x00") {
		return fmt.Errorf("the producer %q cannot hold a zero byte", options.Producer)
	}
	if options.Producer == "" || options.Producer == legacyProducer {
		w.options.Producer = producer
	}
	parts, err := w.file()
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(out, 1<<16)
	for _, part := range parts {
		if err := part.writeTo(buffered); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func (w *writer) encoder() *Encoder { return &Encoder{w: w} }

func (w *writer) file() (parts []*Encoder, err error) {
	defer catch(&err)
	w.scratch.w, w.resources.taken = w, map[string]int{}
	w.attrs.data.w, w.types.data.w = w, w
	printing.Of(&w.printer).Resource = func(n printing.Node) string {
		i := w.resources.handle(n.(attrs.DenseResourceAttr).Resource())
		return w.resources.entries[i].Key
	}
	printing.Of(&w.printer).Distinct = w.distinctNumber
	w.dialect(builtinName)
	indexIn(&w.strings, builtinName) // first, or the file would pass for the first release's

	// Each step may add to the tables that later ones write.
	ops := w.topLevel()
	nodeSizes := w.encodeNodes()
	resourceSizes, resources, alignment := w.resourceSections()
	dialects := w.dialectSection()

	head := w.encoder()
	head.raw(magic)
	head.Len(w.version)
	head.raw(w.options.Producer + "\x00")
	parts = append(parts, head)
	offset := head.size()
	section := func(id byte, alignment int, body ...*Encoder) {
		head, size := w.encoder(), 0
		for _, e := range body {
			size += e.size()
		}
		head.byte(id)
		if head.Len(size); (offset+head.size())%alignment != 0 {
			head.buf[0] |= alignedSection
			head.Len(alignment)
			head.pad(offset, alignment)
		}
		parts, offset = append(append(parts, head), body...), offset+head.size()+size
	}
	section(dialectSection, 1, dialects)
	section(nodeSizeSection, 1, nodeSizes)
	section(nodeSection, 1, &w.attrs.data, &w.types.data)
	section(irSection, 1, ops)
	section(resourceSizeSection, 1, resourceSizes)
	section(resourceSection, alignment, resources)
	section(stringSection, 1, w.stringSection())
	if w.version >= withProperties {
		e := w.encoder()
		WriteList(e, w.properties.list, (*Encoder).Blob)
		section(propertySection, 1, e)
	}
	return parts, nil
}

func (w *writer) stringSection() *Encoder {
	e := w.encoder()
	e.Len(len(w.strings.list))
	for _, s := range slices.Backward(w.strings.list) {
		e.Len(len(s) + 1)
	}
	for _, s := range w.strings.list {
		e.raw(s)
		e.byte(0)
	}
	return e
}

func (w *writer) dialect(name string) int {
	i := indexIn(&w.dialects, name)
	if i == len(w.encodings) {
		w.encodings = append(w.encodings, encodingOf(w.context, name))
		if t := w.options.Translation; t != nil && t.Dialect == name {
			w.encodings[i] = &t.Encoding
		}
	}
	return i
}

func (w *writer) dialectSection() *Encoder {
	e := w.encoder()
	e.Len(len(w.dialects.list))
	for i, name := range w.dialects.list {
		if w.version < withDialectVersions {
			e.Text(name)
			continue
		}
		version := w.encodings[i].Version
		if e.flagged(indexIn(&w.strings, name), len(version) > 0); len(version) > 0 {
			start := len(e.buf)
			for _, n := range version {
				e.Uint(n)
			}
			e.wrap(start, dialectVersionSection)
		}
	}
	if w.version >= withBareArguments {
		e.Len(len(w.kindList))
	}
	writeGroups(e, w.kindList, func(k *writtenKind) int { return k.dialect }, func(e *Encoder, k *writtenKind) {
		if w.version < withProperties {
			e.Text(k.name)
		} else {
			e.flagged(indexIn(&w.strings, k.name), k.registered)
		}
	})
	return e
}

// wrap makes a section of the bytes from start on, none of which are shared.
func (e *Encoder) wrap(start int, id byte) {
	e.buf = slices.Insert(e.buf, start, appendUint([]byte{id}, uint64(len(e.buf)-start))...)
}

// writeGroups writes each run of one dialect's entries as a group.
func writeGroups[T any](e *Encoder, list []T, dialectOf func(T) int, write func(*Encoder, T)) {
	for len(list) > 0 {
		n, owner := 1, dialectOf(list[0])
		for n < len(list) && dialectOf(list[n]) == owner {
			n++
		}
		e.Len(owner)
		WriteList(e, list[:n], write)
		list = list[n:]
	}
}

type tableNode interface {
	comparable
	types.Node
}

// A nodeTable numbers types or attributes, and encodes them in that order. Like table,
// it has no methods, which every dialect would compile anew.
type nodeTable[N tableNode] struct {
	indices   map[N]int
	last      N // the one that was asked for last, as it often is again
	lastIndex int
	pending   []N // numbered, and not yet encoded
	entries   []nodeEntry
	data      Encoder
}

type nodeEntry struct {
	size    int
	dialect int32
	custom  bool
}

func numNodes[N tableNode](t *nodeTable[N]) int { return len(t.entries) + len(t.pending) }

func nodeIndex[N tableNode](t *nodeTable[N], n N) int {
	if n == t.last && t.indices != nil {
		return t.lastIndex
	}
	i, ok := t.indices[n]
	if !ok {
		if t.indices == nil {
			t.indices = map[N]int{}
		}
		i = numNodes(t)
		t.indices[n], t.pending = i, append(t.pending, n)
	}
	t.last, t.lastIndex = n, i
	return i
}

// flushNodes encodes the pending nodes, and those of this table that they nest.
func flushNodes[N tableNode](
	t *nodeTable[N], hook func(*DialectEncoding) func(*Encoder, N) bool, text func(*types.Printer, N),
) {
	e, w := &t.data, t.data.w
	for len(t.pending) > 0 {
		n, before, owner := t.pending[0], *e, 0
		if d, ok := types.Node(n).(types.DialectNode); ok {
			name, _, _ := strings.Cut(d.FullName(), ".")
			owner = w.dialect(name)
		}
		write := hook(w.encodings[owner])
		custom := write != nil && write(e, n)
		if !custom {
			*e = before
			state := printing.Of(&w.printer)
			state.Buf = state.Buf[:0]
			if text(&w.printer, n); state.Err != nil {
				e.Errorf("%w", state.Err)
			}
			e.buf = append(append(e.buf, state.Buf...), 0)
		}
		t.pending, t.entries = t.pending[1:], append(t.entries, nodeEntry{e.size() - before.size(), int32(owner), custom})
	}
}

func (w *writer) flushAttrs() {
	flushNodes(&w.attrs, func(d *DialectEncoding) func(*Encoder, types.Attribute) bool { return d.WriteAttribute },
		(*types.Printer).Attribute)
}

// encodeNodes encodes the types and attributes, and returns the section of their sizes.
func (w *writer) encodeNodes() *Encoder {
	for len(w.attrs.pending)+len(w.types.pending) > 0 {
		w.flushAttrs()
		flushNodes(&w.types, func(d *DialectEncoding) func(*Encoder, types.Type) bool { return d.WriteType },
			(*types.Printer).Type)
	}
	e := &Encoder{w: w, buf: make([]byte, 0, 2*(numNodes(&w.attrs)+numNodes(&w.types)))}
	e.Len(numNodes(&w.attrs))
	e.Len(numNodes(&w.types))
	for _, entries := range [][]nodeEntry{w.attrs.entries, w.types.entries} {
		writeGroups(e, entries, func(n nodeEntry) int { return int(n.dialect) }, func(e *Encoder, n nodeEntry) { e.flagged(n.size, n.custom) })
	}
	return e
}
