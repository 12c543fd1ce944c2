package linalg

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// An IteratorKind says how the iterations of a loop depend on each other.
type IteratorKind uint8

// The kinds of loop.
const (
	Parallel  IteratorKind = iota // they write different elements
	Reduction                     // they accumulate into the same ones
)

// A Cast is how an op reads integers when it converts its inputs to its output's type.
type Cast uint8

// The casts.
const (
	CastSigned Cast = iota
	CastUnsigned
)

// A Function is what [Elementwise] applies.
type Function uint8

// The functions: of one argument up to FuncErf, of two up to FuncPowF, and then of three.
const (
	FuncExp Function = iota
	FuncLog
	FuncAbs
	FuncCeil
	FuncFloor
	FuncNegF
	FuncReciprocal
	FuncRound
	FuncSqrt
	FuncRsqrt
	FuncSquare
	FuncTanh
	FuncErf
	FuncAdd
	FuncSub
	FuncMul
	FuncDiv
	FuncDivUnsigned
	FuncMaxSigned
	FuncMinSigned
	FuncMaxUnsigned
	FuncMinUnsigned
	FuncPowF
	FuncSelect
)

func (f Function) arity() int {
	switch {
	case f < FuncAdd:
		return 1
	case f < FuncSelect:
		return 2
	}
	return 3
}

// A WinogradSize is the F(m, r) of a Winograd convolution: m outputs at a time
// from a filter of r taps.
type WinogradSize uint8

// The sizes, as m by r.
const (
	Winograd2x3 WinogradSize = iota
	Winograd4x3
	Winograd2x5
)

func counted[E ~uint8](names ...string) map[E]string {
	cases := make(map[E]string, len(names))
	for i, name := range names {
		cases[E(i)] = name
	}
	return cases
}

var (
	functionNames = []string{
		"exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf",
		"add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf", "select",
	}
	iteratorKind = dialect.EnumDef[IteratorKind]{
		Name: "linalg.iterator_type", Summary: "How a loop's iterations depend on each other", Cases: counted[IteratorKind]("parallel", "reduction"),
	}
	cast = dialect.EnumDef[Cast]{
		Name: "linalg.type_fn", Summary: "How integers are read when converted", Cases: counted[Cast]("cast_signed", "cast_unsigned"),
	}
	function = dialect.EnumDef[Function]{
		Name: "linalg.elementwise_kind", Summary: "A function of elements", Cases: counted[Function](functionNames...),
	}
	winogradSize = dialect.EnumDef[WinogradSize]{
		Name: "linalg.winograd_size", Summary: "The tile and filter sizes of a Winograd convolution", Storage: types.I32,
		Cases: counted[WinogradSize]("F_2_3", "F_4_3", "F_2_5"),
	}
	enums = []dialect.Def{
		&iteratorKind, &cast, &function, &winogradSize,
		&dialect.EnumDef[uint8]{Name: "linalg.unary_fn", Summary: "A function of one element", Cases: counted[uint8](functionNames[:FuncAdd]...)},
		&dialect.EnumDef[uint8]{Name: "linalg.binary_fn", Summary: "A function of two elements", Cases: counted[uint8](functionNames[FuncAdd:FuncSelect]...)},
		&dialect.EnumDef[uint8]{Name: "linalg.ternary_fn", Summary: "A function of three elements", Cases: counted[uint8](functionNames[FuncSelect:]...)},
	}
)
