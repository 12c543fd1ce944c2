package filecheck

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A value is what a variable holds.
type value struct {
	text   string
	format format // set for a number
}

// A format says how a number is written.
type format struct {
	verb      byte // u, d, x or X
	precision int  // the least number of digits
	prefix    string
}

var unsigned = format{verb: 'u'}

func (f format) base() int {
	if f.verb == 'x' || f.verb == 'X' {
		return 16
	}
	return 10
}

func (f format) regex() string {
	digits := map[byte]string{'x': "a-f", 'X': "A-F"}[f.verb]
	start := f.prefix
	if f.verb == 'd' {
		start = "-?"
	}
	if f.precision == 0 {
		return fmt.Sprintf("%s[0-9%s]+", start, digits)
	}
	return fmt.Sprintf("%s(?:[1-9%s][0-9%[2]s]*)?[0-9%[2]s]{%d}", start, digits, f.precision)
}

func (f format) write(n *big.Int) string {
	digits := new(big.Int).Abs(n).Text(f.base())
	if f.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	digits = f.prefix + strings.Repeat("0", max(0, f.precision-len(digits))) + digits
	if n.Sign() < 0 {
		return "-" + digits
	}
	return digits
}

const operand = `(?:@LINE|\$?[A-Za-z_]\w*|0[xX][[:xdigit:]]+|\d+)`

var (
	numericBlock = regexp.MustCompile(`^\s*(?:%(#?)(?:\.(\d{1,3}))?([udxX])\s*,\s*)?(?:(\$?[A-Za-z_]\w*)\s*:\s*)?` +
		`(?:(?:==\s*)?((?:-\d+|` + operand + `)(?:\s*[-+]\s*` + operand + `)*))?\s*$`)
	term = regexp.MustCompile(`([-+]?)\s*([@$]?\w+)`)
)

// parseNumeric reads what follows "[[#".
func parseNumeric(block string) (piece, error) {
	m := numericBlock.FindStringSubmatch(block)
	if m == nil {
		return piece{}, fmt.Errorf("expected [[#%%format,NAME:sum]] or some of its parts, found [[#%s]]", block)
	}
	p := piece{numeric: true, define: m[4], use: m[5]}
	if m[3] != "" {
		p.format.verb = m[3][0]
		p.format.precision, _ = strconv.Atoi(m[2]) // none is 0
	}
	if m[1] != "" {
		if p.format.prefix = "0x"; p.format.base() != 16 {
			return p, fmt.Errorf("expected %%#x or %%#X, found %%#%s", m[3])
		}
	}
	if p.use == "" {
		p.format = cmp.Or(p.format, unsigned)
		p.regex = p.format.regex()
	}
	return p, nil
}

func mentions(sum, name string) bool {
	return slices.ContainsFunc(term.FindAllStringSubmatch(sum, -1), func(m []string) bool { return m[2] == name })
}

// evaluate returns the value of p.use.
func (c *checker) evaluate(d *directive, p piece) (value, error) {
	if !p.numeric {
		if v, ok := c.variables[p.use]; ok && v.format.verb == 0 {
			return v, nil
		}
		return value{}, d.errorf("the variable %s is not defined", p.use)
	}
	sum, f := new(big.Int), p.format
	for _, m := range term.FindAllStringSubmatch(p.use, -1) {
		v := c.variables[m[2]]
		if m[2] == "@LINE" {
			v = value{strconv.Itoa(d.line), unsigned}
		}
		n, ok := new(big.Int).SetString(m[2], 0)
		if v.format.verb != 0 {
			n, ok = new(big.Int).SetString(v.text[len(v.format.prefix):], v.format.base())
			if f = cmp.Or(f, v.format); f != v.format && p.format.verb == 0 {
				return value{}, d.errorf("the numbers in %s have different formats, so the sum needs its own", p.use)
			}
		}
		if !ok {
			return value{}, d.errorf("%s is not a number or a variable that holds one", m[2])
		}
		if m[1] == "-" {
			n.Neg(n)
		}
		sum.Add(sum, n)
	}
	if f = cmp.Or(f, unsigned); sum.Sign() < 0 && f.verb != 'd' {
		return value{}, d.errorf("%s is %v, which needs the format %%d", p.use, sum)
	}
	return value{f.write(sum), f}, nil
}

// define gives a variable a value. A name keeps its kind, and a number its format.
func (c *checker) define(d *directive, name string, v value) error {
	if old, ok := c.formats[name]; ok && old != v.format {
		return d.errorf("%s was defined with another format", name)
	}
	c.variables[name], c.formats[name] = v, v.format
	return nil
}

// predefine handles the text of one -D flag.
func (c *checker) predefine(d *directive, text string) error {
	name, content, ok := strings.Cut(text, "=")
	if block, numeric := strings.CutPrefix(name, "#"); ok && numeric {
		p, err := parseNumeric(block + ":" + content)
		if err != nil || p.use == "" {
			return d.errorf("expected #NAME=sum, found '%s'", text)
		}
		v, err := c.evaluate(d, p)
		if err != nil {
			return err
		}
		return c.define(d, p.define, v)
	}
	if !ok || !variableName.MatchString(name) {
		return d.errorf("expected NAME=text, found '%s'", text)
	}
	return c.define(d, name, value{text: content})
}
