// RUN: gomlir-opt %s --eliminate-empty-tensors | FileCheck %s
// RUN: gomlir-opt %s --empty-tensor-to-alloc-tensor | FileCheck %s --check-prefix=ALLOC

!d = tensor<?xf32>

func.func @into_slice(%t: !d, %n: index, %x: f32) -> !d {
  %e = tensor.empty(%n) : !d
  %at = arith.addi %n, %n : index
  %a = tensor.insert %x into %e[%n] : !d
  %b = tensor.insert %x into %a[%at] : !d
  %0 = tensor.insert_slice %b into %t[%at] [%n] [1] : !d into !d
  return %0 : !d
}
// CHECK-LABEL: @into_slice(
// CHECK-NEXT: %0 = tensor.empty(%arg1) : tensor<?xf32>
// CHECK-NEXT: %1 = arith.addi %arg1, %arg1 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%1] [%arg1] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %inserted = tensor.insert %arg2 into %extracted_slice[%arg1] : tensor<?xf32>
// CHECK-NEXT: %inserted_0 = tensor.insert %arg2 into %inserted[%1] : tensor<?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %inserted_0 into %arg0[%1] [%arg1] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %inserted_slice : tensor<?xf32>
// ALLOC-LABEL: @into_slice(
// ALLOC-NEXT: %0 = bufferization.alloc_tensor(%arg1) : tensor<?xf32>
// ALLOC-NEXT: %1 = arith.addi %arg1, %arg1 : index
// ALLOC-NEXT: %inserted = tensor.insert %arg2 into %0[%arg1] : tensor<?xf32>
// ALLOC-NEXT: %inserted_0 = tensor.insert %arg2 into %inserted[%1] : tensor<?xf32>
// ALLOC-NEXT: %inserted_slice = tensor.insert_slice %inserted_0 into %arg0[%1] [%arg1] [1] : tensor<?xf32> into tensor<?xf32>
// ALLOC-NEXT: return %inserted_slice : tensor<?xf32>

func.func @offset_is_hoisted(%t: !d, %n: index, %x: f32) -> !d {
  %e = tensor.empty(%n) : !d
  %a = tensor.insert %x into %e[%n] : !d
  %at = arith.addi %n, %n : index
  %0 = tensor.insert_slice %a into %t[%at] [%n] [1] : !d into !d
  return %0 : !d
}
// CHECK-LABEL: @offset_is_hoisted(
// CHECK-NEXT: %0 = tensor.empty(%arg1) : tensor<?xf32>
// CHECK-NEXT: %1 = arith.addi %arg1, %arg1 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%1] [%arg1] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %inserted = tensor.insert %arg2 into %extracted_slice[%arg1] : tensor<?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %inserted into %arg0[%1] [%arg1] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %inserted_slice : tensor<?xf32>
// ALLOC-LABEL: @offset_is_hoisted(
// ALLOC-NEXT: %0 = bufferization.alloc_tensor(%arg1) : tensor<?xf32>
// ALLOC-NEXT: %inserted = tensor.insert %arg2 into %0[%arg1] : tensor<?xf32>
// ALLOC-NEXT: %1 = arith.addi %arg1, %arg1 : index
// ALLOC-NEXT: %inserted_slice = tensor.insert_slice %inserted into %arg0[%1] [%arg1] [1] : tensor<?xf32> into tensor<?xf32>
// ALLOC-NEXT: return %inserted_slice : tensor<?xf32>

func.func @destination_needs_the_source(%n: index, %x: f32) -> !d {
  %e = tensor.empty(%n) : !d
  %a = tensor.insert %x into %e[%n] : !d
  %t = tensor.concat dim(0) %a, %a : (!d, !d) -> !d
  %0 = tensor.insert_slice %a into %t[1] [%n] [1] : !d into !d
  return %0 : !d
}
// CHECK-LABEL: @destination_needs_the_source(
// CHECK-NEXT: %0 = tensor.empty(%arg0) : tensor<?xf32>
// CHECK-NEXT: %inserted = tensor.insert %arg1 into %0[%arg0] : tensor<?xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %inserted, %inserted : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %inserted into %concat[1] [%arg0] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %inserted_slice : tensor<?xf32>
// ALLOC-LABEL: @destination_needs_the_source(
// ALLOC-NEXT: %0 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
// ALLOC-NEXT: %inserted = tensor.insert %arg1 into %0[%arg0] : tensor<?xf32>
// ALLOC-NEXT: %concat = tensor.concat dim(0) %inserted, %inserted : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// ALLOC-NEXT: %inserted_slice = tensor.insert_slice %inserted into %concat[1] [%arg0] [1] : tensor<?xf32> into tensor<?xf32>
// ALLOC-NEXT: return %inserted_slice : tensor<?xf32>

func.func @into_buffer(%m: memref<?xf32>, %n: index, %x: f32) {
  %e = tensor.empty(%n) : !d
  %a = tensor.insert %x into %e[%n] : !d
  bufferization.materialize_in_destination %a in restrict writable %m : (!d, memref<?xf32>) -> ()
  return
}
// CHECK-LABEL: @into_buffer(
// CHECK-NEXT: %0 = bufferization.to_tensor %arg0 restrict writable : memref<?xf32> to tensor<?xf32>
// CHECK-NEXT: %1 = tensor.empty(%arg1) : tensor<?xf32>
// CHECK-NEXT: %inserted = tensor.insert %arg2 into %0[%arg1] : tensor<?xf32>
// CHECK-NEXT: bufferization.materialize_in_destination %inserted in writable %arg0 : (tensor<?xf32>, memref<?xf32>) -> ()
// CHECK-NEXT: return
// ALLOC-LABEL: @into_buffer(
// ALLOC-NEXT: %0 = bufferization.alloc_tensor(%arg1) : tensor<?xf32>
// ALLOC-NEXT: %inserted = tensor.insert %arg2 into %0[%arg1] : tensor<?xf32>
// ALLOC-NEXT: bufferization.materialize_in_destination %inserted in restrict writable %arg0 : (tensor<?xf32>, memref<?xf32>) -> ()
// ALLOC-NEXT: return
