// RUN: gomlir-opt %s --canonicalize | FileCheck %s

!d = tensor<?xf32>
!s = tensor<4xf32>
!m = tensor<?x?xf32>

func.func @casts(%t: !s, %u: !d, %b: tensor<4xi32>, %n: index) -> (tensor<*xf32>, !d, tensor<4xui32>, !s, !s) {
  %a = tensor.cast %t : !s to !d
  %0 = tensor.cast %a : !d to tensor<*xf32>
  %checked = tensor.cast %u : !d to !s
  %1 = tensor.cast %checked : !s to !d
  %f = tensor.bitcast %b : tensor<4xi32> to !s
  %2 = tensor.bitcast %f : !s to tensor<4xui32>
  %e = tensor.empty(%n) : !d
  %3 = tensor.cast %e : !d to !s
  %s = tensor.extract_slice %u[1] [%n] [1] : !d to !d
  %4 = tensor.cast %s : !d to !s
  return %0, %1, %2, %3, %4 : tensor<*xf32>, !d, tensor<4xui32>, !s, !s
}
// CHECK-LABEL: @casts(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<*xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg1 : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %cast_0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %0 = tensor.bitcast %arg2 : tensor<4xi32> to tensor<4xui32>
// CHECK-NEXT: %1 = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg1[1] [4] [1] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: return %cast, %cast_1, %0, %1, %extracted_slice : tensor<*xf32>, tensor<?xf32>, tensor<4xui32>, tensor<4xf32>, tensor<4xf32>

func.func @constant_sizes(%t: !d, %u: !d, %x: f32) -> (!d, !d, !d, !d, !d) {
  %c4 = arith.constant 4 : index
  %0 = tensor.empty(%c4) : !d
  %1 = tensor.generate %c4 { ^bb0(%i: index): tensor.yield %x : f32 } : !d
  %2 = tensor.extract_slice %t[%c4] [%c4] [1] : !d to !d
  %3 = tensor.insert_slice %u into %t[%c4] [%c4] [1] : !d into !d
  %4 = tensor.pad %2 low[%c4] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !d
  return %0, %1, %2, %3, %4 : !d, !d, !d, !d, !d
}
// CHECK-LABEL: @constant_sizes(
// CHECK-NEXT: %0 = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<4xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %generated : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[4] [4] [1] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %extracted_slice : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %cast_2 = tensor.cast %arg1 : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %cast_2 into %arg0[4] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[4] high[1] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<4xf32> to tensor<9xf32>
// CHECK-NEXT: %cast_3 = tensor.cast %padded : tensor<9xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast, %cast_0, %cast_1, %inserted_slice, %cast_3 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>

func.func @cast_operands(%t: !s, %u: !d, %n: index, %x: f32) -> (!d, !d, !d, !d) {
  %c = tensor.cast %t : !s to !d
  %0 = tensor.insert %x into %c[%n] : !d
  %1 = tensor.extract_slice %c[0] [%n] [1] : !d to !d
  %2 = tensor.insert_slice %c into %u[0] [%n] [1] : !d into !d
  %3 = tensor.pad %c low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !d
  return %0, %1, %2, %3 : !d, !d, !d, !d
}
// CHECK-LABEL: @cast_operands(
// CHECK-NEXT: %inserted = tensor.insert %arg3 into %arg0[%arg2] : tensor<4xf32>
// CHECK-NEXT: %cast = tensor.cast %inserted : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [%arg2] [1] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[1] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg3 : f32
// CHECK-NEXT: } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %padded : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast, %extracted_slice, %inserted_slice, %cast_0 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>

func.func @extracts(%t: tensor<4xi32>, %n: index) -> (index, index) {
  %g = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %g[%n] : tensor<?xindex>
  %c = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %c[%n] : tensor<4xindex>
  return %0, %1 : index, index
}
// CHECK-LABEL: @extracts(
// CHECK-NEXT: %0 = arith.muli %arg1, %arg1 : index
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
// CHECK-NEXT: %1 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: return %0, %1 : index, index

func.func @concats(%t: tensor<2x3xf32>, %u: tensor<1x?xf32>) -> (!m, !m) {
  %0 = tensor.concat dim(0) %t : (tensor<2x3xf32>) -> !m
  %1 = tensor.concat dim(0) %t, %u : (tensor<2x3xf32>, tensor<1x?xf32>) -> !m
  return %0, %1 : !m, !m
}
// CHECK-LABEL: @concats(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2x3xf32> to tensor<?x?xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg1 : tensor<1x?xf32> to tensor<1x3xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %arg0, %cast_0 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %concat : tensor<3x3xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast, %cast_1 : tensor<?x?xf32>, tensor<?x?xf32>

!a = tensor<2x3x4xf32>
!b = tensor<6x4xf32>
!c = tensor<24xf32>
func.func @regroupings(%t: !a, %u: !c) -> (!c, !b, !a, !b, !c) {
  %b = tensor.collapse_shape %t [[0, 1], [2]] : !a into !b
  %0 = tensor.collapse_shape %b [[0, 1]] : !b into !c
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 4] : !c into !b
  %e = tensor.expand_shape %u [[0, 1]] output_shape [6, 4] : !c into !b
  %2 = tensor.expand_shape %e [[0, 1], [2]] output_shape [2, 3, 4] : !b into !a
  %3 = tensor.collapse_shape %2 [[0, 1], [2]] : !a into !b
  %4 = tensor.collapse_shape %2 [[0, 1, 2]] : !a into !c
  return %0, %1, %2, %3, %4 : !c, !b, !a, !b, !c
}
// CHECK-LABEL: @regroupings(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
// CHECK-NEXT: %collapsed_0 = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
// CHECK-NEXT: %expanded = tensor.expand_shape %arg1 {{\[}}[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
// CHECK-NEXT: %expanded_1 = tensor.expand_shape %arg1 {{\[}}[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
// CHECK-NEXT: return %collapsed, %collapsed_0, %expanded, %expanded_1, %arg1 : tensor<24xf32>, tensor<6x4xf32>, tensor<2x3x4xf32>, tensor<6x4xf32>, tensor<24xf32>

func.func @regrouped_sources(%t: !b, %u: !s, %x: f32) -> (!d, !m, !c, tensor<1x2xf32>) {
  %c2 = arith.constant 2 : index
  %ct = tensor.cast %t : !b to !m
  %0 = tensor.collapse_shape %ct [[0, 1]] : !m into !d
  %cu = tensor.cast %u : !s to !d
  %1 = tensor.expand_shape %cu [[0, 1]] output_shape [%c2, %c2] : !d into !m
  %s = tensor.splat %x : !b
  %2 = tensor.collapse_shape %s [[0, 1]] : !b into !c
  %l = tensor.from_elements %x, %x : tensor<2xf32>
  %3 = tensor.expand_shape %l [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  return %0, %1, %2, %3 : !d, !m, !c, tensor<1x2xf32>
}
// CHECK-LABEL: @regrouped_sources(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
// CHECK-NEXT: %cast = tensor.cast %collapsed : tensor<24xf32> to tensor<?xf32>
// CHECK-NEXT: %expanded = tensor.expand_shape %arg1 {{\[}}[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %expanded : tensor<2x2xf32> to tensor<?x?xf32>
// CHECK-NEXT: %splat = tensor.splat %arg2 : tensor<24xf32>
// CHECK-NEXT: %from_elements = tensor.from_elements %arg2, %arg2 : tensor<1x2xf32>
// CHECK-NEXT: return %cast, %cast_0, %splat, %from_elements : tensor<?xf32>, tensor<?x?xf32>, tensor<24xf32>, tensor<1x2xf32>

func.func @pads(%t: !d, %n: index, %x: f32) -> (!s, !d, !s, !d) {
  %0 = tensor.pad %t low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !s
  %1 = tensor.pad %t nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !d
  %p = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !d
  %2 = tensor.cast %p : !d to !s
  %q = tensor.pad %t low[1] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !d
  %3 = tensor.pad %q low[2] high[3] { ^bb0(%i: index): tensor.yield %x : f32 } : !d to !d
  return %0, %1, %2, %3 : !s, !d, !s, !d
}
// CHECK-LABEL: @pads(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %padded = tensor.pad %arg0 nofold low[0] high[0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %padded_0 = tensor.pad %arg0 low[%arg1] high[0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %0 = affine.apply #map()[%arg1]
// CHECK-NEXT: %padded_1 = tensor.pad %arg0 low[3] high[%0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast, %padded, %padded_0, %padded_1 : tensor<4xf32>, tensor<?xf32>, tensor<4xf32>, tensor<?xf32>

func.func @crossing_pads(%t: tensor<9x9xf32>, %n: index, %k: index) -> tensor<5x3xf32> {
  %x = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %t[2, 0] [%n, 9] [1, 1] : tensor<9x9xf32> to tensor<?x9xf32>
  %1 = tensor.pad %0 low[0, 0] high[%k, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<?x9xf32> to tensor<5x9xf32>
  %2 = tensor.extract_slice %1[0, 1] [5, %k] [1, 1] : tensor<5x9xf32> to tensor<5x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %n] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<5x?xf32> to tensor<5x3xf32>
  return %3 : tensor<5x3xf32>
}
// CHECK-LABEL: @crossing_pads(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[2, 1] [%arg1, %arg2] [1, 1] : tensor<9x9xf32> to tensor<?x?xf32>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[0, 0] high[%arg2, %arg1] {
// CHECK-NEXT: ^bb0(%arg3: index, %arg4: index):
// CHECK-NEXT: tensor.yield %cst : f32
// CHECK-NEXT: } : tensor<?x?xf32> to tensor<5x3xf32>
// CHECK-NEXT: return %padded : tensor<5x3xf32>

func.func @loops(%t: !s, %one: tensor<1xf32>, %n: index, %k: index, %x: f32) -> (!d, !d, index) {
  %c = tensor.cast %t : !s to !d
  %0 = scf.for %i = %k to %n step %k iter_args(%a = %c) -> !d {
    %w = tensor.insert %x into %a[%i] : !d
    scf.yield %w : !d
  }
  %1 = scf.forall (%i) in (%n) shared_outs(%a = %c) -> !d {
    scf.forall.in_parallel { tensor.parallel_insert_slice %one into %a[%i] [1] [1] : tensor<1xf32> into !d }
  }
  %2 = tensor.dim %1, %k : !d
  return %0, %1, %2 : !d, !d, index
}
// CHECK-LABEL: @loops(
// CHECK-NEXT: %0 = scf.for %arg5 = %arg3 to %arg2 step %arg3 iter_args(%arg6 = %arg0) -> (tensor<4xf32>) {
// CHECK-NEXT: %inserted = tensor.insert %arg4 into %arg6[%arg5] : tensor<4xf32>
// CHECK-NEXT: scf.yield %inserted : tensor<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %1 = scf.forall (%arg5) in (%arg2) shared_outs(%arg6 = %arg0) -> (tensor<4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg6[%arg5] [1] [1] : tensor<1xf32> into tensor<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %cast_0 = tensor.cast %1 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg3 : tensor<4xf32>
// CHECK-NEXT: return %cast, %cast_0, %dim : tensor<?xf32>, tensor<?xf32>, index
