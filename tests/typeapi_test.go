package tests_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/emitc"
	"github.com/go-mlir/mlir/dialect/gpu"
	"github.com/go-mlir/mlir/dialect/llvm"
	"github.com/go-mlir/mlir/dialect/nvgpu"
	"github.com/go-mlir/mlir/dialect/pdl"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/dialect/transform"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Each row maps constructors and predicates ("name?") of Beaver's type API, which
// mirrors MLIR's C API, to their Go form. Its get is parser.ParseType; its make
// wraps a C handle, and has no counterpart.
func TestTypeAPI(t *testing.T) {
	f32, shape, list := types.F32, []int64{2}, []types.Type{types.F32}
	storage, steps := quant.FullStorage(8, true), []quant.Step{quant.StepOf(0.5, 1), quant.StepOf(2, 0)}
	tile := nvgpu.TensorMapDescriptorParams{Tensor: types.MemRef(shape, f32), OOB: nvgpu.OOBNaN}
	equals := func(want types.Type) func(types.Type) bool { return func(t types.Type) bool { return t == want } }
	uniform := func(g quant.Granularity) func(types.Type) bool {
		return func(t types.Type) bool { u, ok := t.(quant.UniformType); return ok && u.Granularity() == g }
	}
	c := mlir.NewContext(dialect.Unregistered)
	for _, row := range []struct {
		names string
		value types.Type
		text  string
		is    func(types.Type) bool
	}{
		{"bf16 bf16?", types.BF16, "bf16", equals(types.BF16)},
		{"f16 f16?", types.F16, "f16", equals(types.F16)},
		{"f32 f32?", types.F32, "f32", equals(types.F32)},
		{"f64 f64?", types.F64, "f64", equals(types.F64)},
		{"tf32 tf32?", types.TF32, "tf32", equals(types.TF32)},
		{"float4_e2_m1_fn float4_e2_m1_fn?", types.F4E2M1FN, "f4E2M1FN", equals(types.F4E2M1FN)},
		{"float6_e2_m3_fn float6_e2_m3_fn?", types.F6E2M3FN, "f6E2M3FN", equals(types.F6E2M3FN)},
		{"float6_e3_m2_fn float6_e3_m2_fn?", types.F6E3M2FN, "f6E3M2FN", equals(types.F6E3M2FN)},
		{"float8_e3_m4 float8_e3_m4?", types.F8E3M4, "f8E3M4", equals(types.F8E3M4)},
		{"float8_e4_m3 float8_e4_m3?", types.F8E4M3, "f8E4M3", equals(types.F8E4M3)},
		{"float8_e4_m3_b11_fnuz float8_e4_m3_b11_fnuz?", types.F8E4M3B11FNUZ, "f8E4M3B11FNUZ", equals(types.F8E4M3B11FNUZ)},
		{"float8_e4_m3_fn float8_e4_m3_fn?", types.F8E4M3FN, "f8E4M3FN", equals(types.F8E4M3FN)},
		{"float8_e4_m3_fnuz float8_e4_m3_fnuz?", types.F8E4M3FNUZ, "f8E4M3FNUZ", equals(types.F8E4M3FNUZ)},
		{"float8_e5_m2 float8_e5_m2?", types.F8E5M2, "f8E5M2", equals(types.F8E5M2)},
		{"float8_e5_m2_fnuz float8_e5_m2_fnuz?", types.F8E5M2FNUZ, "f8E5M2FNUZ", equals(types.F8E5M2FNUZ)},
		{"float8_e8_m0_fnu float8_e8_m0_fnu?", types.F8E8M0FNU, "f8E8M0FNU", equals(types.F8E8M0FNU)},
		{"i1", types.I1, "i1", types.IsSignless},
		{"si1 signed?", types.SignedInteger(1), "si1", types.IsSigned},
		{"ui1 unsigned?", types.UnsignedInteger(1), "ui1", types.IsUnsigned},
		{"i8", types.I8, "i8", types.IsSignless},
		{"si8", types.SignedInteger(8), "si8", types.IsSigned},
		{"ui8", types.UnsignedInteger(8), "ui8", types.IsUnsigned},
		{"i16", types.I16, "i16", types.IsSignless},
		{"si16", types.SignedInteger(16), "si16", types.IsSigned},
		{"ui16", types.UnsignedInteger(16), "ui16", types.IsUnsigned},
		{"i32", types.I32, "i32", types.IsSignless},
		{"si32", types.SignedInteger(32), "si32", types.IsSigned},
		{"ui32", types.UnsignedInteger(32), "ui32", types.IsUnsigned},
		{"i64", types.I64, "i64", types.IsSignless},
		{"si64", types.SignedInteger(64), "si64", types.IsSigned},
		{"ui64", types.UnsignedInteger(64), "ui64", types.IsUnsigned},
		{"i128", types.I128, "i128", types.IsSignless},
		{"si128", types.SignedInteger(128), "si128", types.IsSigned},
		{"ui128", types.UnsignedInteger(128), "ui128", types.IsUnsigned},
		{"f float float?", types.F80, "f80", types.IsFloat},
		{"i integer integer?", types.Integer(7), "i7", types.IsInteger},
		{"signless?", types.Integer(3), "i3", types.IsSignless},
		{"complex complex?", types.Complex(f32), "complex<f32>", types.Is[types.ComplexType]},
		{"function function?", types.Function(list, nil), "(f32) -> ()", types.Is[types.FunctionType]},
		{"index index?", types.Index, "index", types.Is[types.IndexType]},
		{"none none?", types.None, "none", types.Is[types.NoneType]},
		{"memref memref! memref?", types.MemRef(shape, f32), "memref<2xf32>", types.Is[types.MemRefType]},
		{"opaque opaque?", types.Opaque("a", "b"), "!a.b", types.Is[types.OpaqueType]},
		{"ranked_tensor ranked_tensor! ranked_tensor?", types.Tensor(shape, f32), "tensor<2xf32>", types.Is[types.TensorType]},
		{"tuple tuple?", types.Tuple(f32), "tuple<f32>", types.Is[types.TupleType]},
		{"unranked_memref unranked_memref! unranked_memref?", types.UnrankedMemRef(f32, nil), "memref<*xf32>", types.Is[types.UnrankedMemRefType]},
		{"unranked_tensor unranked_tensor! unranked_tensor?", types.UnrankedTensor(f32), "tensor<*xf32>", types.Is[types.UnrankedTensorType]},
		{"vector vector! vector?", types.Vector(shape, f32), "vector<2xf32>", types.Is[types.VectorType]},
		{"shaped?", types.Vector(shape, f32), "vector<2xf32>", types.Is[types.Shaped]},
		{"tensor?", types.UnrankedTensor(f32), "tensor<*xf32>", types.IsTensor},
		{"any_quantized?", quant.Any(storage, f32), "!quant.any<i8:f32>", types.Is[quant.AnyType]},
		{"calibrated_quantized?", quant.Calibrated(f32, 0, 1), "!quant.calibrated<f32<0.000000e+00:1.000000e+00>>", types.Is[quant.CalibratedType]},
		{"emit_c_array?", emitc.Array(shape, f32), "!emitc.array<2xf32>", types.Is[emitc.ArrayType]},
		{"emit_c_opaque?", emitc.Opaque("T"), `!emitc.opaque<"T">`, types.Is[emitc.OpaqueType]},
		{"emit_c_pointer emit_c_pointer?", emitc.Pointer(f32), "!emitc.ptr<f32>", types.Is[emitc.PointerType]},
		{"emit_c_ptr_diff_t emit_c_ptr_diff_t?", emitc.PtrDiffT(), "!emitc.ptrdiff_t", types.Is[emitc.PtrDiffTType]},
		{"emit_c_signed_size_t emit_c_signed_size_t?", emitc.SignedSizeT(), "!emitc.ssize_t", types.Is[emitc.SignedSizeTType]},
		{"emit_c_size_t emit_c_size_t?", emitc.SizeT(), "!emitc.size_t", types.Is[emitc.SizeTType]},
		{"emit_cl_value emit_cl_value?", emitc.LValue(f32), "!emitc.lvalue<f32>", types.Is[emitc.LValueType]},
		{"gpu_async_token gpu_async_token?", gpu.AsyncToken(), "!gpu.async.token", types.Is[gpu.AsyncTokenType]},
		{"llvm_pointer?", llvm.Pointer(3), "!llvm.ptr<3>", types.Is[llvm.PointerType]},
		{"llvm_struct?", llvm.Struct(list, true), "!llvm.struct<packed (f32)>", types.Is[llvm.StructType]},
		{"llvm_void", llvm.Void(), "!llvm.void", types.Is[llvm.VoidType]},
		{"nvgpu_tensor_map_descriptor?", nvgpu.TensorMapDescriptor(tile), "!nvgpu.tensormap.descriptor<tensor = memref<2xf32>, swizzle = none, l2promo = none, oob = nan, interleave = none>", types.Is[nvgpu.TensorMapDescriptorType]},
		{"pdl_attribute pdl_attribute?", pdl.Attribute(), "!pdl.attribute", types.Is[pdl.AttributeType]},
		{"pdl_operation pdl_operation?", pdl.Operation(), "!pdl.operation", types.Is[pdl.OperationType]},
		{"pdl_type pdl_type?", pdl.Type(), "!pdl.type", types.Is[pdl.TypeType]},
		{"pdl_value pdl_value?", pdl.Value(), "!pdl.value", types.Is[pdl.ValueType]},
		{"pdl_range pdl_range?", pdl.Range(pdl.Value()), "!pdl.range<value>", types.Is[pdl.RangeType]},
		{"transform_any_op transform_any_op?", transform.AnyOp(), "!transform.any_op", types.Is[transform.AnyOpType]},
		{"transform_any_param transform_any_param?", transform.AnyParam(), "!transform.any_param", types.Is[transform.AnyParamType]},
		{"transform_any_value transform_any_value?", transform.AnyValue(), "!transform.any_value", types.Is[transform.AnyValueType]},
		{"transform_operation?", transform.Operation("a.b"), `!transform.op<"a.b">`, types.Is[transform.OperationType]},
		{"transform_param?", transform.Param(types.I8), "!transform.param<i8>", types.Is[transform.ParamType]},
		{"pdl?", pdl.Range(pdl.Type()), "!pdl.range<type>", pdl.IsHandle},
		{"quantized?", quant.Any(storage, nil), "!quant.any<i8>", types.Is[quant.Type]},
		{"uniform_quantized?", quant.Uniform(storage, f32, steps[0]), "!quant.uniform<i8:f32, 5.000000e-01:1>", uniform(quant.PerTensor)},
		{"uniform_quantized_per_axis?", quant.UniformPerAxis(storage, f32, 1, steps), "!quant.uniform<i8:f32:1, {5.000000e-01:1,2.000000e+00}>", uniform(quant.PerAxis)},
		{"uniform_quantized_sub_channel?", quant.UniformSubChannel(storage, f32, []quant.Block{{Axis: 0, Size: 4}}, shape, steps), "!quant.uniform<i8:f32:{0:4}, {5.000000e-01:1, 2.000000e+00}>", uniform(quant.SubChannel)},
	} {
		t.Run(row.names, func(t *testing.T) {
			assert.Equal(t, row.text, row.value.String())
			parsed, err := parser.ParseType(c, row.text)
			require.NoError(t, err)
			identical := parsed == row.value // which assert.Equal would not show
			assert.True(t, identical)
			assert.True(t, row.is(parsed))
			assert.False(t, row.is(llvm.Token()))
		})
	}
	assert.Equal(t, types.Type(f32), types.Vector(shape, f32).Elem(), "element_type")
	assert.Equal(t, 19, types.Width(types.Integer(19)), "width")
}

func TestInvalidDialectTypes(t *testing.T) {
	c := mlir.NewContext(dialect.Unregistered)
	for text, want := range map[string]string{
		"!quant.any<i33>":                                   "1 to 32 bits",
		"!quant.any<u8<0:256>>":                             "within 0:255",
		"!quant.uniform<i8:f16, 1.0e10>":                    "to 65504,",
		"!quant.uniform<i8:f8E4M3FN, 0.0>":                  "from 0.001953125 to 448,",
		"!quant.uniform<i8:f32:{0:2}, {{1.0}, {2.0, 1.0}}>": "same shape",
		"!quant.uniform<i8:f32:0, {}>":                      "at least one scale",
		"!emitc.array<2xi7>":                                "C scalars or pointers",
		"!emitc.lvalue<!emitc.array<2xi8>>":                 "other than an array",
		"!emitc.ptr<!emitc.lvalue<i8>>":                     "cannot point to",
		"!gpu.token":                                        "has no type 'token'",
		"!pdl.range<range<value>>":                          "expected attribute,",
		"!transform.param<f32>":                             "an integer type",
		"!llvm.array<2 x void>":                             "cannot hold",
		"!llvm.array<2 x pointer>":                          "has no type 'pointer'",
		"!llvm.func<void (..., i8)>":                        "no input after",
		`tuple<!llvm.struct<"a", (!llvm.struct<"a">)>, !llvm.struct<"a">>`: "needs its fields",
		`tuple<!llvm.struct<"a", (i8)>, !llvm.struct<"a", (i1)>>`:          "defined earlier",
	} {
		_, err := parser.ParseType(c, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestMissingTypesPassThrough(t *testing.T) {
	const text = `!nvgpu.newer<16x16xf16, "AOp">`
	parsed, err := parser.ParseType(mlir.NewContext(dialect.Unregistered), text)
	require.NoError(t, err)
	assert.Equal(t, text, parsed.String())
	_, err = parser.ParseType(mlir.NewContext(), text)
	assert.Error(t, err)
}
