// RUN: gomlir-opt %s --canonicalize | FileCheck %s

!m = tensor<4x6xf32>
!t = tensor<6x4xf32>
!d = tensor<?x?xf32>
!p = tensor<2x6x2xf32>
!v = tensor<4xf32>
#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#copy = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}

func.func @erase_identity(%a: !m, %b: !m) -> !m {
  %r = linalg.generic #copy ins(%a : !m) outs(%b : !m) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> !m
  return %r : !m
}
// CHECK-LABEL: @erase_identity(
// CHECK-NEXT: return %arg0

func.func @erase_self_copy_and_empty_nest(%a: memref<4xf32>, %e: memref<0xf32>, %x: f32) {
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.fill ins(%x : f32) outs(%e : memref<0xf32>)
  return
}
// CHECK-LABEL: @erase_self_copy_and_empty_nest(
// CHECK-NEXT: return

func.func @memref_cast(%a: memref<4xf32>, %x: f32) {
  %c = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%c : memref<?xf32>)
  return
}
// CHECK-LABEL: @memref_cast(
// CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%arg0

func.func @unit_index(%a: tensor<1xindex>) -> tensor<1xindex> {
  %r = linalg.map outs(%a : tensor<1xindex>) (%o: index) { %i = linalg.index 0 : index linalg.yield %i : index }
  return %r : tensor<1xindex>
}
// CHECK-LABEL: @unit_index(
// CHECK-NEXT: arith.constant 0 : index

func.func @merge_transposes(%a: !m, %b: !t, %c: !m) -> !m {
  %0 = linalg.transpose ins(%a : !m) outs(%b : !t) permutation = [1, 0]
  %r = linalg.transpose ins(%0 : !t) outs(%c : !m) permutation = [1, 0]
  return %r : !m
}
// CHECK-LABEL: @merge_transposes(
// CHECK-NEXT: return %arg0

func.func @transpose_before_broadcast(%a: !v, %b: !m, %c: !t) -> !t {
  %0 = linalg.broadcast ins(%a : !v) outs(%b : !m) dimensions = [1]
  %r = linalg.transpose ins(%0 : !m) outs(%c : !t) permutation = [1, 0]
  return %r : !t
}
// CHECK-LABEL: @transpose_before_broadcast(
// CHECK-NEXT: linalg.broadcast ins(%arg0 : {{.*}}) outs(%arg2 : {{.*}}) dimensions = [0]

func.func @merge_broadcasts(%a: !v, %b: !m, %c: tensor<3x4x6xf32>) -> tensor<3x4x6xf32> {
  %i = linalg.broadcast ins(%a : !v) outs(%a : !v) dimensions = []
  %0 = linalg.broadcast ins(%i : !v) outs(%b : !m) dimensions = [1]
  %r = linalg.broadcast ins(%0 : !m) outs(%c : tensor<3x4x6xf32>) dimensions = [0]
  return %r : tensor<3x4x6xf32>
}
// CHECK-LABEL: @merge_broadcasts(
// CHECK-NEXT: linalg.broadcast ins(%arg0 : {{.*}}) outs(%arg2 : {{.*}}) dimensions = [0, 2]

func.func @cast_of_result_and_static_sizes(%a: !d, %b: !d) -> !m {
  %0 = linalg.exp ins(%a : !d) outs(%b : !d) -> !d
  %r = tensor.cast %0 : !d to !m
  return %r : !m
}
// CHECK-LABEL: @cast_of_result_and_static_sizes(
// CHECK-NEXT: tensor.cast %arg1 : {{.*}} to tensor<4x6xf32>
// CHECK-NEXT: tensor.cast %arg0 : {{.*}} to tensor<4x6xf32>
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: return

func.func @moves_of_fill(%x: f32, %a: !m, %b: !t, %c: !t) -> tensor<24xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%a : !m) -> !m
  %1 = linalg.transpose ins(%0 : !m) outs(%b : !t) permutation = [1, 0]
  %2 = linalg.copy ins(%1 : !t) outs(%c : !t) -> !t
  %r = tensor.collapse_shape %2 [[0, 1]] : !t into tensor<24xf32>
  return %r : tensor<24xf32>
}
// CHECK-LABEL: @moves_of_fill(
// CHECK-NEXT: tensor.collapse_shape %arg3
// CHECK-NEXT: linalg.fill ins(%arg0
// CHECK-NEXT: return

func.func @copy_over_fill(%x: f32, %a: !m, %b: !m) -> !m {
  %0 = linalg.fill ins(%x : f32) outs(%a : !m) -> !m
  %r = linalg.copy ins(%b : !m) outs(%0 : !m) -> !m
  return %r : !m
}
// CHECK-LABEL: @copy_over_fill(
// CHECK-NEXT: linalg.copy ins(%arg2 : {{.*}}) outs(%arg1

func.func @extract_of_padded_concat_of_fills(%x: f32, %a: !v, %i: index) -> f32 {
  %0 = linalg.fill ins(%x : f32) outs(%a : !v) -> !v
  %1 = tensor.concat dim(0) %0, %0 : (!v, !v) -> tensor<8xf32>
  %2 = tensor.pad %1 low[1] high[0] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<8xf32> to tensor<9xf32>
  %r = tensor.extract %2[%i] : tensor<9xf32>
  return %r : f32
}
// CHECK-LABEL: @extract_of_padded_concat_of_fills(
// CHECK-NEXT: return %arg0

func.func @insert_pad_into_fill(%x: f32, %a: !v, %b: tensor<9xf32>) -> tensor<9xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%b : tensor<9xf32>) -> tensor<9xf32>
  %1 = tensor.pad %a low[1] high[0] { ^bb0(%j: index): tensor.yield %x : f32 } : !v to tensor<5xf32>
  %r = tensor.insert_slice %1 into %0[2] [5] [1] : tensor<5xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// CHECK-LABEL: @insert_pad_into_fill(
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: tensor.insert_slice %arg1 into %0[3] [4] [1]

func.func @pack_of_fill(%x: f32, %a: !m, %b: !p) -> !p {
  %0 = linalg.fill ins(%x : f32) outs(%a : !m) -> !m
  %r = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %b : !m -> !p
  return %r : !p
}
// CHECK-LABEL: @pack_of_fill(
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg2

func.func @pack_of_splat(%b: !p) -> !p {
  %0 = arith.constant dense<2.0> : !m
  %r = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %b : !m -> !p
  return %r : !p
}
// CHECK-LABEL: @pack_of_splat(
// CHECK-NEXT: arith.constant dense<2.000000e+00> : tensor<2x6x2xf32>

func.func @unpack_of_pack_with_unused_padding(%x: f32, %a: !m, %b: !p, %c: !m) -> !m {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %b : !m -> !p
  %r = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %c : !p -> !m
  return %r : !m
}
// CHECK-LABEL: @unpack_of_pack_with_unused_padding(
// CHECK-NEXT: return %arg1

func.func @pack_of_unpack(%a: !p, %b: !m, %c: !p) -> !p {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %b : !p -> !m
  %r = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %c : !m -> !p
  return %r : !p
}
// CHECK-LABEL: @pack_of_unpack(
// CHECK-NEXT: return %arg0

func.func @slice_of_unpack_over_result(%x: f32, %a: !p, %b: !m) -> tensor<3x6xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%b : !m) -> !m
  %1 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %0 : !p -> !m
  %r = tensor.extract_slice %1[0, 0] [3, 6] [1, 1] : !m to tensor<3x6xf32>
  return %r : tensor<3x6xf32>
}
// CHECK-LABEL: @slice_of_unpack_over_result(
// CHECK-NEXT: tensor.extract_slice %arg2[0, 0] [3, 6]
// CHECK-NEXT: linalg.unpack %arg1

func.func @sizes_into_tiling(%a: !p, %b: !d, %n: index) -> !d {
  %0 = tensor.cast %a : !p to tensor<?x?x?xf32>
  %r = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<?x?x?xf32> -> !d
  return %r : !d
}
// CHECK-LABEL: @sizes_into_tiling(
// CHECK-NEXT: tensor.cast %arg1 : {{.*}} to tensor<?x6xf32>
// CHECK-NEXT: linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2]
