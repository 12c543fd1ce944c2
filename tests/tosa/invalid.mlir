// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{agree in dimension 0, found 2 and 3}}
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{an axis of tensor<2xf32>, found 1}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{a permutation}}
  %0 = tosa.transpose %a {perms = array<i32: 0, 0>} : (tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{min_val to be at most max_val}}
  %0 = tosa.clamp %a {min_val = 1.0 : f32, max_val = 0.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %s: !tosa.shape<1>) {
  // expected-error @+1 {{operand #1 to come from a shape op}}
  %0 = tosa.reshape %a, %s : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %s = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{the number of elements to be 2, found 3}}
  %0 = tosa.reshape %a, %s : (tensor<2xf32>, !tosa.shape<1>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{size 2 in dimension 1}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x3x2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %z = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{a zero point of 0}}
  %0 = tosa.negate %a, %z, %z : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a 'tosa.variable' named}}
  %0 = tosa.variable_read @missing : tensor<2xf32>
  return
}
