// RUN: gomlir-opt %s --stablehlo-legalize-to-linalg --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s
// RUN: gomlir-opt %s --stablehlo-legalize-to-linalg --check-passes | FileCheck %s

// CHECK-NOT: stablehlo.
func.func @sort(%x: tensor<2x?xi8>) -> tensor<2x?xi8> {
  %y = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i8>, %b: tensor<i8>):
    %gt = stablehlo.compare GT, %a, %b : (tensor<i8>, tensor<i8>) -> tensor<i1>
    stablehlo.return %gt : tensor<i1>
  }) : (tensor<2x?xi8>) -> tensor<2x?xi8>
  return %y : tensor<2x?xi8>
}

func.func @bits(%s: tensor<2xi64>) -> (tensor<2xi64>, tensor<3x5xi32>, tensor<5xi64>) {
  %t, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xi64>) -> (tensor<2xi64>, tensor<3x5xi32>)
  %u, %b = stablehlo.rng_bit_generator %t, algorithm = PHILOX : (tensor<2xi64>) -> (tensor<2xi64>, tensor<5xi64>)
  return %u, %a, %b : tensor<2xi64>, tensor<3x5xi32>, tensor<5xi64>
}

func.func @groups(%x: tensor<2x5x4xi32>, %k: tensor<2x2x6xi32>) -> tensor<2x3x6xi32> {
  %y = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 0]]}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x5x4xi32>, tensor<2x2x6xi32>) -> tensor<2x3x6xi32>
  return %y : tensor<2x3x6xi32>
}

func.func @factor() -> (tensor<2x2xf32>, tensor<2xf32>) {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %u = stablehlo.cholesky %a, lower = false : tensor<2x2xf32>
  %s = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %n:3 = "stablehlo.batch_norm_training"(%u, %s, %s) {epsilon = 0.0 : f32, feature_index = 1}
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %n#0, %n#2 : tensor<2x2xf32>, tensor<2xf32>
}

func.func @quantized(%x: tensor<4xf32>) -> tensor<4xf32> {
  %q = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> tensor<4x!quant.uniform<u8:f32, 0.5:3>>
  %y = stablehlo.uniform_dequantize %q : (tensor<4x!quant.uniform<u8:f32, 0.5:3>>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
