// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%a: i32) {
  %0 = ub.poison : i32
  %1 = ub.poison <#ub.poison> : vector<2xf32>
  ub.unreachable
^next:
  return
}

// CHECK:      func.func @f(%arg0: i32) {
// CHECK-NEXT:   %0 = ub.poison : i32
// CHECK-NEXT:   %1 = ub.poison : vector<2xf32>
// CHECK-NEXT:   ub.unreachable
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   return
// CHECK-NEXT: }
