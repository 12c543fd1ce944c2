// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @create_from_parts(%x: complex<f32>) -> complex<f32> {
  %0 = complex.re %x : complex<f32>
  %1 = complex.im %x : complex<f32>
  %2 = complex.create %0, %1 : complex<f32>
  return %2 : complex<f32>
}
// CHECK-LABEL: @create_from_parts(
// CHECK-NEXT: return %arg0 : complex<f32>

func.func @create_from_parts_kept(%x: complex<f32>, %y: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.re %x : complex<f32>
  %1 = complex.im %y : complex<f32>
  %2 = complex.create %0, %1 : complex<f32>
  %3 = complex.im %x : complex<f32>
  %4 = complex.create %3, %0 : complex<f32>
  return %2, %4 : complex<f32>, complex<f32>
}
// CHECK-LABEL: @create_from_parts_kept(
// CHECK-NEXT: %0 = complex.re %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.im %arg1 : complex<f32>
// CHECK-NEXT: %2 = complex.create %0, %1 : complex<f32>
// CHECK-NEXT: %3 = complex.im %arg0 : complex<f32>
// CHECK-NEXT: %4 = complex.create %3, %0 : complex<f32>
// CHECK-NEXT: return %2, %4 : complex<f32>, complex<f32>

func.func @parts(%a_f32: f32, %b_f32: f32) -> (f32, f32, f32, f32) {
  %k0 = complex.constant [1.5 : f32, 2.5 : f32] : complex<f32>
  %0 = complex.re %k0 : complex<f32>
  %1 = complex.im %k0 : complex<f32>
  %2 = complex.create %a_f32, %b_f32 : complex<f32>
  %3 = complex.re %2 : complex<f32>
  %4 = complex.im %2 : complex<f32>
  return %0, %1, %3, %4 : f32, f32, f32, f32
}
// CHECK-LABEL: @parts(
// CHECK-NEXT: %cst = arith.constant 1.500000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 2.500000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %arg0, %arg1 : f32, f32, f32, f32

func.func @part_of_negation(%a_f32: f32, %b_f32: f32) -> (f32, f32) {
  %0 = complex.create %a_f32, %b_f32 : complex<f32>
  %1 = complex.neg %0 : complex<f32>
  %2 = complex.re %1 : complex<f32>
  %3 = complex.im %1 : complex<f32>
  return %2, %3 : f32, f32
}
// CHECK-LABEL: @part_of_negation(
// CHECK-NEXT: %0 = arith.negf %arg0 : f32
// CHECK-NEXT: %1 = arith.negf %arg1 : f32
// CHECK-NEXT: return %0, %1 : f32, f32

func.func @part_of_negation_kept(%x: complex<f32>) -> f32 {
  %0 = complex.neg %x : complex<f32>
  %1 = complex.re %0 : complex<f32>
  return %1 : f32
}
// CHECK-LABEL: @part_of_negation_kept(
// CHECK-NEXT: %0 = complex.neg %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.re %0 : complex<f32>
// CHECK-NEXT: return %1 : f32

func.func @cancel(%x: complex<f32>, %y: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.sub %x, %y fastmath<reassoc,nnan,nsz> : complex<f32>
  %1 = complex.add %0, %y fastmath<reassoc,nnan,nsz> : complex<f32>
  %2 = complex.add %y, %0 fastmath<reassoc,nnan,nsz> : complex<f32>
  %3 = complex.add %x, %y fastmath<reassoc,nnan,nsz> : complex<f32>
  %4 = complex.sub %3, %y fastmath<reassoc,nnan,nsz> : complex<f32>
  return %1, %2, %4 : complex<f32>, complex<f32>, complex<f32>
}
// CHECK-LABEL: @cancel(
// CHECK-NEXT: return %arg0, %arg0, %arg0 : complex<f32>, complex<f32>, complex<f32>

func.func @cancel_kept(%x: complex<f32>, %y: complex<f32>, %z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.sub %x, %y fastmath<fast> : complex<f32>
  %1 = complex.add %0, %x fastmath<fast> : complex<f32>
  %2 = complex.add %x, %y fastmath<fast> : complex<f32>
  %3 = complex.sub %2, %z fastmath<fast> : complex<f32>
  return %1, %3 : complex<f32>, complex<f32>
}
// CHECK-LABEL: @cancel_kept(
// CHECK-NEXT: %0 = complex.sub %arg0, %arg1 fastmath<fast> : complex<f32>
// CHECK-NEXT: %1 = complex.add %0, %arg0 fastmath<fast> : complex<f32>
// CHECK-NEXT: %2 = complex.add %arg0, %arg1 fastmath<fast> : complex<f32>
// CHECK-NEXT: %3 = complex.sub %2, %arg2 fastmath<fast> : complex<f32>
// CHECK-NEXT: return %1, %3 : complex<f32>, complex<f32>

func.func @neutral(%x: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %k0 = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.add %x, %k0 fastmath<nnan,nsz> : complex<f32>
  %1 = complex.sub %x, %k0 : complex<f32>
  %k1 = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %2 = complex.mul %x, %k1 fastmath<nnan,nsz> : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}
// CHECK-LABEL: @neutral(
// CHECK-NEXT: return %arg0, %arg0, %arg0 : complex<f32>, complex<f32>, complex<f32>

func.func @neutral_kept(%x: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %k0 = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %0 = complex.add %x, %k0 : complex<f32>
  %k1 = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %1 = complex.sub %k1, %x : complex<f32>
  %k2 = complex.constant [1.0 : f32, 1.0 : f32] : complex<f32>
  %2 = complex.mul %x, %k2 : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}
// CHECK-LABEL: @neutral_kept(
// CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %cst_0 = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %cst_1 = complex.constant [0.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %0 = complex.add %arg0, %cst_1 : complex<f32>
// CHECK-NEXT: %1 = complex.sub %cst_0, %arg0 : complex<f32>
// CHECK-NEXT: %2 = complex.mul %arg0, %cst : complex<f32>
// CHECK-NEXT: return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>

func.func @divide_by_one(%x: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %k0 = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.div %x, %k0 fastmath<nnan,nsz> : complex<f32>
  %k1 = complex.constant [1.0 : f32, -0.0 : f32] : complex<f32>
  %1 = complex.div %x, %k1 fastmath<nnan,nsz> : complex<f32>
  %k2 = complex.constant [0x7FC00000 : f32, 3.0 : f32] : complex<f32>
  %2 = complex.div %k2, %k0 fastmath<nnan,nsz> : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}
// CHECK-LABEL: @divide_by_one(
// CHECK-NEXT: %cst = complex.constant [0x7FC00000 : f32, 3.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: return %arg0, %arg0, %cst : complex<f32>, complex<f32>, complex<f32>

func.func @divide_by_one_kept(%x: complex<f32>) -> (complex<f32>, complex<f32>) {
  %k0 = complex.constant [1.0 : f32, 1.0 : f32] : complex<f32>
  %0 = complex.div %x, %k0 : complex<f32>
  %k1 = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %1 = complex.div %k1, %x : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}
// CHECK-LABEL: @divide_by_one_kept(
// CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %cst_0 = complex.constant [1.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %0 = complex.div %arg0, %cst_0 : complex<f32>
// CHECK-NEXT: %1 = complex.div %cst, %arg0 : complex<f32>
// CHECK-NEXT: return %0, %1 : complex<f32>, complex<f32>

func.func @inverses(%x: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.neg %x : complex<f32>
  %1 = complex.neg %0 : complex<f32>
  %2 = complex.conj %x : complex<f32>
  %3 = complex.conj %2 : complex<f32>
  %4 = complex.log %x fastmath<fast> : complex<f32>
  %5 = complex.exp %4 fastmath<fast> : complex<f32>
  return %1, %3, %5 : complex<f32>, complex<f32>, complex<f32>
}
// CHECK-LABEL: @inverses(
// CHECK-NEXT: return %arg0, %arg0, %arg0 : complex<f32>, complex<f32>, complex<f32>

func.func @inverses_kept(%x: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.conj %x : complex<f32>
  %1 = complex.neg %0 : complex<f32>
  %2 = complex.exp %x : complex<f32>
  %3 = complex.exp %2 : complex<f32>
  return %1, %3 : complex<f32>, complex<f32>
}
// CHECK-LABEL: @inverses_kept(
// CHECK-NEXT: %0 = complex.conj %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.neg %0 : complex<f32>
// CHECK-NEXT: %2 = complex.exp %arg0 : complex<f32>
// CHECK-NEXT: %3 = complex.exp %2 : complex<f32>
// CHECK-NEXT: return %1, %3 : complex<f32>, complex<f32>

func.func @bitcasts(%n_i64: i64, %x: complex<f32>) -> (complex<f32>, complex<f32>, f64) {
  %0 = complex.bitcast %x : complex<f32> to complex<f32>
  %1 = complex.bitcast %x : complex<f32> to i64
  %2 = complex.bitcast %1 : i64 to complex<f32>
  %3 = complex.bitcast %n_i64 : i64 to complex<f32>
  %4 = complex.bitcast %3 : complex<f32> to f64
  return %0, %2, %4 : complex<f32>, complex<f32>, f64
}
// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : i64 to f64
// CHECK-NEXT: return %arg1, %arg1, %0 : complex<f32>, complex<f32>, f64

func.func @bitcasts_kept(%x: complex<f32>) -> i64 {
  %0 = complex.bitcast %x : complex<f32> to i64
  return %0 : i64
}
// CHECK-LABEL: @bitcasts_kept(
// CHECK-NEXT: %0 = complex.bitcast %arg0 : complex<f32> to i64
// CHECK-NEXT: return %0 : i64

func.func @mixed_bitcasts(%f_f64: f64, %x: complex<f32>) -> (f64, complex<f32>) {
  %0 = complex.bitcast %x : complex<f32> to i64
  %1 = arith.bitcast %0 : i64 to f64
  %2 = arith.bitcast %f_f64 : f64 to i64
  %3 = complex.bitcast %2 : i64 to complex<f32>
  return %1, %3 : f64, complex<f32>
}
// CHECK-LABEL: @mixed_bitcasts(
// CHECK-NEXT: %0 = complex.bitcast %arg1 : complex<f32> to f64
// CHECK-NEXT: %1 = complex.bitcast %arg0 : f64 to complex<f32>
// CHECK-NEXT: return %0, %1 : f64, complex<f32>
