package bytecode

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Decoder reads the parts of one type, attribute or property, as an [Encoder]
// wrote them. Its methods do not return errors: on bad input they end the read,
// by a panic that the package recovers.
type Decoder struct {
	r       *reader
	data    string // the file, up to the end of this part
	pos     int
	what    string
	dialect *fileDialect
}

type bailout struct{ err error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case bailout:
		*err = r.err
	default:
		panic(r)
	}
}

// Errorf ends the read with an error at the current byte.
func (d *Decoder) Errorf(format string, args ...any) {
	panic(bailout{ir.Errorf(d.r.loc, "at byte %d, in %s: %w", d.r.offset+d.pos, d.what, fmt.Errorf(format, args...))})
}

func (d *Decoder) check(err error) {
	if err != nil {
		d.Errorf("%w", err)
	}
}

// Version returns the file's version of the format.
func (d *Decoder) Version() int { return d.r.version }

// Legacy reports whether gomlir's first release wrote the file. A dialect whose
// encoding has been corrected since then needs this to read both forms.
func (d *Decoder) Legacy() bool { return d.r.legacy }

// DialectVersion returns the file's version of the dialect being read, or nil.
func (d *Decoder) DialectVersion() []uint64 { return slices.Clone(d.dialect.version) }

func (d *Decoder) left() int { return len(d.data) - d.pos }

func (d *Decoder) end() {
	if d.left() > 0 {
		d.Errorf("%d bytes are left over", d.left())
	}
}

func (d *Decoder) take(n uint64) string {
	if n > uint64(d.left()) {
		d.Errorf("the data is cut short: expected %d more bytes, found %d", n, d.left())
	}
	d.pos += int(n)
	return d.data[d.pos-int(n) : d.pos]
}

// part splits off the next n bytes.
func (d *Decoder) part(n uint64, what string) Decoder {
	start := d.pos
	d.take(n)
	return Decoder{r: d.r, data: d.data[:d.pos], pos: start, what: what}
}

func (d *Decoder) byte() byte { return d.take(1)[0] }

// Bool reads a boolean.
func (d *Decoder) Bool() bool { return d.byte() != 0 }

// Uint reads an unsigned integer.
func (d *Decoder) Uint() uint64 {
	if d.pos < len(d.data) && d.data[d.pos]&1 != 0 {
		d.pos++
		return uint64(d.data[d.pos-1] >> 1)
	}
	if d.left() >= 8 && d.data[d.pos] != 0 {
		word := binary.LittleEndian.Uint64([]byte(d.data[d.pos : d.pos+8]))
		n := bits.TrailingZeros64(word) + 1
		d.pos += n
		return word << (64 - 8*n) >> (64 - 7*n)
	}
	first := d.byte()
	n := bits.TrailingZeros8(first)
	rest := d.take(uint64(n))
	var v uint64
	for i := n - 1; i >= 0; i-- {
		v = v<<8 | uint64(rest[i])
	}
	if n == 8 {
		return v
	}
	return (v<<8 | uint64(first)) >> (n + 1)
}

// Int reads a signed integer.
func (d *Decoder) Int() int64 {
	v := d.Uint()
	return int64(v>>1) ^ -int64(v&1)
}

func (d *Decoder) flagged() (uint64, bool) {
	v := d.Uint()
	return v >> 1, v&1 != 0
}

// Len reads the length of a list whose elements take at least a byte each. It
// is safe to allocate that many.
func (d *Decoder) Len() int { return d.fits(d.Uint()) }

func (d *Decoder) fits(n uint64) int {
	if n > uint64(d.left()) {
		d.Errorf("a list of %d cannot fit in the %d bytes that are left", n, d.left())
	}
	return int(n)
}

func (d *Decoder) index(i uint64, n int, what string) int {
	if i >= uint64(n) {
		d.Errorf("there is no %s #%d, as there are %d", what, i, n)
	}
	return int(i)
}

// ReadList reads a length, and then that many elements with read, which must
// take at least a byte.
func ReadList[T any](d *Decoder, read func(*Decoder) T) []T {
	list := make([]T, d.Len())
	for i := range list {
		list[i] = read(d)
	}
	return list
}

func (d *Decoder) word(width int) uint64 {
	if width <= 8 {
		return uint64(d.byte())
	}
	return uint64(d.Int())
}

// Bits reads the bits of an integer or a float of that width.
func (d *Decoder) Bits(width int) *big.Int {
	if width <= 64 {
		return new(big.Int).SetUint64(d.word(width))
	}
	raw := make([]byte, 8*d.Len())
	for i := len(raw); i > 0; i -= 8 {
		for j, word := 1, d.Int(); j <= 8; j, word = j+1, word>>8 {
			raw[i-j] = byte(word)
		}
	}
	return new(big.Int).SetBytes(raw)
}

// Text reads a string.
func (d *Decoder) Text() string {
	text := d.textAt(d.Uint())
	d.r.expanded += int64(len(text))
	return text
}

func (d *Decoder) textAt(i uint64) string { return d.r.strings[d.index(i, len(d.r.strings), "string")] }

// Blob reads bytes that are stored in place.
func (d *Decoder) Blob() string { return keep(d.take(d.Uint())) }

// keep copies what is too small to justify holding on to the file.
func keep(data string) string {
	if len(data) < largeBlob {
		return strings.Clone(data)
	}
	return data
}

func (d *Decoder) terminated() string {
	n := strings.IndexByte(d.data[d.pos:], 0)
	if n < 0 {
		d.Errorf("the data is cut short: a text has no end")
	}
	return d.take(uint64(n + 1))[:n]
}

// Type reads a type.
func (d *Decoder) Type() types.Type { return d.typeAt(d.Uint()) }

// Attribute reads an attribute.
func (d *Decoder) Attribute() types.Attribute { return d.attributeAt(d.Uint()) }

// OptionalAttribute reads an attribute, or nil.
func (d *Decoder) OptionalAttribute() types.Attribute {
	if i, ok := d.flagged(); ok {
		return d.attributeAt(i)
	}
	return nil
}

// ReadAttribute reads an attribute that must be an A.
func ReadAttribute[A types.Attribute](d *Decoder) A {
	found := d.Attribute()
	a, ok := found.(A)
	if !ok {
		d.Errorf("an attribute is of the wrong kind: found a %T", found)
	}
	return a
}

func (d *Decoder) align(alignment uint64) {
	if bits.OnesCount64(alignment) != 1 || alignment > 1<<31 {
		d.Errorf("expected a power of two as the alignment, found %d", alignment)
	}
	for range -uint64(d.pos) & (alignment - 1) {
		if b := d.byte(); b != padding {
			d.Errorf("expected 0x%X as padding, found 0x%X", padding, b)
		}
	}
}

var sectionTitles = func() (titles [numSections]string) {
	for id, name := range sectionNames {
		titles[id] = "the " + name + " section"
	}
	return titles
}()

func (d *Decoder) section() (id int, body Decoder) {
	head, size := d.byte(), d.Uint()
	id = d.index(uint64(head&^alignedSection), numSections, "kind of section")
	if head&alignedSection != 0 {
		d.align(d.Uint())
	}
	if size > uint64(d.left()) {
		d.Errorf("%s is cut short: expected %d bytes, found %d", sectionTitles[id], size, d.left())
	}
	return id, d.part(size, sectionTitles[id])
}

func (d *Decoder) nestedSection(want int) Decoder {
	id, body := d.section()
	if id != want {
		d.Errorf("expected %s, found %s", sectionTitles[want], sectionTitles[id])
	}
	return body
}
