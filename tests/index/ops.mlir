// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%n: index, %a: i32) {
  %0 = index.constant -3
  %1 = index.ceildivs %n, %0
  %2 = index.cmp ule(%n, %1)
  %3 = index.castu %a : i32 to index
  %4 = index.bool.constant true
  %5 = index.sizeof
  return
}

// CHECK:      func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT:   %idx-3 = index.constant -3
// CHECK-NEXT:   %0 = index.ceildivs %arg0, %idx-3
// CHECK-NEXT:   %1 = index.cmp ule(%arg0, %0)
// CHECK-NEXT:   %2 = index.castu %arg1 : i32 to index
// CHECK-NEXT:   %true = index.bool.constant true
// CHECK-NEXT:   %3 = index.sizeof
// CHECK-NEXT:   return
// CHECK-NEXT: }
