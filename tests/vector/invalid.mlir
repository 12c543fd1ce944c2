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

// -----

func.func @f(%v: vector<2x3xf32>, %acc: vector<2xf32>) {
  // expected-error@below {{each dimension at most once}}
  %0 = vector.multi_reduction <add>, %v, %acc [1, 1] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2x3xf32>, %acc: vector<2xf32>) {
  // expected-error@below {{cannot combine elements of type f32}}
  %0 = vector.multi_reduction <xor>, %v, %acc [1] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2x3xf32>, %row: vector<4xf32>) {
  // expected-error@below {{a value of type vector<3xf32>}}
  %0 = vector.insert %row, %v[1] : vector<4xf32> into vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<2x[4]xf32>) {
  // expected-error@below {{vector<[4]x2xf32>}}
  %0 = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<4x[2]xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>) {
  // expected-error@below {{the same dimensions to be scalable}}
  %0 = vector.bitcast %v : vector<[4]xf32> to vector<8xi16>
  return
}

// -----

func.func @f(%v: vector<[2]xf32>) {
  // expected-error@below {{whose number is not known}}
  %0:2 = vector.to_elements %v : vector<[2]xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>) {
  // expected-error@below {{not negative, found -2}}
  %0 = vector.scalable.extract %v[-2] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>, %p: vector<[2]xf32>) {
  // expected-error@below {{cannot fit vector<[2]xf32> at position 4}}
  %0 = vector.scalable.insert %p, %v[4] : vector<[2]xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<2x3xf32>, %first: vector<3xi32>) {
  // expected-error@below {{an initial value of type vector<3xf32>}}
  %0:2 = vector.scan <add>, %v, %first {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<3xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %k: vector<4xi1>, %v: vector<[4]xf32>) {
  // expected-error@below {{in the shape of vector<[4]xf32>}}
  vector.maskedstore %m[%i], %k, %v : memref<8xf32>, vector<4xi1>, vector<[4]xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %k: vector<2x3xi1>, %v: vector<2x2xf32>) {
  // expected-error@below {{in the shape of vector<2x2xf32>}}
  vector.compressstore %m[%i], %k, %v : memref<8xf32>, vector<2x3xi1>, vector<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %i: index, %at: vector<2xi32>, %k: vector<2xi1>, %v: vector<2xf32>) {
  // expected-error@below {{the result types [tensor<8xf32>]}}
  %0 = vector.scatter %t[%i][%at], %k, %v : tensor<8xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> -> tensor<9xf32>
  return
}

// -----

func.func @f(%k: vector<2xi1>, %v: vector<2xf32>) {
  // expected-error@below {{the result types [vector<2xf32>]}}
  %0 = vector.mask %k { vector.yield %v : vector<2xf32> } : vector<2xi1> -> vector<2xi32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error@below {{just the parallel loops}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]} %v, %v, %v : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}
