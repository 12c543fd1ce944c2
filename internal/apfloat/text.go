package apfloat

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// Append spells the value as MLIR does: with six digits if they read back to
// the same bits, else with all the digits that the format needs, else, if that
// has no decimal point or the value is not finite, as its bits in hexadecimal.
func (f Format) Append(dst []byte, b Bits) (out []byte, hex bool) {
	p, start := f.decode(b), len(dst)
	if p.class == finite {
		if p.negative {
			dst = append(dst, '-')
		}
		if p.mantissa == (Bits{}) {
			return append(dst, "0.000000e+00"...), false
		}
		var buffer [48]byte
		digits, exp := p.decimal(buffer[:0], 6)
		if f.signed(f.fromDecimal(digits, exp), p.negative) == b {
			return appendShort(dst, digits, exp), false
		}
		precision := 2 + f.Precision()*59/196
		digits, exp = p.decimal(buffer[:0], precision)
		if exp < 0 || exp > 3 || len(digits)+exp > precision {
			return appendLong(dst, digits, exp), false
		}
	}
	if b.Hi != 0 {
		return fmt.Appendf(dst[:start], "0x%X%016X", b.Hi, b.Lo), true
	}
	return fmt.Appendf(dst[:start], "0x%X", b.Lo), true
}

func (f Format) fromDecimal(digits []byte, exp int) Bits {
	var n int64
	for _, d := range digits {
		n = n*10 + int64(d-'0')
	}
	switch {
	case f.Width() > 64 || exp < -22 || exp > 22:
		scale := power(10, max(exp, -exp))
		if exp < 0 {
			return f.FromRat(new(big.Rat).SetFrac(big.NewInt(n), scale))
		}
		return f.FromRat(new(big.Rat).SetInt(scale.Mul(scale, big.NewInt(n))))
	case exp < 0:
		return f.FromFloat64(float64(n) / math.Pow10(-exp))
	}
	return f.FromFloat64(float64(n) * math.Pow10(exp))
}

func power(base int64, n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), nil)
}

// surplus returns how many digits MLIR cuts off a number of that many bits,
// without rounding, before it rounds the rest to precision digits. When that
// leaves none to spare the result is truncated, so 0.7f is 0.699999988.
func surplus(bitLen, precision int) int { return max(bitLen-(precision*196+58)/59, 0) * 59 / 196 }

// decimal returns at most precision digits, without trailing zeros, and the
// power of ten of the last.
func (p parts) decimal(dst []byte, precision int) (digits []byte, exp int) {
	if n, e, ok := p.quickDigits(precision); ok {
		digits, exp = strconv.AppendUint(dst, n, 10), e
	} else {
		n := p.mantissa.Big()
		e := p.exp + int(n.TrailingZeroBits())
		if n.Rsh(n, n.TrailingZeroBits()); e >= 0 {
			n.Lsh(n, uint(e))
		} else {
			exp = e
			n.Mul(n, power(5, -e))
		}
		cut := surplus(n.BitLen(), precision)
		digits, exp = n.Quo(n, power(10, cut)).Append(dst, 10), exp+cut
	}
	if len(digits) > precision {
		up := digits[precision] >= '5'
		digits, exp = digits[:precision], exp+len(digits)-precision
		for ; up && len(digits) > 0 && digits[len(digits)-1] == '9'; exp++ {
			digits = digits[:len(digits)-1]
		}
		if len(digits) == 0 {
			return append(digits, '1'), exp
		}
		if up {
			digits[len(digits)-1]++
		}
	}
	trimmed := bytes.TrimRight(digits, "0")
	return trimmed, exp + len(digits) - len(trimmed)
}

var powersOfFive = func() (table [28]uint64) {
	table[0] = 1
	for i := 1; i < len(table); i++ {
		table[i] = 5 * table[i-1]
	}
	return table
}()

// quickDigits gives the truncated digits in 128-bit arithmetic, where that is enough.
func (p parts) quickDigits(precision int) (n uint64, exp int, ok bool) {
	zeros := bits.TrailingZeros64(p.mantissa.Lo)
	m, e := p.mantissa.Lo>>zeros, p.exp+zeros
	if p.mantissa.Hi != 0 || e < -280 || e+bits.Len64(m) > 64 || precision > 17 {
		return 0, 0, false
	}
	if e >= 0 {
		cut := surplus(e+bits.Len64(m), precision)
		return (m << e >> cut) / powersOfFive[cut], cut, true
	}
	// The exact digits are m × 5^-e. Their length in bits comes from a float,
	// unless that is too near a power of two to tell.
	frac, length := math.Frexp(float64(m) * math.Pow10(-e))
	cut := surplus(length+e, precision)
	if frac < 0.5+1e-12 || frac > 1-1e-12 || cut > -e || -e-cut >= len(powersOfFive) {
		return 0, 0, false
	}
	hi, lo := bits.Mul64(m, powersOfFive[-e-cut])
	if cut >= 64 {
		return hi >> (cut - 64), e + cut, true
	}
	return hi<<(64-cut) | lo>>cut, e + cut, true
}

func appendExponent(dst []byte, letter byte, exp int, padded bool) []byte {
	if dst = append(dst, letter, '+'); exp < 0 {
		dst[len(dst)-1], exp = '-', -exp
	}
	if padded && exp < 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(exp), 10)
}

func appendShort(dst, digits []byte, exp int) []byte {
	dst = append(append(append(dst, digits[0], '.'), digits[1:]...), "000000"[len(digits)-1:]...)
	return appendExponent(dst, 'e', exp+len(digits)-1, true)
}

func appendLong(dst, digits []byte, exp int) []byte {
	whole := len(digits) + exp
	switch {
	case exp >= 0 || whole < -2:
		if dst = append(append(dst, digits[0], '.'), digits[1:]...); len(digits) == 1 {
			dst = append(dst, '0')
		}
		return appendExponent(dst, 'E', whole-1, false)
	case whole > 0:
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
	return append(append(dst, "0.00"[:2-whole]...), digits...)
}
