// RUN: gomlir-opt %s --lower-affine | FileCheck %s

// CHECK: %[[END:.*]] = arith.minsi %arg1, %c8
// CHECK: scf.for %[[I:.*]] = %c0 to %[[END]] step %c2
// CHECK: %[[REST:.*]] = arith.remsi %[[I]], %c3
// CHECK: %[[AT:.*]] = arith.select %{{.*}}, %{{.*}}, %[[REST]]
// CHECK-NEXT: memref.store %arg2, %arg0[%[[AT]]]
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 8)>()[%n] step 2 {
    affine.store %x, %m[%i mod 3] : memref<8xf32>
  }
  return
}
