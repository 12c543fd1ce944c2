package filecheck

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A piece is part of a pattern. It matches regex, or else the value of use.
type piece struct {
	regex   string
	use     string // a variable or, if numeric, a sum
	define  string // the variable that gets what matched
	numeric bool
	format  string // of a number, as for Printf; "" for that of its variables
}

var (
	variableName = regexp.MustCompile(`^\$?[A-Za-z_]\w*$`)
	numericBlock = regexp.MustCompile(`^(?:(%(?:\.\d+)?[udxX]),)?(?:(\$?[A-Za-z_]\w*):)?(?:==)?(-?[@$]?\w+(?:[-+][@$]?\w+)*)?$`)
	numberRegex  = map[byte]string{'u': "[0-9]+", 'd': "-?[0-9]+", 'x': "[0-9a-f]+", 'X': "[0-9A-F]+"}
	opening      = regexp.MustCompile(`\{\{|\[\[(?:[^\[]|$)`)
)

func (d *directive) parsePattern() error {
	for text := d.text; text != ""; {
		at := opening.FindStringIndex(text)
		if at == nil {
			at = []int{len(text)}
		}
		d.pieces = append(d.pieces, piece{regex: regexp.QuoteMeta(strings.ToValidUTF8(text[:at[0]], "\uFFFD"))})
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
		if d.kind == label && p.use+p.define != "" {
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
	if strings.HasPrefix(inner, "#") || strings.HasPrefix(inner, "@LINE") {
		m := numericBlock.FindStringSubmatch(strings.ReplaceAll(strings.TrimPrefix(inner, "#"), " ", ""))
		if m == nil {
			return p, "", fmt.Errorf("expected [[#%%format,NAME:sum]] or some of its parts, found [[%s]]", inner)
		}
		p = piece{numeric: true, format: m[1], define: m[2], use: m[3]}
		if p.use == "" {
			p.format = cmp.Or(p.format, "%u")
			p.regex = numberRegex[p.format[len(p.format)-1]]
		}
		return p, rest, nil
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

var posixToken = regexp.MustCompile(`\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\(`)

// fromPOSIX rewrites an extended regular expression in Go's syntax, with no
// groups that capture.
func fromPOSIX(regex string) (string, error) {
	regex = posixToken.ReplaceAllStringFunc(regex, func(token string) string {
		switch token[0] {
		case '(':
			return "(?:"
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

// A value is what a variable holds.
type value struct {
	text   string
	format string // set for a number
}

func (v value) number() (int64, error) {
	if strings.ContainsAny(v.format, "xX") {
		return strconv.ParseInt(v.text, 16, 64)
	}
	return strconv.ParseInt(v.text, 10, 64)
}

var term = regexp.MustCompile(`([-+]?)([@$]?\w+)`)

// evaluate returns the value of p.use.
func (c *checker) evaluate(d *directive, p piece) (value, error) {
	if !p.numeric {
		if v, ok := c.variables[p.use]; ok && v.format == "" {
			return v, nil
		}
		return value{}, d.errorf("the variable %s is not defined", p.use)
	}
	var sum int64
	for _, m := range term.FindAllStringSubmatch(p.use, -1) {
		n, err := strconv.ParseInt(m[2], 0, 64)
		if m[2] == "@LINE" {
			n, err = int64(d.line), nil
		} else if v := c.variables[m[2]]; v.format != "" {
			n, err = v.number()
			p.format = cmp.Or(p.format, v.format)
		}
		if err != nil {
			return value{}, d.errorf("%s is not a 64-bit number or a variable that holds one", m[2])
		}
		if m[1] == "-" {
			n = -n
		}
		sum += n
	}
	p.format = cmp.Or(p.format, "%u")
	return value{fmt.Sprintf(strings.Replace(p.format, "u", "d", 1), sum), p.format}, nil
}
