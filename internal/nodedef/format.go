package nodedef

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/lists"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A paramFormat is the compiled format of a type or an attribute.
type paramFormat struct {
	fields []field
	steps  []paramStep
}

// A paramStep works on the whole struct of parameters.
type paramStep struct {
	text string // printed first
	paramCodec
	present func(reflect.Value) bool
	field   field // of a step for one parameter
}

func (f paramFormat) parse(p *parser.Parser, params reflect.Value) {
	for _, s := range f.steps {
		if s.parse != nil {
			s.parse(p, params)
		}
	}
}

func (f paramFormat) print(p *types.Printer, params reflect.Value) {
	for _, s := range f.steps {
		if s.present != nil && !s.present(params) {
			continue
		}
		if p.Text(s.text); s.print != nil {
			s.print(p, params)
		}
	}
}

// starts reports whether the format's first element is next.
func (f paramFormat) starts(p *parser.Parser) bool {
	i := slices.IndexFunc(f.steps, func(s paramStep) bool { return s.peek != nil })
	return i >= 0 && f.steps[i].peek(p)
}

type paramCompiler struct {
	fields  []field
	uses    []*Def
	bound   map[int]bool
	spacing format.Spacing
	errs    []error
}

func compileParams(fields []field, text string, uses []*Def) (paramFormat, error) {
	if text == "" && slices.ContainsFunc(fields, func(f field) bool { return !f.self }) {
		text = "`<` params `>`"
	}
	elements, err := format.Parse(text)
	if err != nil {
		return paramFormat{}, fmt.Errorf("in its format: %w", err)
	}
	c := &paramCompiler{fields: fields, uses: uses, bound: map[int]bool{}}
	compiled := c.list(elements)
	for _, f := range fields {
		if !c.bound[f.index] && !f.self {
			c.mistake("its format leaves out the parameter '%s'", f.name)
		}
	}
	return compiled, errors.Join(c.errs...)
}

func (c *paramCompiler) mistake(format string, args ...any) {
	c.errs = append(c.errs, fmt.Errorf(format, args...))
}

func (c *paramCompiler) list(elements []format.Element) paramFormat {
	f := paramFormat{fields: c.fields}
	for _, e := range elements {
		f.steps = append(f.steps, c.element(e))
	}
	return f
}

func (c *paramCompiler) element(e format.Element) (s paramStep) {
	switch {
	case e.Kind == format.Space:
		return paramStep{text: c.spacing.Literal(e)}
	case e.Kind == format.Literal:
		s.text, s.peek = c.spacing.Literal(e), peeker(e.Text)
		s.parse = func(p *parser.Parser, _ reflect.Value) { p.Expect(e.Text) }
		return s
	case e.Kind == format.Group:
		return c.group(e)
	case e.Is("struct"):
		s = keyed(c.parameters(e.Args...))
	default:
		s = positional(c.parameters(e))
	}
	s.text = c.spacing.Value()
	return s
}

// parameters returns a step for each field that the elements name, with its name as text.
func (c *paramCompiler) parameters(elements ...format.Element) (list []paramStep) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for _, e := range elements {
		qualified := e.Is("qualified") && len(e.Args) == 1
		if qualified {
			e = e.Args[0]
		}
		before, names := len(list), []string(nil)
		for _, f := range c.fields {
			if names = append(names, f.name); e.Kind == format.Variable && plain(e.Text) == plain(f.name) {
				f.name = e.Text
			} else if !e.Is("params") || f.self {
				continue
			}
			list = append(list, c.parameter(f, qualified))
		}
		if len(list) == before && !e.Is("params") {
			c.mistake("in its format, '%s' names no parameter%s", e.Text, suggest.Hint(e.Text, slices.Values(names)))
		}
	}
	return list
}

func (c *paramCompiler) parameter(f field, qualified bool) paramStep {
	codec, err := codecOf(f.typ, f, c.uses, qualified)
	if err != nil {
		c.mistake("parameter '%s': %w", f.name, err)
	} else if c.bound[f.index] {
		c.mistake("its format shows the parameter '%s' twice", f.name)
	}
	c.bound[f.index] = true
	s := paramStep{text: f.name, paramCodec: codec, field: f}
	s.parse = func(p *parser.Parser, params reflect.Value) { codec.parse(p, params.Field(f.index)) }
	s.print = func(p *types.Printer, params reflect.Value) { codec.print(p, params.Field(f.index)) }
	if f.optional {
		s.present = func(params reflect.Value) bool { return !params.Field(f.index).IsZero() }
	}
	return s
}

// joined prints the parameters that are present, with commas between them.
func joined(list []paramStep, write func(*types.Printer, paramStep, reflect.Value)) (s paramStep) {
	s.print = func(p *types.Printer, params reflect.Value) {
		for i, shown := 0, 0; i < len(list); i++ {
			if list[i].present == nil || list[i].present(params) {
				p.Comma(shown)
				write(p, list[i], params)
				shown++
			}
		}
	}
	if !slices.ContainsFunc(list, func(s paramStep) bool { return s.present == nil }) {
		s.present = func(params reflect.Value) bool {
			return slices.ContainsFunc(list, func(s paramStep) bool { return s.present(params) })
		}
	}
	return s
}

// positional spells parameters as "a, b".
func positional(list []paramStep) paramStep {
	s := joined(list, func(p *types.Printer, one paramStep, params reflect.Value) { one.print(p, params) })
	s.peek = func(p *parser.Parser) bool { return len(list) > 0 && list[0].peek(p) }
	s.parse = func(p *parser.Parser, params reflect.Value) {
		started, comma := false, false
		for _, one := range list {
			if comma && one.present == nil {
				p.Expect(",")
			} else if comma && !p.Accept(",") {
				continue
			}
			if comma = one.present == nil || one.peek(p); comma {
				started = true
				one.parse(p, params)
			}
		}
		if started && !comma {
			p.Expected("a parameter after ','")
		}
	}
	return s
}

// keyed spells parameters as "a = 1, b = [2, 3]", and reads them in any order.
func keyed(list []paramStep) paramStep {
	s := joined(list, func(p *types.Printer, one paramStep, params reflect.Value) {
		if p.Text(one.text + " = "); one.elem != nil && one.field.brackets != "" {
			p.Text(one.field.brackets[:1])
			defer p.Text(one.field.brackets[1:])
		}
		one.print(p, params)
	})
	find := func(name string) int { return slices.IndexFunc(list, func(s paramStep) bool { return s.text == name }) }
	s.peek = func(p *parser.Parser) bool { return find(p.PeekKeyword()) >= 0 }
	s.parse = func(p *parser.Parser, params reflect.Value) {
		seen, start := make([]bool, len(list)), p.Pos()
		for more := p.PeekKeyword() != ""; more; {
			pos, name := p.Pos(), p.Keyword()
			i := find(name)
			if i < 0 || seen[i] {
				p.ErrorAt(pos, "the parameter '%s' is unknown, or given twice", name)
			}
			seen[i] = true
			p.Expect("=")
			more = list[i].parseAfterKey(p, params)
		}
		for i, one := range list {
			if !seen[i] && one.present == nil {
				p.ErrorAt(start, "expected the parameter '%s'", one.text)
			}
		}
	}
	return s
}

// parseAfterKey also reads a comma before the next key, and reports whether there was one.
func (s paramStep) parseAfterKey(p *parser.Parser, params reflect.Value) (more bool) {
	brackets := s.field.brackets
	if s.elem == nil || brackets != "" {
		bracketed := s.elem != nil && p.Accept(brackets[:1])
		if s.parse(p, params); bracketed {
			p.Expect(brackets[1:])
		}
		return p.Accept(",")
	}
	// A bare list ends at the next key.
	list := params.Field(s.field.index)
	elems, _ := lists.Elems(list)
	for again := true; again; again = more && p.PeekKeyword() == "" {
		elems = reflect.Append(elems, reflect.Zero(elems.Type().Elem()))
		s.elem.parse(p, elems.Index(elems.Len()-1))
		more = p.Accept(",")
	}
	lists.SetElems(list, elems)
	return more
}

func (c *paramCompiler) group(e format.Element) (s paramStep) {
	branches := [2]paramFormat{c.list(e.Lists[0]), c.list(e.Lists[1])}
	var present func(reflect.Value) bool
	anchored := 0
	for k, elements := range e.Lists {
		if i := slices.IndexFunc(elements, func(e format.Element) bool { return e.Anchor }); i >= 0 {
			present, anchored = branches[k].steps[i].present, k
		}
	}
	if present == nil {
		c.mistake("in its format, '^' must mark a parameter with the tag `mlir:\"optional\"`")
	}
	s.peek = branches[0].starts
	s.parse = func(p *parser.Parser, params reflect.Value) {
		if branches[0].starts(p) {
			branches[0].parse(p, params)
		} else {
			branches[1].parse(p, params)
		}
	}
	s.print = func(p *types.Printer, params reflect.Value) {
		if present(params) {
			branches[anchored].print(p, params)
		} else {
			branches[1-anchored].print(p, params)
		}
	}
	return s
}
