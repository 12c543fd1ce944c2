// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func private @g(i32 {test.in}) -> f32
func.func @f(%a: i32, %b: f32) {
  %0 = call @g(%a) : (i32) -> f32
  %1 = constant @g : (i32) -> f32
  %2 = call_indirect %1(%a) : (i32) -> f32
  return
}

// CHECK:      func.func private @g(i32 {test.in}) -> f32
// CHECK-NEXT: func.func @f(%arg0: i32, %arg1: f32) {
// CHECK-NEXT:   %0 = call @g(%arg0) : (i32) -> f32
// CHECK-NEXT:   %f = constant @g : (i32) -> f32
// CHECK-NEXT:   %1 = call_indirect %f(%arg0) : (i32) -> f32
// CHECK-NEXT:   return
// CHECK-NEXT: }
