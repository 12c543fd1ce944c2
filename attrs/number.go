package attrs

import (
	"fmt"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/internal/apfloat"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// An IntegerAttr is an integer of an integer or index type, as in 42 : i32. The
// booleans are those of type i1.
type IntegerAttr struct {
	typ types.Type
	// The value, read as signed unless the type is unsigned, is small if that can
	// hold it. Otherwise small is its sign and large its magnitude.
	small int64
	large string
}

// NewInt returns the integer of type t with the low bits of value.
func NewInt(t types.Type, value int64) (IntegerAttr, error) {
	if !types.IsInteger(t) && t != types.Index {
		return IntegerAttr{}, fmt.Errorf("an integer needs an integer or index type, found %v", t)
	}
	spare, unsigned := 64-types.Width(t), types.IsUnsigned(t)
	switch {
	case unsigned && spare > 0:
		value = int64(uint64(value) << spare >> spare)
	case unsigned && value < 0:
		return NewBigInt(t, big.NewInt(value))
	case spare > 0:
		value = value << spare >> spare
	}
	return IntegerAttr{typ: t, small: value}, nil
}

// Int returns the integer of type t with the low bits of value.
func Int(t types.Type, value int64) IntegerAttr { return must(NewInt(t, value)) }

// NewBigInt is like [NewInt], for a value of any size.
func NewBigInt(t types.Type, value *big.Int) (IntegerAttr, error) {
	if _, err := NewInt(t, 0); err != nil {
		return IntegerAttr{}, err
	}
	width, unsigned := types.Width(t), types.IsUnsigned(t)
	if value.BitLen() >= width || unsigned && value.Sign() < 0 {
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
		if value = new(big.Int).Mod(value, modulus); !unsigned && width > 0 && value.Bit(width-1) == 1 {
			value.Sub(value, modulus)
		}
	}
	if value.IsInt64() {
		return IntegerAttr{typ: t, small: value.Int64()}, nil
	}
	return IntegerAttr{t, int64(value.Sign()), string(value.Bytes())}, nil
}

// BigInt is like [Int], for a value of any size.
func BigInt(t types.Type, value *big.Int) IntegerAttr { return must(NewBigInt(t, value)) }

// Bool returns true or false.
func Bool(value bool) IntegerAttr {
	if value {
		return IntegerAttr{typ: types.I1, small: -1}
	}
	return IntegerAttr{typ: types.I1}
}

// Type returns the integer's type.
func (a IntegerAttr) Type() types.Type { return a.typ }

// Big returns the value. Unless the type is unsigned the bits are read as
// signed, so true is -1.
func (a IntegerAttr) Big() *big.Int {
	n := big.NewInt(a.small)
	if a.large != "" {
		n.Mul(n, new(big.Int).SetBytes([]byte(a.large)))
	}
	return n
}

// Bits returns the value with its bits read as unsigned, so true is 1.
func (a IntegerAttr) Bits() *big.Int {
	n := a.Big()
	if n.Sign() < 0 {
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(types.Width(a.typ))))
	}
	return n
}

// IsInt64 reports whether [IntegerAttr.Int64] loses nothing.
func (a IntegerAttr) IsInt64() bool { return a.large == "" }

// Int64 returns the low 64 bits of what [IntegerAttr.Big] does.
func (a IntegerAttr) Int64() int64 {
	if a.large == "" {
		return a.small
	}
	n := a.Big()
	return int64(n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
}

// Uint64 returns the low 64 bits, read as unsigned, so true is 1.
func (a IntegerAttr) Uint64() uint64 {
	return uint64(a.Int64()) & (1<<types.Width(a.typ) - 1)
}

// IsZero reports whether the value is 0, or false.
func (a IntegerAttr) IsZero() bool { return a.small == 0 }

// IsDefaultSpace implements [types.MemorySpace].
func (a IntegerAttr) IsDefaultSpace() bool { return a.IsZero() }

// IsAttribute implements [types.Attribute].
func (IntegerAttr) IsAttribute() {}

// String implements [types.Node].
func (a IntegerAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a IntegerAttr) Print(p *types.Printer) {
	switch s := printing.Of(p); {
	case a.typ == types.I1:
		printBool(p, a.small != 0)
		s.Suffix = printing.SuffixNever
	case a.large != "":
		s.Buf = appendBig(s.Buf, a.Big())
	default:
		if p.Int(a.small); a.typ == types.I64 {
			s.Suffix = printing.SuffixImplied
		}
	}
}

// maxDecimalBits is where decimal digits become too slow to work out.
const maxDecimalBits = 1 << 16

func appendBig(dst []byte, n *big.Int) []byte {
	if n.BitLen() > maxDecimalBits {
		return fmt.Appendf(dst, "%#x", n)
	}
	return n.Append(dst, 10)
}

func printBool(p *types.Printer, value bool) {
	if value {
		p.Text("true")
	} else {
		p.Text("false")
	}
}

// A FloatAttr is a value of a floating-point type, as in 1.5 : f32.
type FloatAttr struct {
	typ  types.FloatType
	bits apfloat.Bits
}

func formatOf(t types.FloatType) apfloat.Format {
	f, _ := apfloat.Named(t.String())
	return f
}

// NewFloat returns the float of type t that is nearest to value.
func NewFloat(t types.Type, value float64) (FloatAttr, error) {
	f, ok := t.(types.FloatType)
	if !ok {
		return FloatAttr{}, fmt.Errorf("a float needs a floating-point type, found %v", t)
	}
	return FloatAttr{f, formatOf(f).FromFloat64(value)}, nil
}

// Float returns the float of type t that is nearest to value.
func Float(t types.Type, value float64) FloatAttr { return must(NewFloat(t, value)) }

// FloatFromBits returns the float of type t whose encoding is the low bits of bits.
func FloatFromBits(t types.FloatType, bits *big.Int) FloatAttr {
	return FloatAttr{t, formatOf(t).Truncate(apfloat.BitsOf(bits))}
}

// FloatFromRat returns the float of type t that is nearest to value.
func FloatFromRat(t types.FloatType, value *big.Rat) FloatAttr {
	return FloatAttr{t, formatOf(t).FromRat(value)}
}

// Rat returns the exact value, or nil for an infinity or a NaN.
func (a FloatAttr) Rat() *big.Rat { return formatOf(a.typ).Rat(a.bits) }

// Type returns the float's type.
func (a FloatAttr) Type() types.Type { return a.typ }

// Float64 returns the float64 that is nearest to the value.
func (a FloatAttr) Float64() float64 { return formatOf(a.typ).Float64(a.bits) }

// Bits returns the value's encoding.
func (a FloatAttr) Bits() *big.Int { return a.bits.Big() }

// IsAttribute implements [types.Attribute].
func (FloatAttr) IsAttribute() {}

// String implements [types.Node].
func (a FloatAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a FloatAttr) Print(p *types.Printer) {
	s, hex := printing.Of(p), false
	if s.Buf, hex = formatOf(a.typ).Append(s.Buf, a.bits); !hex && a.typ == types.F64 {
		s.Suffix = printing.SuffixImplied
	}
}
