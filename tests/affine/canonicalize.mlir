// RUN: gomlir-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// affine.compose-map, and the folder of affine.apply
func.func @apply(%a: index) -> (index, index, index) {
  %c = arith.constant 0 : index
  %0 = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%a)
  %1 = affine.apply affine_map<(d0) -> (d0 * 3)>(%0)
  %2 = affine.apply affine_map<(d0) -> (d0 + 7)>(%c)
  %3 = affine.apply affine_map<()[s0] -> (4 floordiv s0)>()[%c]
  return %1, %2, %3 : index, index, index
}
// CHECK-LABEL: @apply(
// CHECK-NEXT: %0 = ub.poison : index
// CHECK-NEXT: %c7 = arith.constant 7 : index
// CHECK-NEXT: %1 = affine.apply affine_map<()[s0] -> (s0 * 6 + 3)>()[%arg0]
// CHECK-NEXT: return %1, %c7, %0 : index, index, index

// affine.merge-extremes, affine.repeated-results, affine.order-results, affine.extreme-of-one
func.func @extremes(%a: index, %b: index) -> (index, index) {
  %0 = affine.min affine_map<()[s0] -> (s0 + 1, 8)>()[%a]
  %1 = affine.min affine_map<()[s0, s1] -> (s0, s1 * 2, 8)>()[%0, %b]
  %2 = affine.max affine_map<()[s0] -> (s0 + 2, s0 + 2)>()[%a]
  return %1, %2 : index, index
}
// CHECK-LABEL: @extremes(
// CHECK-NEXT: %0 = affine.min affine_map<()[s0, s1] -> (8, s1 + 1, s0 * 2)>()[%arg1, %arg0]
// CHECK-NEXT: %1 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg0]
// CHECK-NEXT: return %0, %1 : index, index

// The bounds of loops decide divisions and other bounds.
func.func @loops(%m: memref<8xf32>, %x: f32) -> f32 {
  %n = arith.constant 8 : index
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to min affine_map<(d0) -> (d0 + 20, 4)>(%i) {
      affine.store %x, %any[%i mod 8 + %j floordiv 4] : memref<?xf32>
    }
  }
  affine.parallel (%i) = (0) to (symbol(%n)) {
    affine.prefetch %any[%i + symbol(%n)], read, locality<1>, data : memref<?xf32>
  }
  %0 = affine.for %i = 0 to 9 iter_args(%s = %x) -> f32 {
    affine.yield %s : f32
  }
  return %0 : f32
}
// CHECK-LABEL: @loops(
// CHECK-NEXT: affine.for %arg2 = 0 to 8 {
// CHECK-NEXT:   affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:     affine.store %arg1, %arg0[%arg2] : memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: affine.parallel (%arg2) = (0) to (8) {
// CHECK-NEXT:   affine.prefetch %arg0[%arg2 + 8], read, locality<1>, data : memref<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1 : f32

memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @constant_load() -> i32 {
  %m = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %m[1, 0] : memref<2x2xi32>
  return %0 : i32
}
// CHECK-LABEL: @constant_load(
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: return %c3_i32 : i32

// affine.decided-if, affine.empty-else
func.func @conditions(%m: memref<f32>, %x: f32, %y: f32, %a: index) {
  %0 = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  %1 = affine.apply affine_map<(d0) -> (d0 - 2)>(%a)
  affine.if affine_set<(d0) : (d0 >= 0)>(%1) {
    affine.store %0, %m[] : memref<f32>
  } else {
  }
  return
}
// CHECK-LABEL: @conditions(
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 2 >= 0)>()[%arg3] {
// CHECK-NEXT:   affine.store %arg2, %arg0[] : memref<f32>
// CHECK-NEXT: }
// CHECK-NEXT: return

// affine.delinearize-unit-digits, affine.linearize-unit-digits, affine.linearize-leading-zero
func.func @idle_digits(%a: index, %b: index) -> (index, index, index, index) {
  %c = arith.constant 0 : index
  %0:3 = affine.delinearize_index %a into (4, 1, 5) : index, index, index
  %1 = affine.linearize_index disjoint [%a, %b, %b] by (3, 1, 5) : index
  %2 = affine.linearize_index [%c, %a, %b] by (2, 3, 7) : index
  return %0#1, %0#2, %1, %2 : index, index, index, index
}
// CHECK-LABEL: @idle_digits(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0:2 = affine.delinearize_index %arg0 into (4, 5) : index, index
// CHECK-NEXT: %1 = affine.linearize_index disjoint [%arg0, %arg1] by (3, 5) : index
// CHECK-NEXT: %2 = affine.linearize_index [%arg0, %arg1] by (3, 7) : index
// CHECK-NEXT: return %c0, %0#1, %1, %2 : index, index, index, index

// affine.delinearize-same-tail, affine.delinearize-last-digit
func.func @split_joined(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (4, 6) : index
  %1:3 = affine.delinearize_index %0 into (2, 2, 6) : index, index, index
  %2:3 = affine.delinearize_index %0 into (4, 2, 3) : index, index, index
  return %1#1, %1#2, %2#2 : index, index, index
}
// CHECK-LABEL: @split_joined(
// CHECK-NEXT: %0:2 = affine.delinearize_index %arg0 into (2, 2) : index, index
// CHECK-NEXT: %1:2 = affine.delinearize_index %arg1 into (2, 3) : index, index
// CHECK-NEXT: return %0#1, %arg1, %1#1 : index, index, index

// affine.linearize-split-digits, and the same sum in a map
func.func @join_split(%a: index, %b: index) -> (index, index) {
  %0:3 = affine.delinearize_index %a into (2, 3, 5) : index, index, index
  %1 = affine.linearize_index [%b, %0#1, %0#2] by (7, 3, 5) : index
  %2:2 = affine.delinearize_index %b into (4, 8) : index, index
  %3 = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1 + 1)>()[%2#0, %2#1]
  return %1, %3 : index, index
}
// CHECK-LABEL: @join_split(
// CHECK-NEXT: %0:2 = affine.delinearize_index %arg0 into (2, 15) : index, index
// CHECK-NEXT: %1 = affine.linearize_index [%arg1, %0#1] by (7, 15) : index
// CHECK-NEXT: %2 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg1]
// CHECK-NEXT: return %1, %2 : index, index

func.func @constant_digits() -> (index, index, index) {
  %n = arith.constant -7 : index
  %k = arith.constant 5 : index
  %0:2 = affine.delinearize_index %n into (%k) : index, index
  %1 = affine.linearize_index [%k, %k] by (10) : index
  return %0#0, %0#1, %1 : index, index, index
}
// CHECK-LABEL: @constant_digits(
// CHECK-NEXT: %c-2 = arith.constant -2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %c55 = arith.constant 55 : index
// CHECK-NEXT: return %c-2, %c3, %c55 : index, index, index
