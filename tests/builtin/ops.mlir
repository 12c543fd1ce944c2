// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%a: i32, %b: f32) {
  %0:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64, tuple<i1, f16>
  %1 = builtin.unrealized_conversion_cast to complex<f32> {note}
  builtin.module attributes {test.flag} {
  }
  return
}

// CHECK:      func.func @f(%arg0: i32, %arg1: f32) {
// CHECK-NEXT:   %0:2 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to i64, tuple<i1, f16>
// CHECK-NEXT:   %1 = builtin.unrealized_conversion_cast to complex<f32> {note}
// CHECK-NEXT:   builtin.module attributes {test.flag} {
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }
