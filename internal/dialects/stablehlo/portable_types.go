package stablehlo

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/types"
)

// The codes of the types that have parts, in artifacts.
const (
	portableComplex       = 1
	portableFunction      = 8
	portableTensor        = 20
	portableEncodedTensor = 21
	portableToken         = 22
	portableTuple         = 23
	portablePerTensor     = 24
	portableUnranked      = 25
	portablePerAxis       = 30
	portableBuffer        = 41
	portableFuture        = 42
)

// portableScalars has, by code, the types without parts and the versions that brought them.
var portableScalars = []struct {
	typ   types.Type
	since vhlo.Version
}{
	0: {types.I1, 9}, 2: {types.BF16, 9}, {types.F16, 9}, {types.F32, 9}, {types.F64, 9},
	{types.F8E4M3FN, 9}, {types.F8E5M2, 9},
	9: {types.Index, 9}, {types.Integer(4), 9}, {types.I8, 9}, {types.I16, 9}, {types.I32, 9}, {types.I64, 9},
	{types.UnsignedInteger(4), 9}, {types.UnsignedInteger(8), 9}, {types.UnsignedInteger(16), 9},
	{types.UnsignedInteger(32), 9}, {types.UnsignedInteger(64), 9},
	27: {types.F8E4M3FNUZ, 10}, {types.F8E5M2FNUZ, 10}, {types.F8E4M3B11FNUZ, 11},
	31: {types.Integer(2), 102}, {types.UnsignedInteger(2), 102}, {types.None, 106}, {types.TF32, 106},
	{types.F8E4M3, 107}, {types.F8E3M4, 107},
	{types.F4E2M1FN, 108}, {types.F6E2M3FN, 108}, {types.F6E3M2FN, 108}, {types.F8E8M0FNU, 108},
}

func readPortableType(d *bytecode.Decoder) (types.Type, error) {
	code := d.Uint()
	switch code {
	case portableComplex:
		return types.NewComplex(d.Type())
	case portableFunction:
		return types.NewFunction(readTypes(d), readTypes(d))
	case portableTensor:
		return types.NewTensor(readInts(d), d.Type())
	case portableEncodedTensor:
		encoding := d.Attribute()
		t, err := types.NewTensor(readInts(d), d.Type())
		if e, ok := encoding.(types.TensorEncoding); ok && err == nil {
			err = e.VerifyTensor(t)
		}
		if err != nil {
			return nil, err
		}
		return t.WithEncoding(encoding), nil
	case portableToken:
		return Token(), nil
	case portableTuple:
		return types.NewTuple(readTypes(d)...)
	case portablePerTensor, portablePerAxis:
		return readQuantized(d, code == portablePerAxis)
	case portableUnranked:
		return types.NewUnrankedTensor(d.Type())
	case portableBuffer:
		return types.NewMemRef(readInts(d), d.Type(), nil, nil)
	case portableFuture:
		return futureDef.New(FutureParams{Types: types.ListOf(readTypes(d)...)})
	}
	if code >= uint64(len(portableScalars)) || portableScalars[code].typ == nil {
		return nil, fmt.Errorf("no type has the code %d as of StableHLO %v, the newest version known",
			code, vhlo.Newest)
	}
	return portableScalars[code].typ, nil
}

func readQuantized(d *bytecode.Decoder, perAxis bool) (types.Type, error) {
	signed, stored, expressed := d.Uint()&1 != 0, d.Type(), d.Type()
	if !types.IsInteger(stored) {
		return nil, errors.New("a quantized type needs integers for storage")
	}
	storage := quant.Storage{Width: types.Width(stored), Signed: signed}
	if !perAxis {
		step := quant.Step{Scale: readDouble(d), ZeroPoint: d.Int()}
		storage.Min, storage.Max = d.Int(), d.Int()
		return quant.NewUniform(storage, expressed, step)
	}
	axis := int32(min(d.Uint(), math.MaxInt32))
	storage.Min, storage.Max = d.Int(), d.Int()
	steps := make([]quant.Step, d.Len())
	for i := range steps {
		steps[i].Scale = readDouble(d)
	}
	if d.Len() != len(steps) {
		return nil, errors.New("a quantized type needs a zero point for each scale")
	}
	for i := range steps {
		steps[i].ZeroPoint = d.Int()
	}
	return quant.NewUniformPerAxis(storage, expressed, axis, steps)
}

// A versionedType is a type that is to be stored in its VHLO form.
type versionedType struct{ types.Type }

func (versionedType) FullName() string { return "vhlo.type" }

// PrintBody is never called, as the type is never stored as text.
func (versionedType) PrintBody(*types.Printer) {}

func writeInts(e *bytecode.Encoder, list []int64) {
	bytecode.WriteList(e, list, (*bytecode.Encoder).Int)
}

func writeDouble(e *bytecode.Encoder, f types.FloatBits) { e.Int(int64(math.Float64bits(f.Float64()))) }

func (w *artifactWriter) writeTypes(e *bytecode.Encoder, list []types.Type) {
	e.Len(len(list))
	for _, t := range list {
		e.Type(w.typ(t))
	}
}

func (w *artifactWriter) writeShaped(e *bytecode.Encoder, t types.Shaped) {
	writeInts(e, t.Shape())
	e.Type(w.typ(t.Elem()))
}

func (w *artifactWriter) writeType(e *bytecode.Encoder, stored types.Type) bool {
	versioned, ok := stored.(versionedType)
	if !ok {
		return false
	}
	w.op = w.users[stored]
	switch t := versioned.Type.(type) {
	case types.ComplexType:
		e.Uint(portableComplex)
		e.Type(w.typ(t.Elem()))
	case types.FunctionType:
		e.Uint(portableFunction)
		w.writeTypes(e, slices.Collect(t.Inputs()))
		w.writeTypes(e, slices.Collect(t.Results()))
	case types.TensorType:
		if t.Encoding() == nil {
			e.Uint(portableTensor)
		} else {
			e.Uint(portableEncodedTensor)
			e.Attribute(w.attr(t.Encoding()))
		}
		w.writeShaped(e, t)
	case TokenType:
		e.Uint(portableToken)
	case types.TupleType:
		e.Uint(portableTuple)
		w.writeTypes(e, slices.Collect(t.Values()))
	case quant.UniformType:
		w.writeQuantized(e, t)
	case types.UnrankedTensorType:
		e.Uint(portableUnranked)
		e.Type(w.typ(t.Elem()))
	case types.MemRefType:
		if t.Layout() != nil || t.MemorySpace() != nil {
			w.refuse(e, t)
		}
		w.need(e, 113, t)
		e.Uint(portableBuffer)
		w.writeShaped(e, t)
	case FutureType:
		w.need(e, 115, t)
		e.Uint(portableFuture)
		w.writeTypes(e, t.Types())
	default:
		for code, scalar := range portableScalars {
			if scalar.typ == t {
				w.need(e, scalar.since, t)
				e.Len(code)
				return true
			}
		}
		w.refuse(e, t)
	}
	return true
}

func (w *artifactWriter) writeQuantized(e *bytecode.Encoder, t quant.UniformType) {
	p := t.Params()
	switch p.Granularity {
	case quant.PerTensor:
		e.Uint(portablePerTensor)
	case quant.PerAxis:
		w.need(e, 18, t)
		e.Uint(portablePerAxis)
	default:
		w.refuse(e, t)
	}
	writeFlag(e, p.Storage.Signed)
	e.Type(w.typ(types.Integer(p.Storage.Width)))
	e.Type(w.typ(p.Expressed))
	if p.Granularity == quant.PerTensor {
		writeDouble(e, p.Steps.At(0).Scale)
		e.Int(p.Steps.At(0).ZeroPoint)
		e.Int(p.Storage.Min)
		e.Int(p.Storage.Max)
		return
	}
	e.Uint(uint64(p.Axis))
	e.Int(p.Storage.Min)
	e.Int(p.Storage.Max)
	e.Len(p.Steps.Len())
	for i := range p.Steps.Len() {
		writeDouble(e, p.Steps.At(i).Scale)
	}
	e.Len(p.Steps.Len())
	for i := range p.Steps.Len() {
		e.Int(p.Steps.At(i).ZeroPoint)
	}
}

// writeFlag writes a boolean as a number, which is not how Encoder.Bool does.
func writeFlag(e *bytecode.Encoder, flag bool) {
	if flag {
		e.Uint(1)
	} else {
		e.Uint(0)
	}
}
