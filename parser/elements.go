package parser

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/apfloat"
	"github.com/go-mlir/mlir/types"
)

// A literal gathers elements as their bytes, with no value made for each.
type literal struct {
	scalar  types.Type
	format  apfloat.Format
	size    int // of one number, in bytes
	isFloat bool
	complex bool
	numeric bool

	shape   []int64 // nil for a splat
	count   int
	data    strings.Builder
	strings []types.Attribute
	isHex   bool
}

func newLiteral(elem types.Type) *literal {
	l := &literal{scalar: elem}
	if pair, ok := elem.(types.ComplexType); ok {
		l.scalar, l.complex = pair.Elem(), true
	}
	l.size, l.isFloat = (types.Width(l.scalar)+7)/8, types.IsFloat(l.scalar)
	l.numeric = l.isFloat || l.scalar == types.Index || types.IsInteger(l.scalar)
	if l.isFloat {
		l.format, _ = apfloat.Named(l.scalar.String())
	}
	return l
}

func (l *literal) writeBits(bits apfloat.Bits) {
	var buffer [16]byte
	binary.LittleEndian.PutUint64(buffer[:], bits.Lo)
	binary.LittleEndian.PutUint64(buffer[8:], bits.Hi)
	l.data.Write(buffer[:l.size])
}

func (p *Parser) literalNumber(l *literal) {
	if p.kind == keyword && (p.text == "true" || p.text == "false") {
		if types.Width(l.scalar) != 1 {
			p.Errorf("'%s' is not a number of type %v", p.text, l.scalar)
		}
		l.writeBits(apfloat.Bits{Lo: attrs.Bool(p.text == "true").Uint64()})
		p.next()
		return
	}
	switch n := p.number(); {
	case n.isFloat && l.scalar == types.F32:
		l.writeBits(apfloat.Bits{Lo: uint64(math.Float32bits(float32(n.float64())))})
	case n.isFloat && l.isFloat:
		l.writeBits(l.format.FromFloat64(n.float64()))
	case l.isFloat:
		l.writeBits(apfloat.BitsOf(p.floatOf(n, l.scalar.(types.FloatType)).Bits()))
	case l.size <= 8:
		l.writeBits(apfloat.Bits{Lo: p.intOf(n, l.scalar).Uint64()})
	default:
		if !n.negative { // intOf sees to the others
			p.Check(n.pos, p.budget.Integer(types.Width(l.scalar)))
		}
		value := p.intOf(n, l.scalar).Big()
		bytes := value.Mod(value, new(big.Int).Lsh(big.NewInt(1), uint(types.Width(l.scalar)))).FillBytes(make([]byte, l.size))
		slices.Reverse(bytes)
		l.data.Write(bytes)
	}
}

func (p *Parser) literalElement(l *literal) {
	l.count++
	p.poll()
	switch {
	case !l.numeric:
		l.strings = append(l.strings, attrs.String(p.Quoted()))
	case l.complex:
		p.Expect("(")
		p.literalNumber(l)
		p.Expect(",")
		p.literalNumber(l)
		p.Expect(")")
	default:
		p.literalNumber(l)
	}
}

// literalList reads nested lists, and returns their shape with the innermost
// dimension first.
func (p *Parser) literalList(l *literal) (shape []int64) {
	p.descend(1)
	var n int64
	p.List("[]", func() {
		var inner []int64
		if p.Peek("[") {
			inner = p.literalList(l)
		} else {
			p.literalElement(l)
		}
		if n++; n == 1 {
			shape = inner
		} else if !slices.Equal(shape, inner) {
			p.Errorf("the lists of elements differ in shape")
		}
	})
	p.depth--
	return append(shape, n)
}

// literal reads elements, of which there may be count.
func (p *Parser) literal(elem types.Type, count int64) *literal {
	switch l := newLiteral(elem); {
	case p.Peek(">"):
		return l
	case p.kind == quoted && l.numeric:
		l.isHex = true
		p.hexString(&l.data)
		return l
	case p.Peek("["):
		if l.size <= 8 { // an element takes two bytes of text, so the type alone cannot ask for much
			l.data.Grow(l.size * int(min(max(count, 0), int64(len(p.source)-p.start)/2, 1<<24)))
		}
		l.shape = p.literalList(l)
		slices.Reverse(l.shape)
		return l
	default:
		p.literalElement(l)
		return l
	}
}

// hexString reads "0x…" into dst.
func (p *Parser) hexString(dst *strings.Builder) {
	digits, ok := strings.CutPrefix(p.unquote(), "0x")
	dst.Grow(len(digits) / 2)
	var in [4096]byte
	var out [2048]byte
	for ok && digits != "" {
		n := copy(in[:], digits)
		written, err := hex.Decode(out[:], in[:n])
		dst.Write(out[:written])
		digits, ok = digits[n:], err == nil
	}
	if !ok {
		p.Errorf(`expected "0x" and pairs of hexadecimal digits in the string`)
	}
	p.next()
}

func (p *Parser) denseOf(l *literal, t types.Shaped, pos Pos) attrs.DenseElementsAttr {
	switch data := l.data.String(); {
	case l.shape != nil && !slices.Equal(l.shape, t.Shape()):
		p.ErrorAt(pos, "the elements have the shape %v, which is not that of %v", l.shape, t)
	case l.count == 0 && !l.isHex && t.NumElements() != 0:
		p.ErrorAt(pos, "expected %d elements for %v, found none", t.NumElements(), t)
	case !l.numeric:
		return checked(attrs.NewDenseOf(t, l.strings...))(p, pos)
	case l.isHex && !l.complex && types.Width(l.scalar) == 1:
		return checked(attrs.NewDenseFromRaw(t, p.unpackBits(data, t.NumElements(), pos)))(p, pos)
	}
	return checked(attrs.NewDenseFromRaw(t, l.data.String()))(p, pos)
}

// unpackBits gives a byte to each i1 of a hexadecimal form. MLIR 22 has eight to a
// byte and JAX one, and the length tells them apart.
func (p *Parser) unpackBits(data string, count int64, pos Pos) string {
	packed := int64(len(data)) == (count+7)/8
	switch {
	case data == "\x00" || data == "\xFF" || data == "\x01" && !packed:
		count = 1
	case !packed && int64(len(data)) == count:
		bytes := []byte(data)
		for i := range bytes {
			bytes[i] = min(bytes[i], 1)
		}
		return string(bytes)
	case !packed:
		p.ErrorAt(pos, "expected %d bytes for %d bits, or a byte for each, found %d", (count+7)/8, count, len(data))
	}
	bytes := make([]byte, count)
	for i := range bytes {
		bytes[i] = data[i/8] >> (i % 8) & 1
	}
	return string(bytes)
}

// typeFirst reads keyword<…> : type, and calls body inside the brackets once
// the type is known.
func (p *Parser) typeFirst(t types.Type, body func(types.Shaped)) {
	p.next()
	p.Expect("<")
	inside := p.mark()
	rest := p.source[p.start:]
	if n := strings.IndexByte(rest, '>'); p.kind != quoted && n > 64 && !containsAnyByte(rest[:n], `"/<`) {
		p.seek(p.start + n)
	}
	for !p.Accept(">") {
		if p.kind == endOfFile || p.Peek(":") {
			p.Expected("'>'")
		}
		p.next()
	}
	shaped := p.elementsType(t)
	if !shaped.HasStaticShape() {
		p.ErrorAt(Pos(inside.start), "elements need a type of static shape, found %v", shaped)
	}
	after := p.mark()
	p.resume(inside)
	body(shaped)
	p.Expect(">")
	p.resume(after)
}

// containsAnyByte is far faster on megabytes than strings.ContainsAny.
func containsAnyByte(s, bytes string) bool {
	return slices.ContainsFunc([]byte(bytes), func(c byte) bool { return strings.IndexByte(s, c) >= 0 })
}

func (p *Parser) elementsType(t types.Type) types.Shaped {
	if shaped, ok := t.(types.Shaped); ok {
		return shaped
	} else if t != nil {
		p.Errorf("elements need a shaped type, found %v", t)
	}
	p.Expect(":")
	return TypeAs[types.Shaped](p, "a shaped type for the elements")
}

func (p *Parser) dense(t types.Type) (a types.Attribute) {
	pos := p.Pos()
	p.typeFirst(t, func(t types.Shaped) { a = p.denseOf(p.literal(t.Elem(), t.NumElements()), t, pos) })
	return a
}

func (p *Parser) sparse(t types.Type) (a types.Attribute) {
	pos := p.Pos()
	part := func(l *literal, elem types.Type, shape ...int64) attrs.DenseElementsAttr {
		if l.shape != nil {
			shape = l.shape
		}
		return p.denseOf(l, checked(types.NewTensor(shape, elem))(p, pos), pos)
	}
	p.typeFirst(t, func(t types.Shaped) {
		empty := p.Peek(">")
		if p.kind == quoted {
			p.Errorf("the indices of sparse elements cannot be a string")
		}
		l := p.literal(types.I64, 0)
		indices := part(l, types.I64, int64(l.count), int64(t.Rank()))
		if !empty {
			p.Expect(",")
		}
		values := part(p.literal(t.Elem(), 0), t.Elem(), indices.Shaped().Dim(0))
		a = checked(attrs.NewSparse(t, indices, values))(p, pos)
	})
	return a
}

func (p *Parser) denseArray() types.Attribute {
	p.next()
	p.Expect("<")
	pos, elem := p.Pos(), p.Type()
	checked(attrs.NewDenseArrayFromRaw(elem, ""))(p, pos)
	l := newLiteral(elem)
	if !p.Peek(">") {
		p.Expect(":")
		p.List("", func() { p.literalNumber(l) })
	}
	p.Expect(">")
	return checked(attrs.NewDenseArrayFromRaw(elem, l.data.String()))(p, pos)
}

// DenseArrayBody reads [1, 2] as a dense array of elem.
func (p *Parser) DenseArrayBody(elem types.Type) attrs.DenseArrayAttr {
	pos, l := p.Pos(), newLiteral(elem)
	p.List("[]", func() { p.literalNumber(l) })
	return checked(attrs.NewDenseArrayFromRaw(elem, l.data.String()))(p, pos)
}
