package llvmmodel

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/scalar"
)

var conversion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)%([-+ #0]*)(\*|\d*)(\.\*|\.\d*|)(hh|ll|[hljzt]|)(.?)`)
})

// maxField bounds the width and the precision of a conversion.
const maxField = 100_000

// A field is one conversion of printf.
type field struct {
	flags            string
	width, precision int // a precision below zero is none
}

// format returns what printf writes.
func format(f *interp.Frame, x []value) []byte {
	next := func() value {
		if x = x[1:]; len(x) == 0 {
			undefined("the format wants more arguments than it got")
		}
		return interp.Defined(x[0], "something to print")
	}
	amount := func(text string) int {
		n, _ := strconv.Atoi(text) // 0 for none, and the nearest for too many digits
		if text == "*" {
			n = int(int32(next().Bits))
		}
		if n > maxField || n < -maxField {
			interp.Fail(fmt.Errorf("%w: the format has a field of %d characters", interp.ErrLimit, n))
		}
		return n
	}
	return []byte(conversion().ReplaceAllStringFunc(string(cString(f, x[0], maxSize)), func(text string) string {
		m := conversion().FindStringSubmatch(text)
		d := field{m[1], amount(m[2]), -1}
		if m[3] != "" {
			d.precision = amount(m[3][1:])
		}
		if d.width < 0 {
			d.flags, d.width = d.flags+"-", -d.width
		}
		f.Spend(int64(d.width + max(d.precision, 0)))
		switch verb := m[5]; verb {
		case "%":
			return "%"
		case "d", "i", "u", "o", "x", "X":
			return d.integer(verb, m[4], next().Bits)
		case "e", "E", "f", "F", "g", "G":
			return d.float(verb, math.Float64frombits(next().Bits))
		case "c":
			return d.pad(string([]byte{byte(next().Bits)}))
		case "p":
			return d.pad(fmt.Sprintf("%#x", known(next()).Bits))
		case "s":
			return d.pad(string(cString(f, next(), int64(min(uint64(d.precision), maxSize)))))
		}
		interp.Fail(interp.Unsupported("printf has no conversion %q here", text))
		return ""
	}))
}

// pad counts bytes, where Go's formats count characters.
func (d field) pad(text string) string {
	spaces := strings.Repeat(" ", max(d.width-len(text), 0))
	if strings.Contains(d.flags, "-") {
		return text + spaces
	}
	return spaces + text
}

func (d field) spec(verb string) string {
	text := "%" + d.flags
	if d.width > 0 {
		text += strconv.Itoa(d.width)
	}
	if d.precision >= 0 {
		text += "." + strconv.Itoa(d.precision)
	}
	return text + verb
}

func (d field) integer(verb, size string, bits uint64) string {
	width, ok := map[string]int{"": 32, "h": 16, "hh": 8}[size]
	if !ok {
		width = 64
	}
	if bits &= scalar.Mask(width); verb == "d" || verb == "i" {
		return fmt.Sprintf(d.spec("d"), scalar.Signed(value{Bits: bits}, width))
	}
	if d.flags = strings.NewReplacer("+", "", " ", "").Replace(d.flags); bits == 0 {
		d.flags = strings.ReplaceAll(d.flags, "#", "")
	}
	return fmt.Sprintf(d.spec(strings.Replace(verb, "u", "d", 1)), bits)
}

func (d field) float(verb string, x float64) string {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		if d.precision < 0 {
			d.precision = 6
		}
		return fmt.Sprintf(d.spec(verb), x)
	}
	text := "inf"
	if math.IsNaN(x) {
		text = "nan"
	}
	if math.Signbit(x) {
		text = "-" + text
	} else if strings.Contains(d.flags, "+") {
		text = "+" + text
	}
	if verb < "a" {
		text = strings.ToUpper(text)
	}
	return d.pad(text)
}
