package opformat

import (
	"maps"
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func (fc *formatCompiler) variable(p part, qualified bool) step {
	var s step
	switch {
	case p.Kind == AttrPlace:
		s = fc.attribute(p.Place, qualified)
	case p.Kind == RegionPlace:
		s = fc.regions(p.Place)
	case p.Kind == SuccessorPlace:
		s = fc.successors(p.Place)
	case p.Index != all && fc.Value(p.Place).Segments != "":
		s = fc.lists(p)
	case p.isType:
		s = fc.types(p.Place, qualified)
	default:
		s = fc.operandsAt(p.Place)
	}
	s.present = fc.presence(p.Place)
	return s
}

// presence returns the test of whether an op has p, or nil if it always does.
func (c *Op) presence(p Place) func(*ir.Operation) bool {
	switch {
	case p.Kind == AttrPlace:
		if !c.Attrs[p.Index].Optional && c.Attrs[p.Index].Default == nil {
			return nil
		}
		return func(op *ir.Operation) bool {
			return op.Property(p.Index) != nil && op.Property(p.Index) != c.Attrs[p.Index].Default
		}
	case p.Kind == RegionPlace && c.arity(p) == ir.Single:
		return func(op *ir.Operation) bool { return !op.Region(p.Index).IsEmpty() }
	case c.arity(p) == ir.Single:
		return nil
	case p.Kind == RegionPlace:
		return func(op *ir.Operation) bool { return op.NumRegions() > max(p.Index, 0) }
	case p.Kind == SuccessorPlace:
		return func(op *ir.Operation) bool { return op.NumSuccessors() > max(p.Index, 0) }
	case p.Index != all && c.Value(p).Segments != "":
		return func(op *ir.Operation) bool { return len(c.segments(op, p)) > 0 }
	}
	return func(op *ir.Operation) bool { return c.valuesAt(op, p).Len() > 0 }
}

func (c *Op) valuesAt(op *ir.Operation, p Place) ir.Range {
	if p.Index == all {
		return c.Side(p.Kind).all(op)
	}
	return c.Side(p.Kind).Group(op, p.Index)
}

// span returns the positions of the regions or successors at p, out of total.
func (c *Op) span(p Place, total int) (start, end int) {
	if c.arity(p) == ir.Single {
		return p.Index, p.Index + 1
	}
	return max(p.Index, 0), total
}

// repeated makes the parsers of a place from that of one of its items.
func (fc *formatCompiler) repeated(p Place, peek func(*parser.Parser) bool, item func(*frame, *Slot)) step {
	slot, arity := fc.slot(p), fc.arity(p)
	s := step{try: func(f *frame) {
		if peek(f.p) {
			for item(f, &f.slots[slot]); arity == ir.Variadic && f.p.Accept(","); {
				item(f, &f.slots[slot])
			}
		}
	}}
	if s.parse = s.try; arity == ir.Single {
		s.parse = func(f *frame) { item(f, &f.slots[slot]) }
	}
	return s
}

func readOperand(f *frame, s *Slot) { s.Operands = append(s.Operands, f.p.Operand()) }
func readType(f *frame, s *Slot)    { s.Types = append(s.Types, f.p.Type()) }

func (fc *formatCompiler) operandsAt(p Place) step {
	s := fc.repeated(p, (*parser.Parser).PeekOperand, readOperand)
	s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.Values(fc.valuesAt(op, p)) }
	if fc.Operands.Variable == 0 && p.Index != all {
		s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.Value(op.Operand(p.Index)) }
	}
	return s
}

func (fc *formatCompiler) types(p Place, qualified bool) step {
	if !qualified && fc.arity(p) == ir.Single && fc.Value(p).Def != nil {
		def := fc.Value(p).Def
		s := fc.repeated(p, (*parser.Parser).PeekType, func(f *frame, s *Slot) {
			s.Types = append(s.Types, def.ParseStripped(f.p).(types.Type))
		})
		s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.Stripped(fc.valuesAt(op, p).First().Type()) }
		return s
	}
	s := fc.repeated(p, (*parser.Parser).PeekType, readType)
	s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.TypesOf(fc.valuesAt(op, p)) }
	return s
}

// segments returns the lengths of the lists in a variadic of variadics.
func (c *Op) segments(op *ir.Operation, p Place) []int32 {
	sizes, ok := op.Property(c.Places[c.Value(p).Segments].Index).(attrs.DenseArrayAttr)
	if !ok {
		return nil
	}
	lengths, _ := attrs.ArrayValues[int32](sizes)
	return lengths
}

// lists compiles a variadic of variadics, which reads as (a, b), (c).
func (fc *formatCompiler) lists(p part) step {
	s := fc.repeated(p.Place, func(p *parser.Parser) bool { return p.Peek("(") }, func(f *frame, s *Slot) {
		if before := len(s.Operands); p.isType {
			f.p.List("()", func() { readType(f, s) })
		} else {
			f.p.List("()", func() { readOperand(f, s) })
			s.Segments = append(s.Segments, int32(len(s.Operands)-before))
		}
	})
	s.print = func(w *asmprinter.Printer, op *ir.Operation) {
		values := fc.valuesAt(op, p.Place)
		for i, n := range fc.segments(op, p.Place) {
			w.Comma(i)
			if w.Text("("); p.isType {
				w.TypesOf(values.Sub(0, int(n)))
			} else {
				w.Values(values.Sub(0, int(n)))
			}
			w.Text(")")
			values = values.From(int(n))
		}
	}
	return s
}

func (fc *formatCompiler) functionalType(e format.Element) step {
	typeOf := func(e format.Element) (part, bool) {
		return fc.bind(format.Element{Kind: format.Directive, Text: "type", Args: []format.Element{e}})
	}
	inputs, ok := typeOf(e.Args[0])
	results, bothOK := typeOf(e.Args[1])
	if !ok || !bothOK {
		return step{}
	}
	in, out := fc.slot(inputs.Place), fc.slot(results.Place)
	var s step
	s.parse = func(f *frame) {
		f.slots[in].Types, f.slots[out].Types = f.p.FunctionalType(f.slots[in].Types, f.slots[out].Types)
	}
	s.try = func(f *frame) {
		if f.p.Peek("(") {
			s.parse(f)
		}
	}
	s.print = func(w *asmprinter.Printer, op *ir.Operation) {
		w.FunctionalType(fc.valuesAt(op, inputs.Place), fc.valuesAt(op, results.Place))
	}
	s.present = func(op *ir.Operation) bool {
		return fc.valuesAt(op, inputs.Place).Len()+fc.valuesAt(op, results.Place).Len() > 0
	}
	return s
}

func (fc *formatCompiler) regions(p Place) step {
	terminator := fc.Spec.Terminator
	// An empty block prints as no block does.
	needsBlock := fc.SingleBlock ||
		p.Index != all && fc.Regions[p.Index].OneBlock && slices.Contains(fc.Spec.Traits, ir.NoTerminator)
	s := fc.repeated(p, func(p *parser.Parser) bool { return p.Peek("{") }, func(f *frame, s *Slot) {
		r := new(ir.Region)
		if f.p.Region(r); terminator != "" {
			f.p.EnsureTerminator(r, terminator, f.state)
		} else if needsBlock && r.IsEmpty() {
			r.AddBlock()
		}
		s.Regions = append(s.Regions, r)
	})
	s.print = func(w *asmprinter.Printer, op *ir.Operation) {
		start, end := fc.span(p, op.NumRegions())
		for i := start; i < end; i++ {
			w.Comma(i - start)
			last := op.Region(i).Entry().Terminator()
			w.Region(op.Region(i), asmprinter.RegionOptions{HideTerminator: terminator != "" && last != nil && isPlain(last)})
		}
	}
	return s
}

// isPlain reports whether nothing is lost if op is not printed.
func isPlain(op *ir.Operation) bool {
	for range op.Attrs() {
		return false
	}
	return op.NumOperands()+op.NumResults() == 0
}

func (fc *formatCompiler) successors(p Place) step {
	s := fc.repeated(p, (*parser.Parser).PeekSuccessor, func(f *frame, s *Slot) { s.Successors = append(s.Successors, f.p.Successor()) })
	s.print = func(w *asmprinter.Printer, op *ir.Operation) {
		start, end := fc.span(p, op.NumSuccessors())
		for i := start; i < end; i++ {
			w.Comma(i - start)
			w.Successor(op.Successor(i))
		}
	}
	return s
}

func (fc *formatCompiler) unitFlag(p Place) step {
	return step{parse: func(f *frame) { f.state.SetAttr(fc.Attrs[p.Index].Name, attrs.Unit) }, present: fc.presence(p)}
}

func (fc *formatCompiler) attribute(p Place, qualified bool) step {
	decl, slot := &fc.Attrs[p.Index], fc.slot(p)
	syntax, implied := decl.Syntax, decl.Type
	if qualified && syntax.Bare {
		syntax = AttrSyntax{}
	}
	read := func(f *frame, optional bool) {
		var a types.Attribute
		switch pos := f.p.Pos(); {
		case optional && syntax.Peek != nil && !syntax.Peek(f.p):
		case syntax.Parse != nil:
			a = syntax.Parse(f.p)
		default:
			if a = f.p.OptionalAttribute(implied); a == nil && !optional {
				f.p.Expected(decl.Summary)
			} else if a != nil && !decl.Allows(a) {
				f.p.ErrorAt(pos, "expected %s for '%s', found %v", decl.Summary, decl.Name, a)
			}
		}
		if f.slots[slot].Attr = a; a != nil {
			f.state.SetAttr(decl.Name, a)
		}
	}
	optional := decl.Optional || fc.Attrs[p.Index].Default != nil
	return step{
		parse: func(f *frame) { read(f, optional && syntax.Parse == nil) },
		try:   func(f *frame) { read(f, true) },
		print: func(w *asmprinter.Printer, op *ir.Operation) {
			a := op.Property(p.Index)
			if a == nil {
				a = fc.Attrs[p.Index].Default
			}
			switch {
			case a == nil:
			case syntax.Print != nil:
				syntax.Print(w, a)
			case implied != nil:
				w.AttributeWithoutType(a)
			default:
				w.Attribute(a)
			}
		},
	}
}

// findImplied notes the attributes that the dictionary never needs to show.
func (fc *formatCompiler) findImplied() {
	for i, a := range fc.Attrs {
		segments := slices.ContainsFunc(fc.Operands.Groups, func(v Group) bool { return v.Segments == a.Name })
		fc.implied = append(fc.implied, fc.bound[part{Place: Place{AttrPlace, i}}] || segments ||
			i == fc.Operands.Sizes && !fc.bound[part{Place: Place{OperandPlace, all}}] ||
			i == fc.Results.Sizes && !fc.bound[part{Place{ResultPlace, all}, true}])
	}
}

func (fc *formatCompiler) isElided(op *ir.Operation, i int) bool {
	return fc.implied[i] || op.Property(i) == nil || op.Property(i) == fc.Attrs[i].Default
}

// needsDictionary spares most ops the work of listing what is elided.
func (fc *formatCompiler) needsDictionary(op *ir.Operation) bool {
	for i := range fc.implied {
		if !fc.isElided(op, i) {
			return true
		}
	}
	return hasDiscardableAttrs(op)
}

func hasDiscardableAttrs(op *ir.Operation) bool {
	for range op.DiscardableAttrs() {
		return true
	}
	return false
}

func (fc *formatCompiler) dictionary(name string) step {
	elided := func(op *ir.Operation, names []string, inherent bool) []string {
		for i := range fc.Attrs {
			if inherent || fc.isElided(op, i) {
				names = append(names, fc.Attrs[i].Name)
			}
		}
		return names
	}
	if name == "prop-dict" {
		fc.propDict = true
		return step{
			parse: func(f *frame) {
				if f.p.Accept("<") {
					f.state.Properties = f.p.Attribute()
					f.p.Expect(">")
				}
			},
			print: func(w *asmprinter.Printer, op *ir.Operation) { w.Properties(op, elided(op, nil, false)...) },
		}
	}
	if fc.attrDict {
		fc.Mistake("its format has two attribute dictionaries")
	}
	fc.attrDict = true
	if name == "attr-dict" {
		return step{
			parse: func(f *frame) { f.p.AttrDict(f.state) },
			print: func(w *asmprinter.Printer, op *ir.Operation) {
				if fc.needsDictionary(op) {
					w.AttrDict(op, elided(op, make([]string, 0, 8), fc.propDict)...)
				}
			},
		}
	}
	return step{
		parse: func(f *frame) { f.p.AttrDictWithKeyword(f.state) },
		print: func(w *asmprinter.Printer, op *ir.Operation) {
			w.AttrDictWithKeyword(op, elided(op, nil, fc.propDict)...)
		},
	}
}

// A customArg is an argument of a custom directive.
type customArg struct {
	part
	text          string
	isText, isRef bool
}

func (fc *formatCompiler) custom(e format.Element) step {
	d := fc.directives[e.Custom]
	if d == nil && fc.directives != nil {
		fc.Mistake("its format uses custom<%s>, which no Directive hook defines%s",
			e.Custom, suggest.Hint(e.Custom, maps.Keys(fc.directives)))
	}
	args, anchors := make([]customArg, len(e.Args)), steps(nil)
	for i, arg := range e.Args {
		ok := false
		switch {
		case arg.Kind == format.String:
			args[i].text, args[i].isText = arg.Text, true
		case arg.Is("ref") && len(arg.Args) == 1:
			args[i].part, _ = fc.partOf(arg.Args[0])
			args[i].isRef = true
		default:
			args[i].part, ok = fc.bind(arg)
		}
		if ok {
			anchors = append(anchors, step{present: fc.presence(args[i].Place)})
		}
	}
	if d != nil && d.IndexList && len(fc.Errs) == 0 && !isIndexList(args) {
		fc.Mistake("in its format, custom<DynamicIndexList> needs operands and then an attribute")
	}
	parse := func(f *frame) {
		f.args = f.args[:0]
		for i := range args {
			if args[i].isText {
				f.args = append(f.args, &Slot{Text: args[i].text})
			} else {
				f.args = append(f.args, &f.slots[fc.slot(args[i].Place)])
			}
		}
		d.Parse(f.p, f.args)
		for i := range args {
			if a := &args[i]; a.Kind == AttrPlace && !a.isRef && f.args[i].Attr != nil {
				f.state.SetAttr(fc.Attrs[a.Index].Name, f.args[i].Attr)
			}
		}
	}
	return step{
		parse: parse, try: parse,
		present: func(op *ir.Operation) bool { return anyPresent(anchors, op) },
		print: func(w *asmprinter.Printer, op *ir.Operation) {
			f := newFrame(len(args))
			f.args = f.args[:0]
			for i := range args {
				fc.fill(&f.slots[i], &args[i], op)
				f.args = append(f.args, &f.slots[i])
			}
			d.Print(w, op, f.args)
			frames.Put(f)
		},
	}
}

func isIndexList(args []customArg) bool {
	is := func(a customArg, kind PlaceKind) bool { return a.Kind == kind && !a.isText && !a.isType }
	return len(args) >= 2 && is(args[0], OperandPlace) && is(args[1], AttrPlace)
}

// fill readies a slot for printing.
func (c *Op) fill(s *Slot, arg *customArg, op *ir.Operation) {
	switch s.Text = arg.text; {
	case arg.isText:
	case arg.Kind == AttrPlace:
		s.Attr = op.Property(arg.Index)
	case arg.Kind == RegionPlace:
		for i, end := c.span(arg.Place, op.NumRegions()); i < end; i++ {
			s.Regions = append(s.Regions, op.Region(i))
		}
	case arg.Kind == SuccessorPlace:
		for i, end := c.span(arg.Place, op.NumSuccessors()); i < end; i++ {
			s.Successors = append(s.Successors, op.Successor(i))
		}
	default:
		s.Values = c.valuesAt(op, arg.Place)
		for i := 0; arg.isType && i < s.Values.Len(); i++ {
			s.Types = append(s.Types, s.Values.At(i).Type())
		}
		if arg.Index != all && c.Value(arg.Place).Segments != "" {
			s.Segments = c.segments(op, arg.Place)
		}
	}
}
