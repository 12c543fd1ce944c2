// Package asmprinter writes MLIR text, as mlir-opt does.
//
// [Print] and [String] write an operation. The methods of [Printer] serve the
// custom syntax of dialects.
package asmprinter

import (
	"context"
	"io"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Options configures printing. The zero value prints as mlir-opt does by default.
type Options struct {
	_             [0]func()
	Generic       bool // use no custom syntax
	DebugInfo     bool // show locations
	LocalScope    bool // use no aliases, and leave out resources
	UniqueIDs     bool // number values across all regions
	SkipRegions   bool // show each region as {...}
	ValueUsers    bool // list each value's users in a comment
	NameLocPrefix bool // name values after their name locations
	KeepNames     bool // use recorded names, labels and comments; see [ir.Source]
	// AssumeVerified skips the check that makes invalid IR print in generic form.
	// Custom syntax may panic on IR that would not verify.
	AssumeVerified bool
	// ElideElementsAbove, if set, leaves out constants with more elements.
	ElideElementsAbove *int64
	// HexElementsAbove is the number of elements above which a constant is in
	// hexadecimal. It is 100 if nil; a negative number means never.
	HexElementsAbove *int64
	// Resources are printed after the op, beside those that its attributes use.
	Resources *attrs.FileResources
}

// An OpSyntax is how an op's custom form is written. The printer finds it with
// [ir.OpExtension]. Any function may be nil.
type OpSyntax struct {
	_ [0]func()
	// Print starts after the op's name. It is called more than once for an op.
	Print func(*Printer, *ir.Operation)
	// DefaultDialect is the prefix that ops in the regions leave out.
	DefaultDialect string
	// ResultNames names results. Each named result starts a group.
	ResultNames   func(op *ir.Operation, name func(*ir.Value, string))
	ArgumentNames func(op *ir.Operation, r *ir.Region, name func(*ir.Value, string))
	BlockNames    func(op *ir.Operation, name func(*ir.Block, string))
}

// A Printer is the state of one printing.
type Printer struct {
	types.Printer
	out     *printing.State
	options Options
	w       io.Writer
	err     error
	current *ir.Operation
	opStart int // of the last name that custom syntax follows, in the buffer

	forked bool // it is one of several, and prints batches
	turns  *turns
	batch  int
	heldAt int // how much text it had when it last looked for its turn

	indent         int
	defaultDialect string
	trailing       string // a comment that waits for the end of the line
	names          names
	aliases        aliases
	resources      resources
}

// Print writes op to w. An op that is in no block is written as a whole file:
// with aliases, resources and a final newline. A nested op has none of these,
// and its values are numbered from its nearest isolated ancestor. A large module
// is printed by several goroutines, which call w one at a time and in order.
func Print(w io.Writer, op *ir.Operation, options Options) error {
	root := op
	if op.NumOperands() > 0 && op.ParentOp() != nil {
		root = op.ParentOp() // its operands are numbered there
	}
	for !root.Has(ir.IsolatedFromAbove) && root.ParentOp() != nil {
		root = root.ParentOp()
	}
	if !options.Generic && !options.AssumeVerified {
		options.Generic = ir.Verify(context.Background(), root) != nil
	}
	p := &Printer{options: options, w: w, defaultDialect: "builtin"}
	p.out = printing.Of(&p.Printer)
	p.out.WideBools = p.wideBools
	p.out.ElideAbove, p.out.HexAbove, p.out.Resource = options.ElideElementsAbove, options.HexElementsAbove, p.resources.use
	whole := op.Block() == nil && !options.LocalScope
	if whole {
		p.collectAliases(op)
	}
	p.out.Spill = func() {
		p.write(p.out.Buf)
		p.out.Buf = p.out.Buf[:0]
	}
	p.names.init(&p.options, root, op == root)
	p.printAliases(false)
	p.operation(op)
	if whole {
		p.endLine()
		p.printAliases(true)
		p.printResources()
	} else if p.trailing != "" {
		p.Text(" " + p.trailing)
	}
	if p.out.Err != nil && p.err == nil {
		return op.Errorf("cannot be printed: %w", p.out.Err)
	}
	p.out.Spill()
	return p.err
}

// String returns what [Print] writes, and then the error if the text passes
// the limit on repeated parts.
func String(op *ir.Operation, options Options) string {
	var b strings.Builder
	if err := Print(&b, op, options); err != nil {
		b.WriteString("<<" + err.Error() + ">>")
	}
	return b.String()
}

func (p *Printer) write(text []byte) {
	if p.err == nil {
		_, p.err = p.w.Write(text)
	}
}

func (p *Printer) char(c byte) { p.out.Buf = append(p.out.Buf, c) }

func (p *Printer) endLine() {
	if p.trailing != "" {
		p.Text(" " + p.trailing)
		p.trailing = ""
	}
	p.char('\n')
}

func (p *Printer) startLine() {
	const spaces = "                                "
	for n := p.indent; n > 0; n -= len(spaces) {
		p.Text(spaces[:min(n, len(spaces))])
	}
}

// Newline starts a new line at the op's indentation.
func (p *Printer) Newline() {
	p.endLine()
	p.startLine()
}

// Indented calls write with new lines indented by one more level.
func (p *Printer) Indented(write func()) {
	p.indent += 2
	write()
	p.indent -= 2
}
