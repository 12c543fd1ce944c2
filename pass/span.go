package pass

import (
	"fmt"
	"strings"
	"unicode"
)

// maxNesting bounds the brackets in a pipeline, and so the parser's recursion.
const maxNesting = 100

// A span is a piece of a pipeline's text that knows its place in the whole.
type span struct {
	text   string
	offset int
}

func (s span) sub(i, j int) span { return span{s.text[i:j], s.offset + i} }

func (s span) trim() span {
	left := strings.TrimLeftFunc(s.text, unicode.IsSpace)
	return span{strings.TrimSpace(left), s.offset + len(s.text) - len(left)}
}

func (s span) errorf(i int, format string, args ...any) error {
	return fmt.Errorf("at column %d: %w", s.offset+i+1, fmt.Errorf(format, args...))
}

// skip returns the index after the byte, quoted text or bracketed text at i.
func (s span) skip(i int) (int, error) {
	var open []int
	for ; i < len(s.text); i++ {
		switch c := s.text[i]; c {
		case '"', '\'':
			length := strings.IndexByte(s.text[i+1:], c)
			if length < 0 {
				return 0, s.errorf(i, "the quote %c is not closed", c)
			}
			i += length + 1
		case '(', '{':
			if open = append(open, i); len(open) > maxNesting {
				return 0, s.errorf(i, "brackets are nested more than %d deep", maxNesting)
			}
		case ')', '}':
			if len(open) == 0 || (s.text[open[len(open)-1]] == '(') != (c == ')') {
				return 0, s.errorf(i, "'%c' has no bracket to close", c)
			}
			open = open[:len(open)-1]
		}
		if len(open) == 0 {
			return i + 1, nil
		}
	}
	last := open[len(open)-1]
	return 0, s.errorf(last, "'%c' is not closed", s.text[last])
}

// split cuts s at each of the separators that is outside quotes and brackets.
func (s span) split(separators string) ([]span, error) {
	var parts []span
	start := 0
	for i := 0; i < len(s.text); {
		if strings.IndexByte(separators, s.text[i]) >= 0 {
			parts, start = append(parts, s.sub(start, i)), i+1
		}
		var err error
		if i, err = s.skip(i); err != nil {
			return nil, err
		}
	}
	return append(parts, s.sub(start, len(s.text))), nil
}

// unwrap takes off the quotes or braces, if one pair holds all of text.
func unwrap(text string) string {
	text = strings.TrimSpace(text)
	if text != "" && strings.IndexByte(`"'{`, text[0]) >= 0 {
		if end, _ := (span{text: text}).skip(0); end == len(text) {
			return text[1 : end-1]
		}
	}
	return text
}
