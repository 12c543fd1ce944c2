// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%n: index, %x: f32, %v: vector<2x4xf32>, %m: memref<?x?xf32>) {
  %0 = vector.broadcast %x : f32 to vector<4xf32>
  %1 = vector.extract %v[%n] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.shuffle %0, %1 [7, 0] : vector<4xf32>, vector<4xf32>
  %3 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.reduction <add>, %1 : vector<4xf32> into f32
  %5 = vector.transfer_read %m[%n, %n], %x {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
  vector.store %5, %m[%n, %n] : memref<?x?xf32>, vector<4xf32>
  return
}

// CHECK:      func.func @f(%arg0: index, %arg1: f32, %arg2: vector<2x4xf32>, %arg3: memref<?x?xf32>) {
// CHECK-NEXT:   %0 = vector.broadcast %arg1 : f32 to vector<4xf32>
// CHECK-NEXT:   %1 = vector.extract %arg2[%arg0] : vector<4xf32> from vector<2x4xf32>
// CHECK-NEXT:   %2 = vector.shuffle %0, %1 [7, 0] : vector<4xf32>, vector<4xf32>
// CHECK-NEXT:   %3 = vector.transpose %arg2, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
// CHECK-NEXT:   %4 = vector.reduction <add>, %1 : vector<4xf32> into f32
// CHECK-NEXT:   %5 = vector.transfer_read %arg3[%arg0, %arg0], %arg1 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT:   vector.store %5, %arg3[%arg0, %arg0] : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT:   return
// CHECK-NEXT: }
