// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@below {{cannot use input #0 as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    // expected-error@below {{cannot use input #0 as a dimension}}
    %1 = affine.load %m[%0] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@below {{needs positive sizes}}
  %0:2 = affine.delinearize_index %n into (2, 0) : index, index
  return
}

// -----

func.func @count(%m: memref<4xi32>) {
  // expected-error@below {{expected an index as each count and stride, found memref<4xi32>}}
  "affine.dma_wait"(%m, %m) {tag_map = affine_map<() -> (0)>} : (memref<4xi32>, memref<4xi32>) -> ()
  return
}
