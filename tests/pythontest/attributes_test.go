package pythontest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	pt "github.com/go-mlir/mlir/tests/pythontest"
	"github.com/go-mlir/mlir/types"
)

var dict = attrs.Dictionary(attrs.Named{Name: "k", Value: attrs.Unit})

// holds checks an attribute's text and getters, then clears it and sets it again.
func holds[T any](f fixture, op *ir.Operation, name, text string, want T, get, adapted func() T, set func(T)) {
	f.t.Helper()
	assert.Equal(f.t, text, fmt.Sprint(op.Attr(name)), name)
	assert.Equal(f.t, want, get(), name)
	assert.Equal(f.t, want, adapted(), name)
	old := op.Attr(name)
	op.SetAttr(name, nil)
	f.invalid(name)
	set(want)
	assert.Equal(f.t, old, op.Attr(name), name)
}

func TestAttributesFromNativeValues(t *testing.T) {
	f := newFixture(t)
	var (
		xAffinemaparr  = []affine.Map{affine.Identity(1)}
		xAffinemap     = affine.Identity(2)
		xArr           = []types.Attribute{attrs.String("x")}
		xBoolarr       = []bool{false, true}
		xBool          = true
		xDboolarr      = []bool{true, false}
		xDf32arr       = []float32{1.5}
		xDf64arr       = []float64{2.5}
		xDf16arr       = []int16{-3, 4}
		xDi32arr       = []int32{5}
		xDi64arr       = []int64{6}
		xDi8arr        = []int8{7}
		xDictarr       = []attrs.DictionaryAttr{dict}
		xDict          = dict
		xF32arr        = []float32{0.5}
		xF32           = float32(8)
		xF64arr        = []float64{9}
		xF64           = 0.25
		xF64elems      = []float64{1, 2}
		xFlatsymrefarr = []string{"a", "b"}
		xFlatsymref    = "c"
		xI16           = int16(-16)
		xI1            = true
		xI32arr        = []int32{10}
		xI32           = int32(32)
		xI32elems      = []int32{3, 3}
		xI64arr        = []int64{11}
		xI64           = int64(64)
		xI64elems      = []int64{4, 5}
		xI64svecarr    = []int64{12, 13}
		xI8            = int8(8)
		xIdx           = int64(14)
		xIdxelems      = []int64{6, 7}
		xIdxlistarr    = [][]int64{{0}, {1, 2}}
		xSi16          = int16(-32768)
		xSi1           = int8(-1)
		xSi32          = int32(-2147483648)
		xSi64          = int64(-9223372036854775808)
		xSi8           = int8(-128)
		xStrarr        = []string{"d"}
		xStr           = "e"
		xSym           = "f"
		xSymrefarr     = []attrs.SymbolRefAttr{attrs.SymbolRef("g")}
		xSymref        = attrs.SymbolRef("h", "i")
		xTypearr       = []types.Type{types.Index}
		xType          = types.Type(types.F16)
		xUi16          = uint16(65535)
		xUi1           = uint8(1)
		xUi32          = uint32(4294967295)
		xUi64          = uint64(18446744073709551615)
		xUi8           = uint8(255)
	)
	op := pt.Attributes(f.Builder,
		xAffinemaparr, xAffinemap, xArr, xBoolarr, xBool, xDboolarr, xDf32arr, xDf64arr,
		xDf16arr, xDi32arr, xDi64arr, xDi8arr, xDictarr, xDict, xF32arr, xF32,
		xF64arr, xF64, xF64elems, xFlatsymrefarr, xFlatsymref, xI16, xI1, xI32arr,
		xI32, xI32elems, xI64arr, xI64, xI64elems, xI64svecarr, xI8, xIdx,
		xIdxelems, xIdxlistarr, xSi16, xSi1, xSi32, xSi64, xSi8, xStrarr,
		xStr, xSym, xSymrefarr, xSymref, xTypearr, xType, xUi16, xUi1,
		xUi32, xUi64, xUi8, pt.AttributesOptions{XUnit: true})
	a := pt.AttributesAdaptor{Adaptor: adapt(op.Operation)}
	assert.True(t, op.XUnit() && a.XUnit())
	holds(f, op.Operation, "x_affinemaparr", `[affine_map<(d0) -> (d0)>]`, xAffinemaparr, op.XAffinemaparr, a.XAffinemaparr, op.SetXAffinemaparr)
	holds(f, op.Operation, "x_affinemap", `affine_map<(d0, d1) -> (d0, d1)>`, xAffinemap, op.XAffinemap, a.XAffinemap, op.SetXAffinemap)
	holds(f, op.Operation, "x_arr", `["x"]`, xArr, op.XArr, a.XArr, op.SetXArr)
	holds(f, op.Operation, "x_boolarr", `[false, true]`, xBoolarr, op.XBoolarr, a.XBoolarr, op.SetXBoolarr)
	holds(f, op.Operation, "x_bool", `true`, xBool, op.XBool, a.XBool, op.SetXBool)
	holds(f, op.Operation, "x_dboolarr", `array<i1: true, false>`, xDboolarr, op.XDboolarr, a.XDboolarr, op.SetXDboolarr)
	holds(f, op.Operation, "x_df32arr", `array<f32: 1.500000e+00>`, xDf32arr, op.XDf32arr, a.XDf32arr, op.SetXDf32arr)
	holds(f, op.Operation, "x_df64arr", `array<f64: 2.500000e+00>`, xDf64arr, op.XDf64arr, a.XDf64arr, op.SetXDf64arr)
	holds(f, op.Operation, "x_df16arr", `array<i16: -3, 4>`, xDf16arr, op.XDf16arr, a.XDf16arr, op.SetXDf16arr)
	holds(f, op.Operation, "x_di32arr", `array<i32: 5>`, xDi32arr, op.XDi32arr, a.XDi32arr, op.SetXDi32arr)
	holds(f, op.Operation, "x_di64arr", `array<i64: 6>`, xDi64arr, op.XDi64arr, a.XDi64arr, op.SetXDi64arr)
	holds(f, op.Operation, "x_di8arr", `array<i8: 7>`, xDi8arr, op.XDi8arr, a.XDi8arr, op.SetXDi8arr)
	holds(f, op.Operation, "x_dictarr", `[{k}]`, xDictarr, op.XDictarr, a.XDictarr, op.SetXDictarr)
	holds(f, op.Operation, "x_dict", `{k}`, xDict, op.XDict, a.XDict, op.SetXDict)
	holds(f, op.Operation, "x_f32arr", `[5.000000e-01 : f32]`, xF32arr, op.XF32arr, a.XF32arr, op.SetXF32arr)
	holds(f, op.Operation, "x_f32", `8.000000e+00 : f32`, xF32, op.XF32, a.XF32, op.SetXF32)
	holds(f, op.Operation, "x_f64arr", `[9.000000e+00]`, xF64arr, op.XF64arr, a.XF64arr, op.SetXF64arr)
	holds(f, op.Operation, "x_f64", `2.500000e-01 : f64`, xF64, op.XF64, a.XF64, op.SetXF64)
	holds(f, op.Operation, "x_f64elems", `dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf64>`, xF64elems, op.XF64elems, a.XF64elems, op.SetXF64elems)
	holds(f, op.Operation, "x_flatsymrefarr", `[@a, @b]`, xFlatsymrefarr, op.XFlatsymrefarr, a.XFlatsymrefarr, op.SetXFlatsymrefarr)
	holds(f, op.Operation, "x_flatsymref", `@c`, xFlatsymref, op.XFlatsymref, a.XFlatsymref, op.SetXFlatsymref)
	holds(f, op.Operation, "x_i16", `-16 : i16`, xI16, op.XI16, a.XI16, op.SetXI16)
	holds(f, op.Operation, "x_i1", `true`, xI1, op.XI1, a.XI1, op.SetXI1)
	holds(f, op.Operation, "x_i32arr", `[10 : i32]`, xI32arr, op.XI32arr, a.XI32arr, op.SetXI32arr)
	holds(f, op.Operation, "x_i32", `32 : i32`, xI32, op.XI32, a.XI32, op.SetXI32)
	holds(f, op.Operation, "x_i32elems", `dense<3> : tensor<2xi32>`, xI32elems, op.XI32elems, a.XI32elems, op.SetXI32elems)
	holds(f, op.Operation, "x_i64arr", `[11]`, xI64arr, op.XI64arr, a.XI64arr, op.SetXI64arr)
	holds(f, op.Operation, "x_i64", `64 : i64`, xI64, op.XI64, a.XI64, op.SetXI64)
	holds(f, op.Operation, "x_i64elems", `dense<[4, 5]> : tensor<2xi64>`, xI64elems, op.XI64elems, a.XI64elems, op.SetXI64elems)
	holds(f, op.Operation, "x_i64svecarr", `[12, 13]`, xI64svecarr, op.XI64svecarr, a.XI64svecarr, op.SetXI64svecarr)
	holds(f, op.Operation, "x_i8", `8 : i8`, xI8, op.XI8, a.XI8, op.SetXI8)
	holds(f, op.Operation, "x_idx", `14 : index`, xIdx, op.XIdx, a.XIdx, op.SetXIdx)
	holds(f, op.Operation, "x_idxelems", `dense<[6, 7]> : tensor<2xindex>`, xIdxelems, op.XIdxelems, a.XIdxelems, op.SetXIdxelems)
	holds(f, op.Operation, "x_idxlistarr", `[[0], [1, 2]]`, xIdxlistarr, op.XIdxlistarr, a.XIdxlistarr, op.SetXIdxlistarr)
	holds(f, op.Operation, "x_si16", `-32768 : si16`, xSi16, op.XSi16, a.XSi16, op.SetXSi16)
	holds(f, op.Operation, "x_si1", `-1 : si1`, xSi1, op.XSi1, a.XSi1, op.SetXSi1)
	holds(f, op.Operation, "x_si32", `-2147483648 : si32`, xSi32, op.XSi32, a.XSi32, op.SetXSi32)
	holds(f, op.Operation, "x_si64", `-9223372036854775808 : si64`, xSi64, op.XSi64, a.XSi64, op.SetXSi64)
	holds(f, op.Operation, "x_si8", `-128 : si8`, xSi8, op.XSi8, a.XSi8, op.SetXSi8)
	holds(f, op.Operation, "x_strarr", `["d"]`, xStrarr, op.XStrarr, a.XStrarr, op.SetXStrarr)
	holds(f, op.Operation, "x_str", `"e"`, xStr, op.XStr, a.XStr, op.SetXStr)
	holds(f, op.Operation, "x_sym", `"f"`, xSym, op.XSym, a.XSym, op.SetXSym)
	holds(f, op.Operation, "x_symrefarr", `[@g]`, xSymrefarr, op.XSymrefarr, a.XSymrefarr, op.SetXSymrefarr)
	holds(f, op.Operation, "x_symref", `@h::@i`, xSymref, op.XSymref, a.XSymref, op.SetXSymref)
	holds(f, op.Operation, "x_typearr", `[index]`, xTypearr, op.XTypearr, a.XTypearr, op.SetXTypearr)
	holds(f, op.Operation, "x_type", `f16`, xType, op.XType, a.XType, op.SetXType)
	holds(f, op.Operation, "x_ui16", `65535 : ui16`, xUi16, op.XUi16, a.XUi16, op.SetXUi16)
	holds(f, op.Operation, "x_ui1", `1 : ui1`, xUi1, op.XUi1, a.XUi1, op.SetXUi1)
	holds(f, op.Operation, "x_ui32", `4294967295 : ui32`, xUi32, op.XUi32, a.XUi32, op.SetXUi32)
	holds(f, op.Operation, "x_ui64", `18446744073709551615 : ui64`, xUi64, op.XUi64, a.XUi64, op.SetXUi64)
	holds(f, op.Operation, "x_ui8", `255 : ui8`, xUi8, op.XUi8, a.XUi8, op.SetXUi8)
	f.prints("x_unit}>")
}
