package llvm

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
)

func verifyAttr(_ *ir.Operation, a attrs.Named) error {
	if a.Name != "llvm.data_layout" {
		return nil
	}
	text, ok := a.Value.(attrs.StringAttr)
	if !ok {
		return fmt.Errorf("expected a string for '%s', found %v", a.Name, a.Value)
	}
	if text.Value() == "" {
		return nil
	}
	r := layoutReader{names: map[string]bool{"": true, "A": true, "G": true, "P": true}}
	for spec := range strings.SplitSeq(text.Value(), "-") {
		if r.spec(spec); r.err != nil {
			return fmt.Errorf("has the invalid part %q in '%s': %w", spec, a.Name, r.err)
		}
	}
	return nil
}

// A layoutReader checks LLVM's data layout string, and keeps the first error.
type layoutReader struct {
	err   error
	names map[string]bool // that no further address space may have
}

func (r *layoutReader) need(ok bool, what string) bool {
	if !ok && r.err == nil {
		r.err = errors.New("expected " + what)
	}
	return ok
}

func (r *layoutReader) space(text string) uint64 {
	n, err := strconv.ParseUint(text, 10, 24)
	r.need(err == nil, "an address space below 2^24")
	return n
}

func (r *layoutReader) size(text string) uint64 {
	n, err := strconv.ParseUint(text, 10, 24)
	r.need(err == nil && n > 0, "a size above 0 and below 2^24")
	return n
}

func (r *layoutReader) alignment(text string, mayBeZero bool) uint64 {
	n, err := strconv.ParseUint(text, 10, 16)
	r.need(err == nil && (n >= 8 && n&(n-1) == 0 || n == 0 && mayBeZero),
		"an alignment that is a power of two from 8 to 32768")
	return n
}

// alignments reads the required alignment, which it returns, and perhaps a preferred one.
func (r *layoutReader) alignments(fields []string, mayBeZero bool) uint64 {
	required := r.alignment(fields[0], mayBeZero)
	if len(fields) > 1 {
		r.need(r.alignment(fields[1], false) >= required, "a preferred alignment of at least the required one")
	}
	return required
}

func (r *layoutReader) spec(spec string) {
	if !r.need(spec != "", "a letter") {
		return
	}
	kind, rest := spec[0], spec[1:]
	fields := strings.Split(rest, ":")
	switch kind {
	case 's': // LLVM no longer reads it
	case 'e', 'E':
		r.need(rest == "", "nothing after the byte order")
	case 'i', 'f', 'v':
		if r.need(len(fields) == 2 || len(fields) == 3, "a size and one or two alignments") {
			size, required := r.size(fields[0]), r.alignments(fields[1:], false)
			r.need(kind != 'i' || size != 8 || required == 8, "an alignment of 8 for i8")
		}
	case 'a':
		if r.need(len(fields) == 2 || len(fields) == 3, "one or two alignments") {
			r.need(strings.Trim(fields[0], "0") == "", "no size for aggregates")
			r.alignments(fields[1:], true)
		}
	case 'p':
		r.pointer(fields)
	case 'n':
		r.natives(fields)
	case 'S':
		r.alignment(rest, false)
	case 'F':
		if r.need(strings.HasPrefix(rest, "i") || strings.HasPrefix(rest, "n"), "'Fi' or 'Fn'") {
			r.alignment(rest[1:], false)
		}
	case 'P', 'A', 'G':
		r.space(rest)
	case 'm':
		r.need(len(rest) == 2 && rest[0] == ':' && strings.ContainsAny(rest[1:], "aelmowx"),
			"'m:' and a letter of aelmowx")
	default:
		r.need(false, "one of the letters aAeEfFGimnpPsSv first")
	}
}

// natives reads the native widths of "n", or the non-integral address spaces of "ni".
func (r *layoutReader) natives(fields []string) {
	if !strings.HasPrefix(fields[0], "i") {
		for _, width := range fields {
			r.size(width)
		}
		return
	}
	r.need(fields[0] == "i" && len(fields) > 1, "'ni:' and address spaces")
	for _, space := range fields[1:] {
		r.need(r.space(space) != 0, "an address space other than 0")
	}
}

func (r *layoutReader) pointer(fields []string) {
	if !r.need(len(fields) >= 3 && len(fields) <= 5, "a size, one or two alignments, and perhaps an index size") {
		return
	}
	head, name, named := strings.Cut(fields[0], "(")
	if named {
		name, closed := strings.CutSuffix(name, ")")
		r.need(closed && !r.names[name], "a new name in parentheses, other than A, G and P")
		r.names[name] = true
	}
	number, space := strings.TrimLeft(head, "ue"), uint64(0)
	if number != "" {
		space = r.space(number)
	}
	r.need(number == head || space != 0, "no flags on address space 0")
	size := r.size(fields[1])
	r.alignments(fields[2:], false)
	if len(fields) == 5 {
		r.need(r.size(fields[4]) <= size, "an index that is no wider than the pointer")
	}
}
