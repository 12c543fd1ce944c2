// Package apfloat converts and spells the floating-point formats of MLIR.
package apfloat

import (
	"math"
	"math/big"
	"math/bits"
)

// A Format is a floating-point format.
type Format uint8

// The formats.
const (
	F16 Format = iota
	BF16
	TF32
	F32
	F64
	F80
	F128
	F8E5M2
	F8E4M3
	F8E4M3FN
	F8E5M2FNUZ
	F8E4M3FNUZ
	F8E4M3B11FNUZ
	F8E3M4
	F8E8M0FNU
	F6E2M3FN
	F6E3M2FN
	F4E2M1FN
	NumFormats
)

// How a format encodes what is not a number.
const (
	ieee       = iota
	nanAllOnes // no infinities
	nanNegZero // no infinities, and no negative zero
	finiteOnly
)

var layouts = [NumFormats]struct {
	name                             string
	width, precision, bias, specials int
}{
	F16:           {"f16", 16, 11, 15, ieee},
	BF16:          {"bf16", 16, 8, 127, ieee},
	TF32:          {"tf32", 19, 11, 127, ieee},
	F32:           {"f32", 32, 24, 127, ieee},
	F64:           {"f64", 64, 53, 1023, ieee},
	F80:           {"f80", 80, 64, 16383, ieee},
	F128:          {"f128", 128, 113, 16383, ieee},
	F8E5M2:        {"f8E5M2", 8, 3, 15, ieee},
	F8E4M3:        {"f8E4M3", 8, 4, 7, ieee},
	F8E4M3FN:      {"f8E4M3FN", 8, 4, 7, nanAllOnes},
	F8E5M2FNUZ:    {"f8E5M2FNUZ", 8, 3, 16, nanNegZero},
	F8E4M3FNUZ:    {"f8E4M3FNUZ", 8, 4, 8, nanNegZero},
	F8E4M3B11FNUZ: {"f8E4M3B11FNUZ", 8, 4, 11, nanNegZero},
	F8E3M4:        {"f8E3M4", 8, 5, 3, ieee},
	F8E8M0FNU:     {"f8E8M0FNU", 8, 1, 127, nanAllOnes}, // an exponent alone: no sign, no zero
	F6E2M3FN:      {"f6E2M3FN", 6, 4, 1, finiteOnly},
	F6E3M2FN:      {"f6E3M2FN", 6, 3, 3, finiteOnly},
	F4E2M1FN:      {"f4E2M1FN", 4, 2, 1, finiteOnly},
}

// Named returns the format with that MLIR name.
func Named(name string) (Format, bool) {
	for f := range NumFormats {
		if layouts[f].name == name {
			return f, true
		}
	}
	return 0, false
}

func (f Format) String() string { return layouts[f].name }

// Width returns the number of bits.
func (f Format) Width() int { return layouts[f].width }

// Precision returns the number of significant bits, the implicit one included.
func (f Format) Precision() int { return layouts[f].precision }

// Bits is a value's encoding.
type Bits struct{ Lo, Hi uint64 }

// BitsOf returns the low 128 bits of a non-negative number.
func BitsOf(n *big.Int) Bits {
	low := new(big.Int).SetUint64(math.MaxUint64)
	hi := new(big.Int).Rsh(n, 64)
	return Bits{Hi: hi.And(hi, low).Uint64(), Lo: low.And(low, n).Uint64()}
}

// Big returns the bits as a number.
func (b Bits) Big() *big.Int {
	n := new(big.Int).SetUint64(b.Hi)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(b.Lo))
}

// Truncate clears the bits beyond the format's width. An f80 whose leading bit
// contradicts its exponent becomes the value that MLIR takes it for.
func (f Format) Truncate(b Bits) Bits {
	switch f {
	case F128:
		return b
	case F80:
		const exponent = 0x7FFF
		if leading := b.Lo>>63 != 0; leading && b.Hi&exponent == 0 {
			b.Hi |= 1
		} else if !leading && b.Hi&exponent != 0 {
			b.Hi |= exponent
		}
		return Bits{b.Lo, b.Hi & mask(16)}
	}
	return Bits{Lo: b.Lo & mask(f.Width())}
}

func mask(n int) uint64 { return 1<<n - 1 }

type class uint8

const (
	finite class = iota
	infinite
	notANumber
)

// parts is a decoded value: ±mantissa × 2^exp, if finite.
type parts struct {
	class    class
	negative bool
	mantissa Bits
	exp      int
}

func (f Format) decode(b Bits) (p parts) {
	l := &layouts[f]
	fracBits := l.precision - 1
	var field, top int
	var hasFraction bool
	switch f {
	case F8E8M0FNU:
		if b.Lo == 0xFF {
			p.class = notANumber
		}
		p.mantissa.Lo, p.exp = 1, int(b.Lo)-l.bias
		return p
	case F80:
		p.negative, field, top, p.mantissa.Lo, hasFraction = b.Hi>>15 != 0, int(b.Hi&0x7FFF), 0x7FFF, b.Lo, b.Lo<<1 != 0
		if field != 0 && b.Lo>>63 == 0 {
			p.class = notANumber
			return p
		}
	case F128:
		p.negative, field, top, p.mantissa = b.Hi>>63 != 0, int(b.Hi>>48&0x7FFF), 0x7FFF, Bits{b.Lo, b.Hi & mask(48)}
		if hasFraction = p.mantissa != (Bits{}); field != 0 {
			p.mantissa.Hi |= 1 << 48
		}
	default:
		top = 1<<(l.width-l.precision) - 1
		p.negative, field, p.mantissa.Lo = b.Lo>>(l.width-1) != 0, int(b.Lo>>fracBits)&top, b.Lo&mask(fracBits)
		if hasFraction = p.mantissa.Lo != 0; field != 0 {
			p.mantissa.Lo |= 1 << fracBits
		}
	}
	p.exp = max(field, 1) - l.bias - fracBits
	switch {
	case l.specials == ieee && field == top && !hasFraction:
		p.class = infinite
	case l.specials == ieee && field == top,
		l.specials == nanAllOnes && b.Lo&mask(l.width-1) == mask(l.width-1),
		l.specials == nanNegZero && b.Lo == 1<<(l.width-1):
		p.class = notANumber
	}
	return p
}

// special returns the encoding of an infinity or a NaN, or of what the format
// has in its place.
func (f Format) special(c class, negative bool) Bits {
	l := &layouts[f]
	var quiet uint64
	if c == notANumber {
		quiet = 1
	}
	switch {
	case f == F8E8M0FNU:
		return Bits{Lo: 0xFF}
	case f == F80:
		return f.signed(Bits{1<<63 | quiet<<62, 0x7FFF}, negative)
	case f == F128:
		return f.signed(Bits{0, 0x7FFF<<48 | quiet<<47}, negative)
	case l.specials == nanNegZero:
		return Bits{Lo: 1 << (l.width - 1)}
	case l.specials == ieee:
		return f.signed(Bits{Lo: mask(l.width-1)&^mask(l.precision-1) | quiet<<(l.precision-2)}, negative)
	}
	return f.signed(Bits{Lo: mask(l.width - 1)}, negative)
}

func (f Format) signed(b Bits, negative bool) Bits {
	switch w := f.Width(); {
	case !negative || f == F8E8M0FNU || b.Lo == 0 && layouts[f].specials == nanNegZero:
	case w > 64:
		b.Hi |= 1 << (w - 65)
	default:
		b.Lo |= 1 << (w - 1)
	}
	return b
}

// unitExp returns the exponent of the last place of a value below 2^top.
func (f Format) unitExp(top int) int {
	l := &layouts[f]
	if f == F8E8M0FNU {
		return max(top-1, -l.bias)
	}
	return max(top-l.precision, 2-l.bias-l.precision)
}

// encode packs a rounded mantissa whose last place is 2^exp, from unitExp. The
// rounding may have carried into one more bit.
func (f Format) encode(negative bool, m Bits, exp int) Bits {
	l := &layouts[f]
	field := uint64(exp + l.bias + l.precision - 2) // one less, as the leading bit adds itself
	switch f {
	case F8E8M0FNU:
		return Bits{Lo: min(uint64(exp+l.bias)+m.Lo/2, 0xFF)}
	case F80:
		if field += m.Lo>>63 + 2*m.Hi; field >= 0x7FFF {
			return f.special(infinite, negative)
		}
		return f.signed(Bits{m.Lo | m.Hi<<63, field}, negative)
	case F128:
		if field+m.Hi>>48 >= 0x7FFF {
			return f.special(infinite, negative)
		}
		return f.signed(Bits{m.Lo, field<<48 + m.Hi}, negative)
	}
	largest := mask(l.width - 1)
	switch l.specials {
	case ieee:
		largest = largest&^mask(l.precision-1) - 1
	case nanAllOnes:
		largest--
	}
	if magnitude := field<<(l.precision-1) + m.Lo; field < 1<<(l.width-l.precision) && magnitude <= largest {
		return f.signed(Bits{Lo: magnitude}, negative)
	}
	return f.special(infinite, negative)
}

// FromFloat64 rounds x to the nearest value of the format, ties to even.
func (f Format) FromFloat64(x float64) Bits {
	switch f {
	case F64:
		return Bits{Lo: math.Float64bits(x)}
	case F32:
		return Bits{Lo: uint64(math.Float32bits(float32(x)))}
	}
	p := F64.decode(Bits{Lo: math.Float64bits(x)})
	switch m := p.mantissa.Lo; {
	case p.class != finite:
		return f.special(p.class, p.negative)
	case m == 0:
		return f.signed(Bits{}, p.negative)
	case f.Width() > 64:
		return f.FromRat(new(big.Rat).SetFloat64(x))
	default:
		exp := f.unitExp(p.exp + bits.Len64(m))
		return f.encode(p.negative, Bits{Lo: uint64(math.RoundToEven(math.Ldexp(float64(m), p.exp-exp)))}, exp)
	}
}

// FromRat rounds x to the nearest value of the format, ties to even.
func (f Format) FromRat(x *big.Rat) Bits {
	if x.Sign() == 0 {
		return Bits{}
	}
	scaled := func(exp int) (num, den *big.Int) {
		num = new(big.Int).Abs(x.Num())
		return num.Lsh(num, uint(max(-exp, 0))), new(big.Int).Lsh(x.Denom(), uint(max(exp, 0)))
	}
	top := x.Num().BitLen() - x.Denom().BitLen()
	if num, den := scaled(top); num.Cmp(den) >= 0 {
		top++
	}
	exp := f.unitExp(top)
	num, den := scaled(exp)
	m, rest := num.QuoRem(num, den, new(big.Int))
	if c := rest.Lsh(rest, 1).Cmp(den); c > 0 || c == 0 && m.Bit(0) == 1 {
		m.Add(m, big.NewInt(1))
	}
	return f.encode(x.Sign() < 0, BitsOf(m), exp)
}

// Rat returns the exact value, or nil for an infinity or a NaN.
func (f Format) Rat(b Bits) *big.Rat {
	p := f.decode(b)
	if p.class != finite {
		return nil
	}
	m := new(big.Float).SetInt(p.mantissa.Big())
	x, _ := m.SetMantExp(m, p.exp).Rat(nil)
	if p.negative {
		x.Neg(x)
	}
	return x
}

// Float64 returns the float64 nearest to the value.
func (f Format) Float64(b Bits) float64 {
	switch f {
	case F64:
		return math.Float64frombits(b.Lo)
	case F32:
		return float64(math.Float32frombits(uint32(b.Lo)))
	}
	var x float64
	p := f.decode(b)
	switch {
	case p.class == notANumber:
		x = math.NaN()
	case p.class == infinite:
		x = math.Inf(1)
	case f.Width() > 64:
		m := new(big.Float).SetInt(p.mantissa.Big())
		x, _ = m.SetMantExp(m, p.exp).Float64()
	default:
		x = math.Ldexp(float64(p.mantissa.Lo), p.exp)
	}
	if p.negative {
		return -x
	}
	return x
}
