// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @resize() -> (i32, i32, i8, index, index) {
  %k0 = arith.constant -2 : i8
  %0 = arith.extsi %k0 : i8 to i32
  %1 = arith.extui %k0 : i8 to i32
  %k1 = arith.constant 300 : i32
  %2 = arith.trunci %k1 : i32 to i8
  %3 = arith.index_cast %k0 : i8 to index
  %4 = arith.index_castui %k0 : i8 to index
  return %0, %1, %2, %3, %4 : i32, i32, i8, index, index
}
// CHECK-LABEL: @resize(
// CHECK-NEXT: %c-2_i32 = arith.constant -2 : i32
// CHECK-NEXT: %c254_i32 = arith.constant 254 : i32
// CHECK-NEXT: %c44_i8 = arith.constant 44 : i8
// CHECK-NEXT: %c-2 = arith.constant -2 : index
// CHECK-NEXT: %c254 = arith.constant 254 : index
// CHECK-NEXT: return %c-2_i32, %c254_i32, %c44_i8, %c-2, %c254 : i32, i32, i8, index, index

func.func @two_extensions(%x: i8, %y: i8, %z: i8) -> (i32, i32, i32) {
  %0 = arith.extsi %x : i8 to i16
  %1 = arith.extsi %0 : i16 to i32
  %2 = arith.extui %y : i8 to i16
  %3 = arith.extui %2 : i16 to i32
  %4 = arith.extui %z : i8 to i16
  %5 = arith.extsi %4 : i16 to i32
  return %1, %3, %5 : i32, i32, i32
}
// CHECK-LABEL: @two_extensions(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.extui %arg2 : i8 to i32
// CHECK-NEXT: return %0, %1, %2 : i32, i32, i32

func.func @two_extensions_kept(%x: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  return %1 : i32
}
// CHECK-LABEL: @two_extensions_kept(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: %1 = arith.extui %0 : i16 to i32
// CHECK-NEXT: return %1 : i32

func.func @two_truncations(%x: i32) -> i8 {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.trunci %0 : i16 to i8
  return %1 : i8
}
// CHECK-LABEL: @two_truncations(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: return %0 : i8

func.func @two_truncations_kept(%x: i32) -> i32 {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.extsi %0 : i16 to i32
  return %1 : i32
}
// CHECK-LABEL: @two_truncations_kept(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i32 to i16
// CHECK-NEXT: %1 = arith.extsi %0 : i16 to i32
// CHECK-NEXT: return %1 : i32

func.func @truncate_extension(%x: i16, %y: i16) -> (i16, i8, i32, i32) {
  %0 = arith.extsi %x : i16 to i64
  %1 = arith.trunci %0 : i64 to i16
  %2 = arith.extui %x : i16 to i64
  %3 = arith.trunci %2 : i64 to i8
  %4 = arith.extsi %y : i16 to i64
  %5 = arith.trunci %4 : i64 to i32
  %6 = arith.extui %y : i16 to i64
  %7 = arith.trunci %6 : i64 to i32
  return %1, %3, %5, %7 : i16, i8, i32, i32
}
// CHECK-LABEL: @truncate_extension(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i16 to i8
// CHECK-NEXT: %1 = arith.extsi %arg1 : i16 to i32
// CHECK-NEXT: %2 = arith.extui %arg1 : i16 to i32
// CHECK-NEXT: return %arg0, %0, %1, %2 : i16, i8, i32, i32

func.func @truncate_shift(%x: i32) -> i8 {
  %k0 = arith.constant 24 : i32
  %0 = arith.shrsi %x, %k0 : i32
  %1 = arith.trunci %0 : i32 to i8
  return %1 : i8
}
// CHECK-LABEL: @truncate_shift(
// CHECK-NEXT: %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c24_i32 : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: return %1 : i8

func.func @truncate_shift_kept(%x: i32) -> i8 {
  %k0 = arith.constant 25 : i32
  %0 = arith.shrsi %x, %k0 : i32
  %1 = arith.trunci %0 : i32 to i8
  return %1 : i8
}
// CHECK-LABEL: @truncate_shift_kept(
// CHECK-NEXT: %c25_i32 = arith.constant 25 : i32
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c25_i32 : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: return %1 : i8

func.func @index_and_back(%x: i64) -> (i64, i64) {
  %0 = arith.index_cast %x : i64 to index
  %1 = arith.index_cast %0 : index to i64
  %2 = arith.index_castui %x : i64 to index
  %3 = arith.index_castui %2 : index to i64
  return %1, %3 : i64, i64
}
// CHECK-LABEL: @index_and_back(
// CHECK-NEXT: return %arg0, %arg0 : i64, i64

func.func @index_and_back_kept(%x: i64) -> (i32, i64) {
  %0 = arith.index_cast %x : i64 to index
  %1 = arith.index_cast %0 : index to i32
  %2 = arith.index_castui %x : i64 to index
  %3 = arith.index_cast %2 : index to i64
  return %1, %3 : i32, i64
}
// CHECK-LABEL: @index_and_back_kept(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : i64 to index
// CHECK-NEXT: %1 = arith.index_cast %0 : index to i32
// CHECK-NEXT: %2 = arith.index_castui %arg0 : i64 to index
// CHECK-NEXT: %3 = arith.index_cast %2 : index to i64
// CHECK-NEXT: return %1, %3 : i32, i64

func.func @index_of_extension(%x: i8) -> (index, index) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.index_cast %0 : i32 to index
  %2 = arith.extui %x : i8 to i32
  %3 = arith.index_castui %2 : i32 to index
  return %1, %3 : index, index
}
// CHECK-LABEL: @index_of_extension(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : i8 to index
// CHECK-NEXT: %1 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT: return %0, %1 : index, index

func.func @index_of_extension_kept(%x: i8) -> (index, index) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.index_cast %0 : i32 to index
  %2 = arith.extsi %x : i8 to i32
  %3 = arith.index_castui %2 : i32 to index
  return %1, %3 : index, index
}
// CHECK-LABEL: @index_of_extension_kept(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: %2 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %3 = arith.index_castui %2 : i32 to index
// CHECK-NEXT: return %1, %3 : index, index

func.func @float_formats() -> (f64, f16, bf16, f16) {
  %k0 = arith.constant 1.5 : f32
  %0 = arith.extf %k0 : f32 to f64
  %k1 = arith.constant 0.25 : f32
  %1 = arith.truncf %k1 : f32 to f16
  %k2 = arith.constant -0.0 : f32
  %2 = arith.truncf %k2 : f32 to bf16
  %k3 = arith.constant 0x7F800000 : f32
  %3 = arith.truncf %k3 : f32 to f16
  return %0, %1, %2, %3 : f64, f16, bf16, f16
}
// CHECK-LABEL: @float_formats(
// CHECK-NEXT: %cst = arith.constant 1.500000e+00 : f64
// CHECK-NEXT: %cst_0 = arith.constant 2.500000e-01 : f16
// CHECK-NEXT: %cst_1 = arith.constant -0.000000e+00 : bf16
// CHECK-NEXT: %cst_2 = arith.constant 0x7C00 : f16
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2 : f64, f16, bf16, f16

func.func @float_formats_kept() -> (f16, f16) {
  %k0 = arith.constant 0.1 : f32
  %0 = arith.truncf %k0 : f32 to f16
  %k1 = arith.constant 70000.0 : f32
  %1 = arith.truncf %k1 : f32 to f16
  return %0, %1 : f16, f16
}
// CHECK-LABEL: @float_formats_kept(
// CHECK-NEXT: %cst = arith.constant 7.000000e+04 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.000000e-01 : f32
// CHECK-NEXT: %0 = arith.truncf %cst_0 : f32 to f16
// CHECK-NEXT: %1 = arith.truncf %cst : f32 to f16
// CHECK-NEXT: return %0, %1 : f16, f16

func.func @undo_float_extension(%x: f32, %y: f32) -> (f32, f16) {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.extf %y : f32 to f64
  %3 = arith.truncf %2 : f64 to f16
  return %1, %3 : f32, f16
}
// CHECK-LABEL: @undo_float_extension(
// CHECK-NEXT: %0 = arith.truncf %arg1 : f32 to f16
// CHECK-NEXT: return %arg0, %0 : f32, f16

func.func @undo_float_truncation(%x: f32) -> f32 {
  %0 = arith.truncf %x fastmath<contract> : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  return %1 : f32
}
// CHECK-LABEL: @undo_float_truncation(
// CHECK-NEXT: return %arg0 : f32

func.func @undo_float_truncation_kept(%x: f32) -> (f32, f32) {
  %0 = arith.truncf %x : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  %2 = arith.truncf %x fastmath<contract> : f32 to f16
  %3 = arith.extf %2 : f16 to f32
  return %1, %3 : f32, f32
}
// CHECK-LABEL: @undo_float_truncation_kept(
// CHECK-NEXT: %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT: %1 = arith.extf %0 fastmath<contract> : f16 to f32
// CHECK-NEXT: %2 = arith.truncf %arg0 fastmath<contract> : f32 to f16
// CHECK-NEXT: %3 = arith.extf %2 : f16 to f32
// CHECK-NEXT: return %1, %3 : f32, f32

func.func @to_float() -> (f32, f64, f16) {
  %k0 = arith.constant -3 : i32
  %0 = arith.sitofp %k0 : i32 to f32
  %1 = arith.uitofp %k0 : i32 to f64
  %k1 = arith.constant 2049 : i32
  %2 = arith.sitofp %k1 : i32 to f16
  return %0, %1, %2 : f32, f64, f16
}
// CHECK-LABEL: @to_float(
// CHECK-NEXT: %cst = arith.constant -3.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0x41EFFFFFFFA00000 : f64
// CHECK-NEXT: %cst_1 = arith.constant 2.048000e+03 : f16
// CHECK-NEXT: return %cst, %cst_0, %cst_1 : f32, f64, f16

func.func @to_integer() -> (i8, i8) {
  %k0 = arith.constant -2.75 : f32
  %0 = arith.fptosi %k0 : f32 to i8
  %k1 = arith.constant 200.5 : f32
  %1 = arith.fptoui %k1 : f32 to i8
  return %0, %1 : i8, i8
}
// CHECK-LABEL: @to_integer(
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: return %c-2_i8, %c-56_i8 : i8, i8

func.func @to_integer_kept() -> (i8, i8, i8) {
  %k0 = arith.constant 200.5 : f32
  %0 = arith.fptosi %k0 : f32 to i8
  %k1 = arith.constant -2.75 : f32
  %1 = arith.fptoui %k1 : f32 to i8
  %k2 = arith.constant 0x7FC00000 : f32
  %2 = arith.fptosi %k2 : f32 to i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @to_integer_kept(
// CHECK-NEXT: %cst = arith.constant 0x7FC00000 : f32
// CHECK-NEXT: %cst_0 = arith.constant -2.750000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 2.005000e+02 : f32
// CHECK-NEXT: %0 = arith.fptosi %cst_1 : f32 to i8
// CHECK-NEXT: %1 = arith.fptoui %cst_0 : f32 to i8
// CHECK-NEXT: %2 = arith.fptosi %cst : f32 to i8
// CHECK-NEXT: return %0, %1, %2 : i8, i8, i8

func.func @truncate_conversion(%x: i32) -> (f32, f32) {
  %0 = arith.sitofp %x : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.uitofp %x : i32 to f64
  %3 = arith.truncf %2 : f64 to f32
  return %1, %3 : f32, f32
}
// CHECK-LABEL: @truncate_conversion(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.uitofp %arg0 : i32 to f32
// CHECK-NEXT: return %0, %1 : f32, f32

func.func @truncate_conversion_kept(%x: i32) -> f32 {
  %0 = arith.sitofp %x : i32 to f64
  %1 = arith.truncf %0 upward : f64 to f32
  return %1 : f32
}
// CHECK-LABEL: @truncate_conversion_kept(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f64
// CHECK-NEXT: %1 = arith.truncf %0 upward : f64 to f32
// CHECK-NEXT: return %1 : f32

func.func @bitcast(%h_f16: f16, %x: f32) -> (i32, f16, f32, bf16) {
  %k0 = arith.constant 1.0 : f32
  %0 = arith.bitcast %k0 : f32 to i32
  %k1 = arith.constant 16384 : i16
  %1 = arith.bitcast %k1 : i16 to f16
  %2 = arith.bitcast %x : f32 to f32
  %3 = arith.bitcast %h_f16 : f16 to i16
  %4 = arith.bitcast %3 : i16 to bf16
  return %0, %1, %2, %4 : i32, f16, f32, bf16
}
// CHECK-LABEL: @bitcast(
// CHECK-NEXT: %c1065353216_i32 = arith.constant 1065353216 : i32
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f16
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %c1065353216_i32, %cst, %arg1, %0 : i32, f16, f32, bf16

func.func @bitcast_kept(%x: f32) -> i32 {
  %0 = arith.bitcast %x : f32 to i32
  return %0 : i32
}
// CHECK-LABEL: @bitcast_kept(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f32 to i32
// CHECK-NEXT: return %0 : i32
