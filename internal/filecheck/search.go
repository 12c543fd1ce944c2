package filecheck

import (
	"regexp"
	"slices"
	"strings"
)

// A span is a range of the input.
type span struct{ from, to int }

func (c *checker) compile(regex string) (*regexp.Regexp, error) {
	if re := c.compiled[regex]; re != nil {
		return re, nil
	}
	flags := "(?m)"
	if c.IgnoreCase {
		flags = "(?mi)"
	}
	re, err := regexp.Compile(flags + regex)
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
			pieces[i] = piece{regex: regexp.QuoteMeta(v.text), define: p.define, format: v.format}
		}
		if p.define != "" {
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
	repeats := slices.ContainsFunc(pieces, func(p piece) bool { return p.use != "" })
	c.effort = 0
	for from := 0; from <= len(text); {
		m := re.FindStringSubmatchIndex(text[from:])
		if m == nil {
			break
		}
		start, parts := from+m[0], make([]string, len(pieces))
		for i := range parts {
			parts[i] = text[from+m[2*i+2] : from+m[2*i+3]]
		}
		if repeats && !c.backtrack(pieces, parts, 0, text[start:from+m[1]]) {
			if c.effort > maxEffort {
				return match, false, d.errorf("there are too many ways to match; narrow the pattern of the variable that this line repeats")
			}
			from = start + 1
			continue
		}
		for i, p := range pieces {
			if p.define != "" {
				c.variables[p.define] = value{parts[i], p.format}
			}
		}
		start += within.from
		return span{start, start + len(strings.Join(parts, ""))}, true, nil
	}
	return match, false, nil
}

// maxEffort bounds the bytes that one search scans while it backtracks, which can
// take exponential time.
const maxEffort = 1 << 23

// backtrack shares a prefix of text among the pieces from i on, so that each use
// repeats its definition. Package regexp has no backreferences.
func (c *checker) backtrack(pieces []piece, parts []string, i int, text string) bool {
	if i == len(pieces) {
		return true
	}
	for j, earlier := range slices.Backward(pieces[:i]) {
		if earlier.define != "" && earlier.define == pieces[i].use {
			parts[i] = text[:min(len(parts[j]), len(text))]
			same := parts[i] == parts[j] || c.IgnoreCase && strings.EqualFold(parts[i], parts[j])
			return same && c.backtrack(pieces, parts, i+1, text[len(parts[i]):])
		}
	}
	regex := pieces[i].regex
	re, err := c.compile(`\A` + regex)
	for limit := len(text); err == nil && limit >= 0 && c.effort <= maxEffort; limit = len(parts[i]) - 1 {
		c.effort += limit + 1
		m := re.FindStringIndex(text[:limit])
		if m == nil {
			break
		}
		parts[i] = text[:m[1]]
		cutShort := strings.HasSuffix(strings.TrimRight(regex, ")"), "$") && !strings.HasSuffix(regex, `\$`) && m[1] == limit && limit < len(text)
		if !cutShort && c.backtrack(pieces, parts, i+1, text[m[1]:]) {
			return true
		}
	}
	return false
}
