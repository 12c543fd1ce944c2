// RUN: gomlir-opt %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --implicit-check-not=tensor
// RUN: gomlir-opt %s --one-shot-bufferize="deny-ops=linalg.fill deny-dialects=scf,vector" | FileCheck %s --check-prefix=DENY

// CHECK-LABEL: func @tile
// CHECK-NOT: memref.alloc
// CHECK: %[[PART:.*]] = memref.subview %arg0[%arg2] [4] [1]
// CHECK: linalg.fill {{.*}} outs(%[[PART]]
// CHECK-NOT: memref.alloc
// DENY-LABEL: func @tile
// DENY: memref.subview
// DENY: linalg.fill {{.*}} -> tensor<4xf32>
func.func @tile(%t: tensor<16xf32>, %x: f32, %i: index) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %f = linalg.fill ins(%x : f32) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %f into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @while_loop
// CHECK: scf.while (%{{.*}} = %arg0) : (memref<4xi1>) -> memref<4xi1>
// CHECK: memref.store
func.func @while_loop(%t: tensor<4xi1>, %i: index, %b: i1) -> tensor<4xi1> {
  %r = scf.while (%a = %t) : (tensor<4xi1>) -> tensor<4xi1> {
    %go = tensor.extract %a[%i] : tensor<4xi1>
    scf.condition(%go) %a : tensor<4xi1>
  } do {
  ^bb0(%a: tensor<4xi1>):
    %n = tensor.insert %b into %a[%i] : tensor<4xi1>
    scf.yield %n : tensor<4xi1>
  }
  return %r : tensor<4xi1>
}

// CHECK-LABEL: func @masked
// CHECK: vector.mask %arg2 { vector.transfer_write %arg1, %arg0[%arg3] : vector<4xf32>, memref<4xf32> } : vector<4xi1>
func.func @masked(%t: tensor<4xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<4xf32> {
  %r = vector.mask %m { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @padded
// CHECK: %[[NEW:.*]] = memref.alloc() {alignment = 64 : i64} : memref<6xf32>
// CHECK: linalg.map outs(%[[NEW]]
// CHECK: memref.subview %[[NEW]][1] [4] [1]
func.func @padded(%t: tensor<4xf32>, %x: f32) -> tensor<6xf32> {
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @recursive
// CHECK: call @recursive(%{{.*}}) : (memref<4xf32>) -> memref<4xf32>
func.func @recursive(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = call @recursive(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
