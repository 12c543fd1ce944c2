// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s
// RUN: gomlir-opt %s --emit-bytecode | gomlir-opt | FileCheck %s

func.func @abs(%arg0: tensor<2x3xf32>) {
  // CHECK: tosa.abs %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tosa.abs %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @add(%arg0: tensor<2x1xf32>, %arg1: tensor<?x3xf32>) {
  // CHECK: tosa.add %arg0, %arg1 : (tensor<2x1xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
  %r = tosa.add %arg0, %arg1 : (tensor<2x1xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @equal(%arg0: tensor<2x3xi32>, %arg1: tensor<1x3xi32>) {
  // CHECK: tosa.equal %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi1>
  %r = tosa.equal %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi1>
  return
}

func.func @greater(%arg0: tensor<2x3xf32>, %arg1: tensor<*xf32>) {
  // CHECK: tosa.greater %arg0, %arg1 : (tensor<2x3xf32>, tensor<*xf32>) -> tensor<2x3xi1>
  %r = tosa.greater %arg0, %arg1 : (tensor<2x3xf32>, tensor<*xf32>) -> tensor<2x3xi1>
  return
}

func.func @maximum(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // CHECK: tosa.maximum %arg0, %arg1 {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.maximum %arg0, %arg1 {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @clamp(%arg0: tensor<4xi8>) {
  // CHECK: tosa.clamp %arg0 {max_val = 5 : i8, min_val = -3 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %r = tosa.clamp %arg0 {max_val = 5 : i8, min_val = -3 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return
}

func.func @clamp_again(%arg0: tensor<4xf32>) {
  // CHECK: tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %r = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @select(%arg0: tensor<1x3xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x1xf32>) {
  // CHECK: tosa.select %arg0, %arg1, %arg2 : (tensor<1x3xi1>, tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %r = tosa.select %arg0, %arg1, %arg2 : (tensor<1x3xi1>, tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return
}

func.func @mul(%arg0: tensor<2x3xi8>, %arg1: tensor<2x1xi8>) {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // CHECK: tosa.mul %arg0, %arg1, %0 : (tensor<2x3xi8>, tensor<2x1xi8>, tensor<1xi8>) -> tensor<2x3xi32>
  %r = tosa.mul %arg0, %arg1, %0 : (tensor<2x3xi8>, tensor<2x1xi8>, tensor<1xi8>) -> tensor<2x3xi32>
  return
}

func.func @mul_again(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // CHECK: tosa.mul %arg0, %arg1, %0 : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %r = tosa.mul %arg0, %arg1, %0 : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  return
}

func.func @negate(%arg0: tensor<4xf32>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.negate %arg0, %0, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %r = tosa.negate %arg0, %0, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

func.func @table(%arg0: tensor<4x2xi8>, %arg1: tensor<256xi8>) {
  // CHECK: tosa.table %arg0, %arg1 : (tensor<4x2xi8>, tensor<256xi8>) -> tensor<4x2xi8>
  %r = tosa.table %arg0, %arg1 : (tensor<4x2xi8>, tensor<256xi8>) -> tensor<4x2xi8>
  return
}

func.func @reduce_sum(%arg0: tensor<2x3xf32>) {
  // CHECK: tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %r = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

func.func @reduce_max(%arg0: tensor<2x3xf32>) {
  // CHECK: tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %r = tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return
}

func.func @argmax(%arg0: tensor<2x3x4xf32>) {
  // CHECK: tosa.argmax %arg0 {axis = 1 : i32} : (tensor<2x3x4xf32>) -> tensor<2x4xi32>
  %r = tosa.argmax %arg0 {axis = 1 : i32} : (tensor<2x3x4xf32>) -> tensor<2x4xi32>
  return
}

func.func @conv2d(%arg0: tensor<1x9x8x3xf32>, %arg1: tensor<4x3x2x3xf32>, %arg2: tensor<4xf32>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x9x8x3xf32>, tensor<4x3x2x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x6x4xf32>
  %r = tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x9x8x3xf32>, tensor<4x3x2x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x6x4xf32>
  return
}

func.func @conv3d(%arg0: tensor<1x4x5x6x3xi8>, %arg1: tensor<2x1x2x3x3xi8>, %arg2: tensor<2xi32>) {
  %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  // CHECK: tosa.conv3d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, dilation = array<i64: 1, 1, 1>, local_bound = true, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x5x6x3xi8>, tensor<2x1x2x3x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x4x2xi32>
  %r = tosa.conv3d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, dilation = array<i64: 1, 1, 1>, local_bound = true, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x5x6x3xi8>, tensor<2x1x2x3x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x4x2xi32>
  return
}

func.func @depthwise_conv2d(%arg0: tensor<1x8x8x3xf32>, %arg1: tensor<3x2x3x2xf32>, %arg2: tensor<6xf32>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x3xf32>, tensor<3x2x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x7x6xf32>
  %r = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x3xf32>, tensor<3x2x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x7x6xf32>
  return
}

func.func @transpose_conv2d(%arg0: tensor<1x4x4x3xf32>, %arg1: tensor<5x3x2x3xf32>, %arg2: tensor<5xf32>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, out_pad = array<i64: 0, 0, -1, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<5x3x2x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x7x5xf32>
  %r = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, out_pad = array<i64: 0, 0, -1, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<5x3x2x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x7x5xf32>
  return
}

func.func @avg_pool2d(%arg0: tensor<1x8x8x3xf32>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.avg_pool2d %arg0, %0, %1 {acc_type = f32, kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x7x3xf32>
  %r = tosa.avg_pool2d %arg0, %0, %1 {acc_type = f32, kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x7x3xf32>
  return
}

func.func @max_pool2d(%arg0: tensor<1x8x8x3xf32>) {
  // CHECK: tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x8x8x3xf32>) -> tensor<1x4x4x3xf32>
  %r = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x8x8x3xf32>) -> tensor<1x4x4x3xf32>
  return
}

func.func @matmul(%arg0: tensor<1x2x3xf32>, %arg1: tensor<1x3x4xf32>) {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.matmul %arg0, %arg1, %0, %1 : (tensor<1x2x3xf32>, tensor<1x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4xf32>
  %r = tosa.matmul %arg0, %arg1, %0, %1 : (tensor<1x2x3xf32>, tensor<1x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4xf32>
  return
}

func.func @matmul_t_block_scaled(%arg0: tensor<2x3x64xf8E5M2>, %arg1: tensor<2x3x2xf8E8M0FNU>, %arg2: tensor<2x5x64xf8E5M2>, %arg3: tensor<2x5x2xf8E8M0FNU>) {
  // CHECK: tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf8E5M2>, tensor<2x5x2xf8E8M0FNU>) -> tensor<2x3x5xf32>
  %r = tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf8E5M2>, tensor<2x5x2xf8E8M0FNU>) -> tensor<2x3x5xf32>
  return
}

func.func @cast_from_block_scaled(%arg0: tensor<3x64x!tosa.mxint8>, %arg1: tensor<3x2xf8E8M0FNU>) {
  // CHECK: tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<3x64x!tosa.mxint8>, tensor<3x2xf8E8M0FNU>) -> tensor<3x64xf32>
  %r = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<3x64x!tosa.mxint8>, tensor<3x2xf8E8M0FNU>) -> tensor<3x64xf32>
  return
}

func.func @cast_to_block_scaled(%arg0: tensor<3x64xf32>) {
  // CHECK: tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<3x64xf32>) -> (tensor<3x64xf8E5M2>, tensor<3x2xf8E8M0FNU>)
  %r:2 = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<3x64xf32>) -> (tensor<3x64xf8E5M2>, tensor<3x2xf8E8M0FNU>)
  return
}

func.func @fft2d(%arg0: tensor<1x4x8xf32>, %arg1: tensor<1x4x8xf32>) {
  // CHECK: tosa.fft2d %arg0, %arg1 {inverse = false} : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
  %r:2 = tosa.fft2d %arg0, %arg1 {inverse = false} : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
  return
}

func.func @rfft2d(%arg0: tensor<1x4x8xf32>) {
  // CHECK: tosa.rfft2d %arg0 : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
  %r:2 = tosa.rfft2d %arg0 : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
  return
}

func.func @concat(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>) {
  // CHECK: tosa.concat %arg0, %arg1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  %r = tosa.concat %arg0, %arg1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return
}

func.func @pad(%arg0: tensor<2x3xf32>) {
  %0 = tosa.const_shape {values = dense<[1, 0, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: tosa.pad %arg0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x7xf32>
  %r = tosa.pad %arg0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x7xf32>
  return
}

func.func @reshape(%arg0: tensor<2x6xf32>) {
  %0 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.reshape %arg0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  %r = tosa.reshape %arg0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  return
}

func.func @reshape_again(%arg0: tensor<2x6xf32>) {
  %0 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.reshape %arg0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  %r = tosa.reshape %arg0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  return
}

func.func @reverse(%arg0: tensor<2x3xf32>) {
  // CHECK: tosa.reverse %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tosa.reverse %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @slice(%arg0: tensor<4x6xf32>) {
  %0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.slice %arg0, %0, %1 : (tensor<4x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  %r = tosa.slice %arg0, %0, %1 : (tensor<4x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

func.func @tile(%arg0: tensor<2x3xf32>) {
  %0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.tile %arg0, %0 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  %r = tosa.tile %arg0, %0 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return
}

func.func @transpose(%arg0: tensor<2x3x4xf32>) {
  // CHECK: tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %r = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return
}

func.func @gather(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xi32>) {
  // CHECK: tosa.gather %arg0, %arg1 : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  %r = tosa.gather %arg0, %arg1 : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  return
}

func.func @scatter(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xi32>, %arg2: tensor<2x4x3xf32>) {
  // CHECK: tosa.scatter %arg0, %arg1, %arg2 : (tensor<2x5x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<2x5x3xf32>
  %r = tosa.scatter %arg0, %arg1, %arg2 : (tensor<2x5x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<2x5x3xf32>
  return
}

func.func @resize(%arg0: tensor<1x4x4x3xf32>) {
  %0 = tosa.const_shape {values = dense<[2, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x4x4x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x3xf32>
  %r = tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x4x4x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x3xf32>
  return
}

func.func @identity(%arg0: tensor<2xf32>) {
  // CHECK: tosa.identity %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.identity %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @cast(%arg0: tensor<2x3xf32>) {
  // CHECK: tosa.cast %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi8>
  %r = tosa.cast %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi8>
  return
}

func.func @rescale(%arg0: tensor<2x3xi32>, %arg1: tensor<3xi32>, %arg2: tensor<3xi8>) {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  // CHECK: tosa.rescale %arg0, %arg1, %arg2, %0, %1 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %r = tosa.rescale %arg0, %arg1, %arg2, %0, %1 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return
}

func.func @apply_scale(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi8>) {
  // CHECK: tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  %r = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  return
}

func.func @dim(%arg0: tensor<2x3xf32>) {
  // CHECK: tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %r = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  return
}

func.func @add_shape() {
  %0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %r = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

func.func @concat_shape() {
  %0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  // CHECK: tosa.concat_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  %r = tosa.concat_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  return
}

func.func @slice_shape() {
  %0 = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // CHECK: tosa.slice_shape %0, %1, %2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %r = tosa.slice_shape %0, %1, %2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

func.func @custom(%arg0: tensor<2xf32>) {
  // CHECK: tosa.custom %arg0 {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<2xf32>) -> (tensor<2xf32>, tensor<3xi8>)
  %r:2 = tosa.custom %arg0 {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<2xf32>) -> (tensor<2xf32>, tensor<3xi8>)
  return
}

// CHECK: tosa.variable @sum = dense<1.000000e+00> : tensor<4xf32>
tosa.variable @sum = dense<1.0> : tensor<4xf32>
// CHECK: tosa.variable @rows : tensor<?x4xf32>
tosa.variable @rows : tensor<?x4xf32>
func.func @variables() {
  // CHECK: tosa.variable_read @sum : tensor<4xf32>
  %0 = tosa.variable_read @sum : tensor<4xf32>
  // CHECK: tosa.variable_write @sum, %0 : tensor<4xf32>
  tosa.variable_write @sum, %0 : tensor<4xf32>
  return
}

func.func @control(%c: tensor<i1>, %a: tensor<4xf32>) {
  // CHECK: tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<4xf32>) -> tensor<4xf32> {
  // CHECK-NEXT: ^bb0(%arg2: tensor<4xf32>):
  %0 = tosa.cond_if %c (%x = %a) : tensor<i1> (tensor<4xf32>) -> tensor<4xf32> {
  ^bb0(%x: tensor<4xf32>):
    tosa.yield %x : tensor<4xf32>
  } else {
  ^bb0(%y: tensor<4xf32>):
    tosa.yield %y : tensor<4xf32>
  }
  // CHECK: tosa.while_loop (%arg2 = %arg1) : (tensor<4xf32>) -> tensor<4xf32> {
  // CHECK-NEXT: tosa.yield %arg0 : tensor<i1>
  %1 = tosa.while_loop (%x = %a) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%y: tensor<4xf32>):
    tosa.yield %y : tensor<4xf32>
  }
  return
}

// CHECK: #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [fft]>
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [fft]>} {
}

// CHECK: "tosa.variable"() <{initial_value = 7 : i32, sym_name = "odd"
"tosa.variable"() <{initial_value = 7 : i32, sym_name = "odd", type = f32, var_shape = dense<4> : tensor<1xindex>}> : () -> ()
