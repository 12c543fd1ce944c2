// RUN: gomlir-opt %s --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm=index-bitwidth=32 --run=main | FileCheck %s

// CHECK: ( 12, 12, 12, 12, 3 )
// CHECK-NEXT: ( ( ( 1, 2 ), ( 4, 6 ) ), ( ( 3, -1 ), ( 8, -1 ) ) )
// CHECK-NEXT: ( 0.0474259, 0.0179862, 0.00669285 )
// CHECK-NEXT: ( 2, 4 )
// CHECK-NEXT: ( ( 1, 3 ), ( 2, 4 ) )
// CHECK-NEXT: 12

memref.global "private" @numbers : memref<2x2xindex> = dense<[[1, 2], [3, 4]]>

func.func @grow(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %t) -> tensor<?xi32> {
    %longer = tensor.concat dim(0) %u, %u : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %sum = arith.addi %longer, %longer : tensor<?xi32>
    scf.yield %sum : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @corner() -> tensor<2xi32> {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %column = tensor.extract_slice %t[0, 1] [2, 1] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  return %column : tensor<2xi32>
}

func.func @copy(%from: memref<*xindex>, %to: memref<*xindex>) {
  memref.copy %from, %to : memref<*xindex> to memref<*xindex>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %three = arith.constant 3 : i32
  %t = tensor.splat %three[%c1] : tensor<?xi32>
  %grown = call @grow(%t, %c2) : (tensor<?xi32>, index) -> tensor<?xi32>
  %lanes = vector.transfer_read %grown[%c0], %three : tensor<?xi32>, vector<5xi32>
  vector.print %lanes : vector<5xi32>

  %rows = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 6.0, 8.0]]> : tensor<2x3xf32>
  %pad = arith.constant -1.0 : f32
  %tiles = tensor.empty() : tensor<2x2x2xf32>
  %packed = linalg.pack %rows padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xf32> -> tensor<2x2x2xf32>
  %p = vector.transfer_read %packed[%c0, %c0, %c0], %pad : tensor<2x2x2xf32>, vector<2x2x2xf32>
  vector.print %p : vector<2x2x2xf32>
  %empty = tensor.empty() : tensor<2x3xf32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %empty : tensor<2x2x2xf32> -> tensor<2x3xf32>
  %soft = linalg.softmax dimension(0) ins(%unpacked : tensor<2x3xf32>) outs(%empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %shares = vector.transfer_read %soft[%c0, %c0], %pad : tensor<2x3xf32>, vector<3xf32>
  vector.print %shares : vector<3xf32>
  %corner = call @corner() : () -> tensor<2xi32>
  %two = vector.transfer_read %corner[%c0], %three : tensor<2xi32>, vector<2xi32>
  vector.print %two : vector<2xi32>

  %g = memref.get_global @numbers : memref<2x2xindex>
  %turned = memref.transpose %g (i, j) -> (j, i) : memref<2x2xindex> to memref<2x2xindex, strided<[1, 2]>>
  %m = memref.alloc() : memref<2x2xindex>
  %from = memref.cast %turned : memref<2x2xindex, strided<[1, 2]>> to memref<*xindex>
  %to = memref.cast %m : memref<2x2xindex> to memref<*xindex>
  call @copy(%from, %to) : (memref<*xindex>, memref<*xindex>) -> ()
  %copied = vector.load %m[%c0, %c0] : memref<2x2xindex>, vector<2x2xindex>
  vector.print %copied : vector<2x2xindex>
  memref.dealloc %m : memref<2x2xindex>

  %updated = memref.alloca_scope -> i32 {
    %s = memref.alloca() : memref<2xi32>
    memref.store %three, %s[%c1] : memref<2xi32>
    %old = memref.atomic_rmw muli %three, %s[%c1] : (i32, memref<2xi32>) -> i32
    %nine = memref.generic_atomic_rmw %s[%c1] : memref<2xi32> {
    ^bb0(%x: i32):
      %y = arith.addi %x, %old : i32
      memref.atomic_yield %y : i32
    }
    %new = memref.load %s[%c1] : memref<2xi32>
    %true = arith.cmpi slt, %nine, %new : i32
    cf.assert %true, "it grew"
    memref.alloca_scope.return %new : i32
  }
  vector.print %updated : i32
  return
}
