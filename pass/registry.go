package pass

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/go-mlir/mlir/internal/advice"
	"github.com/go-mlir/mlir/internal/suggest"
)

// A Registry lists the passes that text may name. Those that take options come
// from [Configurable]. Of two with one name, the later wins.
type Registry []Pass

// New returns the pass of that name, with options such as "limit=4 verbose".
func (r Registry) New(name, options string) (Pass, error) {
	for _, p := range slices.Backward(r) {
		if p.Name != name {
			continue
		}
		if p.options == nil {
			if strings.TrimSpace(options) != "" {
				return Pass{}, fmt.Errorf("pass '%s' takes no options, found '%s'", name, options)
			}
			return p, nil
		}
		configured, err := p.options.configure(r, options)
		if err != nil {
			return Pass{}, fmt.Errorf("pass '%s': %w", name, err)
		}
		return configured, nil
	}
	var names []string
	for _, p := range r {
		names = append(names, p.Name)
	}
	if ours := advice.Pass(name); ours != "" && slices.Contains(names, ours) {
		return Pass{}, fmt.Errorf("there is no pass '%s'; '%s' does its work, for all dialects at once", name, ours)
	}
	return Pass{}, fmt.Errorf("there is no pass '%s'%s", name, suggest.Hint(name, slices.Values(names)))
}

// Parse makes a pipeline from text in mlir-opt's syntax: passes between commas,
// options in braces, and an op's name around the passes to nest on it, as in
//
//	builtin.module(func.func(unroll{factor=4},cse),cse)
//
// An op's name around the whole text says what the pipeline is for, and gives
// one pass that has it as [Pass.Op] and has no name. So "builtin.module(cse)"
// runs on a module itself, and "func.func(cse)" on a function or on those in a
// module.
func (r Registry) Parse(text string) (Pipeline, error) {
	passes, err := r.parseList(span{text: text})
	if err != nil {
		return nil, fmt.Errorf("in the pipeline, %w", err)
	}
	if len(passes) == 1 && passes[0].kind == nest {
		passes[0].kind = group
	}
	return passes, nil
}

func (r Registry) parseList(s span) (Pipeline, error) {
	if s.trim().text == "" {
		return Pipeline{}, nil
	}
	items, err := s.split(",")
	if err != nil {
		return nil, err
	}
	passes := make(Pipeline, len(items))
	for i, item := range items {
		if passes[i], err = r.parseItem(item.trim()); err != nil {
			return nil, err
		}
	}
	return passes, nil
}

func (r Registry) parseItem(s span) (Pass, error) {
	open := strings.IndexAny(s.text, "({")
	if open < 0 {
		open = len(s.text)
	}
	name, rest := strings.TrimSpace(s.text[:open]), s.sub(open, len(s.text))
	if name == "" {
		return Pass{}, s.errorf(0, "expected the name of a pass or an op")
	}
	var inner span
	if rest.text != "" {
		end, err := rest.skip(0)
		if err != nil {
			return Pass{}, err
		}
		if extra := rest.sub(end, len(rest.text)).trim(); extra.text != "" {
			return Pass{}, extra.errorf(0, "expected ',' before '%s'", extra.text)
		}
		inner = rest.sub(1, end-1)
	}
	if strings.HasPrefix(rest.text, "(") {
		members, err := r.parseList(inner)
		return OnName(name, members...), err
	}
	p, err := r.New(name, inner.text)
	if err != nil {
		return Pass{}, s.errorf(0, "%w", err)
	}
	return p, nil
}

// Usage lists the passes by name, each with its summary and options.
func (r Registry) Usage() string {
	passes := slices.Clone(r)
	slices.Reverse(passes)
	slices.SortStableFunc(passes, func(a, b Pass) int { return cmp.Compare(a.Name, b.Name) })
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, p := range slices.CompactFunc(passes, func(a, b Pass) bool { return a.Name == b.Name }) {
		_, _ = fmt.Fprintf(table, "  --%s\t%s\n", p.Name, p.Summary)
		if p.options != nil {
			for _, o := range p.options.list() {
				_, _ = fmt.Fprintf(table, "      %s=<%s>\t%s\n", o.name, o.codec.what, o.help)
			}
		}
	}
	_ = table.Flush() // a strings.Builder does not fail
	return text.String()
}
