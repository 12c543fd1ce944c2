package attrs

import (
	"encoding/binary"
	"fmt"
	"github.com/go-mlir/mlir/internal/lists"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/internal/apfloat"
	"github.com/go-mlir/mlir/internal/intern"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// A codec reads and writes the elements of one type. Each number takes whole
// bytes, little end first, and a complex element is two numbers.
type codec struct {
	scalar            types.Type
	format            apfloat.Format
	width, size       int // of one number, in bits and in bytes
	parts             int
	isFloat, unsigned bool
}

func codecFor(elem types.Type) (c codec, ok bool) {
	c.scalar, c.parts = elem, 1
	if pair, ok := elem.(types.ComplexType); ok {
		c.scalar, c.parts = pair.Elem(), 2
	}
	c.width, c.unsigned = types.Width(c.scalar), types.IsUnsigned(c.scalar)
	c.size = (c.width + 7) / 8
	if f, ok := c.scalar.(types.FloatType); ok {
		c.format, c.isFloat = formatOf(f), true
	}
	return c, c.width > 0 || types.IsInteger(c.scalar)
}

func (c *codec) stride() int { return c.size * c.parts }

// normalise gives true one encoding, so that equal booleans are equal bytes.
func (c *codec) normalise(data string) string {
	if c.width != 1 || strings.Trim(data, "\x00\x01") == "" {
		return data
	}
	bytes := []byte(data)
	for i, b := range bytes {
		bytes[i] = min(b, 1)
	}
	return string(bytes)
}

// word reads up to eight bytes.
func word(data string) (n uint64) {
	if len(data) == 4 {
		return uint64(data[0]) | uint64(data[1])<<8 | uint64(data[2])<<16 | uint64(data[3])<<24
	}
	for i := min(len(data), 8) - 1; i >= 0; i-- {
		n = n<<8 | uint64(data[i])
	}
	return n
}

func (c *codec) floatBits(data string) apfloat.Bits {
	return c.format.Truncate(apfloat.Bits{Lo: word(data[:c.size]), Hi: word(data[min(8, c.size):c.size])})
}

// int reads the low 64 bits of an integer, extended as its type says.
func (c *codec) int(data string) int64 {
	if c.width == 32 && !c.unsigned {
		return int64(int32(binary.LittleEndian.Uint32([]byte(data[:4]))))
	} else if c.width == 64 {
		return int64(binary.LittleEndian.Uint64([]byte(data[:8])))
	}
	n, spare := word(data[:c.size]), max(64-c.width, 0)
	if c.unsigned {
		return int64(n << spare >> spare)
	}
	return int64(n) << spare >> spare
}

// number returns the number at the start of data as an attribute.
func (c *codec) number(data string) Attribute {
	switch {
	case c.isFloat:
		return FloatAttr{c.scalar.(types.FloatType), c.floatBits(data)}
	case c.width <= 64:
		return Int(c.scalar, c.int(data))
	}
	bytes := []byte(data[:c.size])
	slices.Reverse(bytes)
	return BigInt(c.scalar, new(big.Int).SetBytes(bytes))
}

func (c *codec) element(data string) Attribute {
	if c.parts == 2 {
		return Array(c.number(data), c.number(data[c.size:]))
	}
	return c.number(data)
}

func (c *codec) appendBits(dst []byte, bits apfloat.Bits) []byte {
	var buffer [16]byte
	binary.LittleEndian.PutUint64(buffer[:], bits.Lo)
	binary.LittleEndian.PutUint64(buffer[8:], bits.Hi)
	return append(dst, buffer[:c.size]...)
}

func (c *codec) appendNumber(dst []byte, a Attribute) ([]byte, error) {
	if typed, ok := a.(Typed); ok && typed.Type() == c.scalar {
		switch a := a.(type) {
		case FloatAttr:
			return c.appendBits(dst, a.bits), nil
		case IntegerAttr:
			if c.width <= 64 {
				return c.appendBits(dst, apfloat.Bits{Lo: a.Uint64()}), nil
			}
			n := a.Big()
			bytes := n.Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(c.width))).FillBytes(make([]byte, c.size))
			slices.Reverse(bytes)
			return append(dst, bytes...), nil
		}
	}
	return nil, fmt.Errorf("expected a number of type %v, found %v", c.scalar, a)
}

func (c *codec) appendElement(dst []byte, a Attribute) ([]byte, error) {
	if c.parts == 1 {
		return c.appendNumber(dst, a)
	}
	pair, ok := a.(ArrayAttr)
	if !ok || pair.Len() != 2 {
		return nil, fmt.Errorf("expected a complex number as an array of its two parts, found %v", a)
	}
	dst, err := c.appendNumber(dst, pair.At(0))
	if err != nil {
		return nil, err
	}
	return c.appendNumber(dst, pair.At(1))
}

func (c *codec) printNumber(p *types.Printer, s *printing.State, data string) {
	switch {
	case c.isFloat:
		s.Buf, _ = c.format.Append(s.Buf, c.floatBits(data))
	case c.width == 1:
		printBool(p, data[0]&1 != 0)
	case c.width > 64:
		s.Buf = appendBig(s.Buf, c.number(data).(IntegerAttr).Big())
	case c.unsigned:
		s.Buf = strconv.AppendUint(s.Buf, uint64(c.int(data)), 10)
	default:
		p.Int(c.int(data))
	}
}

func (c *codec) print(p *types.Printer, s *printing.State, data string) {
	if c.parts == 1 {
		c.printNumber(p, s, data)
		return
	}
	p.Text("(")
	c.printNumber(p, s, data)
	p.Text(",")
	c.printNumber(p, s, data[c.size:])
	p.Text(")")
}

// A Number is a Go type in which elements go in and out without boxing. An
// integer type goes with the integer or index type of its width, whatever the
// signedness, and bool with i1. Elements of a narrow float type, such as f16, may
// be passed as float32 or float64, or as the integers that encode them.
type Number interface {
	bool | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64 | complex64 | complex128
}

// naturalType returns the MLIR type that is laid out as T is.
func naturalType[T Number]() types.Type {
	switch t := reflect.TypeFor[T](); t.Kind() {
	case reflect.Bool:
		return types.I1
	case reflect.Float32:
		return types.F32
	case reflect.Float64:
		return types.F64
	case reflect.Complex64:
		return types.Complex(types.F32)
	case reflect.Complex128:
		return types.Complex(types.F64)
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return types.UnsignedInteger(t.Bits())
	default:
		return types.Integer(t.Bits())
	}
}

// relate says whether elem is stored exactly as T is, or is a float that
// converts to and from T.
func relate[T Number](c *codec, elem types.Type) (same, converts bool) {
	natural := naturalType[T]()
	same = natural == elem || types.IsInteger(natural) && c.parts == 1 && types.Width(natural) == c.width
	return same, types.IsFloat(natural) && types.IsFloat(elem)
}

func encode[T Number](c *codec, elem types.Type, values []T) (string, error) {
	same, converts := relate[T](c, elem)
	data := make([]byte, 0, len(values)*c.stride())
	switch {
	case same:
		data, err := binary.Append(data, binary.LittleEndian, values)
		return string(data), err
	case !converts:
		return "", fmt.Errorf("elements of type %v cannot be made from a %T", elem, values)
	}
	list := reflect.ValueOf(values)
	for i := range values {
		data = c.appendBits(data, c.format.FromFloat64(list.Index(i).Float()))
	}
	return string(data), nil
}

func decode[T Number](c *codec, elem types.Type, data string, count int) ([]T, bool) {
	same, converts := relate[T](c, elem)
	if !same && !converts {
		return nil, false
	}
	values := make([]T, count)
	if list, ok := any(values).([]int64); ok && same {
		for i := range list {
			list[i] = int64(binary.LittleEndian.Uint64([]byte(data[8*i : 8*i+8])))
		}
		return values, true
	} else if same {
		_, err := binary.Decode([]byte(data), binary.LittleEndian, values)
		return values, err == nil
	}
	list := reflect.ValueOf(values)
	for i := range values {
		list.Index(i).SetFloat(c.format.Float64(c.floatBits(data[i*c.size:])))
	}
	return values, true
}

// A blob is interned bulk data, with its type.
type blob struct {
	typ     types.Type
	data    string
	strings lists.Ref // strings, in place of data, for elements that are not numbers
	count   int       // of the elements that are stored
	codec   codec
}

var blobs intern.Table[blob]

func newBlob(b blob) *blob {
	hash := intern.Mix(intern.Mix(intern.Hash(b.typ), intern.HashString(b.data)), intern.Hash(b.strings))
	return blobs.Get(hash, func(old *blob) bool {
		return old.typ == b.typ && old.count == b.count && old.strings == b.strings && old.data == b.data
	}, func() *blob { return new(b) })
}
