// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%a: i32, %b: f32, %v: vector<2xi8>) {
  %0 = arith.constant dense<[1, -2]> : vector<2xi8>
  %1 = arith.addi %a, %a overflow<nsw, nuw> : i32
  %2 = arith.mulf %b, %b fastmath<nnan,ninf> : f32
  %3 = arith.cmpi ult, %v, %0 : vector<2xi8>
  %4 = arith.select %3, %v, %0 : vector<2xi1>, vector<2xi8>
  %5, %6 = arith.addui_extended %a, %a : i32, i1
  %7 = arith.truncf %b downward : f32 to bf16
  %8 = arith.index_cast %a : i32 to index
  return
}

// CHECK:      func.func @f(%arg0: i32, %arg1: f32, %arg2: vector<2xi8>) {
// CHECK-NEXT:   %cst = arith.constant dense<[1, -2]> : vector<2xi8>
// CHECK-NEXT:   %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
// CHECK-NEXT:   %1 = arith.mulf %arg1, %arg1 fastmath<nnan,ninf> : f32
// CHECK-NEXT:   %2 = arith.cmpi ult, %arg2, %cst : vector<2xi8>
// CHECK-NEXT:   %3 = arith.select %2, %arg2, %cst : vector<2xi1>, vector<2xi8>
// CHECK-NEXT:   %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
// CHECK-NEXT:   %4 = arith.truncf %arg1 downward : f32 to bf16
// CHECK-NEXT:   %5 = arith.index_cast %arg0 : i32 to index
// CHECK-NEXT:   return
// CHECK-NEXT: }
