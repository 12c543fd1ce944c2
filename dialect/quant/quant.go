// Package quant has the types of the quant dialect: integers that approximate floats.
package quant

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// Dialect is the quant dialect. It is partial: it has no ops.
var Dialect = &dialect.Dialect{Name: "quant", GivesWay: true, Defs: defs, Partial: true, MissingTypes: []string{},
	Hooks: dialect.Hooks{dialect.Bytecode(encoding)}}

// Type is any type of this dialect.
type Type interface {
	types.Type
	// Expressed returns the float type that is approximated. An [AnyType] may have none.
	Expressed() types.Type
}

// Type returns the signless integer type of the storage.
func (s Storage) Type() types.IntegerType { return types.Integer(s.Width) }

// StepOf returns the step with that scale and zero point.
func StepOf(scale float64, zeroPoint int64) Step { return Step{types.BitsOf(scale), zeroPoint} }

// Any returns a type with an open mapping; expressed may be nil. It panics if that is invalid.
func Any(storage Storage, expressed types.Type) AnyType {
	return anyDef.Must(AnyParams{storage, expressed})
}

// NewAny is like [Any], but returns an error.
func NewAny(storage Storage, expressed types.Type) (AnyType, error) {
	return anyDef.New(AnyParams{storage, expressed})
}

// Storage returns how values are stored.
func (t AnyType) Storage() Storage { return t.Params().Storage }

// Expressed returns the float type that is approximated.
func (t AnyType) Expressed() types.Type { return t.Params().Expressed }

// Calibrated returns the type of floats from lo to hi. It panics if that is invalid.
func Calibrated(expressed types.Type, lo, hi float64) CalibratedType {
	return calibrated.Must(CalibratedParams{expressed, types.BitsOf(lo), types.BitsOf(hi)})
}

// NewCalibrated is like [Calibrated], but returns an error.
func NewCalibrated(expressed types.Type, lo, hi float64) (CalibratedType, error) {
	return calibrated.New(CalibratedParams{expressed, types.BitsOf(lo), types.BitsOf(hi)})
}

// Expressed returns the float type that is approximated.
func (t CalibratedType) Expressed() types.Type { return t.Params().Expressed }

// Min returns the least value observed.
func (t CalibratedType) Min() float64 { return t.Params().Min.Float64() }

// Max returns the greatest value observed.
func (t CalibratedType) Max() float64 { return t.Params().Max.Float64() }

// Uniform returns a [PerTensor] type. It panics if that is invalid.
func Uniform(storage Storage, expressed types.Type, step Step) UniformType {
	return uniform.Must(UniformParams{
		Storage: storage, Expressed: expressed, Steps: types.ListOf(step),
	})
}

// NewUniform is like [Uniform], but returns an error.
func NewUniform(storage Storage, expressed types.Type, step Step) (UniformType, error) {
	return uniform.New(UniformParams{
		Storage: storage, Expressed: expressed, Steps: types.ListOf(step),
	})
}

// UniformPerAxis returns a [PerAxis] type. It panics if that is invalid.
func UniformPerAxis(storage Storage, expressed types.Type, axis int32, steps []Step) UniformType {
	return uniform.Must(UniformParams{
		Storage: storage, Expressed: expressed, Granularity: PerAxis, Axis: axis, Steps: types.ListOf(steps...),
	})
}

// NewUniformPerAxis is like [UniformPerAxis], but returns an error.
func NewUniformPerAxis(storage Storage, expressed types.Type, axis int32, steps []Step) (UniformType, error) {
	return uniform.New(UniformParams{
		Storage: storage, Expressed: expressed, Granularity: PerAxis, Axis: axis, Steps: types.ListOf(steps...),
	})
}

// UniformSubChannel returns a [SubChannel] type whose steps fill shape. It panics if that is invalid.
func UniformSubChannel(storage Storage, expressed types.Type, blocks []Block, shape []int64, steps []Step) UniformType {
	return uniform.Must(UniformParams{
		Storage: storage, Expressed: expressed, Granularity: SubChannel,
		Blocks: types.ListOf(blocks...), Shape: types.ListOf(shape...), Steps: types.ListOf(steps...),
	})
}

// NewUniformSubChannel is like [UniformSubChannel], but returns an error.
func NewUniformSubChannel(storage Storage, expressed types.Type, blocks []Block, shape []int64, steps []Step) (UniformType, error) {
	return uniform.New(UniformParams{
		Storage: storage, Expressed: expressed, Granularity: SubChannel,
		Blocks: types.ListOf(blocks...), Shape: types.ListOf(shape...), Steps: types.ListOf(steps...),
	})
}

// Storage returns how values are stored.
func (t UniformType) Storage() Storage { return t.Params().Storage }

// Expressed returns the float type that is approximated.
func (t UniformType) Expressed() types.Type { return t.Params().Expressed }

// Granularity returns which elements share a step.
func (t UniformType) Granularity() Granularity { return t.Params().Granularity }

// Steps returns the steps in a new slice.
func (t UniformType) Steps() []Step { return t.Params().Steps.Slice() }

// Axis returns the axis of a [PerAxis] type.
func (t UniformType) Axis() int32 { return t.Params().Axis }

// Blocks returns the block sizes of a [SubChannel] type.
func (t UniformType) Blocks() []Block { return t.Params().Blocks.Slice() }
