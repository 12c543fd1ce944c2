package opformat

import (
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// A step is a compiled element of a format.
type step struct {
	text  string // printed first
	parse func(*frame)
	try   func(*frame) // reads nothing unless the element is next; nil if that cannot be told
	print func(*asmprinter.Printer, *ir.Operation)
	// present reports whether the op has what the element shows.
	present func(*ir.Operation) bool
}

type steps []step

func (list steps) parse(f *frame) {
	for i := range list {
		if parse := list[i].parse; parse != nil {
			parse(f)
		}
	}
}

func (list steps) print(p *asmprinter.Printer, op *ir.Operation) {
	for i := range list {
		if s := &list[i]; s.text != "" {
			p.Text(s.text)
		}
		if write := list[i].print; write != nil {
			write(p, op)
		}
	}
}

// A part is what a variable or directive stands for: a place, or all the places
// of a kind, or the types of either.
type part struct {
	Place
	isType bool
}

const all = -1 // the index of operands, results, regions and successors

// A formatCompiler turns an op's format into steps.
type formatCompiler struct {
	*Op
	directives         map[string]*Directive
	spacing            format.Spacing
	bound              map[part]bool
	first              [SuccessorPlace + 2]int // the slot of each kind's "all"
	implied            []bool                  // by attribute
	attrDict, propDict bool
}

// Compile returns the two halves of the syntax that text describes, or notes mistakes.
// Directives is nil if the hooks are not known.
func (c *Op) Compile(text string, directives map[string]*Directive) (
	parse func(*parser.Parser, *ir.OperationState), write func(*asmprinter.Printer, *ir.Operation),
) {
	elements, err := format.Parse(text)
	if err != nil {
		c.Mistake("in its format: %w", err)
		return nil, nil
	}
	fc := &formatCompiler{Op: c, directives: directives, bound: map[part]bool{}}
	for kind := range SuccessorPlace + 1 {
		fc.first[kind+1] = fc.first[kind] + 1 + fc.numPlaces(kind)
	}
	list := fc.list(elements)
	fc.findImplied()
	if !fc.attrDict {
		c.Mistake("its format needs 'attr-dict' or 'attr-dict-with-keyword'")
	}
	for _, kind := range [...]PlaceKind{OperandPlace, RegionPlace, SuccessorPlace} {
		for i := range fc.numPlaces(kind) {
			if !fc.binds(part{Place: Place{kind, i}}) {
				c.Mistake("its format leaves out %v '%s'", kind, fc.nameOf(Place{kind, i}))
			}
		}
	}
	absent := fc.regionsBeforeDictionary(elements)
	if absent == nil {
		return fc.assembler(list).parse, list.print
	}
	return fc.assembler(list).parse, func(p *asmprinter.Printer, op *ir.Operation) {
		if absent(op) && hasDiscardableAttrs(op) {
			p.Generic(op) // the dictionary would read back as a region
		} else {
			list.print(p, op)
		}
	}
}

// regionsBeforeDictionary returns, if variadic regions come just before attr-dict,
// the test of whether an op has none.
func (fc *formatCompiler) regionsBeforeDictionary(elements []format.Element) func(*ir.Operation) bool {
	i := slices.IndexFunc(elements, func(e format.Element) bool { return e.Is("attr-dict") })
	if i < 1 || len(fc.Errs) > 0 {
		return nil
	}
	p, ok := fc.Places[elements[i-1].Text]
	if elements[i-1].Is("regions") {
		p = Place{RegionPlace, all}
	} else if elements[i-1].Kind != format.Variable || !ok || p.Kind != RegionPlace || fc.arity(p) != ir.Variadic {
		return nil
	}
	return func(op *ir.Operation) bool { return op.NumRegions() <= max(p.Index, 0) }
}

func (c *Op) numPlaces(kind PlaceKind) int {
	return [...]int{
		len(c.Operands.Groups), len(c.Results.Groups), len(c.Attrs), len(c.Regions), len(c.Successors),
	}[kind]
}

func (c *Op) nameOf(p Place) string {
	for name, other := range c.Places {
		if other == p {
			return name
		}
	}
	return p.Kind.String() + "s"
}

// arity says how many things a place holds.
func (c *Op) arity(p Place) ir.Arity {
	switch {
	case p.Index == all,
		p.Kind == RegionPlace && c.Regions[p.Index].Variadic,
		p.Kind == SuccessorPlace && c.Successors[p.Index] == ir.Variadic:
		return ir.Variadic
	case p.Kind <= ResultPlace:
		return c.Value(p).Arity
	}
	return ir.Single
}

func (fc *formatCompiler) slot(p Place) int { return fc.first[p.Kind] + 1 + p.Index }

func (fc *formatCompiler) binds(p part) bool {
	return fc.bound[p] || fc.bound[part{Place{p.Kind, all}, p.isType}]
}

// bindsAny reports whether one of the parts that p stands for is bound.
func (fc *formatCompiler) bindsAny(p part) bool {
	for other := range fc.bound {
		if other.Kind == p.Kind && other.isType == p.isType {
			return true
		}
	}
	return false
}

// partOf resolves a variable, or a directive that names parts.
func (fc *formatCompiler) partOf(e format.Element) (p part, ok bool) {
	kinds := map[string]PlaceKind{
		"operands": OperandPlace, "results": ResultPlace, "regions": RegionPlace, "successors": SuccessorPlace,
	}
	switch kind, isAll := kinds[e.Text]; {
	case e.Kind == format.Variable:
		p.Place, ok = fc.PlaceOf(e.Text)
		return p, ok
	case e.Kind == format.Directive && isAll:
		return part{Place: Place{kind, all}}, true
	case e.Is("qualified") && len(e.Args) == 1:
		return fc.partOf(e.Args[0])
	case e.Is("type") && len(e.Args) == 1:
		if p, ok = fc.partOf(e.Args[0]); ok && (p.isType || p.Kind > ResultPlace) {
			fc.Mistake("in its format, type(…) needs an operand or a result, found '%s'", e.Args[0].Text)
			return p, false
		}
		return part{p.Place, true}, ok
	}
	fc.Mistake("in its format, '%s' is unknown, or has the wrong arguments or place", e.Text)
	return p, false
}

func (fc *formatCompiler) bind(e format.Element) (part, bool) {
	p, ok := fc.partOf(e)
	switch {
	case !ok:
	case p.Kind == ResultPlace && !p.isType:
		fc.Mistake("in its format, result '%s' can only be inside type(…)", e.Text)
	case fc.binds(p), p.Index == all && fc.bindsAny(p):
		fc.Mistake("its format shows %v '%s' twice", p.Kind, fc.nameOf(p.Place))
	default:
		fc.bound[p] = true
		return p, true
	}
	return p, false
}

func (fc *formatCompiler) list(elements []format.Element) (list steps) {
	for _, e := range elements {
		list = append(list, fc.element(e))
	}
	return list
}

func (fc *formatCompiler) element(e format.Element) (s step) {
	switch {
	case e.Kind == format.Space && e.Text == "\n":
		fc.spacing.Literal(e)
		return step{print: func(p *asmprinter.Printer, _ *ir.Operation) { p.Newline() }}
	case e.Kind == format.Space:
		return step{text: fc.spacing.Literal(e)}
	case e.Kind == format.Literal:
		text := e.Text
		return step{text: fc.spacing.Literal(e), parse: func(f *frame) { f.p.Expect(text) }, try: func(f *frame) { f.p.Accept(text) }}
	case e.Kind == format.Group:
		return fc.group(e)
	case e.Kind == format.Clauses:
		return fc.clauses(e)
	case e.Is("attr-dict"), e.Is("attr-dict-with-keyword"), e.Is("prop-dict"):
		fc.spacing.Dictionary()
		return fc.dictionary(e.Text)
	case e.Is("custom"):
		s = fc.custom(e)
	case e.Is("functional-type") && len(e.Args) == 2:
		s = fc.functionalType(e)
	default:
		if p, ok := fc.bind(e); ok {
			s = fc.variable(p, e.Is("qualified") || len(e.Args) == 1 && e.Args[0].Is("qualified"))
		}
	}
	s.text = fc.spacing.Value()
	return s
}

// flag returns a step that sets the unit attribute e without any text, if e is one.
func (fc *formatCompiler) flag(e format.Element) (step, bool) {
	p, ok := fc.Places[e.Text]
	if e.Kind != format.Variable || !ok || p.Kind != AttrPlace {
		return step{}, false
	}
	if !fc.Attrs[p.Index].Syntax.Unit {
		return step{}, false
	}
	fc.bind(e)
	return fc.unitFlag(p), true
}

func (fc *formatCompiler) group(e format.Element) step {
	var branches [2]steps
	var present func(*ir.Operation) bool
	inverted := false
	for k, elements := range e.Lists {
		for i, child := range elements {
			s, isFlag := step{}, false
			if child.Anchor && (i > 0 || k > 0) {
				s, isFlag = fc.flag(child)
			}
			if !isFlag {
				s = fc.element(child)
			}
			if branches[k] = append(branches[k], s); child.Anchor {
				present, inverted = s.present, k == 1
			}
		}
	}
	then, otherwise := branches[0], branches[1]
	head := slices.IndexFunc(e.Lists[0], func(e format.Element) bool { return e.Kind != format.Space })
	if len(fc.Errs) == 0 && (present == nil || then[head].try == nil) {
		fc.Mistake("in its format, an optional group must start with something that may be absent, and '^' " +
			"must mark an optional part")
	}
	return step{
		parse: func(f *frame) {
			before := f.p.Pos()
			if then[head].try(f); f.p.Pos() != before {
				then[head+1:].parse(f)
			} else {
				otherwise.parse(f)
			}
		},
		print: func(p *asmprinter.Printer, op *ir.Operation) {
			if present(op) != inverted {
				then.print(p, op)
			} else {
				otherwise.print(p, op)
			}
		},
	}
}

// clauses compiles oilist, whose clauses come in any order.
func (fc *formatCompiler) clauses(e format.Element) step {
	lists := make([]steps, len(e.Lists))
	for k, elements := range e.Lists {
		for _, child := range elements {
			s, isFlag := fc.flag(child)
			if !isFlag {
				s = fc.element(child)
			}
			lists[k] = append(lists[k], s)
		}
		if len(fc.Errs) == 0 && !slices.ContainsFunc(lists[k], func(s step) bool { return s.present != nil }) {
			fc.Mistake("in its format, the clause '%s' has nothing optional, so it would never be printed",
				elements[0].Text)
		}
	}
	return step{
		parse: func(f *frame) {
			for seen := make([]bool, len(lists)); ; {
				k := slices.IndexFunc(e.Lists, func(clause []format.Element) bool { return f.p.Peek(clause[0].Text) })
				if k < 0 {
					return
				}
				if seen[k] {
					f.p.Errorf("the clause '%s' is given twice", e.Lists[k][0].Text)
				}
				seen[k] = true
				lists[k].parse(f)
			}
		},
		print: func(p *asmprinter.Printer, op *ir.Operation) {
			for _, list := range lists {
				if anyPresent(list, op) {
					list.print(p, op)
				}
			}
		},
	}
}

func anyPresent(list steps, op *ir.Operation) bool {
	for i := range list {
		if list[i].present != nil && list[i].present(op) {
			return true
		}
	}
	return false
}
