package filecheck

import (
	"regexp"
	"slices"
	"strings"
)

// A span is a range of the input.
type span struct{ from, to int }

// flagged puts the flags of every search in front of an expression.
func (c *checker) flagged(regex string) string {
	if c.IgnoreCase {
		return "(?mi)" + regex
	}
	return "(?m)" + regex
}

func (c *checker) compile(regex string) (*regexp.Regexp, error) {
	if re := c.compiled[regex]; re != nil {
		return re, nil
	}
	re, err := regexp.Compile(c.flagged(regex))
	if err == nil {
		re.Longest()
		c.compiled[regex] = re
	}
	return re, err
}

// resolve returns d's pieces with the values of earlier lines filled in. A piece
// that still has a use repeats what this line defines, and has that one's regex.
func (c *checker) resolve(d *directive) ([]piece, error) {
	pieces, local := slices.Clone(d.pieces), map[string]string{}
	for i, p := range pieces {
		if regex, ok := local[p.use]; ok && !p.numeric {
			pieces[i].regex = regex
		} else if p.use != "" {
			v, err := c.evaluate(d, p)
			if err != nil {
				return nil, err
			}
			pieces[i] = piece{regex: verbatim(v.text).regex, define: p.define, format: v.format}
		}
		if p.define != "" && !p.numeric {
			local[p.define] = pieces[i].regex
		}
	}
	if c.FullLines && d.kind != not {
		margin := " *"
		if c.StrictWhitespace {
			margin = ""
		}
		pieces = slices.Concat([]piece{{regex: "^" + margin}}, pieces, []piece{{regex: margin + "$"}})
	}
	return pieces, nil
}

// search finds the first match of d within a span, and defines its variables.
func (c *checker) search(d *directive, within span) (match span, found bool, err error) {
	text := c.input[within.from:within.to]
	switch d.kind {
	case end:
		return span{within.to, within.to}, true, nil
	case empty:
		i := strings.Index(text+"\n", "\n\n")
		return span{within.from + i + 1, within.from + i + 1}, i >= 0, nil
	}
	pieces, err := c.resolve(d)
	if err != nil {
		return match, false, err
	}
	var whole strings.Builder
	for _, p := range pieces {
		whole.WriteString("(" + p.regex + ")")
	}
	re, err := c.compile(whole.String())
	if err != nil {
		return match, false, d.errorf("%v", err)
	}
	var exact *repeater
	if slices.ContainsFunc(pieces, func(p piece) bool { return p.use != "" }) {
		if exact, err = c.newRepeater(pieces, text); err != nil {
			return match, false, d.errorf("%v", err)
		}
	}
	for from := 0; from <= len(text); {
		m := re.FindStringSubmatchIndex(text[from:])
		if m == nil {
			break
		}
		start, parts := from+m[0], make([]string, len(pieces))
		for i := range parts {
			parts[i] = text[from+m[2*i+2] : from+m[2*i+3]]
		}
		if exact != nil {
			if parts = exact.match(start, from+m[1]); exact.effort > maxEffort {
				return match, false, d.errorf(
					"there are too many ways to match; narrow the pattern of the variable that this line repeats")
			}
			if from = start + 1; parts == nil {
				continue
			}
		}
		for i, p := range pieces {
			if p.define == "" {
				continue
			}
			if err := c.define(d, p.define, value{parts[i], p.format}); err != nil {
				return match, false, err
			}
		}
		start += within.from
		return span{start, start + len(strings.Join(parts, ""))}, true, nil
	}
	return match, false, nil
}
