package quant

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/types"
)

var encoding = &bytecode.DialectEncoding{ReadType: readType, WriteType: writeType}

const (
	anyCode = iota + 1
	anyExpressedCode
	calibratedCode
	perTensorCode
	perAxisCode
	subChannelCode
)

func readFloat(d *bytecode.Decoder) float64 { return math.Float64frombits(d.Bits(64).Uint64()) }

func writeFloat(e *bytecode.Encoder, x float64) {
	e.Bits(new(big.Int).SetUint64(math.Float64bits(x)), 64)
}

// asAxis turns what does not fit into an axis that constructors refuse.
func asAxis(n int64) int32 {
	if n < 0 || n > math.MaxInt32 {
		return -1
	}
	return int32(n)
}

func readType(d *bytecode.Decoder) (types.Type, error) {
	code := d.Uint()
	if code == calibratedCode {
		return NewCalibrated(d.Type(), readFloat(d), readFloat(d))
	}
	if code < anyCode || code > subChannelCode {
		return nil, fmt.Errorf("no quant type has the code %d", code)
	}
	s := Storage{Signed: d.Uint()&1 != 0}
	stored, ok := d.Type().(types.IntegerType)
	if !ok {
		return nil, errors.New("expected an integer type as the storage")
	}
	s.Width = stored.Width()
	var expressed types.Type
	if code != anyCode {
		expressed = d.Type()
	}
	p := UniformParams{Expressed: expressed, SignedStorageType: s.Signed && types.IsSigned(stored)}
	switch code {
	case perTensorCode:
		step := StepOf(readFloat(d), d.Int())
		s.Min, s.Max = d.Int(), d.Int()
		p.Storage, p.Steps = s, types.ListOf(step)
		return uniform.New(p)
	case perAxisCode:
		axis := asAxis(int64(d.Uint()))
		s.Min, s.Max = d.Int(), d.Int()
		scales, zeros := bytecode.ReadList(d, readFloat), bytecode.ReadList(d, (*bytecode.Decoder).Int)
		if len(scales) != len(zeros) {
			return nil, fmt.Errorf("found %d scales and %d zero points", len(scales), len(zeros))
		}
		steps := make([]Step, len(scales))
		for i := range steps {
			steps[i] = StepOf(scales[i], zeros[i])
		}
		p.Storage, p.Granularity, p.Axis, p.Steps = s, PerAxis, axis, types.ListOf(steps...)
		return uniform.New(p)
	}
	if s.Min, s.Max = d.Int(), d.Int(); code == subChannelCode {
		return readSubChannel(d, s, expressed)
	}
	return NewAny(s, expressed)
}

// maxSplatSteps bounds the steps that a file may give by one scale and one zero point.
const maxSplatSteps = 1 << 16

func readSubChannel(d *bytecode.Decoder, s Storage, expressed types.Type) (types.Type, error) {
	axes, sizes := bytecode.ReadList(d, (*bytecode.Decoder).Int), bytecode.ReadList(d, (*bytecode.Decoder).Int)
	scales, zeros := bytecode.ReadAttribute[attrs.DenseElementsAttr](d), bytecode.ReadAttribute[attrs.DenseElementsAttr](d)
	if len(axes) != len(sizes) || scales.Len() != zeros.Len() || !types.IsFloat(scales.Shaped().Elem()) || !types.IsInteger(zeros.Shaped().Elem()) {
		return nil, errors.New("expected a block size for each axis, and an integer zero point for each float scale")
	}
	if scales.IsSplat() && zeros.IsSplat() && scales.Len() > maxSplatSteps {
		return nil, fmt.Errorf("expected at most %d equal scales, found %d", maxSplatSteps, scales.Len())
	}
	blocks, steps := make([]Block, len(axes)), make([]Step, scales.Len())
	for i := range blocks {
		blocks[i] = Block{asAxis(axes[i]), sizes[i]}
	}
	for i := range steps {
		zero := zeros.At(i).(attrs.IntegerAttr)
		if steps[i] = StepOf(scales.At(i).(attrs.FloatAttr).Float64(), zero.Int64()); !s.Signed {
			steps[i].ZeroPoint = int64(zero.Uint64())
		}
	}
	return NewUniformSubChannel(s, expressed, blocks, scales.Shaped().Shape(), steps)
}

func writeType(e *bytecode.Encoder, t types.Type) bool {
	switch t := t.(type) {
	case CalibratedType:
		e.Uint(calibratedCode)
		e.Type(t.Expressed())
		writeFloat(e, t.Params().Min.Float64())
		writeFloat(e, t.Params().Max.Float64())
	case AnyType:
		code := anyExpressedCode
		if t.Expressed() == nil {
			code = anyCode
		}
		writeHead(e, code, t.Storage(), t.Storage().Type(), t.Expressed())
		writeRange(e, t.Storage())
	case UniformType:
		return writeUniform(e, t.Params())
	default:
		return false
	}
	return true
}

func writeHead(e *bytecode.Encoder, code int, s Storage, stored, expressed types.Type) {
	if e.Len(code); s.Signed {
		e.Uint(1)
	} else {
		e.Uint(0)
	}
	if e.Type(stored); expressed != nil {
		e.Type(expressed)
	}
}

func writeRange(e *bytecode.Encoder, s Storage) {
	e.Int(s.Min)
	e.Int(s.Max)
}

func writeUniform(e *bytecode.Encoder, p UniformParams) bool {
	stored := p.Storage.Type()
	if p.SignedStorageType {
		stored = types.SignedInteger(p.Storage.Width)
	}
	switch steps := p.Steps.Slice(); p.Granularity {
	case PerTensor:
		writeHead(e, perTensorCode, p.Storage, stored, p.Expressed)
		writeFloat(e, steps[0].Scale.Float64())
		e.Int(steps[0].ZeroPoint)
		writeRange(e, p.Storage)
	case PerAxis:
		writeHead(e, perAxisCode, p.Storage, stored, p.Expressed)
		e.Len(int(p.Axis))
		writeRange(e, p.Storage)
		bytecode.WriteList(e, steps, func(e *bytecode.Encoder, s Step) { writeFloat(e, s.Scale.Float64()) })
		bytecode.WriteList(e, steps, func(e *bytecode.Encoder, s Step) { e.Int(s.ZeroPoint) })
	default:
		return false // text holds any number of steps, and every reader takes it
	}
	return true
}
