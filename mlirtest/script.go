package mlirtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A script is what a test file says to run.
type script struct {
	lines    []scriptLine
	mustFail string // the place of "XFAIL: *"
	macros   []macro
}

type scriptLine struct{ keyword, place, text string }

// A macro is a name such as %{flags}, from DEFINE.
type macro struct{ name, text string }

var (
	// As in lit, a keyword counts anywhere in a line.
	keyword = regexp.MustCompile(
		`(?:(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|REDEFINE):|(END)\.\s*$)(.*)`)
	definition = regexp.MustCompile(`^(%\{[_a-zA-Z][-_:0-9a-zA-Z]*\})\s*=\s*(.*)$`)
	macroUse   = regexp.MustCompile(`%%|%\{[^}]*\}|%if\b|%\(line[^)]*\)`)
)

func parseScript(path, source string) (*script, error) {
	s := new(script)
	var open scriptLine // continued by a backslash
	for i, text := range strings.Split(source, "\n") {
		m := keyword.FindStringSubmatch(text)
		if m == nil {
			continue
		}
		if m[2] != "" && strings.Trim(strings.TrimSuffix(text, m[0]), "/ \t") == "" {
			break
		}
		if m[2] != "" {
			continue // a word that only ends in "END."
		}
		if open.keyword == "" {
			open = scriptLine{keyword: m[1], place: fmt.Sprintf("%s:%d", path, i+1)}
		} else if open.keyword != m[1] {
			break
		}
		text, continues := strings.CutSuffix(strings.TrimSpace(m[3]), `\`)
		if open.text = strings.TrimSpace(open.text + " " + text); continues {
			continue
		}
		if err := s.add(open); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", open.place, open.keyword, err)
		}
		open = scriptLine{}
	}
	if open.keyword != "" {
		return nil, fmt.Errorf("%s: the last %s line ends in a backslash", open.place, open.keyword)
	}
	return s, nil
}

func (s *script) add(line scriptLine) error {
	switch {
	case line.keyword == "RUN":
		for _, m := range slices.Backward(s.macros) { // so one may use those before it
			line.text = strings.ReplaceAll(line.text, m.name, m.text)
			if len(line.text) > 1<<20 {
				return fmt.Errorf("%s makes the line longer than 1 MB", m.name)
			}
		}
		for _, use := range macroUse.FindAllString(line.text, -1) {
			if use != "%%" {
				return fmt.Errorf("%s is not defined", use)
			}
		}
		s.lines = append(s.lines, line)
	case line.keyword == "XFAIL" && line.text == "*":
		s.mustFail = line.place
	case line.keyword == "DEFINE" || line.keyword == "REDEFINE":
		m := definition.FindStringSubmatch(line.text)
		if m == nil {
			return fmt.Errorf("expected %%{name} = text, found '%s'", line.text)
		}
		i := slices.IndexFunc(s.macros, func(old macro) bool { return old.name == m[1] })
		switch {
		case (i >= 0) != (line.keyword == "REDEFINE"):
			return fmt.Errorf("%s needs one DEFINE, before any REDEFINE", m[1])
		case i >= 0:
			s.macros[i].text = m[2]
		default:
			s.macros = append(s.macros, macro{m[1], m[2]})
		}
	default:
		return fmt.Errorf("'%s' is not supported, as there are no features or retries; decide in Go, and call RunFile",
			line.text)
	}
	return nil
}
