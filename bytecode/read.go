package bytecode

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/adoption"
	"github.com/go-mlir/mlir/internal/advice"
	"github.com/go-mlir/mlir/internal/expansion"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// ReadOptions configures [Read].
type ReadOptions struct {
	_          [0]func()
	SkipVerify bool
	// NoImplicitModule asks for the file's one top-level op. Otherwise the ops
	// are put in a module, unless there is one op and it is a module.
	NoImplicitModule bool
	// Resources, if set, receives the resources that no attribute can refer to.
	Resources *attrs.FileResources
	// Offset is where data starts in the file, for the bytes that errors name.
	Offset int
}

// A Header is what a file says about itself.
type Header struct {
	_        [0]func()
	Version  int
	Producer string // the tool that wrote it
}

// ReadHeader returns the header of data, even if its version is too new to read.
func ReadHeader(data string) (h Header, err error) {
	defer catch(&err)
	return new(reader).header(&Decoder{data: data}), nil
}

type reader struct {
	ctx     context.Context
	context *ir.Context
	loc     attrs.Location
	data    string
	offset  int
	version int
	legacy  bool // see [Decoder.Legacy]

	strings      []string
	dialects     []fileDialect
	opKinds      []opKind
	attrs, types []node
	properties   []propertyEntry
	resources    []*attrs.Resource // by handle; nil for another dialect's
	fragments    *parser.Fragments
	distinct     map[distinctKey]attrs.DistinctAttr // those that have no entry
	files        map[string]attrs.Location
	lastFile     string
	lastFileLoc  attrs.Location
	decoders     []*Decoder // spare ones

	depth, deepest int
	expanded       int64 // bytes that the nodes and strings used so far stand for
	expansion      expansion.Budget
	irReader
	postponing
}

type fileDialect struct {
	name        string
	isBuiltin   bool
	encoding    *DialectEncoding
	version     []uint64
	translation *Translation
}

type opKind struct {
	name          string
	dialect       *fileDialect
	wasRegistered bool
	info          *ir.OpInfo // set on first use
	fields        []field
	translated    bool // its fields are from the dialect's translation, and it has no info
}

// Read decodes data, and returns its top-level operation. Large constants and
// resources share their bytes with data. An error holds one or more
// [ir.Diagnostic] values, and names the byte at which a damaged file goes wrong.
// The functions of a large file are read by several goroutines, unless ctx is [ir.WithoutThreads].
//
// Where c allows unregistered dialects, a file that was written without knowledge
// of an adopted dialect, and does not fit it, is read in [ir.Context.WithoutAdopted].
func Read(ctx context.Context, c *ir.Context, filename, data string, options ReadOptions) (*ir.Operation, error) {
	var resources attrs.FileResources
	if options.Resources != nil {
		resources = *options.Resources
	}
	r := newReader(ctx, c, filename, data, options)
	root, err := r.read(options)
	if err == nil || !r.predatesAdoption() {
		return root, err
	}
	if options.Resources != nil {
		*options.Resources = resources
	}
	root, again := newReader(ctx, c.WithoutAdopted(), filename, data, options).read(options)
	if again != nil {
		return nil, err
	}
	adoption.Warn(ctx, err)
	return root, nil
}

// predatesAdoption reports whether the file may have been written with the adopted dialects unregistered.
func (r *reader) predatesAdoption() bool {
	mentioned := false
	for d := range r.context.Dialects() {
		// A type or an attribute that is stored as text may be listed under another dialect.
		mentioned = mentioned || d.IsAdopted() && strings.Contains(r.data, d.Name())
	}
	return mentioned && r.context.AllowsUnregistered() && !slices.ContainsFunc(r.opKinds, func(k opKind) bool {
		d := r.context.Dialect(k.dialect.name)
		return k.wasRegistered && d != nil && d.IsAdopted()
	})
}

func newReader(ctx context.Context, c *ir.Context, filename, data string, options ReadOptions) *reader {
	return &reader{ctx: ctx, context: c, loc: attrs.FileLoc(filename, 0, 0), data: data, offset: options.Offset,
		expansion: expansion.For(len(data)),
		fragments: parser.NewFragments(c), files: map[string]attrs.Location{},
		distinct: map[distinctKey]attrs.DistinctAttr{}}
}

func (r *reader) read(options ReadOptions) (*ir.Operation, error) {
	module, err := r.fileInParallel(options)
	if err != nil {
		return nil, err
	}
	root, body := module, module.Region(0).Entry()
	switch op := body.First(); {
	case body.NumOps() == 1 && (options.NoImplicitModule || op.Name() == module.Name()):
		op.MoveTo(ir.Point{})
		root = op
	case options.NoImplicitModule:
		return nil, ir.Errorf(r.loc, "expected one top-level op, found %d", body.NumOps())
	}
	if err := r.upgrade(root); err != nil {
		return nil, err
	}
	if !options.SkipVerify {
		if err := ir.Verify(r.ctx, root); err != nil {
			return nil, err
		}
	}
	return root, nil
}

func (r *reader) upgrade(root *ir.Operation) error {
	var finished []*Translation // a damaged file may list a dialect many times
	for _, d := range r.dialects {
		if t := d.translation; t != nil && t.Finish != nil && !slices.Contains(finished, t) {
			finished = append(finished, t)
			t.Finish(root)
		}
		if d.version != nil && d.encoding.Upgrade != nil && !slices.Equal(d.version, d.encoding.Version) {
			if err := d.encoding.Upgrade(root, d.version); err != nil {
				return ir.Errorf(r.loc, "cannot upgrade dialect '%s' from version %v: %w", d.name, d.version, err)
			}
		}
	}
	return nil
}

func (r *reader) header(d *Decoder) Header {
	d.r, d.what = r, "the header"
	if !Is(d.data) {
		d.Errorf("this is not MLIR bytecode")
	}
	d.pos = len(magic)
	return Header{Version: int(min(d.Uint(), 1<<30)), Producer: strings.Clone(d.terminated())}
}

func (r *reader) file(kept *attrs.FileResources) (module *ir.Operation, err error) {
	defer catch(&err)
	d := &Decoder{data: r.data}
	h := r.header(d)
	if r.version = h.Version; h.Version > Version {
		d.Errorf("the file, from %q, has version %d of the format, and the newest known is %d; write it with --emit-bytecode-version=%[3]d",
			h.Producer, h.Version, Version)
	}
	d.what = "the list of sections"
	var sections [numSections]*Decoder
	for d.left() > 0 {
		id, body := d.section()
		if sections[id] != nil {
			d.Errorf("%s appears twice", sectionTitles[id])
		}
		sections[id] = &body
	}
	for id, s := range sections {
		needed := id <= irSection || id == propertySection && r.version >= withProperties ||
			id == resourceSection && sections[resourceSizeSection] != nil || id == resourceSizeSection && sections[resourceSection] != nil
		if s == nil && needed {
			d.Errorf("%s is missing", sectionTitles[id])
		}
	}
	r.readStrings(sections[stringSection])
	r.readDialects(sections[dialectSection])
	// Under another producer's name, the first release shows in the order of its
	// strings: other writers put the first dialect's name first.
	r.legacy = h.Producer == legacyProducer ||
		len(r.dialects) > 0 && r.dialects[0].name == builtinName && r.strings[0] != builtinName
	r.readNodeSizes(sections[nodeSizeSection], sections[nodeSection])
	if s := sections[propertySection]; s != nil && s.left() > 0 {
		r.properties = ReadList(s, func(s *Decoder) propertyEntry {
			body := s.part(s.Uint(), "")
			return propertyEntry{start: body.pos, end: s.pos}
		})
		s.end()
	}
	if sections[resourceSection] != nil {
		r.readResources(sections[resourceSizeSection], sections[resourceSection], kept)
	}
	return r.topLevel(sections[irSection]), nil
}

func (r *reader) readStrings(d *Decoder) {
	sizes := ReadList(d, (*Decoder).Uint)
	r.strings = make([]string, len(sizes))
	start, all := d.pos, strings.Clone(d.data[d.pos:])
	for i := range r.strings {
		size := sizes[len(sizes)-1-i]
		if d.take(size); size == 0 {
			d.Errorf("string #%d lacks its closing zero", i)
		}
		r.strings[i] = all[d.pos-start-int(size) : d.pos-start-1]
	}
	d.end()
}

func (r *reader) readDialects(d *Decoder) {
	r.dialects = ReadList(d, r.readDialect)
	if r.version >= withBareArguments {
		r.opKinds = make([]opKind, 0, d.Len())
	}
	for d.left() > 0 {
		owner := &r.dialects[r.dialectIndex(d)]
		for range d.Len() {
			k, name := opKind{dialect: owner}, d.Uint()
			if r.version >= withProperties {
				name, k.wasRegistered = name>>1, name&1 != 0
			}
			k.name = d.textAt(name)
			r.opKinds = append(r.opKinds, k)
		}
	}
}

func (r *reader) dialectIndex(d *Decoder) int { return d.index(d.Uint(), len(r.dialects), "dialect") }

func (r *reader) readDialect(d *Decoder) fileDialect {
	name, versioned := d.Uint(), false
	if r.version >= withDialectVersions {
		name, versioned = name>>1, name&1 != 0
	}
	f := fileDialect{name: d.textAt(name)}
	f.isBuiltin = f.name == builtinName
	f.encoding = encodingOf(r.context, f.name)
	if f.translation = translationOf(r.context, f.name); f.translation != nil {
		f.encoding = &f.translation.Encoding
	} else if f.name == "vhlo" && r.context.Dialect(f.name) == nil && !r.context.AllowsUnregistered() {
		d.Errorf("this is a portable artifact, which takes a context with the stablehlo dialect")
	}
	if !versioned {
		return f
	}
	body := d.nestedSection(dialectVersionSection)
	if f.encoding.Version == nil && f.encoding.Upgrade == nil {
		ir.Emit(r.ctx, &ir.Diagnostic{Severity: ir.Warning, Loc: r.loc,
			Msg: fmt.Sprintf("the file has a version of dialect '%.80s', which is not understood and is dropped", f.name)})
		return f
	}
	for body.left() > 0 {
		f.version = append(f.version, body.Uint())
	}
	return f
}

// A node is a type or an attribute, which is decoded on first use.
type node struct {
	decoded    atomic.Value // of *decodedNode
	start, end int
	dialect    int32
	custom     bool
	busy       bool // it is being decoded
}

type decodedNode struct {
	value types.Node
	full  int64 // its size with each part in place
	depth int   // how deep it nests
}

func (r *reader) readNodeSizes(d, data *Decoder) {
	numAttrs, numTypes := d.Len(), d.Len()
	nodes := make([]node, d.fits(uint64(numAttrs+numTypes)))
	for rest := nodes; len(rest) > 0; {
		owner, n := r.dialectIndex(d), d.Len()
		if n > len(rest) {
			d.Errorf("a group has %d entries, and only %d are left", n, len(rest))
		}
		for i := range n {
			size, custom := d.flagged()
			body := data.part(size, "")
			rest[i].start, rest[i].end, rest[i].dialect, rest[i].custom = body.pos, data.pos, int32(owner), custom
		}
		rest = rest[n:]
	}
	d.end()
	r.attrs, r.types = nodes[:numAttrs], nodes[numAttrs:]
}

func (d *Decoder) typeAt(i uint64) types.Type {
	return d.r.resolve(&d.r.types[d.index(i, len(d.r.types), "type")], true).(types.Type)
}

func (d *Decoder) attributeAt(i uint64) types.Attribute {
	return d.r.resolve(&d.r.attrs[d.index(i, len(d.r.attrs), "attribute")], false).(types.Attribute)
}

// location reads a location. Most ops have a place of their own, which is
// quicker to decode than to keep.
func (d *Decoder) location() attrs.Location {
	r, start := d.r, d.pos
	n := &r.attrs[d.index(d.Uint(), len(r.attrs), "attribute")]
	if r.hasBuiltinCode(n, fileLocCode) {
		body := Decoder{r: r, data: r.data[:n.end], pos: n.start + 1, what: "a location"}
		loc := body.place()
		body.end()
		return loc
	}
	d.pos = start
	return ReadAttribute[attrs.Location](d)
}

func (r *reader) hasBuiltinCode(n *node, code byte) bool {
	return n.custom && n.end > n.start && r.data[n.start] == code<<1|1 && r.dialects[n.dialect].isBuiltin
}

func (r *reader) resolve(n *node, isType bool) types.Node {
	if known, ok := n.decoded.Load().(*decodedNode); ok {
		r.deepest = max(r.deepest, r.depth+known.depth)
		r.use(n, known.full)
		return known.value
	} else if r.owner != nil {
		r.owner.decodeFor(r, n, isType)
		return r.resolve(n, isType)
	}
	d := r.decoder(n.start, n.end, "an attribute", &r.dialects[n.dialect])
	if isType {
		d.what = "a type"
	}
	if n.busy {
		d.Errorf("it contains itself")
	}
	outer, before := r.deepest, r.expanded
	r.deepest, n.busy = 0, true
	r.descend(d)
	value, err := r.decode(d, n.custom, isType)
	if d.check(err); value == nil {
		d.Errorf("dialect '%s' does not know this encoding", d.dialect.name)
	}
	d.end()
	r.checkDepth(d)
	r.depth--
	known := &decodedNode{value: value, depth: r.deepest - r.depth}
	if !expansion.StaysShared(value) {
		known.full = int64(n.end-n.start) + r.expanded - before
	}
	n.decoded.Store(known)
	n.busy, r.deepest, r.decoders, r.expanded = false, max(outer, r.deepest), append(r.decoders, d), before
	r.use(n, known.full)
	return value
}

func (r *reader) use(n *node, full int64) {
	r.expanded += full
	if err := r.expansion.Use(full); err != nil {
		r.decoder(n.start, n.end, "a type or an attribute", nil).check(err)
	}
}

func (r *reader) decoder(start, end int, what string, owner *fileDialect) (d *Decoder) {
	if n := len(r.decoders); n > 0 {
		d, r.decoders = r.decoders[n-1], r.decoders[:n-1]
	} else {
		d = new(Decoder)
	}
	*d = Decoder{r: r, data: r.data[:end], pos: start, what: what, dialect: owner}
	return d
}

func (r *reader) descend(d *Decoder) {
	r.depth++
	r.deepest = r.depth
	r.checkDepth(d)
}

func (r *reader) checkDepth(d *Decoder) {
	if r.deepest > parser.MaxDepth {
		d.Errorf("the file nests more than %d levels deep", parser.MaxDepth)
	}
}

func (r *reader) decodeText(d *Decoder, isType bool) (n types.Node, err error) {
	text := d.terminated()
	if isType {
		n, err = r.fragments.Type(text)
	} else {
		n, err = r.fragments.Attribute(text)
	}
	if err != nil {
		return nil, err
	}
	return r.linkDistinct(d, n, text), nil
}

func (r *reader) decode(d *Decoder, custom, isType bool) (types.Node, error) {
	switch encoding := d.dialect.encoding; {
	case !custom:
		return r.decodeText(d, isType)
	case isType && encoding.ReadType != nil:
		return encoding.ReadType(d)
	case !isType && encoding.ReadAttribute != nil:
		return encoding.ReadAttribute(d)
	}
	return nil, fmt.Errorf("the binary encoding of dialect '%s' is not known; %s",
		d.dialect.name, d.r.remedy(d.dialect.name))
}

// remedy says how to read what a dialect wrote in an encoding of its own.
func (r *reader) remedy(name string) string {
	if add := advice.Bundled(name); add != "" && r.context.Dialect(name) == nil {
		return "the dialect is not loaded: " + add
	}
	return advice.ToGeneric(name)
}
