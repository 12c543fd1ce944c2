// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a0: tensor<2x?xf32>, %a1: tensor<3xf32>, %a2: tensor<?xf32>) {
  %r:3 = "stablehlo.batch_norm_training"(%a0, %a1, %a2) {epsilon = 0.5 : f32, feature_index = 1}
    : (tensor<2x?xf32>, tensor<3xf32>, tensor<?xf32>) -> (tensor<2x?xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3xf32>, %a2: tensor<3xf32>) {
  // expected-error @below {{'feature_index' to name a dimension}}
  %r:3 = "stablehlo.batch_norm_training"(%a0, %a1, %a2) {epsilon = 0.5 : f32, feature_index = 2}
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3xf32>, %a2: tensor<3xf32>, %a3: tensor<4xf32>, %a4: tensor<3xf32>) {
  // expected-error @below {{dimension 0 of 'mean' to be 3}}
  %r = "stablehlo.batch_norm_inference"(%a0, %a1, %a2, %a3, %a4) {epsilon = 0.5 : f32, feature_index = 1}
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<4xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3xf32>, %a2: tensor<3xf32>, %a3: tensor<3xf32>, %a4: tensor<5x3xf32>) {
  // expected-error @below {{dimension 0 of 'grad_output' to be 2}}
  %r:3 = "stablehlo.batch_norm_grad"(%a0, %a1, %a2, %a3, %a4) {epsilon = 0.5 : f32, feature_index = 1}
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<5x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2x4x7xf64>) {
  %r = "stablehlo.fft"(%a0) {fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 4, 7>}
    : (tensor<2x4x7xf64>) -> tensor<2x4x4xcomplex<f64>>
  return
}

// -----

func.func @f(%a0: tensor<4xcomplex<f32>>) {
  %r = "stablehlo.fft"(%a0) {fft_type = #stablehlo<fft_type IRFFT>, fft_length = array<i64: 7>}
    : (tensor<4xcomplex<f32>>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%a0: tensor<4xcomplex<f32>>) {
  // expected-error @below {{dimension 0 of 'operand' to be 5}}
  %r = "stablehlo.fft"(%a0) {fft_type = #stablehlo<fft_type IRFFT>, fft_length = array<i64: 8>}
    : (tensor<4xcomplex<f32>>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%a0: tensor<4xf32>) {
  // expected-error @below {{complex elements}}
  %r = "stablehlo.fft"(%a0) {fft_type = #stablehlo<fft_type FFT>, fft_length = array<i64: 4>}
    : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a0: tensor<4xf32>) {
  // expected-error @below {{at least rank 2}}
  %r = "stablehlo.fft"(%a0) {fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 4, 4>}
    : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @f(%a0: tensor<2x?x3xf32>) {
  %r = "stablehlo.cholesky"(%a0)
    : (tensor<2x?x3xf32>) -> tensor<2x3x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>) {
  // expected-error @below {{for square matrices}}
  %r = "stablehlo.cholesky"(%a0)
    : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<3x3xf32>, %a1: tensor<5x3xf32>) {
  %r = "stablehlo.triangular_solve"(%a0, %a1) {left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>}
    : (tensor<3x3xf32>, tensor<5x3xf32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<3x3xf32>, %a1: tensor<5x3xf32>) {
  // expected-error @below {{dimension 0 of 'b' to be 3}}
  %r = "stablehlo.triangular_solve"(%a0, %a1) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>}
    : (tensor<3x3xf32>, tensor<5x3xf32>) -> tensor<5x3xf32>
  return
}
