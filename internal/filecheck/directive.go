// Package filecheck matches text against CHECK lines, in the language of LLVM's
// FileCheck.
package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Options are FileCheck's flags.
type Options struct {
	Prefixes, CommentPrefixes []string // by default CHECK, and COM and RUN
	ImplicitNot               []string
	Defines                   []string // NAME=value or #NAME=number

	StrictWhitespace, FullLines, IgnoreCase   bool
	VarScope, AllowEmpty, AllowUnusedPrefixes bool
}

type kind string

const (
	plain kind = ""
	next  kind = "-NEXT"
	same  kind = "-SAME"
	empty kind = "-EMPTY"
	not   kind = "-NOT"
	dag   kind = "-DAG"
	label kind = "-LABEL"
	end   kind = "end" // matches the end of the input
)

// A directive is one CHECK line.
type directive struct {
	kind       kind
	count      int
	name, text string // as written
	file       string
	line       int
	pieces     []piece
}

func (d *directive) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s: %s", d.file, d.line, d.name, fmt.Sprintf(format, args...))
}

// A step is a directive that moves through the input, with the DAG and NOT
// directives that come before it.
type step struct {
	before []*directive
	*directive
}

var blanks = regexp.MustCompile(`[ \t]+`)

func (o *Options) canonical(text string) string {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); o.StrictWhitespace {
		return text
	}
	return blanks.ReplaceAllLiteralString(text, " ")
}

func anyOf(words []string) string {
	return strings.Join(slices.SortedFunc(slices.Values(words), func(a, b string) int { return len(b) - len(a) }), "|")
}

var prefixName = regexp.MustCompile(`^[\w-]+$`)

// finder returns the expression for the head of a directive. Its groups are the
// whole name, the prefix, the suffix, the modifiers, and a count with no colon.
func (o *Options) finder(file string) (*regexp.Regexp, error) {
	all := slices.Concat(o.Prefixes, o.CommentPrefixes)
	for i, prefix := range all {
		if !prefixName.MatchString(prefix) {
			return nil, fmt.Errorf("%s: expected a prefix of letters, digits, '-' and '_', found %q", file, prefix)
		}
		if slices.Contains(all[:i], prefix) {
			return nil, fmt.Errorf("%s: the prefix %s is given twice, or is also that of comments", file, prefix)
		}
	}
	prefixes := anyOf(o.Prefixes)
	return regexp.Compile(`(?:^|[^\w-])(?:(?:` + anyOf(o.CommentPrefixes) + `):|((` + prefixes +
		`)((?:[-_](?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\w*))*)(\{\s*LITERAL\s*(?:,\s*LITERAL\s*)*\})?):|((?:` +
		prefixes + `)[-_]COUNT-\S*))`)
}

func (o *Options) steps(file string, firstLine int, source string) (steps []step, err error) {
	chosen := len(o.Prefixes) > 0
	if !chosen {
		o.Prefixes = []string{"CHECK"}
	}
	if len(o.CommentPrefixes) == 0 {
		o.CommentPrefixes = []string{"COM", "RUN"}
	}
	finder, err := o.finder(file)
	if err != nil {
		return nil, err
	}
	var implicit []*directive
	for _, text := range o.ImplicitNot {
		d := &directive{kind: not, name: "--implicit-check-not", file: file, line: firstLine}
		if d.text = strings.TrimRight(text, " \t"); d.text == "" {
			return nil, d.errorf("expected a pattern")
		}
		if err := d.parsePattern(); err != nil {
			return nil, err
		}
		implicit = append(implicit, d)
	}
	pending, unused := slices.Clip(implicit), slices.Clone(o.Prefixes)
	for i, line := range strings.Split(o.canonical(source), "\n") {
		m := finder.FindStringSubmatch(line)
		if m != nil && m[5] != "" {
			return nil, fmt.Errorf("%s:%d: %s: expected a count and a colon", file, firstLine+i, m[5])
		}
		if m == nil || m[1] == "" {
			continue
		}
		d := &directive{name: m[1], text: line[finder.FindStringIndex(line)[1]:], file: file, line: firstLine + i}
		if !o.StrictWhitespace || !o.FullLines {
			d.text = strings.Trim(d.text, " \t")
		}
		if err := d.parse(m[3], m[4] != "", len(steps) == 0); err != nil {
			return nil, err
		}
		unused = slices.DeleteFunc(unused, func(prefix string) bool { return prefix == m[2] })
		if d.kind == not || d.kind == dag {
			pending = append(pending, d)
		} else {
			steps, pending = append(steps, step{pending, d}), slices.Clip(implicit)
		}
	}
	missing := len(unused) == len(o.Prefixes) || len(unused) > 0 && !o.AllowUnusedPrefixes
	if missing && (chosen || len(implicit) == 0) {
		return nil, errors.New(file + ": no line has the prefix " + strings.Join(unused, " or ") + ", so it checks nothing")
	}
	return append(steps, step{pending, &directive{kind: end, count: 1}}), nil
}

func (d *directive) parse(suffix string, literal, first bool) (err error) {
	d.kind, d.count = kind(suffix), 1
	if digits, ok := strings.CutPrefix(suffix, "-COUNT-"); ok {
		d.kind = plain
		if d.count, err = strconv.Atoi(digits); err != nil || d.count < 1 {
			return d.errorf("expected a count from 1 up")
		}
	}
	switch {
	case !slices.Contains([]kind{plain, next, same, empty, not, dag, label}, d.kind):
		return d.errorf("there is no such directive")
	case first && (d.kind == next || d.kind == same || d.kind == empty):
		return d.errorf("there is no earlier match to follow")
	case d.kind == empty && d.text != "":
		return d.errorf("expected no pattern")
	case d.kind != empty && d.text == "":
		return d.errorf("expected a pattern")
	case literal:
		d.pieces = []piece{verbatim(d.text)}
		return nil
	}
	return d.parsePattern()
}
