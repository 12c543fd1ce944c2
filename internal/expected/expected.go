// Package expected checks diagnostics against the comments that announce them:
//
//	// expected-error {{part of the message}}
//	// expected-note@+2 {{two lines down}}
//	// expected-warning-re@below {{found {{[0-9]+}} uses}}
//
// The places are @+N, @-N, @above, @below and @unknown. Above and below mean the
// nearest line that has no such comment.
package expected

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
)

var comment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-(error|warning|remark|note)(-re)?[ \t]*(?:@([+-][0-9]{1,9}|above|below|unknown))?[ \t]*\{\{(.*)\}\}\s*$`)
})

// nowhere is the line of a diagnostic without a position.
const nowhere = -1 << 31

type expectation struct {
	written  attrs.Location
	line     int
	severity string
	text     string
	pattern  *regexp.Regexp // nil unless the comment has -re
	met      bool
}

func (e *expectation) describes(message string) bool {
	if e.pattern != nil {
		return e.pattern.MatchString(message)
	}
	return strings.Contains(message, e.text)
}

// A Set is the diagnostics that one piece of a file expects.
type Set struct {
	// AllowOthers lets diagnostics that no comment announces pass.
	AllowOthers bool

	file   string
	all    []*expectation
	byLine map[int][]*expectation
	faults []error
}

// Parse reads the comments in source, which starts at that line of the file.
func Parse(file, source string, firstLine int) (*Set, error) {
	s := &Set{file: file, byLine: map[int][]*expectation{}}
	var waiting []*expectation // for the next plain line
	line, lastPlain := firstLine-1, firstLine-1
	for text := range strings.Lines(source) {
		line++
		var match []string
		if strings.Contains(text, "expected-") {
			match = comment().FindStringSubmatch(text)
		}
		if match == nil {
			for _, e := range waiting {
				e.line = line
			}
			waiting, lastPlain = nil, line
			continue
		}
		e := &expectation{written: attrs.FileLoc(file, line, len(text)-len(match[0])+1), line: line, severity: match[1], text: match[4]}
		if match[2] != "" {
			var err error
			if e.pattern, err = compile(e.text); err != nil {
				return nil, ir.Errorf(e.written, "bad pattern in the expected %s: %w", e.severity, err)
			}
		}
		switch place := match[3]; place {
		case "above":
			e.line = lastPlain
		case "below":
			waiting = append(waiting, e)
		case "unknown":
			e.line = nowhere
		default:
			offset, _ := strconv.Atoi(place) // 0 if there is none
			e.line += offset
		}
		s.all = append(s.all, e)
	}
	for _, e := range s.all {
		s.byLine[e.line] = append(s.byLine[e.line], e)
	}
	return s, nil
}

// compile reads text that is literal, but for regular expressions in {{ }}.
func compile(text string) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for {
		literal, rest, found := strings.Cut(text, "{{")
		if pattern.WriteString(regexp.QuoteMeta(literal)); !found {
			return regexp.Compile(pattern.String())
		}
		end := strings.Index(rest, "}}")
		if end < 0 {
			return nil, errors.New("'{{' is not closed")
		}
		pattern.WriteString("(?:" + rest[:end] + ")")
		text = rest[end+2:]
	}
}

// Observe checks d and its notes against the comments.
func (s *Set) Observe(d *ir.Diagnostic) {
	if !s.meet(d) && !s.AllowOthers {
		s.faults = append(s.faults, &ir.Diagnostic{
			Loc: d.Loc, SourceLine: d.SourceLine, Msg: "unexpected " + d.Severity.String() + ": " + d.Msg,
		})
	}
	for _, note := range d.Notes {
		s.Observe(note)
	}
}

func (s *Set) meet(d *ir.Diagnostic) (met bool) {
	file, line, _, ok := d.Loc.Position()
	if !ok {
		line = nowhere
	} else if file != s.file {
		return false
	}
	for _, e := range s.byLine[line] {
		if e.severity == d.Severity.String() && e.describes(d.Msg) {
			if met = true; !e.met {
				e.met = true
				break
			}
		}
	}
	return met
}

// Err reports the diagnostics that were not expected, and then those that did
// not come.
func (s *Set) Err() error {
	faults := []error{errors.Join(s.faults...)}
	for _, e := range s.all {
		if !e.met {
			faults = append(faults, ir.Errorf(e.written, "the expected %s \"%s\" did not come", e.severity, e.text))
		}
	}
	return errors.Join(faults...)
}
