// Package parser reads MLIR text.
//
// [Parse] reads a file, and [ParseType] and [ParseAttribute] read one type or
// attribute. The methods of [Parser] serve the custom syntax of dialects.
package parser

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/expansion"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// MaxDepth is how deep regions, types, attributes and expressions may nest, all
// counted together. Deeper text is refused, as it could overflow the stack.
const MaxDepth = 2500

// Options configures [Parse].
type Options struct {
	_          [0]func()
	SkipVerify bool
	// NoImplicitModule asks for the file's one top-level op. Otherwise the ops
	// are put in a module, unless there is one op and it is a module.
	NoImplicitModule bool
	// KeepNames records value names, block labels and comments; see [ir.Source].
	KeepNames bool
	// FirstLine is the number of the source's first line, if it is part of a file.
	FirstLine int
	// Resources, if set, receives the resources that no attribute can refer to.
	Resources *attrs.FileResources
}

// An OpSyntax is how an op's custom form is read. The parser finds it with
// [ir.OpExtension].
type OpSyntax struct {
	_ [0]func()
	// Parse starts after the op's name, and fills in the state.
	Parse func(*Parser, *ir.OperationState)
	// DefaultDialect is the prefix that ops in the regions may leave out.
	DefaultDialect string
}

// A DialectSyntax is how a dialect's types and attributes are read. The parser
// finds it with [ir.DialectExtension]. Both functions start after the mnemonic,
// and return nil for one that they do not know.
type DialectSyntax struct {
	_         [0]func()
	ParseType func(p *Parser, mnemonic string) types.Type
	// ParseAttribute is given the type that follows the attribute, or nil.
	ParseAttribute func(p *Parser, mnemonic string, t types.Type) types.Attribute
}

// A Parser is the state of one parse. Its methods do not return errors: on bad
// input they end the parse, by a panic that the package recovers.
type Parser struct {
	token
	source  string
	prevEnd int // of the token before the current one
	lines   lineCursor
	file    attrs.Location

	ctx     context.Context
	context *ir.Context
	options Options

	depth, deepest int
	expanded       int64 // bytes that the aliases used so far stand for
	budget         expansion.Budget
	aliases        map[string]alias
	seen           map[string]*seenText // see cached
	bodyEnds       map[int]int          // of long nested <…>, which each level would otherwise scan again
	distinct       map[uint64]attrs.DistinctAttr
	resources      map[string]*attrs.Resource
	strings        map[string]string
	ints           *[256]types.Attribute // recent ones, which then take no memory of their own
	locals         map[reflect.Type]any
	localUses      int

	ops            map[string]*opKind
	defaultDialect string
	frames         []*frame          // spare ones
	terminator     ir.OperationState // scratch
	steps          uint
	values         ptrmap.Map[string, definition]
	forward        map[valueName]forwardUse
	blocks         *blockScope
	spareScope     *blockScope
	deferred       []deferredLoc

	ahead *lookahead
	scout *scout // set if this parser reads ahead for another

	commentsTaken int // under KeepNames, the comments before this offset belong to ops
}

// An alias is a type or an attribute, with how deep it nests.
type alias struct {
	node  types.Node
	depth int
	size  int64 // bytes that a use of it adds to the text
}

type bailout struct{ err error }

// Parse reads source, and returns its top-level operation. The result keeps no
// part of source. An error holds one or more [ir.Diagnostic] values. The functions
// of a large file are read by several goroutines, unless ctx is [ir.WithoutThreads].
//
// Where c allows unregistered dialects, a module that was printed without knowledge
// of an adopted dialect, and does not fit it, is read in [ir.Context.WithoutAdopted].
func Parse(ctx context.Context, c *ir.Context, filename, source string, options Options) (*ir.Operation, error) {
	return parseAdopting(ctx, c, filename, source, options)
}

func parseFile(ctx context.Context, c *ir.Context, filename, source string, options Options) (*ir.Operation, error) {
	p := newParser(ctx, c, filename, source, options)
	var module *ir.Operation
	if err := p.run(func() { module = p.topLevel() }); err != nil {
		return nil, err
	}
	p.values = ptrmap.Map[string, definition]{}
	if !options.SkipVerify {
		if err := ir.Verify(ctx, module); err != nil {
			return nil, p.withSourceLines(err)
		}
	}
	body := module.Region(0).Entry()
	switch op := body.First(); {
	case body.NumOps() == 1 && (options.NoImplicitModule || op.Name() == moduleName):
		op.MoveTo(ir.Point{})
		return op, nil
	case options.NoImplicitModule:
		return nil, ir.Errorf(module.Loc(), "expected one top-level op, found %d", body.NumOps())
	}
	return module, nil
}

// ParseType reads one type.
func ParseType(c *ir.Context, text string) (types.Type, error) {
	return (&Fragments{context: c}).Type(text)
}

// ParseAttribute reads one attribute.
func ParseAttribute(c *ir.Context, text string) (types.Attribute, error) {
	return (&Fragments{context: c}).Attribute(text)
}

func parseWhole[N types.Node](p *Parser, parse func(*Parser) N) (node N, err error) {
	err = p.run(func() {
		parsed := parse(p)
		if p.kind != endOfFile {
			p.Expected("the end of the text")
		}
		node = parsed
	})
	return node, err
}

func newParser(ctx context.Context, c *ir.Context, filename, source string, options Options) *Parser {
	return &Parser{
		ctx: ctx, context: c, options: options, defaultDialect: "builtin", budget: expansion.For(len(source)),
		source: strings.TrimPrefix(source, "\uFEFF"), file: attrs.FileLoc(filename, 0, 0),
		lines: lineCursor{line: max(options.FirstLine, 1)},
	}
}

func (p *Parser) run(parse func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case bailout:
			err = p.withSourceLines(r.err)
		default:
			panic(r)
		}
	}()
	if head := p.source[:min(2, len(p.source))]; head == "\xFF\xFE" || head == "\xFE\xFF" || len(head) == 2 && (head[0] == 0) != (head[1] == 0) {
		return ir.Errorf(p.Loc(0), "the file is in UTF-16; save it as UTF-8")
	}
	p.next()
	parse()
	return nil
}

// Context returns the context that the text is read in.
func (p *Parser) Context() *ir.Context { return p.context }

// Local returns the one T of this parse, which starts as zero. In it a dialect's
// syntax remembers what it has read, such as the names of recursive types. A file
// that needs one is read on one goroutine.
func Local[T any](p *Parser) *T {
	if p.localUses++; p.scout != nil {
		p.giveUp()
	}
	local, ok := p.locals[reflect.TypeFor[T]()].(*T)
	if !ok {
		local = new(T)
		put(&p.locals, reflect.TypeFor[T](), any(local))
	}
	return local
}

// A Pos is a place in the source.
type Pos int

// Pos returns where the next token starts.
func (p *Parser) Pos() Pos { return Pos(p.start) }

// A lineCursor finds lines from the last one found, which is usually near.
type lineCursor struct{ line, start, scanned int }

// Loc returns the location of a place in the source.
func (p *Parser) Loc(pos Pos) attrs.Location {
	c, at := &p.lines, int(pos)
	if at < c.start {
		c.line -= strings.Count(p.source[at:c.start], "\n")
		c.start, c.scanned = strings.LastIndexByte(p.source[:at], '\n')+1, at
	}
	for c.scanned < at {
		n := strings.IndexByte(p.source[c.scanned:], '\n')
		if n < 0 {
			c.scanned = len(p.source)
		} else if c.scanned += n; c.scanned < at {
			c.scanned++
			c.line, c.start = c.line+1, c.scanned
		}
	}
	return p.file.At(c.line, at-c.start+1)
}

func (p *Parser) withSourceLines(err error) error {
	var lines []string
	copies := map[int]string{} // one for all the diagnostics of a line, which may be long
	file, _, _, _ := p.file.Position()
	var fill func(d *ir.Diagnostic)
	fill = func(d *ir.Diagnostic) {
		if name, line, _, ok := d.Loc.Position(); ok && name == file {
			if lines == nil {
				lines = strings.Split(p.source, "\n")
			}
			if i := line - max(p.options.FirstLine, 1); i >= 0 && i < len(lines) {
				if copies[i] == "" {
					copies[i] = strings.Clone(strings.TrimSuffix(lines[i], "\r"))
				}
				d.SourceLine = copies[i]
			}
		}
		for _, note := range d.Notes {
			fill(note)
		}
	}
	for d := range ir.Diagnostics(err) {
		fill(d)
	}
	return err
}

// ErrorAt ends the parse with an error at pos.
func (p *Parser) ErrorAt(pos Pos, format string, args ...any) {
	panic(bailout{ir.Errorf(p.Loc(pos), format, args...)})
}

// Errorf ends the parse with an error at the next token.
func (p *Parser) Errorf(format string, args ...any) {
	pos := p.Pos()
	if p.kind == endOfFile && pos > 0 {
		pos--
	}
	p.ErrorAt(pos, format, args...)
}

// Check ends the parse if err is not nil. An error without a position gets pos.
func (p *Parser) Check(pos Pos, err error) {
	if _, located := errors.AsType[*ir.Diagnostic](err); located {
		panic(bailout{err})
	} else if err != nil {
		p.ErrorAt(pos, "%w", err)
	}
}

// Expected ends the parse with "expected what, found …". If the next token is on
// a later line, the error is at the end of the line that lacks something.
func (p *Parser) Expected(what string) {
	pos := p.start
	if p.prevEnd > 0 && (p.kind == endOfFile || strings.Contains(p.source[p.prevEnd:pos], "\n")) {
		pos = p.prevEnd
	}
	p.ErrorAt(Pos(pos), "expected %s, found %s", what, p.found())
}

func (p *Parser) found() string {
	if p.kind == endOfFile {
		return "the end of the input"
	}
	if len(p.text) > 40 {
		return fmt.Sprintf("'%s...'", strings.ToValidUTF8(p.text[:40], ""))
	}
	return "'" + p.text + "'"
}

// Nested calls parse, and counts that as one level towards [MaxDepth]. Custom
// syntax needs it only if it recurses by itself.
func (p *Parser) Nested(parse func()) {
	p.descend(1)
	parse()
	p.depth--
}

func (p *Parser) descend(levels int) {
	p.poll()
	if p.depth += levels; p.depth > p.deepest {
		if p.deepest = p.depth; p.depth > MaxDepth {
			p.Errorf("the text nests more than %d levels deep", MaxDepth)
		}
	}
}

// poll ends the parse soon after its context is cancelled.
func (p *Parser) poll() {
	if p.steps++; p.steps%4096 == 1 {
		p.stopIfCancelled()
	}
}

func (p *Parser) stopIfCancelled() {
	if err := p.ctx.Err(); err != nil {
		panic(bailout{err})
	}
}

// measure returns what parse does, with how deep it nests.
func measure[N types.Node](p *Parser, parse func(*Parser) N) alias {
	outer, before := p.deepest, p.expanded
	p.deepest = p.depth
	a := alias{node: parse(p)}
	a.size = p.expanded - before
	a.depth, p.deepest = p.deepest-p.depth, max(outer, p.deepest)
	return a
}

func (p *Parser) reuse(a alias) types.Node {
	p.descend(a.depth)
	p.depth -= a.depth
	p.expanded += a.size
	if err := p.budget.Use(a.size); err != nil {
		p.ErrorAt(Pos(max(p.prevEnd-1, 0)), "%w", err)
	}
	return a.node
}

// keep returns a copy of a piece of the source, shared with equal pieces.
func (p *Parser) keep(s string) string {
	if len(s) > 64 {
		return strings.Clone(s)
	}
	kept, ok := p.strings[s]
	if !ok {
		kept = strings.Clone(s)
		put(&p.strings, kept, kept)
	}
	return kept
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// checked returns a function that gives back a constructor's result, or ends
// the parse at pos with its error.
func checked[T any](value T, err error) func(*Parser, Pos) T {
	return func(p *Parser, pos Pos) T {
		p.Check(pos, err)
		return value
	}
}
