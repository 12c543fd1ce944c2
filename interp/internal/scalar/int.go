// Package scalar has the arithmetic of single numbers, at every width and in every format.
// Unless it says otherwise, a kernel is never given poison.
package scalar

import (
	"math/big"
	"math/bits"

	"github.com/go-mlir/mlir/interp"
)

// The kernels, by their number of operands.
type (
	// Value is a number.
	Value = interp.Value
	// Unary takes one operand.
	Unary func(x Value) Value
	// Binary takes two.
	Binary func(x, y Value) Value
	// Nary takes any number, in a slice that it must not keep.
	Nary func(x []Value) Value
)

// Poison is what a kernel returns to make poison. Its caller puts in the real origin.
var Poison = Value{Poison: ^interp.Origin(0)}

// Flags are the promises of an integer op. A broken one gives poison.
type Flags uint8

// The flags.
const (
	NSW Flags = 1 << iota
	NUW
	Exact
	Disjoint
)

// Mask returns the bits of a width of at most 64.
func Mask(width int) uint64 { return ^uint64(0) >> (64 - width) }

// Signed returns an integer of at most 64 bits as a signed number.
func Signed(x Value, width int) int64 { return int64(x.Bits) << (64 - width) >> (64 - width) }

// SignedBig is like [Signed], for any width. The result must not be changed.
func SignedBig(x Value, width int) *big.Int {
	if n := x.Big(); width == 0 || n.Bit(width-1) == 0 {
		return n
	}
	return new(big.Int).Sub(x.Big(), new(big.Int).Lsh(big.NewInt(1), uint(width)))
}

// IntOf returns n, wrapped to a width.
func IntOf(width int, n int64) Value {
	if width > 64 {
		return interp.FromBig(width, big.NewInt(n))
	}
	return Value{Bits: uint64(n) & Mask(width)}
}

func unknown(name string) { interp.Fail(interp.Unsupported("there is no arithmetic for '%s'", name)) }

func checkDivisor(isZero, overflows bool) {
	if isZero {
		interp.Fail(interp.Undefined("it divides by zero"))
	} else if overflows {
		interp.Fail(interp.Undefined("it divides the least integer by -1, which overflows"))
	}
}

// Int returns the integer operation of that name: add, sub, mul, and, or, xor, shl, shrs,
// shru, divs, divu, rems, remu, ceildivs, ceildivu, floordivs, maxs, maxu, mins, minu,
// mulhs, mulhu or pow.
func Int(name string, width int, flags Flags) Binary {
	if width == 0 || width > 64 {
		return wideInt(name, width, flags)
	}
	op, mask := wordInt(name, width), Mask(width)
	if op == nil {
		return wideInt(name, width, flags)
	}
	holds, isShift := wordPromise(name, width, flags), name == "shl" || name == "shrs" || name == "shru"
	return func(x, y Value) Value {
		if isShift && y.Bits >= uint64(width) {
			return Poison
		}
		z := op(x.Bits, y.Bits) & mask
		if holds != nil && !holds(x.Bits, y.Bits, z) {
			return Poison
		}
		return Value{Bits: z}
	}
}

func wordInt(name string, width int) func(x, y uint64) uint64 {
	s := func(x uint64) int64 { return Signed(Value{Bits: x}, width) }
	divide := func(x, y uint64) (quotient, rest int64) {
		checkDivisor(y == 0, s(y) == -1 && x == 1<<(width-1))
		return s(x) / s(y), s(x) % s(y)
	}
	nonzero := func(y uint64) uint64 {
		checkDivisor(y == 0, false)
		return y
	}
	switch name {
	case "add":
		return func(x, y uint64) uint64 { return x + y }
	case "sub":
		return func(x, y uint64) uint64 { return x - y }
	case "mul":
		return func(x, y uint64) uint64 { return x * y }
	case "and":
		return func(x, y uint64) uint64 { return x & y }
	case "or":
		return func(x, y uint64) uint64 { return x | y }
	case "xor":
		return func(x, y uint64) uint64 { return x ^ y }
	case "shl":
		return func(x, y uint64) uint64 { return x << y }
	case "shru":
		return func(x, y uint64) uint64 { return x >> y }
	case "shrs":
		return func(x, y uint64) uint64 { return uint64(s(x) >> y) }
	case "maxu":
		return func(x, y uint64) uint64 { return max(x, y) }
	case "minu":
		return func(x, y uint64) uint64 { return min(x, y) }
	case "maxs":
		return func(x, y uint64) uint64 { return uint64(max(s(x), s(y))) }
	case "mins":
		return func(x, y uint64) uint64 { return uint64(min(s(x), s(y))) }
	case "divu":
		return func(x, y uint64) uint64 { return x / nonzero(y) }
	case "remu":
		return func(x, y uint64) uint64 { return x % nonzero(y) }
	case "ceildivu":
		return func(x, y uint64) uint64 { return x/nonzero(y) + min(x%y, 1) }
	case "divs", "rems", "ceildivs", "floordivs":
		isRest, up, down := name == "rems", name == "ceildivs", name == "floordivs"
		return func(x, y uint64) uint64 {
			q, r := divide(x, y)
			switch negative := (r < 0) != (s(y) < 0); {
			case isRest:
				q = r
			case r != 0 && up && !negative:
				q++
			case r != 0 && down && negative:
				q--
			}
			return uint64(q)
		}
	}
	return nil
}

// wordPromise returns the test of flags, given the operands and the result, or nil.
func wordPromise(name string, width int, flags Flags) func(x, y, z uint64) bool {
	s := func(x uint64) int64 { return Signed(Value{Bits: x}, width) }
	nsw, nuw := flags&NSW != 0, flags&NUW != 0
	switch {
	case flags == 0:
	case name == "add":
		return func(x, y, z uint64) bool { return (!nuw || z >= x) && (!nsw || s((x^z)&(y^z)) >= 0) }
	case name == "sub":
		return func(x, y, z uint64) bool { return (!nuw || x >= y) && (!nsw || s((x^y)&(x^z)) >= 0) }
	case name == "mul":
		return func(x, y, z uint64) bool {
			high, low := bits.Mul64(x, y)
			fits := x == 0 || s(z)/s(x) == s(y) && (s(x) != -1 || y != 1<<(width-1))
			return (!nuw || high == 0 && low == z) && (!nsw || fits)
		}
	case name == "shl":
		return func(x, y, z uint64) bool { return (!nuw || z>>y == x) && (!nsw || s(z)>>y == s(x)) }
	case name == "shrs" || name == "shru":
		return func(x, y, _ uint64) bool { return x>>y<<y == x }
	case name == "divs":
		return func(x, y, _ uint64) bool { return s(x)%s(y) == 0 }
	case name == "divu":
		return func(x, y, _ uint64) bool { return x%y == 0 }
	case name == "or":
		return func(x, y, _ uint64) bool { return x&y == 0 }
	}
	return nil
}

// wideInt computes exactly, and then wraps.
func wideInt(name string, width int, flags Flags) Binary {
	exact, isSigned := exactInt(name, width), name[len(name)-1] == 's' || name == "pow"
	isShift := name == "shl" || name == "shrs" || name == "shru"
	return func(x, y Value) Value {
		a, b := x.Big(), y.Big()
		if isShift && b.Cmp(big.NewInt(int64(width))) >= 0 {
			return Poison
		}
		signedA, signedB := SignedBig(x, width), b
		if !isShift {
			signedB = SignedBig(y, width)
		}
		if isSigned {
			a, b = signedA, signedB
		}
		n := exact(new(big.Int), a, b)
		z := interp.FromBig(width, n)
		switch {
		case flags&NUW != 0 && n.Cmp(z.Big()) != 0,
			flags&NSW != 0 && exact(new(big.Int), signedA, signedB).Cmp(SignedBig(z, width)) != 0,
			flags&Disjoint != 0 && new(big.Int).And(a, b).Sign() != 0,
			flags&Exact != 0 && isShift && new(big.Int).Lsh(n, uint(b.Uint64())).Cmp(a) != 0,
			flags&Exact != 0 && !isShift && new(big.Int).Mul(n, b).Cmp(a) != 0:
			return Poison
		}
		return z
	}
}

func exactInt(name string, width int) func(z, x, y *big.Int) *big.Int {
	switch name {
	case "add":
		return (*big.Int).Add
	case "sub":
		return (*big.Int).Sub
	case "mul":
		return (*big.Int).Mul
	case "and":
		return (*big.Int).And
	case "or":
		return (*big.Int).Or
	case "xor":
		return (*big.Int).Xor
	case "shl":
		return func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Uint64())) }
	case "shrs", "shru":
		return func(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Uint64())) }
	case "mulhs", "mulhu":
		return func(z, x, y *big.Int) *big.Int { return z.Rsh(z.Mul(x, y), uint(width)) }
	case "maxs", "maxu", "mins", "minu":
		return func(_, x, y *big.Int) *big.Int {
			if (x.Cmp(y) > 0) == (name[:3] == "max") {
				return x
			}
			return y
		}
	case "pow":
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
		return func(z, x, y *big.Int) *big.Int {
			if checkDivisor(y.Sign() < 0 && x.Sign() == 0, false); y.Sign() < 0 && x.BitLen() > 1 {
				return z
			}
			return z.Exp(new(big.Int).Mod(x, modulus), new(big.Int).Abs(y), modulus)
		}
	case "divs", "divu", "rems", "remu", "ceildivs", "ceildivu", "floordivs":
		return func(z, x, y *big.Int) *big.Int {
			checkDivisor(y.Sign() == 0, x.Sign() < 0 && x.BitLen() == width && y.Cmp(big.NewInt(-1)) == 0)
			q, r := z.QuoRem(x, y, new(big.Int))
			switch direction := int64(r.Sign() * y.Sign()); {
			case name[:3] == "rem":
				return r
			case name[:3] == "cei" && direction > 0, name[:3] == "flo" && direction < 0:
				q.Add(q, big.NewInt(direction))
			}
			return q
		}
	}
	unknown(name)
	return nil
}

// IntUnary returns abs, ctlz, cttz or ctpop.
func IntUnary(name string, width int) Unary {
	var count func(n *big.Int) int
	switch name {
	case "abs":
		if width <= 64 {
			return func(x Value) Value { return IntOf(width, max(Signed(x, width), -Signed(x, width))) }
		}
		return func(x Value) Value { return interp.FromBig(width, new(big.Int).Abs(SignedBig(x, width))) }
	case "ctlz":
		count = func(n *big.Int) int { return width - n.BitLen() }
	case "cttz":
		count = func(n *big.Int) int { return int(new(big.Int).SetBit(n, width, 1).TrailingZeroBits()) }
	case "ctpop":
		count = func(n *big.Int) (ones int) {
			for _, word := range n.Bits() {
				ones += bits.OnesCount(uint(word))
			}
			return ones
		}
	default:
		unknown(name)
	}
	return func(x Value) Value { return IntOf(width, int64(count(x.Big()))) }
}

// An Order is a set of the ways in which two numbers may compare.
type Order uint8

// The ways.
const (
	Less Order = 1 << iota
	Equal
	Greater
	Unordered
)

// OrderOf returns the ways that satisfy eq, ne, lt, le, gt or ge, at the end of a predicate.
func OrderOf(predicate string) Order {
	return map[string]Order{
		"eq": Equal, "ne": Less | Greater, "lt": Less, "le": Less | Equal, "gt": Greater, "ge": Greater | Equal,
	}[predicate[len(predicate)-2:]]
}

// CompareWords returns how two unsigned numbers compare.
func CompareWords(x, y uint64) Order {
	_, less := bits.Sub64(x, y, 0)
	_, greater := bits.Sub64(y, x, 0)
	return 1 << ((1 + greater - less) & 3)
}

// CompareInts returns the comparison eq, ne, slt, sle, sgt, sge, ult, ule, ugt or uge.
func CompareInts(predicate string, width int) Binary {
	want, isSigned := OrderOf(predicate), predicate[0] == 's'
	if width > 64 {
		return func(x, y Value) Value {
			a, b := x.Big(), y.Big()
			if isSigned {
				a, b = SignedBig(x, width), SignedBig(y, width)
			}
			return interp.Bool(want&(1<<(1+a.Cmp(b))) != 0)
		}
	}
	var bias uint64
	if isSigned && width > 0 {
		bias = 1 << (width - 1)
	}
	return func(x, y Value) Value { return interp.Bool(want&CompareWords(x.Bits^bias, y.Bits^bias) != 0) }
}

// Resize returns the extension or truncation from one width to another.
func Resize(from, to int, signed bool, flags Flags) Unary {
	if from <= 64 && to <= 64 {
		return func(x Value) Value {
			z := IntOf(to, int64(x.Bits))
			if signed {
				z = IntOf(to, Signed(x, from))
			}
			if flags&NUW != 0 && z.Bits != x.Bits || flags&NSW != 0 && Signed(z, to) != Signed(x, from) {
				return Poison
			}
			return z
		}
	}
	return func(x Value) Value {
		z := interp.FromBig(to, x.Big())
		if signed {
			z = interp.FromBig(to, SignedBig(x, from))
		}
		if flags&NUW != 0 && z.Big().Cmp(x.Big()) != 0 ||
			flags&NSW != 0 && SignedBig(z, to).Cmp(SignedBig(x, from)) != 0 {
			return Poison
		}
		return z
	}
}
