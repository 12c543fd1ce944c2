package parser

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
)

// The functions of a large file are read ahead, side by side. Where one starts is a
// guess: a line that begins as the first one does. A guess counts only if the parser
// then arrives at that very place, and if reading from there neither failed nor changed
// what belongs to the whole file. Everything else is read again in order, so results
// and errors are those of a serial run.

// window is how many bytes a goroutine searches for functions at a time.
const window = 64 << 10

// A lookahead is the ops of one block that were read ahead.
type lookahead struct {
	block   *ir.Block
	opening string // a newline, the indentation and the op's name
	indent  int    // where in opening the name starts
	aliases int    // how many were defined
	pieces  []piece

	mu      sync.Mutex // for the file's resources
	stopped atomic.Bool
}

// A piece is the ops from one guessed start on, or nothing.
type piece struct {
	start    int
	ops      *ir.Block
	end      mark
	lines    lineCursor
	deferred []deferredLoc
}

// A scout is what a parser has besides, while it reads ahead for another.
type scout struct {
	*lookahead
	file  *Parser // it waits, so its maps may be read
	limit int     // the end of the window
}

// giveUp ends the piece of a scout that needs to change what belongs to the file.
// Others would most likely follow.
func (p *Parser) giveUp() {
	p.scout.stopped.Store(true)
	panic(bailout{})
}

// nextOperations reads one op into b, or takes over those that were read ahead.
func (p *Parser) nextOperations(b *ir.Block) {
	if p.depth <= maxLookaheadDepth && p.scout == nil && ptrmap.Len(&p.values)+len(p.forward) == 0 {
		if p.ahead == nil && p.worthReadingAhead() {
			p.readAhead(b)
		}
		if p.ahead != nil && p.ahead.block == b && p.takePiece() {
			return
		}
	}
	p.operation(b)
}

// maxLookaheadDepth allows for a module in a module.
const maxLookaheadDepth = 2

// worthReadingAhead reports whether a function starts this line, with much text to go.
func (p *Parser) worthReadingAhead() bool {
	if len(p.source)-p.start < 4*window || p.options.KeepNames || p.kind != keyword && p.kind != quoted {
		return false
	}
	k := p.ops[strings.Trim(p.text, `"`)]
	if k == nil && strings.Contains(p.text, ".") && !strings.Contains(p.text, `\`) {
		k = p.kindOf(strings.Trim(p.text, `"`))
	}
	return k != nil && k.info.Has(ir.IsolatedFromAbove) && !k.info.Has(ir.SymbolScope) && parallel.Workers(p.ctx) > 1
}

func (p *Parser) readAhead(b *ir.Block) {
	indent := p.source[len(strings.TrimRight(p.source[:p.start], " \t")):p.start]
	a := &lookahead{block: b, opening: "\n" + indent + p.text, indent: 1 + len(indent), aliases: len(p.aliases)}
	a.pieces, p.ahead = make([]piece, (len(p.source)-p.start+window-1)/window), a
	p.Loc(p.Pos())
	parallel.ForEach(p.ctx, len(a.pieces), func() func(int) {
		w := &Parser{
			source: p.source, lines: p.lines, file: p.file, ctx: p.ctx, context: p.context, options: p.options,
			aliases: p.aliases, distinct: p.distinct, scout: &scout{lookahead: a, file: p},
		}
		return func(i int) {
			start := p.start + i*window
			if w.scout.limit = min(start+window, len(p.source)); i > 0 {
				start = a.firstOpening(p.source, start, w.scout.limit)
			}
			if start >= 0 && !a.stopped.Load() && p.ctx.Err() == nil {
				a.pieces[i] = w.readPiece(start)
			}
		}
	})
}

// firstOpening returns the first guess from start up to end, or -1.
func (a *lookahead) firstOpening(source string, start, end int) int {
	n := strings.Index(source[start-a.indent:min(len(source), end-a.indent+len(a.opening)-1)], a.opening)
	if n < 0 {
		return -1
	}
	return start + n
}

// atNextPiece reports whether the op that starts here is left to a later window.
func (p *Parser) atNextPiece() bool {
	return p.start >= p.scout.limit && strings.HasPrefix(p.source[p.start-p.scout.indent:], p.scout.opening)
}

func (p *Parser) readPiece(start int) (read piece) {
	// A wrong guess may lead anywhere. If the guess was right, the same happens again in order.
	defer func() { _ = recover() }()
	file := p.scout.file
	p.depth, p.defaultDialect, p.budget = file.depth, file.defaultDialect, file.budget
	p.blocks, p.forward, p.deferred = nil, nil, nil
	ptrmap.Truncate(&p.values, 0)
	p.lines.skipTo(p.source, start)
	ops := new(ir.Block)
	for p.seek(start); p.startsAnOp() && !p.atNextPiece(); {
		p.operation(ops)
	}
	if ops.NumOps() == 0 || p.blocks != nil || ptrmap.Len(&p.values)+len(p.forward) > 0 || p.budget != file.budget {
		return piece{}
	}
	return piece{start, ops, p.mark(), p.lines, p.deferred}
}

func (p *Parser) startsAnOp() bool {
	return p.kind == keyword || p.kind == quoted || p.kind == valueRef
}

// takePiece moves on past the piece that starts here, if there is one.
func (p *Parser) takePiece() bool {
	a := p.ahead
	for len(a.pieces) > 0 && a.pieces[0].start < p.start {
		a.pieces[0], a.pieces = piece{}, a.pieces[1:]
	}
	if len(a.pieces) == 0 || a.pieces[0].start != p.start || a.pieces[0].ops == nil || a.aliases != len(p.aliases) {
		return false
	}
	read := &a.pieces[0]
	read.ops.MergeInto(ir.AtEnd(a.block))
	p.resume(read.end)
	p.lines, p.deferred = read.lines, append(p.deferred, read.deferred...)
	return true
}

// skipTo moves the cursor forwards over many lines at once.
func (c *lineCursor) skipTo(source string, at int) {
	if start := strings.LastIndexByte(source[:at], '\n') + 1; start > c.start {
		c.line += strings.Count(source[c.start:start], "\n")
		c.start, c.scanned = start, start
	}
}
