// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%n: index, %x: f32, %v: vector<2x4xf32>, %m: memref<?x?xf32>) {
  // expected-error@below {{expected index #0 to be below 2, or -1 for poison, found 2}}
  %0 = vector.extract %v[2] : vector<4xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %v: vector<2x4xf32>, %m: memref<?x?xf32>) {
  // expected-error@below {{expected a permutation of 2 dimensions, found [0 0]}}
  %0 = vector.transpose %v, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %v: vector<2x4xf32>, %m: memref<?x?xf32>) {
  // expected-error@below {{casts 8 elements to 7}}
  %0 = vector.shape_cast %v : vector<2x4xf32> to vector<7xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %v: vector<2x4xf32>, %m: memref<?x?xf32>) {
  // expected-error@below {{cannot repeat vector<2x4xf32> to fill vector<4xf32>: each dimension must be 1, or match from the right}}
  %0 = vector.broadcast %v : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error@below {{expected dimensions below 1, found [3]}}
  %0 = vector.multi_reduction <add>, %v, %v [3] : vector<2xf32> to vector<2xf32>
  return
}
