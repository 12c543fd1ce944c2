// RUN: gomlir-opt %s --canonicalize | FileCheck %s

!d = tensor<?xf32>
!s = tensor<4xf32>
!m = tensor<?x?xf32>

func.func @sizes(%t: tensor<4x?xf32>, %n: index, %x: f32) -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.dim %t, %c0 : tensor<4x?xf32>
  %1 = tensor.rank %t : tensor<4x?xf32>
  %s = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %2 = tensor.dim %s, %c1 : tensor<2x?xf32>
  %g = tensor.generate %n { ^bb0(%i: index): tensor.yield %x : f32 } : !d
  %3 = tensor.dim %g, %c0 : !d
  %e = tensor.empty(%n) : !d
  %w = tensor.insert %x into %e[%n] : !d
  %4 = tensor.dim %w, %c0 : !d
  %c = tensor.cast %t : tensor<4x?xf32> to !m
  %5 = tensor.dim %c, %n : !m
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}
// CHECK-LABEL: @sizes(
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg1 : tensor<4x?xf32>
// CHECK-NEXT: return %c4, %c2, %arg1, %arg1, %arg1, %dim : index, index, index, index, index, index

func.func @elements(%t: !s, %n: index, %x: f32) -> (f32, f32, f32, f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %dense = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %sparse = arith.constant sparse<[[0, 1], [1, 1]], [5.0, 6.0]> : tensor<2x2xf32>
  %0 = tensor.extract %dense[%c1, %c1] : tensor<2x2xf32>
  %1 = tensor.extract %sparse[%c1, %c1] : tensor<2x2xf32>
  %w = tensor.insert %x into %t[%c1] : !s
  %2 = tensor.extract %w[%c1] : !s
  %l = tensor.from_elements %0, %x : tensor<2xf32>
  %3 = tensor.extract %l[%c1] : tensor<2xf32>
  %4 = tensor.extract %l[%c9] : tensor<2xf32>
  %c = tensor.cast %t : !s to !d
  %5 = tensor.extract %c[%n] : !d
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @elements(
// CHECK-NEXT: %c9 = arith.constant 9 : index
// CHECK-NEXT: %cst = arith.constant 4.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 6.000000e+00 : f32
// CHECK-NEXT: %from_elements = tensor.from_elements %cst, %arg2 : tensor<2xf32>
// CHECK-NEXT: %extracted = tensor.extract %from_elements[%c9] : tensor<2xf32>
// CHECK-NEXT: %extracted_1 = tensor.extract %arg0[%arg1] : tensor<4xf32>
// CHECK-NEXT: return %cst, %cst_0, %arg2, %arg2, %extracted, %extracted_1 : f32, f32, f32, f32, f32, f32

!huge = tensor<1000000x1000000xi32>
!flat = tensor<1000000000000xi32>
func.func @huge_splats(%n: index, %at: tensor<3x1xindex>) -> (!flat, tensor<2xi32>, i32, tensor<3x1xi32>, tensor<2xi32>) {
  %x = arith.constant 7 : i32
  %s = tensor.splat %x : !huge
  %w = tensor.insert %x into %s[%n, %n] : !huge
  %0 = tensor.collapse_shape %w [[0, 1]] : !huge into !flat
  %1 = tensor.extract_slice %0[%n] [2] [1] : !flat to tensor<2xi32>
  %2 = tensor.extract %0[%n] : !flat
  %3 = tensor.gather %0[%at] gather_dims([0]) : (!flat, tensor<3x1xindex>) -> tensor<3x1xi32>
  %4 = tensor.from_elements %x, %2 : tensor<2xi32>
  return %0, %1, %2, %3, %4 : !flat, tensor<2xi32>, i32, tensor<3x1xi32>, tensor<2xi32>
}
// CHECK-LABEL: @huge_splats(
// CHECK-NEXT: %cst = arith.constant dense<7> : tensor<1000000000000xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<7> : tensor<2xi32>
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: %cst_1 = arith.constant dense<7> : tensor<3x1xi32>
// CHECK-NEXT: return %cst, %cst_0, %c7_i32, %cst_1, %cst_0 : tensor<1000000000000xi32>, tensor<2xi32>, i32, tensor<3x1xi32>, tensor<2xi32>

func.func @slices(%t: !d, %u: !s, %v: !s, %n: index) -> (!s, !s, !d, !s, !d) {
  %0 = tensor.extract_slice %u[0] [4] [1] : !s to !s
  %1 = tensor.insert_slice %u into %v[0] [4] [1] : !s into !s
  %a = tensor.insert_slice %u into %t[%n] [4] [1] : !s into !d
  %2 = tensor.insert_slice %v into %a[%n] [4] [1] : !s into !d
  %3 = tensor.extract_slice %2[%n] [4] [1] : !d to !s
  %b = tensor.extract_slice %t[%n] [4] [2] : !d to !s
  %4 = tensor.insert_slice %b into %t[%n] [4] [2] : !s into !d
  return %0, %1, %2, %3, %4 : !s, !s, !d, !s, !d
}
// CHECK-LABEL: @slices(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT: return %arg1, %arg1, %inserted_slice, %arg2, %arg0 : tensor<4xf32>, tensor<4xf32>, tensor<?xf32>, tensor<4xf32>, tensor<?xf32>

func.func @reshapes(%t: !m, %shape: tensor<2xi32>, %one: tensor<1xindex>, %n: index) -> (!m, !m, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %d0 = tensor.dim %t, %c0 : !m
  %d1 = tensor.dim %t, %c1 : !m
  %own = tensor.from_elements %d0, %d1 : tensor<2xindex>
  %0 = tensor.reshape %t(%own) : (!m, tensor<2xindex>) -> !m
  %flat = tensor.reshape %t(%one) : (!m, tensor<1xindex>) -> !d
  %1 = tensor.reshape %flat(%shape) : (!d, tensor<2xi32>) -> !m
  %2 = tensor.dim %1, %n : !m
  return %0, %1, %2 : !m, !m, index
}
// CHECK-LABEL: @reshapes(
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
// CHECK-NEXT: %extracted = tensor.extract %arg1[%arg3] : tensor<2xi32>
// CHECK-NEXT: %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: return %arg0, %reshape, %0 : tensor<?x?xf32>, tensor<?x?xf32>, index
