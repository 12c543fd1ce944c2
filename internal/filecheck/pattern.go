package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A piece is part of a pattern. It matches regex, or else the value of use.
type piece struct {
	regex   string
	use     string // a variable or, if numeric, a sum
	define  string // the variable that gets what matched
	numeric bool
	format  format // of a number; zero for that of its variables
}

func verbatim(text string) piece {
	return piece{regex: regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD"))}
}

var (
	variableName = regexp.MustCompile(`^\$?[A-Za-z_]\w*$`)
	opening      = regexp.MustCompile(`\{\{|\[\[(?:[^\[]|$)`)
	lineOffset   = regexp.MustCompile(`^@LINE(?:[-+]\d+)?$`)
)

func (d *directive) parsePattern() error {
	for text := d.text; text != ""; {
		at := opening.FindStringIndex(text)
		if at == nil {
			at = []int{len(text)}
		}
		d.pieces = append(d.pieces, verbatim(text[:at[0]]))
		if text = text[at[0]:]; text == "" {
			break
		}
		var p piece
		var err error
		if text[0] == '{' {
			p, text, err = parseRegex(text[2:])
		} else {
			p, text, err = parseVariable(text[2:])
		}
		if err != nil {
			return d.errorf("%v", err)
		}
		for _, earlier := range d.pieces {
			if p.numeric && earlier.numeric && mentions(p.use, earlier.define) {
				return d.errorf("the number %s cannot be used on the line that defines it", earlier.define)
			}
		}
		if d.kind == label && (p.use != "" || p.define != "" && !p.numeric) {
			return d.errorf("a label cannot use or define a variable")
		}
		d.pieces = append(d.pieces, p)
	}
	return nil
}

func parseRegex(text string) (p piece, rest string, err error) {
	inner, rest, ok := strings.Cut(text, "}}")
	if !ok {
		return p, "", fmt.Errorf("expected '}}' after '{{%s'", text)
	}
	p.regex, err = fromPOSIX(inner)
	return p, rest, err
}

func parseVariable(text string) (p piece, rest string, err error) {
	i := 0
	for depth := 0; i < len(text) && (depth > 0 || !strings.HasPrefix(text[i:], "]]")); i++ {
		switch text[i] {
		case '\\':
			i++
		case '[':
			depth++
		case ']':
			depth--
		}
	}
	if i >= len(text) {
		return p, "", fmt.Errorf("expected ']]' after '[[%s'", text)
	}
	inner, rest := text[:i], text[i+2:]
	if block, ok := strings.CutPrefix(inner, "#"); ok || lineOffset.MatchString(inner) {
		p, err = parseNumeric(block)
		return p, rest, err
	}
	name, regex, defines := strings.Cut(inner, ":")
	if !variableName.MatchString(name) {
		return p, "", fmt.Errorf("'%s' is not the name of a variable; to match '[[', write {{\\[\\[}}", name)
	}
	if !defines {
		return piece{use: name}, rest, nil
	}
	regex, err = fromPOSIX(regex)
	return piece{define: name, regex: regex}, rest, err
}

var (
	posixToken = regexp.MustCompile(`\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\{\d+,?\d*\}|\(`)

	// What Go would accept and POSIX does not, once escapes and sets are one letter:
	// an empty alternative, a repetition of a repetition or of '^', and an open bound.
	notPOSIX = regexp.MustCompile(`^$|(?:^|[(|])\||\|(?:\)|$)|[*+?^][*+?]|\{\d`)
)

// fromPOSIX rewrites an extended regular expression in Go's syntax, with no
// groups that capture.
func fromPOSIX(regex string) (string, error) {
	backreference := false
	outline := posixToken.ReplaceAllStringFunc(regex, func(token string) string {
		switch token[0] {
		case '(':
			return token
		case '{':
			return "*"
		}
		backreference = backreference || token[0] == '\\' && '1' <= token[1] && token[1] <= '9'
		return "x"
	})
	if backreference {
		return "", errors.New("a regular expression cannot refer back to a group; use a variable")
	}
	if notPOSIX.MatchString(outline) {
		return "", fmt.Errorf("'%s' is not a POSIX regular expression", regex)
	}
	regex = posixToken.ReplaceAllStringFunc(regex, func(token string) string {
		switch token[0] {
		case '(':
			return "(?:"
		case '{':
			return token
		case '\\':
			return regexp.QuoteMeta(token[1:])
		}
		if token = strings.ReplaceAll(token, `\`, `\\`); token[1] != '^' {
			return token
		}
		if body, ok := strings.CutSuffix(token, "-]"); ok {
			return body + `\n-]`
		}
		return token[:len(token)-1] + `\n]`
	})
	_, err := regexp.Compile(regex)
	return "(?:" + regex + ")", err
}
