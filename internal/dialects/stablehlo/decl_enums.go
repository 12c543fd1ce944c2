package stablehlo

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// A Direction is the relation that [Compare] tests.
type Direction uint32

// The directions.
const (
	EQ Direction = iota
	NE
	GE
	GT
	LE
	LT
)

// A CompareType is the order by which [Compare] goes.
type CompareType uint32

// The orders.
const (
	CompareNoType CompareType = iota
	CompareFloat
	CompareTotalOrder
	CompareSigned
	CompareUnsigned
)

// A Precision trades speed for accuracy in an operand of a product.
type Precision uint32

// The precisions.
const (
	PrecisionDefault Precision = iota
	PrecisionHigh
	PrecisionHighest
)

// An FFTType is a kind of Fourier transform.
type FFTType uint32

// The transforms.
const (
	FFTForward FFTType = iota
	FFTInverse
	FFTReal
	FFTInverseReal
)

// A Transposition says how [TriangularSolve] reads its matrix.
type Transposition uint32

// The transpositions.
const (
	TransposeInvalid Transposition = iota
	NoTranspose
	Transposed
	Adjoint
)

// A Distribution is what [RNG] draws from.
type Distribution uint32

// The distributions.
const (
	Uniform Distribution = iota + 1
	Normal
)

// An RNGAlgorithm is a generator of random bits.
type RNGAlgorithm uint32

// The generators.
const (
	RNGDefault RNGAlgorithm = iota
	RNGThreeFry
	RNGPhilox
)

// An AccuracyMode says how an [Accuracy] is asked for.
type AccuracyMode uint32

// The modes.
const (
	AccuracyDefault AccuracyMode = iota
	AccuracyHighest
	AccuracyTolerance
)

// An APIVersion is the calling convention of a [CustomCall].
type APIVersion uint32

// The conventions.
const (
	APIUnspecified APIVersion = iota
	APIOriginal
	APIStatusReturning
	APIStatusReturningUnified
	APITypedFFI
)

// wordEnum declares an enum that is written #stablehlo<name CASE>.
func wordEnum[E ~uint32](name, summary string, first E, words ...string) dialect.EnumDef[E] {
	cases := map[E]string{}
	for i, word := range words {
		cases[first+E(i)] = word
	}
	return dialect.EnumDef[E]{Name: "stablehlo." + name, Summary: summary, Cases: cases, Format: "$value"}
}

var (
	directionDef     = wordEnum("comparison_direction", "The relation that a comparison tests", EQ, "EQ", "NE", "GE", "GT", "LE", "LT")
	compareTypeDef   = wordEnum("comparison_type", "The order by which a comparison goes", CompareNoType, "NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED")
	precisionDef     = wordEnum("precision", "The accuracy of an operand of a product", PrecisionDefault, "DEFAULT", "HIGH", "HIGHEST")
	fftTypeDef       = wordEnum("fft_type", "A kind of Fourier transform", FFTForward, "FFT", "IFFT", "RFFT", "IRFFT")
	transpositionDef = wordEnum("transpose", "How a matrix is read", TransposeInvalid, "TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT")
	distributionDef  = wordEnum("rng_distribution", "A distribution of random numbers", Uniform, "UNIFORM", "NORMAL")
	rngAlgorithmDef  = wordEnum("rng_algorithm", "A generator of random bits", RNGDefault, "DEFAULT", "THREE_FRY", "PHILOX")

	accuracyModeDef = dialect.EnumDef[AccuracyMode]{
		Name: "stablehlo.result_accuracy_mode", Summary: "How an accuracy is asked for",
		Cases: map[AccuracyMode]string{AccuracyDefault: "DEFAULT", AccuracyHighest: "HIGHEST", AccuracyTolerance: "TOLERANCE"},
	}
	apiVersionDef = dialect.EnumDef[APIVersion]{
		Name: "stablehlo.api_version", Summary: "The calling convention of a custom call", Storage: types.I32,
		Cases: map[APIVersion]string{
			APIUnspecified: "API_VERSION_UNSPECIFIED", APIOriginal: "API_VERSION_ORIGINAL", APIStatusReturning: "API_VERSION_STATUS_RETURNING",
			APIStatusReturningUnified: "API_VERSION_STATUS_RETURNING_UNIFIED", APITypedFFI: "API_VERSION_TYPED_FFI",
		},
	}
)
