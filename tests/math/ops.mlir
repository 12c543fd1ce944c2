// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%a: i32, %b: f32, %v: vector<2xf16>) {
  %0 = math.sqrt %v fastmath<fast> : vector<2xf16>
  %1 = math.fma %b, %b, %b : f32
  %2 = math.fpowi %b, %a : f32, i32
  %3 = math.ctlz %a : i32
  %4 = math.isnan %v : vector<2xf16>
  return
}

// CHECK:      func.func @f(%arg0: i32, %arg1: f32, %arg2: vector<2xf16>) {
// CHECK-NEXT:   %0 = math.sqrt %arg2 fastmath<fast> : vector<2xf16>
// CHECK-NEXT:   %1 = math.fma %arg1, %arg1, %arg1 : f32
// CHECK-NEXT:   %2 = math.fpowi %arg1, %arg0 : f32, i32
// CHECK-NEXT:   %3 = math.ctlz %arg0 : i32
// CHECK-NEXT:   %4 = math.isnan %arg2 : vector<2xf16>
// CHECK-NEXT:   return
// CHECK-NEXT: }
