package types

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-mlir/mlir/internal/apfloat"
	"github.com/go-mlir/mlir/internal/intern"
)

// Signedness says how an integer type's bits are read.
type Signedness uint8

// The kinds of signedness. Each op decides how to read a signless integer.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// MaxIntegerWidth is the width of the widest integer type.
const MaxIntegerWidth = 1<<24 - 1

// An IntegerType is an integer of some width, such as i32, si8 or ui64.
type IntegerType struct{ n *integerNode }

type integerNode struct {
	name       string
	width      int
	signedness Signedness
}

// The common integer types.
var (
	I1   = IntegerType{&integerNode{"i1", 1, Signless}}
	I8   = IntegerType{&integerNode{"i8", 8, Signless}}
	I16  = IntegerType{&integerNode{"i16", 16, Signless}}
	I32  = IntegerType{&integerNode{"i32", 32, Signless}}
	I64  = IntegerType{&integerNode{"i64", 64, Signless}}
	I128 = IntegerType{&integerNode{"i128", 128, Signless}}
)

var integers intern.Table[integerNode]

// NewInteger returns the integer type of a width from 0 to [MaxIntegerWidth].
func NewInteger(width int, signedness Signedness) (IntegerType, error) {
	if width < 0 || width > MaxIntegerWidth {
		return IntegerType{}, fmt.Errorf("an integer's width must be from 0 to %d, found %d", MaxIntegerWidth, width)
	}
	if signedness > Unsigned {
		return IntegerType{}, fmt.Errorf("there is no signedness %d", signedness)
	}
	for _, t := range [...]IntegerType{I32, I64, I1, I8, I16, I128} {
		if t.n.width == width && signedness == Signless {
			return t, nil
		}
	}
	return IntegerType{integers.Get(intern.Mix(uint64(width), uint64(signedness)<<32),
		func(n *integerNode) bool { return n.width == width && n.signedness == signedness },
		func() *integerNode {
			return &integerNode{[...]string{"i", "si", "ui"}[signedness] + strconv.Itoa(width), width, signedness}
		})}, nil
}

// Integer returns the signless integer type of that width.
func Integer(width int) IntegerType { return must(NewInteger(width, Signless)) }

// SignedInteger returns the signed integer type of that width.
func SignedInteger(width int) IntegerType { return must(NewInteger(width, Signed)) }

// UnsignedInteger returns the unsigned integer type of that width.
func UnsignedInteger(width int) IntegerType { return must(NewInteger(width, Unsigned)) }

// Width returns the number of bits.
func (t IntegerType) Width() int { return t.n.width }

// Signedness returns how the bits are read.
func (t IntegerType) Signedness() Signedness { return t.n.signedness }

// IndexType is the type of sizes and indices, as wide as the target's pointers.
type IndexType struct{}

// NoneType is the type that has no values.
type NoneType struct{}

// The types without parameters.
var (
	Index IndexType
	None  NoneType
)

// A FloatType is a floating-point format.
type FloatType struct{ format apfloat.Format }

// The floating-point types.
var (
	F16           = FloatType{apfloat.F16}
	BF16          = FloatType{apfloat.BF16}
	TF32          = FloatType{apfloat.TF32}
	F32           = FloatType{apfloat.F32}
	F64           = FloatType{apfloat.F64}
	F80           = FloatType{apfloat.F80}
	F128          = FloatType{apfloat.F128}
	F8E5M2        = FloatType{apfloat.F8E5M2}
	F8E4M3        = FloatType{apfloat.F8E4M3}
	F8E4M3FN      = FloatType{apfloat.F8E4M3FN}
	F8E5M2FNUZ    = FloatType{apfloat.F8E5M2FNUZ}
	F8E4M3FNUZ    = FloatType{apfloat.F8E4M3FNUZ}
	F8E4M3B11FNUZ = FloatType{apfloat.F8E4M3B11FNUZ}
	F8E3M4        = FloatType{apfloat.F8E3M4}
	F8E8M0FNU     = FloatType{apfloat.F8E8M0FNU}
	F6E2M3FN      = FloatType{apfloat.F6E2M3FN}
	F6E3M2FN      = FloatType{apfloat.F6E3M2FN}
	F4E2M1FN      = FloatType{apfloat.F4E2M1FN}
)

// FloatNamed returns the floating-point type with a name such as "bf16".
func FloatNamed(name string) (FloatType, bool) {
	f, ok := apfloat.Named(name)
	return FloatType{f}, ok
}

// Width returns the number of bits.
func (t FloatType) Width() int { return t.format.Width() }

// Precision returns the number of significant bits, the implicit one included.
func (t FloatType) Precision() int { return t.format.Precision() }

// PositiveRange returns the least and the greatest finite value above zero, as
// far as a float64 reaches.
func (t FloatType) PositiveRange() (least, greatest float64) {
	if t.Width() >= 64 {
		return math.SmallestNonzeroFloat64, math.MaxFloat64
	}
	value := func(bits uint64) float64 { return t.format.Float64(apfloat.Bits{Lo: bits}) }
	if least = value(0); least == 0 {
		least = value(1)
	}
	// The bit patterns rise through the positive values before any other.
	var top uint64
	for bit := uint64(1) << (t.format.Width() - 1); bit > 0; bit >>= 1 {
		if x := value(top | bit); x > 0 && x <= math.MaxFloat64 {
			top |= bit
		}
	}
	return least, value(top)
}

// Width returns the number of bits of an integer or float type, and 64 for
// index, as constants store it. For any other type it returns 0.
func Width(t Type) int {
	switch t := t.(type) {
	case IntegerType:
		return t.Width()
	case FloatType:
		return t.Width()
	case IndexType:
		return 64
	}
	return 0
}

// Is reports whether t is a T, such as a [FloatType] or a [Shaped].
func Is[T Type](t Type) bool {
	_, ok := t.(T)
	return ok
}

// IsFloat reports whether t is any floating-point type.
func IsFloat(t Type) bool { return Is[FloatType](t) }

// IsInteger reports whether t is any integer type. Index is not one.
func IsInteger(t Type) bool { return Is[IntegerType](t) }

// IsSignless reports whether t is a signless integer type.
func IsSignless(t Type) bool { return hasSignedness(t, Signless) }

// IsSigned reports whether t is a signed integer type.
func IsSigned(t Type) bool { return hasSignedness(t, Signed) }

// IsUnsigned reports whether t is an unsigned integer type.
func IsUnsigned(t Type) bool { return hasSignedness(t, Unsigned) }

func hasSignedness(t Type, s Signedness) bool {
	i, ok := t.(IntegerType)
	return ok && i.n.signedness == s
}

// IsType implements [Type].
func (IntegerType) IsType() {}

// IsType implements [Type].
func (IndexType) IsType() {}

// IsType implements [Type].
func (NoneType) IsType() {}

// IsType implements [Type].
func (FloatType) IsType() {}

// String implements [Node].
func (t IntegerType) String() string { return t.n.name }

// String implements [Node].
func (IndexType) String() string { return "index" }

// String implements [Node].
func (NoneType) String() string { return "none" }

// String implements [Node].
func (t FloatType) String() string { return t.format.String() }

// Print implements [Node].
func (t IntegerType) Print(p *Printer) { p.Text(t.String()) }

// Print implements [Node].
func (t IndexType) Print(p *Printer) { p.Text(t.String()) }

// Print implements [Node].
func (t NoneType) Print(p *Printer) { p.Text(t.String()) }

// Print implements [Node].
func (t FloatType) Print(p *Printer) { p.Text(t.String()) }
