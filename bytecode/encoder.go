package bytecode

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/big"
	"math/bits"

	"github.com/go-mlir/mlir/types"
)

// An Encoder writes the parts of one type, attribute or property.
type Encoder struct {
	w      *writer
	buf    []byte
	shared []sharedBlob
	extra  int // the size of the shared blobs
}

// A sharedBlob belongs at an offset of the buffer, and is too large to copy there.
type sharedBlob struct {
	at   int
	data string
}

// Errorf ends the write with an error, by a panic that the package recovers.
func (e *Encoder) Errorf(format string, args ...any) { panic(bailout{fmt.Errorf(format, args...)}) }

// Version returns the version of the format that is being written.
func (e *Encoder) Version() int { return e.w.version }

func (e *Encoder) size() int { return len(e.buf) + e.extra }

// reserve makes room for about one op. Append alone would grow a long list by a
// quarter at a time, and so copy it five times over.
func reserve[T any](list *[]T) {
	if cap(*list)-len(*list) < 64 {
		*list = append(make([]T, 0, 3*len(*list)+128), *list...)
	}
}

func (e *Encoder) byte(b byte) { e.buf = append(e.buf, b) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Bool writes a boolean.
func (e *Encoder) Bool(b bool) { e.byte(byte(bit(b))) }

// Uint writes an unsigned integer.
func (e *Encoder) Uint(v uint64) {
	if v < 1<<7 {
		e.buf = append(e.buf, byte(v<<1|1))
	} else {
		e.buf = appendUint(e.buf, v)
	}
}

func appendUint(buf []byte, v uint64) []byte {
	n := (bits.Len64(v|1) + 6) / 7
	if n > 8 {
		return binary.LittleEndian.AppendUint64(append(buf, 0), v)
	}
	return binary.LittleEndian.AppendUint64(buf, (v<<1|1)<<(n-1))[:len(buf)+n]
}

// Int writes a signed integer.
func (e *Encoder) Int(v int64) { e.Uint(uint64(v<<1 ^ v>>63)) }

// Len writes the length of a list.
func (e *Encoder) Len(n int) { e.Uint(uint64(n)) }

func (e *Encoder) flagged(n int, flag bool) { e.Uint(uint64(n)<<1 | bit(flag)) }

// WriteList writes the length of list, and then each element with write.
func WriteList[T any](e *Encoder, list []T, write func(*Encoder, T)) {
	e.Len(len(list))
	for _, elem := range list {
		write(e, elem)
	}
}

func (e *Encoder) word(v uint64, width int) {
	if width <= 8 {
		e.byte(byte(v))
	} else {
		e.Int(int64(v))
	}
}

// Bits writes the bits of an integer or a float of that width, read as unsigned.
func (e *Encoder) Bits(v *big.Int, width int) {
	if width <= 64 {
		e.word(v.Uint64(), width)
		return
	}
	raw := v.FillBytes(make([]byte, 8*max((v.BitLen()+63)/64, 1)))
	e.Len(len(raw) / 8)
	for i := len(raw); i > 0; i -= 8 {
		e.Int(int64(binary.BigEndian.Uint64(raw[i-8:])))
	}
}

// Text writes a string, which the file stores once.
func (e *Encoder) Text(s string) { e.Len(indexIn(&e.w.strings, s)) }

// Blob writes bytes in place.
func (e *Encoder) Blob(data string) {
	e.Len(len(data))
	e.raw(data)
}

func (e *Encoder) raw(data string) {
	if len(data) < largeBlob {
		e.buf = append(e.buf, data...)
		return
	}
	e.shared, e.extra = append(e.shared, sharedBlob{len(e.buf), data}), e.extra+len(data)
}

// Type writes a type.
func (e *Encoder) Type(t types.Type) { e.Len(nodeIndex(&e.w.types, t)) }

// Attribute writes an attribute, which must not be nil.
func (e *Encoder) Attribute(a types.Attribute) { e.Len(nodeIndex(&e.w.attrs, a)) }

// OptionalAttribute writes an attribute, or nil.
func (e *Encoder) OptionalAttribute(a types.Attribute) {
	if a == nil {
		e.Uint(0)
	} else {
		e.flagged(nodeIndex(&e.w.attrs, a), true)
	}
}

// pad aligns what follows, given that e's own data starts at offset.
func (e *Encoder) pad(offset, alignment int) {
	for range -(offset + e.size()) & (alignment - 1) {
		e.byte(padding)
	}
}

func (e *Encoder) writeTo(out io.Writer) error {
	start := 0
	for _, blob := range e.shared {
		if _, err := out.Write(e.buf[start:blob.at]); err != nil {
			return err
		}
		if _, err := io.WriteString(out, blob.data); err != nil {
			return err
		}
		start = blob.at
	}
	_, err := out.Write(e.buf[start:])
	return err
}

// A table numbers things in order of first use.
type table[T comparable] struct {
	list    []T
	indices map[T]int
}

func indexIn[T comparable](t *table[T], v T) int {
	i, ok := t.indices[v]
	if !ok {
		if t.indices == nil {
			t.indices = map[T]int{}
		}
		i = len(t.list)
		t.indices[v], t.list = i, append(t.list, v)
	}
	return i
}
