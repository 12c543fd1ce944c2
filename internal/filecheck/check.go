package filecheck

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

type checker struct {
	Options
	input     string
	variables map[string]value
	formats   map[string]format // of all variables, in scope or not
	compiled  map[string]*regexp.Regexp
}

// Check matches input against the directives in source, which starts at that
// line of the file. It reports the first failure under each label.
func Check(file string, firstLine int, source, input string, options Options) error {
	steps, err := options.steps(file, firstLine, source)
	if err != nil {
		return err
	}
	if input == "" && !options.AllowEmpty {
		return errors.New(file + ": there is no output to check")
	}
	c := &checker{Options: options, input: options.canonical(input),
		variables: map[string]value{}, formats: map[string]format{}, compiled: map[string]*regexp.Regexp{}}
	for _, text := range options.Defines {
		if err := c.predefine(&directive{name: "-D", file: file, line: firstLine}, text); err != nil {
			return err
		}
	}
	var failures []error
	for from := 0; len(steps) > 0; {
		last := slices.IndexFunc(steps, func(s step) bool { return s.kind == label || s.kind == end })
		match, err := c.find(steps[last].directive, span{from, len(c.input)})
		if err != nil {
			return errors.Join(append(failures, err)...)
		}
		failures = append(failures, c.section(steps[:last+1], span{from, match.to}))
		if steps, from = steps[last+1:], match.to; c.VarScope {
			maps.DeleteFunc(c.variables, func(name string, _ value) bool { return !strings.HasPrefix(name, "$") })
		}
	}
	return errors.Join(failures...)
}

// section matches the steps from one label to the next.
func (c *checker) section(steps []step, rest span) error {
	for _, s := range steps {
		from, nots, err := c.unordered(s.before, rest)
		if err != nil {
			return err
		}
		gap := span{from, from}
		rest.from = from
		for i := range s.count {
			match, err := c.find(s.directive, rest)
			if err != nil {
				return err
			}
			stuck := match.to == rest.from
			if rest.from = match.to; i == 0 {
				gap.to = match.from
			}
			if stuck { // an empty match repeats any number of times
				break
			}
		}
		lines := strings.Count(c.input[gap.from:gap.to], "\n")
		if s.kind == same && lines != 0 || (s.kind == next || s.kind == empty) && lines != 1 {
			return c.mismatch(s.directive, fmt.Sprintf("is %d lines after the previous match", lines), gap.from)
		}
		if err := c.absent(nots, gap); err != nil {
			return err
		}
	}
	return nil
}

// unordered matches the DAG directives in list. It returns where they end, and
// the NOT directives after the last.
func (c *checker) unordered(list []*directive, rest span) (from int, nots []*directive, err error) {
	var taken []span // by the current group, in order
	for i, d := range list {
		if d.kind == not {
			nots = append(nots, d)
			continue
		}
		for within := rest; ; {
			match, err := c.find(d, within)
			if err != nil {
				return 0, nil, err
			}
			at := slices.IndexFunc(taken, func(s span) bool { return match.from < s.to })
			if at < 0 {
				at = len(taken)
			} else if match.to > taken[at].from {
				within.from = taken[at].to
				continue
			}
			taken = slices.Insert(taken, at, match)
			break
		}
		if i+1 == len(list) || list[i+1].kind == not {
			if err := c.absent(nots, span{rest.from, taken[0].from}); err != nil {
				return 0, nil, err
			}
			rest.from, taken, nots = taken[len(taken)-1].to, nil, nil
		}
	}
	return rest.from, nots, nil
}

func (c *checker) find(d *directive, within span) (span, error) {
	match, found, err := c.search(d, within)
	if err == nil && !found {
		err = c.mismatch(d, "is not found", within.from)
	}
	return match, err
}

func (c *checker) absent(nots []*directive, within span) error {
	for _, d := range nots {
		match, found, err := c.search(d, within)
		if err != nil {
			return err
		}
		if found {
			return c.mismatch(d, "is found", match.from)
		}
	}
	return nil
}

// mismatch says what went wrong, with d's variables and the input from a place on.
func (c *checker) mismatch(d *directive, what string, at int) error {
	var b strings.Builder
	for _, p := range d.pieces {
		if v, ok := c.variables[p.use]; ok {
			fmt.Fprintf(&b, "\n  %s is %q", p.use, v.text)
		}
	}
	const shown = 12
	first, lines := strings.Count(c.input[:at], "\n"), strings.Split(c.input, "\n")
	b.WriteString("\n  in the output, from here:")
	for i, line := range lines[first:min(first+shown, len(lines))] {
		fmt.Fprintf(&b, "\n  %4d | %.200s", first+i+1, line)
	}
	return d.errorf("'%s' %s%s", d.text, what, b.String())
}
