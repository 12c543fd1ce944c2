// RUN: gomlir-opt %s --canonicalize | FileCheck %s

#dot = {
  indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"]
}

// CHECK-LABEL: @sum_after_contraction(
// CHECK: %[[DOT:.*]] = vector.contract {{.*}} %arg0, %arg0, %cst
// CHECK-NEXT: arith.addf %[[DOT]], %arg1 : f32
// CHECK-NEXT: vector.contract {{.*}} %arg0, %arg0, %arg1
func.func @sum_after_contraction(%v: vector<4xf32>, %x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = vector.contract #dot %v, %v, %zero, : vector<4xf32>, vector<4xf32> into f32
  %1 = arith.addf %0, %x : f32
  %2 = arith.addf %0, %x fastmath<reassoc,nsz> : f32
  return %1, %2 : f32, f32
}

// CHECK-LABEL: @reduction_of_no_lanes(
// CHECK-NEXT: vector.mask %arg1 { vector.reduction <mul>
func.func @reduction_of_no_lanes(%v: vector<1xi32>, %mask: vector<1xi1>) -> i32 {
  %0 = vector.mask %mask { vector.reduction <mul>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %0 : i32
}

// CHECK-LABEL: @slice_of_negative_mask(
// CHECK: %[[SIZE:.*]] = arith.maxsi %arg0, %c0
// CHECK-NEXT: arith.subi %[[SIZE]], %c3
func.func @slice_of_negative_mask(%n: index) -> vector<2xi1> {
  %0 = vector.create_mask %n : vector<8xi1>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8xi1> to vector<2xi1>
  return %1 : vector<2xi1>
}

// CHECK-LABEL: @load_through_cast(
// CHECK-NEXT: %cast = memref.cast
// CHECK-NEXT: vector.load %cast
func.func @load_through_cast(%m: memref<8xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
  %0 = memref.cast %m : memref<8xf32, strided<[?]>> to memref<8xf32>
  %1 = vector.load %0[%i] : memref<8xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

// CHECK-LABEL: @masked_gather(
// CHECK: vector.mask %arg2 { vector.gather
func.func @masked_gather(%m: memref<8xf32>, %i: index, %mask: vector<2xi1>, %v: vector<2xf32>) -> vector<2xf32> {
  %steps = arith.constant dense<[0, 1]> : vector<2xindex>
  %0 = vector.mask %mask {
    vector.gather %m[%i][%steps], %mask, %v : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  } : vector<2xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @packed_rows(
// CHECK: vector.compressstore
func.func @packed_rows(%m: memref<4x8xf32>, %i: index, %v: vector<2x2xf32>) {
  %all = arith.constant dense<true> : vector<2x2xi1>
  vector.compressstore %m[%i, %i], %all, %v : memref<4x8xf32>, vector<2x2xi1>, vector<2x2xf32>
  return
}

// CHECK-LABEL: @read_as_other_elements(
// CHECK: vector.transfer_read
func.func @read_as_other_elements(%t: tensor<8xi32>, %i: index, %v: vector<2xf32>, %pad: i32) -> vector<2xi32> {
  %0 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<2xf32>, tensor<8xi32>
  %1 = vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<8xi32>, vector<2xi32>
  return %1 : vector<2xi32>
}

// CHECK-LABEL: @repeats_of_unknown_length(
// CHECK: vector.shape_cast
func.func @repeats_of_unknown_length(%v: vector<3x1xf32>) -> vector<2x3x[4]xf32> {
  %0 = vector.broadcast %v : vector<3x1xf32> to vector<[2]x3x4xf32>
  %1 = vector.shape_cast %0 : vector<[2]x3x4xf32> to vector<2x3x[4]xf32>
  return %1 : vector<2x3x[4]xf32>
}
