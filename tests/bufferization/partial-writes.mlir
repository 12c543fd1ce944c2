// RUN: gomlir-opt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s

// CHECK-LABEL: @every_other
// CHECK: memref.copy
func.func @every_other(%a: tensor<2xf32>, %t: tensor<4xf32> {bufferization.writable = false}) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i)>], iterator_types = ["parallel"]}
    ins(%a : tensor<2xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @last_of_perhaps_none
// CHECK: memref.copy
func.func @last_of_perhaps_none(%a: tensor<?xf32>, %t: tensor<f32> {bufferization.writable = false}) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    ins(%a : tensor<?xf32>) outs(%t : tensor<f32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @only_row
// CHECK-NOT: memref.copy
// CHECK: return
func.func @only_row(%a: tensor<?xf32>, %t: tensor<1x?xf32> {bufferization.writable = false}) -> tensor<1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0, i)>], iterator_types = ["parallel"]}
    ins(%a : tensor<?xf32>) outs(%t : tensor<1x?xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

// CHECK-LABEL: @reversed
// CHECK-NOT: memref.copy
// CHECK: return
func.func @reversed(%a: tensor<4xf32>, %t: tensor<4xf32> {bufferization.writable = false}) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (3 - i)>], iterator_types = ["parallel"]}
    ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @folded_in_half
// CHECK: memref.copy
func.func @folded_in_half(%a: tensor<4xf32>, %t: tensor<4xf32> {bufferization.writable = false}) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["reduction"]}
    ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
