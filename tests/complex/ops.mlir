// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%b: f32, %z: complex<f32>) {
  %0 = complex.create %b, %b : complex<f32>
  %1 = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %2 = complex.mul %0, %1 fastmath<contract> : complex<f32>
  %3 = complex.abs %z : complex<f32>
  %4 = complex.eq %z, %2 : complex<f32>
  %5 = complex.bitcast %z : complex<f32> to i64
  return
}

// CHECK:      func.func @f(%arg0: f32, %arg1: complex<f32>) {
// CHECK-NEXT:   %0 = complex.create %arg0, %arg0 : complex<f32>
// CHECK-NEXT:   %cst = complex.constant [1.000000e+00 : f32, -2.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:   %1 = complex.mul %0, %cst fastmath<contract> : complex<f32>
// CHECK-NEXT:   %2 = complex.abs %arg1 : complex<f32>
// CHECK-NEXT:   %3 = complex.eq %arg1, %1 : complex<f32>
// CHECK-NEXT:   %4 = complex.bitcast %arg1 : complex<f32> to i64
// CHECK-NEXT:   return
// CHECK-NEXT: }
