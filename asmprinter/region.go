package asmprinter

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
)

// RegionOptions says what [Printer.Region] shows of the entry block.
type RegionOptions struct {
	_              [0]func()
	HideArguments  bool // the op's syntax has shown them
	HideTerminator bool // unless it has attributes, which would be lost
	ShowEmptyBlock bool // label it if it has no ops
	// NameAsOperands writes each argument by the name of the op's operand in the
	// same position.
	NameAsOperands bool
}

// Region writes { blocks }.
func (p *Printer) Region(r *ir.Region, options RegionOptions) {
	if p.options.SkipRegions {
		p.Text("{...}")
		return
	}
	if options.NameAsOperands && !p.out.Dry {
		p.names.shadow(r.Entry().ArgumentRange(), r.ParentOp().OperandRange())
	}
	p.char('{')
	p.endLine()
	outer := p.defaultDialect
	if p.defaultDialect = ""; syntaxOf(r.ParentOp()) != nil {
		p.defaultDialect = syntaxOf(r.ParentOp()).DefaultDialect
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		end := (*ir.Operation)(nil)
		if !b.IsEntry() || options.ShowEmptyBlock && b.NumOps() == 0 || !options.HideArguments && b.NumArguments() > 0 {
			p.blockHeader(b)
		}
		if b.IsEntry() && options.HideTerminator && b.Last().Has(ir.Terminator) && !hasAttrs(b.Last()) {
			end = b.Last()
		}
		p.operations(b, end)
	}
	p.defaultDialect = outer
	p.startLine()
	p.char('}')
}

func hasAttrs(op *ir.Operation) bool {
	for range op.DiscardableAttrs() {
		return true
	}
	return false
}

func (p *Printer) operations(b *ir.Block, end *ir.Operation) {
	starts := p.batches(b, end)
	if p.out.Dry {
		if starts != nil && !p.options.DebugInfo {
			p.collectInParallel(starts)
		} else {
			p.collectOps(b.First(), end)
		}
		return
	}
	p.indent += 2
	if p.options.ValueUsers {
		p.argumentUsers(b)
	}
	if starts != nil && p.out.Spill != nil {
		p.inParallel(starts)
	} else {
		p.lines(b.First(), end)
	}
	if end != nil && p.options.KeepNames {
		p.hiddenComments(end)
	}
	p.indent -= 2
}

func (p *Printer) lines(first, end *ir.Operation) {
	for op := first; op != end && p.err == nil; op = op.Next() {
		p.operation(op)
		if p.endLine(); p.out.Err != nil && p.err == nil {
			p.err = op.Errorf("cannot be printed: %w", p.out.Err)
		}
		p.out.MaySpill()
	}
}

func (p *Printer) blockHeader(b *ir.Block) {
	p.startLine()
	p.Successor(b)
	if b.NumArguments() > 0 {
		p.char('(')
		for i := range b.NumArguments() {
			p.Comma(i)
			p.Argument(b.Argument(i), attrs.DictionaryAttr{})
		}
		p.char(')')
	}
	p.char(':')
	if !p.out.Dry {
		p.predecessors(b)
	}
	p.endLine()
}

func (p *Printer) predecessors(b *ir.Block) {
	from := slices.AppendSeq(make([]*ir.Block, 0, 4), b.Predecessors())
	switch len(from) {
	case 0:
		if !b.IsEntry() {
			p.Text("  // no predecessors")
		}
	case 1:
		p.Text("  // pred: ")
	default:
		p.Text("  // ")
		p.Int(int64(len(from)))
		p.Text(" preds: ")
		slices.SortFunc(from, func(x, y *ir.Block) int { return int(p.names.block(x).number - p.names.block(y).number) })
	}
	for i, pred := range from {
		p.Comma(i)
		p.Successor(pred)
	}
}

// Argument writes "%name: type", the attributes if there are any, and the
// location if those are shown.
func (p *Printer) Argument(arg *ir.Value, dict attrs.DictionaryAttr) {
	p.Value(arg)
	p.Text(": ")
	p.Type(arg.Type())
	if dict.Len() > 0 && !p.out.Dry { // as upstream, these attributes give rise to no alias
		p.char(' ')
		dict.Print(&p.Printer)
	}
	p.ArgumentLoc(arg)
}

// ArgumentLoc writes a space and the argument's location, if those are shown.
func (p *Printer) ArgumentLoc(arg *ir.Value) {
	switch {
	case !p.options.DebugInfo:
	case p.out.Dry:
		p.Attribute(arg.Loc())
	default:
		p.char(' ')
		arg.Loc().Print(&p.Printer)
	}
}
