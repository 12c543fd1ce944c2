package quant

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&anyDef, &calibrated, &uniform}

// Storage describes the integers that hold quantized values.
type Storage struct {
	Width    int // from 1 to 32
	Signed   bool
	Min, Max int64 // the values in use
}

// FullStorage returns the storage that uses every integer of that width.
func FullStorage(width int, signed bool) Storage {
	bits := min(max(width, 1), 32) // constructors refuse other widths
	if signed {
		return Storage{width, true, -1 << (bits - 1), 1<<(bits-1) - 1}
	}
	return Storage{width, false, 0, 1<<bits - 1}
}

func (s Storage) check() error {
	switch full := FullStorage(s.Width, s.Signed); {
	case s.Width < 1 || s.Width > 32:
		return fmt.Errorf("expected storage of 1 to 32 bits, found %d", s.Width)
	case s.Min < full.Min || s.Max > full.Max || s.Min >= s.Max:
		return fmt.Errorf("expected a rising range within %d:%d, found %d:%d", full.Min, full.Max, s.Min, s.Max)
	}
	return nil
}

// AnyType is a quantized type whose mapping is left open, as in !quant.any<i8:f32>.
type AnyType struct{ types.Interned[AnyParams] }

// AnyParams are the parameters of [AnyType].
type AnyParams struct {
	Storage   Storage
	Expressed types.Type `mlir:"optional"` // the float type that is approximated, or nil
}

var anyDef = dialect.TypeDef[AnyType, AnyParams]{
	Name:    "quant.any",
	Summary: "A quantized type whose mapping is left open",
	Parse:   parseAny,
	Print:   printAny,
	Verify: func(p AnyParams) error {
		if p.Expressed == nil {
			return p.Storage.check()
		}
		return errors.Join(p.Storage.check(), checkExpressed(p.Expressed))
	},
}

// CalibratedType is a float type with its observed range, as in !quant.calibrated<f32<-1.0:1.0>>.
type CalibratedType struct {
	types.Interned[CalibratedParams]
}

// CalibratedParams are the parameters of [CalibratedType].
type CalibratedParams struct {
	Expressed types.Type
	Min, Max  types.FloatBits
}

var calibrated = dialect.TypeDef[CalibratedType, CalibratedParams]{
	Name:    "quant.calibrated",
	Summary: "A float type with the range that was observed",
	Parse:   parseCalibrated,
	Print:   printCalibrated,
	Verify: func(p CalibratedParams) error {
		if lo, hi := p.Min.Float64(), p.Max.Float64(); hi <= lo {
			return fmt.Errorf("expected a rising range, found %v:%v", lo, hi)
		}
		return checkExpressed(p.Expressed)
	},
}

// Granularity says which elements of a tensor share a [Step].
type Granularity uint8

// The granularities.
const (
	PerTensor  Granularity = iota // all: !quant.uniform<i8:f32, 0.5:3>
	PerAxis                       // those at one index of an axis: !quant.uniform<i8:f32:1, {0.5, 2.0}>
	SubChannel                    // those in one block: !quant.uniform<i8:f32:{0:2}, {0.5, 2.0}>
)

// A Step maps the stored integer q to Scale × (q − ZeroPoint).
type Step struct {
	Scale     types.FloatBits
	ZeroPoint int64
}

// A Block is the size of the blocks along one axis.
type Block struct {
	Axis int32
	Size int64
}

// UniformType is a quantized type whose values are evenly spaced, at any [Granularity].
type UniformType struct{ types.Interned[UniformParams] }

// UniformParams are the parameters of [UniformType].
type UniformParams struct {
	Storage     Storage
	Expressed   types.Type
	Granularity Granularity
	Steps       types.List[Step]  // in row-major order
	Axis        int32             // for PerAxis alone
	Blocks      types.List[Block] // for SubChannel alone
	Shape       types.List[int64] // of Steps, for SubChannel alone

	// SignedStorageType records storage that was written as si8, not i8, which
	// StableHLO refuses. As upstream, the two are distinct types that print alike.
	SignedStorageType bool
}

var uniform = dialect.TypeDef[UniformType, UniformParams]{
	Name:    "quant.uniform",
	Summary: "Evenly spaced values, with a scale for the tensor, for each index of an axis or for each block",
	Parse:   parseUniform,
	Print:   printUniform,
	Verify:  verifyUniform,
}

func checkExpressed(t types.Type) error {
	if !types.IsFloat(t) {
		return fmt.Errorf("expected a float as the expressed type, found %v", t)
	}
	return nil
}

func verifyUniform(p UniformParams) error {
	if err := errors.Join(p.Storage.check(), checkExpressed(p.Expressed), checkLayout(p)); err != nil {
		return err
	}
	lo, hi := p.Expressed.(types.FloatType).PositiveRange()
	for step := range p.Steps.Values() {
		if scale := step.Scale.Float64(); scale < lo || scale > hi {
			return fmt.Errorf("expected a scale from %g to %g, the range of %v, found %g", lo, hi, p.Expressed, scale)
		}
	}
	return nil
}

func checkLayout(p UniformParams) error {
	n := int64(p.Steps.Len())
	switch {
	case n == 0:
		return errors.New("expected at least one scale")
	case p.SignedStorageType && !p.Storage.Signed:
		return errors.New("expected signed storage, like its type")
	case p.Axis < 0:
		return fmt.Errorf("expected an axis that is not negative, found %d", p.Axis)
	case p.Granularity > SubChannel, p.Granularity == PerTensor && n > 1, p.Granularity != PerAxis && p.Axis != 0,
		p.Granularity != SubChannel && p.Blocks.Len()+p.Shape.Len() > 0:
		return errors.New("the parameters do not suit the granularity")
	case p.Granularity != SubChannel:
		return nil
	}
	for b := range p.Blocks.Values() {
		if b.Axis < 0 || b.Size <= 0 {
			return fmt.Errorf("expected a positive block size on an axis that is not negative, found %d:%d", b.Axis, b.Size)
		}
	}
	for size := range p.Shape.Values() {
		if size <= 0 || n%size != 0 {
			n = 0
			break
		}
		n /= size
	}
	if n != 1 || p.Shape.Len() == 0 {
		return fmt.Errorf("%d scales do not fill the shape %v", p.Steps.Len(), p.Shape.Slice())
	}
	return nil
}
