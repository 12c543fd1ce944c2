// Package npy reads and writes NumPy's .npy files of numbers.
//
// The module that does this for Go, npyio, imports gonum and an unpickler. That would add
// three more modules to every user's go.mod, and about 8 CPU seconds to a first build.
package npy

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

const magic = "\x93NUMPY"

// elemOf returns the type for one of NumPy's codes, such as f4, or nil.
func elemOf(kind byte, size int) types.Type {
	floats := map[int]types.Type{2: types.F16, 4: types.F32, 8: types.F64}
	isWord := slices.Contains([]int{1, 2, 4, 8}, size)
	switch {
	case kind == 'b' && size == 1:
		return types.I1
	case kind == 'i' && isWord:
		return types.Integer(8 * size)
	case kind == 'u' && isWord:
		return types.UnsignedInteger(8 * size)
	case kind == 'f':
		return floats[size]
	case kind == 'c' && (size == 8 || size == 16):
		return types.Complex(floats[size/2])
	}
	return nil
}

// Alike reports whether the two types are the same, or integers that differ only in sign.
func Alike(a, b types.Type) bool {
	isInteger := func(t types.Type) bool { return types.IsInteger(t) || t == types.Index }
	return a == b || isInteger(a) && isInteger(b) && types.Width(a) == types.Width(b)
}

// A header says how the elements lie in a file.
type header struct {
	elem               types.Type
	size               int // of an element
	shape              []int64
	bigEndian, fortran bool
}

func parseHeader(text string) (h header, err error) {
	field := func(name, pattern string) string {
		m := regexp.MustCompile(`['"]` + name + `['"]\s*:\s*(` + pattern + `)`).FindStringSubmatch(text)
		if m == nil {
			err = fmt.Errorf("expected a plain '%s' in the header, found %.100q", name, strings.TrimSpace(text))
			return ""
		}
		return strings.Trim(m[1], `'"()`)
	}
	code := field("descr", `['"][<>|=]\w[^'"]*`)
	order, shape := field("fortran_order", "True|False"), field("shape", `\([^)]*`)
	if err != nil {
		return h, err
	}
	h.bigEndian, h.fortran = code[0] == '>', order == "True"
	h.size, _ = strconv.Atoi(code[2:]) // no type has the size 0
	if h.elem = elemOf(code[1], h.size); h.elem == nil {
		return h, fmt.Errorf("expected elements that are bool, integers, floats or complex, found %.20q", code)
	}
	for size := range strings.FieldsSeq(strings.ReplaceAll(shape, ",", " ")) {
		n, err := strconv.ParseUint(strings.TrimSuffix(size, "L"), 10, 63)
		if err != nil {
			return h, fmt.Errorf("expected a size in the shape, found %.30q", size)
		}
		h.shape = append(h.shape, int64(n))
	}
	return h, nil
}

// Parse returns the array in a file, as a tensor. Signed integers become signless.
func Parse(file []byte) (a attrs.DenseElementsAttr, err error) {
	if len(file) < 12 || string(file[:6]) != magic {
		return a, errors.New("this is not a .npy file")
	}
	start, length := int64(10), int64(binary.LittleEndian.Uint16(file[8:]))
	if file[6] < 1 || file[6] > 3 {
		return a, fmt.Errorf("expected version 1, 2 or 3 of the .npy format, found %d", file[6])
	} else if file[6] > 1 {
		start, length = 12, int64(binary.LittleEndian.Uint32(file[8:]))
	}
	if start+length > int64(len(file)) {
		return a, errors.New("the file ends within its header")
	}
	h, err := parseHeader(string(file[start : start+length]))
	if err != nil {
		return a, err
	}
	data, want := file[start+length:], float64(h.size) // a float cannot wrap around
	for _, n := range h.shape {
		want = min(want*float64(n), math.MaxFloat64)
	}
	if want != float64(len(data)) {
		return a, fmt.Errorf("expected %.15g bytes for %v elements of sizes %v, found %d",
			want, h.elem, h.shape, len(data))
	}
	t, err := types.NewTensor(h.shape, h.elem)
	if err != nil {
		return a, err
	}
	return attrs.NewDenseFromRaw(t, string(h.normalize(data)))
}

// normalize returns a copy of data in row-major order, with the little end first.
func (h *header) normalize(data []byte) []byte {
	out := slices.Clone(data)
	if h.fortran {
		for i := range int64(len(data) / h.size) {
			var position int64
			rest := i
			for _, n := range h.shape {
				position, rest = position*n+rest%n, rest/n
			}
			copy(out[position*int64(h.size):][:h.size], data[i*int64(h.size):])
		}
	}
	part := h.size
	if types.Is[types.ComplexType](h.elem) {
		part /= 2
	}
	for i := 0; h.bigEndian && i < len(out); i += part {
		slices.Reverse(out[i : i+part])
	}
	for i := 0; h.elem == types.I1 && i < len(out); i++ {
		out[i] = min(out[i], 1)
	}
	return out
}

// codeOf returns NumPy's name for elements of type t.
func codeOf(t types.Type) (string, error) {
	for _, kind := range []byte("biufc") {
		for size := 1; size <= 16; size *= 2 {
			if elem := elemOf(kind, size); elem == t ||
				kind == 'i' && !types.IsUnsigned(t) && elem != nil && Alike(elem, t) {
				return fmt.Sprintf("<%c%d", kind, size), nil
			}
		}
	}
	return "", fmt.Errorf("NumPy has no type like %v", t)
}

// Write writes a as a .npy file.
func Write(w io.Writer, a attrs.DenseElementsAttr) error {
	code, err := codeOf(a.Shaped().Elem())
	if err != nil {
		return err
	}
	var shape strings.Builder
	for _, n := range a.Shaped().Shape() {
		fmt.Fprintf(&shape, "%d,", n)
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s)}", code, &shape)
	if text += strings.Repeat(" ", 63-(10+len(text))%64) + "\n"; len(text) > math.MaxUint16 {
		return fmt.Errorf("NumPy has no arrays of rank %d", a.Shaped().Rank())
	}
	out := bufio.NewWriter(w) // which keeps its first error
	_, _ = out.Write(append(binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(len(text))), text...))
	copies, raw := min(a.Len(), 1), a.Raw()
	if a.IsSplat() {
		copies = a.Len()
	}
	for ; copies > 0 && err == nil; copies-- {
		_, err = out.WriteString(raw)
	}
	return out.Flush()
}
