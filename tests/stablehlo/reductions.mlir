// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a0: tensor<2x?xf32>, %a1: tensor<?x3xi8>, %a2: tensor<f32>, %a3: tensor<i8>) {
  %r:2 = "stablehlo.reduce"(%a0, %a1, %a2, %a3) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<i32>, %x2: tensor<f32>, %x3: tensor<i32>):
    stablehlo.return %x0, %x1 : tensor<f32>, tensor<i32>
  }) {dimensions = array<i64: 0>}
    : (tensor<2x?xf32>, tensor<?x3xi8>, tensor<f32>, tensor<i8>) -> (tensor<3xf32>, tensor<3xi32>)
  return
}

// -----

func.func @f(%a0: tensor<2x4xf32>, %a1: tensor<2x3xi8>, %a2: tensor<f32>, %a3: tensor<i8>) {
  // expected-error @below {{dimension 1 of input #1 to be 4}}
  %r:2 = "stablehlo.reduce"(%a0, %a1, %a2, %a3) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<i8>, %x2: tensor<f32>, %x3: tensor<i8>):
    stablehlo.return %x0, %x1 : tensor<f32>, tensor<i8>
  }) {dimensions = array<i64: 0>}
    : (tensor<2x4xf32>, tensor<2x3xi8>, tensor<f32>, tensor<i8>) -> (tensor<3xf32>, tensor<3xi8>)
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<f32>) {
  // expected-error @below {{'dimensions' to name a dimension of each input}}
  %r = "stablehlo.reduce"(%a0, %a1) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 2>}
    : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xi32>, %a1: tensor<i8>) {
  // expected-error @below {{input #0 to have elements that widen to i8}}
  %r = "stablehlo.reduce"(%a0, %a1) ({
  ^bb0(%x0: tensor<i8>, %x1: tensor<i8>):
    stablehlo.return %x0 : tensor<i8>
  }) {dimensions = array<i64: 0>}
    : (tensor<2x3xi32>, tensor<i8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<f32>) {
  // expected-error @below {{number of arguments of 'body' to be 2, found 1}}
  %r = "stablehlo.reduce"(%a0, %a1) ({
  ^bb0(%x0: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 0>}
    : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<2xf32>) {
  // expected-error @below {{no dimensions but some of [3]}}
  %r = "stablehlo.reduce"(%a0, %a1) ({
  ^bb0(%x0: tensor<2xf32>, %x1: tensor<2xf32>):
    stablehlo.return %x0 : tensor<2xf32>
  }) {dimensions = array<i64: 0>}
    : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a0: tensor<7x3xf32>, %a1: tensor<f32>) {
  %r = "stablehlo.reduce_window"(%a0, %a1) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2, 1>, window_strides = array<i64: 2, 1>, base_dilations = array<i64: 1, 2>}
    : (tensor<7x3xf32>, tensor<f32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<7x3xf32>, %a1: tensor<f32>) {
  // expected-error @below {{'window_dimensions' to have one entry}}
  %r = "stablehlo.reduce_window"(%a0, %a1) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>}
    : (tensor<7x3xf32>, tensor<f32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<6xf32>, %a1: tensor<3xf32>, %a2: tensor<f32>) {
  %r = "stablehlo.select_and_scatter"(%a0, %a1, %a2) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
    : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a0: tensor<6xf32>, %a1: tensor<4xf32>, %a2: tensor<f32>) {
  // expected-error @below {{dimension 0 of 'source' to be 3}}
  %r = "stablehlo.select_and_scatter"(%a0, %a1, %a2) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
    : (tensor<6xf32>, tensor<4xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a0: tensor<6xf32>, %a1: tensor<3xf32>, %a2: tensor<f32>) {
  // expected-error @below {{'select' to return a tensor<i1>}}
  %r = "stablehlo.select_and_scatter"(%a0, %a1, %a2) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
    : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>) {
  %r = "stablehlo.sort"(%a0) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimension = -2}
    : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>) {
  // expected-error @below {{which has rank 2, found -3}}
  %r = "stablehlo.sort"(%a0) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimension = -3}
    : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xi32>) {
  // expected-error @below {{argument #0 of 'comparator' to have type tensor<i32>}}
  %r = "stablehlo.sort"(%a0) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  })
    : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}

// -----

func.func @f(%a0: tensor<?xf32>, %a1: tensor<3xf32>) {
  %r = "stablehlo.map"(%a0, %a1) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimensions = array<i64: 0>}
    : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xi1>
  return
}

// -----

func.func @f(%a0: tensor<3x3xf32>, %a1: tensor<3x3xf32>) {
  // expected-error @below {{'dimensions' to be [0 1]}}
  %r = "stablehlo.map"(%a0, %a1) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.convert %x0 : (tensor<f32>) -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimensions = array<i64: 1, 0>}
    : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  return
}
