// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: memref<4x3xf32>, %v: memref<4xf32>) {
  // expected-error@below {{expected dimension #0 of operand #1 to have size 3}}
  linalg.matvec ins(%a, %v : memref<4x3xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error@below {{expected a permutation}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error@below {{and not both}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<1x1x1xf32>) {
  // expected-error@below {{of length 1}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<4294967296000xi64>} ins(%m, %m : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%m : memref<1x1x1xf32>)
  return
}
