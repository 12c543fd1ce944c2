// RUN: gomlir-opt %s --buffer-deallocation-pipeline --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @masked_read
// CHECK-NEXT: %[[M:.*]] = memref.alloc
// CHECK-NEXT: vector.mask %arg0 { vector.transfer_read %[[M]]
// CHECK-NEXT: memref.dealloc %[[M]]
func.func @masked_read(%lanes: vector<8xi1>, %n: index, %pad: i32) -> vector<8xi32> {
  %m = memref.alloc(%n) : memref<?xi32>
  %v = vector.mask %lanes { vector.transfer_read %m[%n], %pad : memref<?xi32>, vector<8xi32> } : vector<8xi1> -> vector<8xi32>
  return %v : vector<8xi32>
}

// -----

func.func @used_by_reduction(%from: index, %to: index, %x: f32) -> f32 {
  %r = scf.parallel (%i) = (%from) to (%to) step (%from) init (%x) -> f32 {
    %m = memref.alloc() : memref<f32>
    memref.store %x, %m[] : memref<f32>
    // expected-error@below {{would be freed before its regions use it}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %y = memref.load %m[] : memref<f32>
      scf.reduce.return %y : f32
    }
  }
  return %r : f32
}
