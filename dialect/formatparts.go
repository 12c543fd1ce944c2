package dialect

import (
	"maps"
	"reflect"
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
	case p.kind == attrPlace:
		s = fc.attribute(p.place, qualified)
	case p.kind == regionPlace:
		s = fc.regions(p.place)
	case p.kind == successorPlace:
		s = fc.successors(p.place)
	case p.index != all && fc.value(p.place).Segments != "":
		s = fc.lists(p)
	case p.isType:
		s = fc.types(p.place, qualified)
	default:
		s = fc.operandsAt(p.place)
	}
	s.present = fc.presence(p.place)
	return s
}

// presence returns the test of whether an op has p, or nil if it always does.
func (c *compiledOp) presence(p place) func(*ir.Operation) bool {
	switch {
	case p.kind == attrPlace:
		if !c.attrs[p.index].optional && c.defaults[p.index] == nil {
			return nil
		}
		return func(op *ir.Operation) bool {
			return op.Property(p.index) != nil && op.Property(p.index) != c.defaults[p.index]
		}
	case p.kind == regionPlace && c.arity(p) == ir.Single:
		return func(op *ir.Operation) bool { return !op.Region(p.index).IsEmpty() }
	case c.arity(p) == ir.Single:
		return nil
	case p.kind == regionPlace:
		return func(op *ir.Operation) bool { return op.NumRegions() > max(p.index, 0) }
	case p.kind == successorPlace:
		return func(op *ir.Operation) bool { return op.NumSuccessors() > max(p.index, 0) }
	case p.index != all && c.value(p).Segments != "":
		return func(op *ir.Operation) bool { return len(c.segments(op, p)) > 0 }
	}
	return func(op *ir.Operation) bool { return c.valuesAt(op, p).Len() > 0 }
}

func (c *compiledOp) valuesAt(op *ir.Operation, p place) ir.Range {
	if p.index == all {
		return c.side(p.kind).all(op)
	}
	return c.side(p.kind).group(op, p.index)
}

// span returns the positions of the regions or successors at p, out of total.
func (c *compiledOp) span(p place, total int) (start, end int) {
	if c.arity(p) == ir.Single {
		return p.index, p.index + 1
	}
	return max(p.index, 0), total
}

// repeated makes the parsers of a place from that of one of its items.
func (fc *formatCompiler) repeated(p place, peek func(*parser.Parser) bool, item func(*frame, *Slot)) step {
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

func (fc *formatCompiler) operandsAt(p place) step {
	s := fc.repeated(p, (*parser.Parser).PeekOperand, readOperand)
	s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.Values(fc.valuesAt(op, p)) }
	if fc.operands.variable == 0 && p.index != all {
		s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.Value(op.Operand(p.index)) }
	}
	return s
}

func (fc *formatCompiler) types(p place, qualified bool) step {
	if !qualified && fc.arity(p) == ir.Single {
		if def := fc.dialect.typeDef(fc.value(p).Type.goType); def != nil {
			s := fc.repeated(p, (*parser.Parser).PeekType, func(f *frame, s *Slot) {
				s.Types = append(s.Types, parseStripped(f.p, def).(types.Type))
			})
			s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.Stripped(fc.valuesAt(op, p).First().Type()) }
			return s
		}
	}
	s := fc.repeated(p, (*parser.Parser).PeekType, readType)
	s.print = func(w *asmprinter.Printer, op *ir.Operation) { w.TypesOf(fc.valuesAt(op, p)) }
	return s
}

// typeDef finds the definition of a Go type in d or the dialects that it needs.
func (d *Dialect) typeDef(t reflect.Type) nodeDef {
	if d == nil || t == nil {
		return nil
	}
	for _, owner := range append([]*Dialect{d}, d.Needs...) {
		for _, def := range owner.Defs {
			if def, ok := def.(nodeDef); ok && def.goType() == t {
				return def
			}
		}
	}
	return nil
}

// segments returns the lengths of the lists in a variadic of variadics.
func (c *compiledOp) segments(op *ir.Operation, p place) []int32 {
	return Get[[]int32](op, c.places[c.value(p).Segments].index)
}

// lists compiles a variadic of variadics, which reads as (a, b), (c).
func (fc *formatCompiler) lists(p part) step {
	s := fc.repeated(p.place, peeker("("), func(f *frame, s *Slot) {
		if before := len(s.Operands); p.isType {
			f.p.List("()", func() { readType(f, s) })
		} else {
			f.p.List("()", func() { readOperand(f, s) })
			s.Segments = append(s.Segments, int32(len(s.Operands)-before))
		}
	})
	s.print = func(w *asmprinter.Printer, op *ir.Operation) {
		values := fc.valuesAt(op, p.place)
		for i, n := range fc.segments(op, p.place) {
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
	in, out := fc.slot(inputs.place), fc.slot(results.place)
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
		w.FunctionalType(fc.valuesAt(op, inputs.place), fc.valuesAt(op, results.place))
	}
	s.present = func(op *ir.Operation) bool {
		return fc.valuesAt(op, inputs.place).Len()+fc.valuesAt(op, results.place).Len() > 0
	}
	return s
}

func (fc *formatCompiler) regions(p place) step {
	terminator := fc.spec.Terminator
	// An empty block prints as no block does.
	needsBlock := fc.singleBlock || p.index != all && fc.def.Regions[p.index].Kind == OneBlock && slices.Contains(fc.spec.Traits, ir.NoTerminator)
	s := fc.repeated(p, peeker("{"), func(f *frame, s *Slot) {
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

func (fc *formatCompiler) successors(p place) step {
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

func (fc *formatCompiler) unitFlag(p place) step {
	return step{parse: func(f *frame) { f.state.SetAttr(fc.attrs[p.index].name, attrs.Unit) }, present: fc.presence(p)}
}

func (fc *formatCompiler) attribute(p place, qualified bool) step {
	decl, slot := &fc.attrs[p.index], fc.slot(p)
	syntax, implied := decl.kind.spelling()
	if qualified && syntax.bare {
		syntax = attrSyntax{}
	}
	read := func(f *frame, optional bool) {
		var a types.Attribute
		switch pos := f.p.Pos(); {
		case optional && syntax.peek != nil && !syntax.peek(f.p):
		case syntax.parse != nil:
			a = syntax.parse(f.p)
		default:
			if a = f.p.OptionalAttribute(implied); a == nil && !optional {
				f.p.Expected(decl.Summary())
			} else if a != nil && !decl.kind.allows(a) {
				f.p.ErrorAt(pos, "expected %s for '%s', found %v", decl.Summary(), decl.name, a)
			}
		}
		if f.slots[slot].Attr = a; a != nil {
			f.state.SetAttr(decl.name, a)
		}
	}
	optional := decl.optional || fc.defaults[p.index] != nil
	return step{
		parse: func(f *frame) { read(f, optional && syntax.parse == nil) },
		try:   func(f *frame) { read(f, true) },
		print: func(w *asmprinter.Printer, op *ir.Operation) {
			a := op.Property(p.index)
			if a == nil {
				a = fc.defaults[p.index]
			}
			switch {
			case a == nil:
			case syntax.print != nil:
				syntax.print(w, a)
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
	for i, a := range fc.attrs {
		segments := slices.ContainsFunc(fc.def.Operands, func(v Value) bool { return v.Segments == a.name })
		fc.implied = append(fc.implied, fc.bound[part{place: place{attrPlace, i}}] || segments ||
			i == fc.operands.sizes && !fc.bound[part{place: place{operandPlace, all}}] ||
			i == fc.results.sizes && !fc.bound[part{place{resultPlace, all}, true}])
	}
}

func (fc *formatCompiler) isElided(op *ir.Operation, i int) bool {
	return fc.implied[i] || op.Property(i) == nil || op.Property(i) == fc.defaults[i]
}

// needsDictionary spares most ops the work of listing what is elided.
func (fc *formatCompiler) needsDictionary(op *ir.Operation) bool {
	for i := range fc.implied {
		if !fc.isElided(op, i) {
			return true
		}
	}
	for range op.DiscardableAttrs() {
		return true
	}
	return false
}

func (fc *formatCompiler) dictionary(name string) step {
	elided := func(op *ir.Operation, names []string, inherent bool) []string {
		for i := range fc.attrs {
			if inherent || fc.isElided(op, i) {
				names = append(names, fc.attrs[i].name)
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
		fc.mistake("its format has two attribute dictionaries")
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
	var d *directive
	if fc.dialect != nil { // without one, the hooks are not known
		if d = fc.dialect.index.directives[e.Custom]; d == nil {
			fc.mistake("its format uses custom<%s>, which no Directive hook defines%s", e.Custom, suggest.Hint(e.Custom, maps.Keys(fc.dialect.index.directives)))
		}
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
			anchors = append(anchors, step{present: fc.presence(args[i].place)})
		}
	}
	if d == &indexList && len(fc.errs) == 0 && !isIndexList(args) {
		fc.mistake("in its format, custom<DynamicIndexList> needs operands and then an attribute")
	}
	parse := func(f *frame) {
		f.args = f.args[:0]
		for i := range args {
			if args[i].isText {
				f.args = append(f.args, &Slot{Text: args[i].text})
			} else {
				f.args = append(f.args, &f.slots[fc.slot(args[i].place)])
			}
		}
		d.parse(f.p, f.args)
		for i := range args {
			if a := &args[i]; a.kind == attrPlace && !a.isRef && f.args[i].Attr != nil {
				f.state.SetAttr(fc.attrs[a.index].name, f.args[i].Attr)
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
			d.print(w, op, f.args)
			frames.Put(f)
		},
	}
}

func isIndexList(args []customArg) bool {
	is := func(a customArg, kind placeKind) bool { return a.kind == kind && !a.isText && !a.isType }
	return len(args) >= 2 && is(args[0], operandPlace) && is(args[1], attrPlace)
}

// fill readies a slot for printing.
func (c *compiledOp) fill(s *Slot, arg *customArg, op *ir.Operation) {
	switch s.Text = arg.text; {
	case arg.isText:
	case arg.kind == attrPlace:
		s.Attr = op.Property(arg.index)
	case arg.kind == regionPlace:
		for i, end := c.span(arg.place, op.NumRegions()); i < end; i++ {
			s.Regions = append(s.Regions, op.Region(i))
		}
	case arg.kind == successorPlace:
		for i, end := c.span(arg.place, op.NumSuccessors()); i < end; i++ {
			s.Successors = append(s.Successors, op.Successor(i))
		}
	default:
		s.Values = c.valuesAt(op, arg.place)
		for i := 0; arg.isType && i < s.Values.Len(); i++ {
			s.Types = append(s.Types, s.Values.At(i).Type())
		}
		if arg.index != all && c.value(arg.place).Segments != "" {
			s.Segments = c.segments(op, arg.place)
		}
	}
}
