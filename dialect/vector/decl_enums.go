package vector

import "github.com/go-mlir/mlir/dialect"

// A Kind is how a reduction combines two elements.
type Kind uint8

// The combining kinds: UI is for unsigned integers, SI for signed ones, and F for floats.
const (
	Add Kind = iota
	Mul
	MinUI
	MinSI
	MinNumF
	MaxUI
	MaxSI
	MaxNumF
	And
	Or
	XOr
	MinimumF
	MaximumF
)

// An IteratorKind says what one loop of a contraction does.
type IteratorKind uint8

// The iterators.
const (
	Parallel IteratorKind = iota // goes over the result
	Reducing                     // is summed over
)

// A Punctuation is what [Print] writes after its value.
type Punctuation uint8

// The punctuation marks.
const (
	NoPunctuation Punctuation = iota
	Newline
	Comma
	Open
	Close
)

var (
	kind = dialect.EnumDef[Kind]{
		Name: "vector.kind", Summary: "How a reduction combines two elements",
		Cases: map[Kind]string{
			Add: "add", Mul: "mul", MinUI: "minui", MinSI: "minsi", MinNumF: "minnumf", MaxUI: "maxui", MaxSI: "maxsi",
			MaxNumF: "maxnumf", And: "and", Or: "or", XOr: "xor", MinimumF: "minimumf", MaximumF: "maximumf",
		},
	}
	iterator = dialect.EnumDef[IteratorKind]{
		Name: "vector.iterator_type", Summary: "What one loop of a contraction does",
		Cases: map[IteratorKind]string{Parallel: "parallel", Reducing: "reduction"},
	}
	punctuation = dialect.EnumDef[Punctuation]{
		Name: "vector.punctuation", Summary: "What is printed after a value",
		Cases: map[Punctuation]string{NoPunctuation: "no_punctuation", Newline: "newline", Comma: "comma", Open: "open", Close: "close"},
	}
)
