// RUN: gomlir-opt %s --verify-roundtrip --mlir-print-local-scope | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt --mlir-print-local-scope | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-debuginfo | gomlir-opt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOC

// LOC: affine.for %arg3 loc("{{.*}}":8:19) = 0
func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
  // CHECK: affine.for %[[I:.*]] = 0 to %arg1 step 2 iter_args(%{{.*}} = %arg2) -> (f32) {
  %0 = affine.for %i = 0 to %n step 2 iter_args(%s = %x) -> f32 {
    // CHECK-NEXT: affine.load %arg0[%[[I]] + symbol(%arg1)] : memref<?xf32>
    %v = affine.load %m[%i + symbol(%n)] : memref<?xf32>
    // CHECK-NEXT: affine.if affine_set<(d0) : (d0 - 3 >= 0)>(%[[I]]) {
    affine.if affine_set<(d0) : (d0 >= 3)>(%i) {
      // CHECK-NEXT: affine.prefetch %arg0[%[[I]] * 2], read, locality<3>, data
      affine.prefetch %m[2 * %i], read, locality<3>, data : memref<?xf32>
    }
    affine.yield %v : f32
  }
  // CHECK: affine.parallel (%{{.*}}) = (0) to (min(symbol(%arg1), 8)) {
  affine.parallel (%i) = (0) to (min(symbol(%n), 8)) {
  }
  scf.for %i = %n to %n step %n {
    // CHECK: affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg3]
    %1 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
  }
  return
}
