package asmprinter

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func syntaxOf(op *ir.Operation) *OpSyntax { return ir.OpExtension[*OpSyntax](op.Info()) }

// operation writes op, without the end of its line.
func (p *Printer) operation(op *ir.Operation) {
	if p.options.KeepNames && op.Source() != nil {
		source := op.Source()
		p.commentLines(source.Comments...)
		if source.Trailing != "" {
			p.trailing = asComment(source.Trailing)
		}
	}
	p.startLine()
	if op.NumResults() > 0 {
		p.resultNames(op)
	}
	if op.NumRegions() > 0 && p.names.isDeferred(op) {
		outer := p.names.enter(op)
		p.body(op)
		p.names.leave(outer)
	} else {
		p.body(op)
	}
	if p.options.DebugInfo {
		p.location(op.Loc())
	}
	if p.options.ValueUsers {
		p.usersComment(op)
	}
}

func (p *Printer) commentLines(comments ...string) {
	for _, comment := range comments {
		p.startLine()
		p.Text(asComment(comment))
		p.endLine()
	}
}

// hiddenComments writes the comments of a terminator that the syntax leaves out.
func (p *Printer) hiddenComments(op *ir.Operation) {
	if source := op.Source(); source != nil {
		if p.commentLines(source.Comments...); source.Trailing != "" {
			p.commentLines(source.Trailing)
		}
	}
}

// asComment keeps text from being read as anything but one comment.
func asComment(text string) string {
	if text = strings.NewReplacer("\n", " ", "\r", " ").Replace(text); !strings.HasPrefix(text, "//") {
		return "// " + text
	}
	return text
}

func (p *Printer) location(loc attrs.Location) {
	if p.char(' '); p.aliases.index == nil {
		p.Attribute(loc)
		return
	}
	p.Text("loc(")
	p.Attribute(loc)
	p.char(')')
}

// WideBools is a dialect extension. In the attributes of the dialect's ops, dense i1
// data in hexadecimal has a byte for each element, as JAX requires. Elsewhere it has a
// bit, as MLIR 22 requires. The parser reads both.
type WideBools bool

func (p *Printer) wideBools() bool {
	return p.current != nil && bool(ir.DialectExtension[WideBools](p.current.Info().Dialect()))
}

func (p *Printer) body(op *ir.Operation) {
	outer := p.current
	p.current = op
	p.form(op)
	p.current = outer
}

func (p *Printer) form(op *ir.Operation) {
	syntax := syntaxOf(op)
	if p.options.Generic || syntax == nil || syntax.Print == nil {
		p.generic(op)
		return
	}
	name := op.Name()
	if n := len(p.defaultDialect); n < len(name) && name[n] == '.' && name[:n] == p.defaultDialect && !strings.Contains(name[n+1:], ".") {
		name = name[n+1:]
	}
	p.opStart = len(p.out.Buf)
	p.Text(name)
	syntax.Print(p, op)
}

// Generic writes op in the generic form, in place of its name. It is for an
// [OpSyntax.Print] that has written nothing yet, and whose syntax cannot express op.
func (p *Printer) Generic(op *ir.Operation) {
	p.out.Buf = p.out.Buf[:p.opStart]
	p.generic(op)
}

// InlineOp writes an op of a region in the middle of a line, without its
// results' names or its location.
func (p *Printer) InlineOp(op *ir.Operation) {
	if p.out.Dry {
		p.collectOp(op) // as upstream, its location still gets an alias
		return
	}
	p.body(op)
}

func (p *Printer) generic(op *ir.Operation) {
	if p.out.Dry {
		p.collectGeneric(op)
		return
	}
	p.Quoted(op.Name())
	p.char('(')
	p.Values(op.OperandRange())
	p.char(')')
	if op.NumSuccessors() > 0 {
		p.char('[')
		for i := range op.NumSuccessors() {
			p.Comma(i)
			p.Successor(op.Successor(i))
		}
		p.char(']')
	}
	p.Properties(op)
	if op.NumRegions() > 0 {
		p.Text(" (")
		for i := range op.NumRegions() {
			p.Comma(i)
			p.Region(op.Region(i), RegionOptions{ShowEmptyBlock: true})
		}
		p.char(')')
	}
	n, derived := 0, derivedOf(op)
	for name, value := range op.DiscardableAttrs() {
		if derived.Value != nil && derived.Name <= name {
			p.entry(&n, " {", derived.Name, derived.Value)
			if derived.Value = nil; derived.Name == name {
				continue
			}
		}
		p.entry(&n, " {", name, value)
	}
	if derived.Value != nil {
		p.entry(&n, " {", derived.Name, derived.Value)
	}
	p.closeEntries(n, "}")
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
}

// A DerivedAttr is an op extension that computes a discardable attribute for the
// generic form to show, in place of any stored one of that name. It may be given
// an op that does not verify, and returns no value if it has none.
type DerivedAttr func(op *ir.Operation) attrs.Named

func derivedOf(op *ir.Operation) attrs.Named {
	if op.Info().IsRegistered() {
		if derive := ir.OpExtension[DerivedAttr](op.Info()); derive != nil {
			return derive(op)
		}
	}
	return attrs.Named{}
}

func (p *Printer) entry(n *int, open, name string, value types.Attribute) {
	if *n == 0 {
		p.Text(open)
	}
	p.Comma(*n)
	*n++
	attrs.Named{Name: name, Value: value}.Print(&p.Printer)
}

func (p *Printer) closeEntries(n int, text string) {
	if n > 0 {
		p.Text(text)
	}
}

// Properties writes " <{…}>" with op's inherent attributes but for the elided
// ones, if any are left.
func (p *Printer) Properties(op *ir.Operation, elide ...string) {
	if !op.Info().IsRegistered() {
		if properties := op.Properties(); properties != nil {
			p.Text(" <")
			p.Attribute(properties)
			p.char('>')
		}
		return
	}
	n := 0
	for name, value := range op.InherentAttrs() {
		if !slices.Contains(elide, name) {
			p.entry(&n, " <{", name, value)
		}
	}
	p.closeEntries(n, "}>")
}

// AttrDict writes " {…}" with op's attributes but for the elided ones, if any are left.
func (p *Printer) AttrDict(op *ir.Operation, elide ...string) { p.attrDict(op, " {", elide) }

// AttrDictWithKeyword is like [Printer.AttrDict], with "attributes" first.
func (p *Printer) AttrDictWithKeyword(op *ir.Operation, elide ...string) {
	p.attrDict(op, " attributes {", elide)
}

func (p *Printer) attrDict(op *ir.Operation, open string, elide []string) {
	n := 0
	for name, value := range op.Attrs() {
		if !slices.Contains(elide, name) {
			p.entry(&n, open, name, value)
		}
	}
	p.closeEntries(n, "}")
}

// Values writes the values' names with commas between them.
func (p *Printer) Values(values ir.Range) {
	for i := range values.Len() {
		p.Comma(i)
		p.Value(values.At(i))
	}
}

// TypesOf writes the values' types with commas between them.
func (p *Printer) TypesOf(values ir.Range) {
	for i := range values.Len() {
		p.Comma(i)
		p.Type(values.At(i).Type())
	}
}

// ResultTypesOf writes the values' types as they follow "->".
func (p *Printer) ResultTypesOf(values ir.Range) {
	if values.Len() == 1 && !types.Is[types.FunctionType](values.First().Type()) {
		p.Type(values.First().Type())
		return
	}
	p.char('(')
	p.TypesOf(values)
	p.char(')')
}

// FunctionalType writes "(inputs) -> results" with the values' types.
func (p *Printer) FunctionalType(inputs, results ir.Range) {
	p.char('(')
	p.TypesOf(inputs)
	p.Text(") -> ")
	p.ResultTypesOf(results)
}

// AffineOperands writes m's results with commas between them, and with the
// operands in place of its dimensions and symbols.
func (p *Printer) AffineOperands(m affine.Map, operands ir.Range) {
	name := func(dst []byte, i int, symbol bool) []byte {
		if symbol {
			return append(p.names.append(append(dst, "symbol("...), operands.At(m.NumDims()+i)), ')')
		}
		return p.names.append(dst, operands.At(i))
	}
	for i := 0; i < m.NumResults() && !p.out.Dry; i++ {
		p.Comma(i)
		p.out.Buf = m.Result(i).Append(p.out.Buf, name)
	}
}
