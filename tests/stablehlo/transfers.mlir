// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<f32>, %b: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 1, as 'is_host_transfer' is false, found 0}}
  %0 = "stablehlo.send"(%a, %b) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>} : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 1, as 'is_host_transfer' is false, found 3}}
  %0 = "stablehlo.send"(%a, %b) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>} : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 2, as 'is_host_transfer' is true, found 3}}
  %0 = "stablehlo.send"(%a, %b) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>, is_host_transfer = true} : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 2, as 'is_host_transfer' is true, found 0}}
  %0 = "stablehlo.send"(%a, %b) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, is_host_transfer = true} : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: !stablehlo.token) {
  %0 = "stablehlo.send"(%a, %b) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [0, 2]]> : tensor<2x2xi64>} : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 1, as 'is_host_transfer' is false, found 0}}
  %0:2 = "stablehlo.recv"(%a) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>} : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 1, as 'is_host_transfer' is false, found 2}}
  %0:2 = "stablehlo.recv"(%a) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>} : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error@below {{expected a channel of type 3, as 'is_host_transfer' is true, found 2}}
  %0:2 = "stablehlo.recv"(%a) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true} : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error@below {{expected the last result to be a token, found [tensor<f32>]}}
  %0 = "stablehlo.recv"(%a) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>} : (!stablehlo.token) -> tensor<f32>
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  %0:2 = "stablehlo.infeed"(%a) : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error@below {{expected 'layout' to have one entry for each tensor, which makes 1, found 2}}
  %0:2 = "stablehlo.infeed"(%a) {layout = [[0], [0]]} : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
  return
}
