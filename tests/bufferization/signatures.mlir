// RUN: gomlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @both
// CHECK-SAME: -> (memref<2xi8>, memref<?xi8>)
func.func private @both(%m: memref<6xi8>) -> (tensor<2xi8>, memref<?xi8>) {
  %t = arith.constant dense<1> : tensor<2xi8>
  %c = memref.cast %m : memref<6xi8> to memref<?xi8>
  return %t, %c : tensor<2xi8>, memref<?xi8>
}

func.func @caller(%m: memref<6xi8>) -> memref<?xi8> {
  %r:2 = call @both(%m) : (memref<6xi8>) -> (tensor<2xi8>, memref<?xi8>)
  return %r#1 : memref<?xi8>
}

// -----

// CHECK-LABEL: @pointed_to
// CHECK-SAME: -> memref<*xi8>
func.func @pointed_to(%m: memref<6xi8>) -> memref<*xi8> {
  %f = constant @pointed_to : (memref<6xi8>) -> memref<*xi8>
  %c = memref.cast %m : memref<6xi8> to memref<*xi8>
  return %c : memref<*xi8>
}

// -----

func.func private @rows(tensor<?x3xf32> {bufferization.access = "read"})
func.func private @spread(tensor<4xf32> {bufferization.buffer_layout = strided<[2], offset: ?>})

// CHECK-LABEL: @other_space
// CHECK: %[[FAR:.*]] = memref.alloc(%arg0) {{.*}} : memref<?x3xf32, 3>
// CHECK: %[[NEAR:.*]] = memref.alloc(%{{.*}}) {{.*}} : memref<?x3xf32>
// CHECK-NEXT: memref.copy %[[FAR]], %[[NEAR]]
// CHECK: call @rows
// CHECK: memref.alloc() {{.*}} : memref<4xf32, strided<[2]>>
// CHECK: call @spread
func.func @other_space(%n: index, %v: tensor<4xf32>) {
  %t = bufferization.alloc_tensor(%n) {memory_space = 3 : i64} : tensor<?x3xf32>
  call @rows(%t) : (tensor<?x3xf32>) -> ()
  call @spread(%v) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @on_tensors(%t: tensor<2xf32>) {
  // expected-error@below {{would keep the tensors that @on_tensors loses from its signature}}
  %f = constant @on_tensors : (tensor<2xf32>) -> ()
  return
}
