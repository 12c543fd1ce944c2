package bytecode

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

const (
	integerTypeCode = iota
	indexCode
	functionCode
	bf16Code
	f16Code
	f32Code
	f64Code
	f80Code
	f128Code
	complexCode
	memRefCode
	memRefInSpaceCode
	noneCode
	tensorCode
	encodedTensorCode
	tupleCode
	unrankedMemRefCode
	unrankedMemRefInSpaceCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
)

// plainTypes has the types that are a code alone.
var plainTypes = []types.Type{
	indexCode: types.Index, noneCode: types.None, bf16Code: types.BF16, f16Code: types.F16,
	f32Code: types.F32, f64Code: types.F64, f80Code: types.F80, f128Code: types.F128,
}

// newerFloats have the codes after scalableVectorCode. MLIR 22.1 lacks those, so
// they are read and never written.
var newerFloats = []types.Type{
	types.TF32, types.F8E5M2, types.F8E4M3, types.F8E4M3FN, types.F8E5M2FNUZ, types.F8E4M3FNUZ,
	types.F8E4M3B11FNUZ, types.F8E3M4, types.F4E2M1FN, types.F6E2M3FN, types.F6E3M2FN, types.F8E8M0FNU,
}

func readBuiltinType(d *Decoder) (types.Type, error) {
	code := d.Uint()
	var extra types.Attribute // a memory space or an encoding
	if code == memRefInSpaceCode || code == encodedTensorCode || code == unrankedMemRefInSpaceCode {
		extra = d.Attribute()
	}
	switch code {
	case integerTypeCode:
		v := d.Uint()
		signedness := []types.Signedness{types.Signless, types.Signed, types.Unsigned}[d.index(v&3, 3, "signedness")]
		return types.NewInteger(int(min(v>>2, 1<<30)), signedness)
	case functionCode:
		return types.NewFunction(ReadList(d, (*Decoder).Type), ReadList(d, (*Decoder).Type))
	case complexCode:
		return types.NewComplex(d.Type())
	case memRefCode, memRefInSpaceCode:
		return types.NewMemRef(ReadList(d, (*Decoder).Int), d.Type(), ReadAttribute[types.Layout](d), extra)
	case tensorCode, encodedTensorCode:
		t, err := types.NewTensor(ReadList(d, (*Decoder).Int), d.Type())
		if err != nil || extra == nil {
			return t, err
		}
		if e, ok := extra.(types.TensorEncoding); ok {
			return t.WithEncoding(e), e.VerifyTensor(t)
		}
		return t.WithEncoding(extra), nil
	case tupleCode:
		return types.NewTuple(ReadList(d, (*Decoder).Type)...)
	case unrankedMemRefCode, unrankedMemRefInSpaceCode:
		return types.NewUnrankedMemRef(d.Type(), extra)
	case unrankedTensorCode:
		return types.NewUnrankedTensor(d.Type())
	case vectorCode:
		return types.NewVector(ReadList(d, (*Decoder).Int), d.Type())
	case scalableVectorCode:
		scalable := ReadList(d, (*Decoder).Bool)
		return types.NewVector(ReadList(d, (*Decoder).Int), d.Type(), scalable...)
	}
	if i := code - scalableVectorCode - 1; code > scalableVectorCode && i < uint64(len(newerFloats)) {
		return newerFloats[i], nil
	}
	if code >= uint64(len(plainTypes)) {
		return nil, fmt.Errorf("no builtin type has the code %d", code)
	}
	return plainTypes[code], nil
}

// codeWith writes plain, or else the other code and a.
func (e *Encoder) codeWith(plain, other uint64, a types.Attribute) {
	if a == nil {
		e.Uint(plain)
		return
	}
	e.Uint(other)
	e.Attribute(a)
}

func (e *Encoder) shapeAndElem(t types.Shaped) {
	WriteList(e, t.Shape(), (*Encoder).Int)
	e.Type(t.Elem())
}

func writeBuiltinType(e *Encoder, t types.Type) bool {
	switch t := t.(type) {
	case types.IntegerType:
		e.Uint(integerTypeCode)
		e.Uint(uint64(t.Width())<<2 | bit(types.IsUnsigned(t))<<1 | bit(types.IsSigned(t)))
	case types.FunctionType:
		e.Uint(functionCode)
		WriteList(e, slices.Collect(t.Inputs()), (*Encoder).Type)
		WriteList(e, slices.Collect(t.Results()), (*Encoder).Type)
	case types.ComplexType:
		e.Uint(complexCode)
		e.Type(t.Elem())
	case types.MemRefType:
		e.codeWith(memRefCode, memRefInSpaceCode, t.MemorySpace())
		if e.shapeAndElem(t); t.Layout() == nil {
			e.Attribute(attrs.AffineMap(affine.Identity(t.Rank())))
		} else {
			e.Attribute(t.Layout())
		}
	case types.TensorType:
		e.codeWith(tensorCode, encodedTensorCode, t.Encoding())
		e.shapeAndElem(t)
	case types.TupleType:
		e.Uint(tupleCode)
		WriteList(e, slices.Collect(t.Values()), (*Encoder).Type)
	case types.UnrankedMemRefType:
		e.codeWith(unrankedMemRefCode, unrankedMemRefInSpaceCode, t.MemorySpace())
		e.Type(t.Elem())
	case types.UnrankedTensorType:
		e.Uint(unrankedTensorCode)
		e.Type(t.Elem())
	case types.VectorType:
		if t.IsScalable() {
			e.Uint(scalableVectorCode)
			WriteList(e, t.ScalableDims(), (*Encoder).Bool)
		} else {
			e.Uint(vectorCode)
		}
		e.shapeAndElem(t)
	default:
		code := slices.Index(plainTypes, t)
		if code < 0 {
			return false
		}
		e.Len(code)
	}
	return true
}
