// RUN: gomlir-opt %s --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm=index-bitwidth=32 --run=main | FileCheck %s

// CHECK: ( ( 1, 1, 0 ), ( 1, 1, 0 ) )
// CHECK-NEXT: ( ( 2, 4, 6 ), ( 8, 10, 12 ) )
// CHECK-NEXT: ( ( 14, 32 ), ( 32, 77 ) )
// CHECK-NEXT: ( -4, -5, -6 )
// CHECK-NEXT: -4
// CHECK-NEXT: ( 9, 12, 6 )
// CHECK-NEXT: ( ( 4, 5, 6 ), ( 4, 10, 18 ) )
// CHECK-NEXT: ( 4, 4, 5, 10, 6, 18 )
// CHECK-NEXT: ( ( 0, 5, 0 ) )
// CHECK-NEXT: ( ( 2, 5 ), ( 3, 6 ), ( -1, -1 ) )
// CHECK-NEXT: ( ( 1, 2, -4 ), ( 4, 3, 1 ) )
// CHECK-NEXT: 33546240
// CHECK-NEXT: 100% done

func.func @twice(%v: vector<2x3xi32>) -> vector<2x3xi32> {
  %r = arith.addi %v, %v : vector<2x3xi32>
  return %r : vector<2x3xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %mask = vector.create_mask %c2, %c2 : vector<2x3xi1>
  vector.print %mask : vector<2x3xi1>
  %loop = scf.for %i = %c0 to %c2 step %c1 iter_args(%v = %a) -> vector<2x3xi32> {
    %w = func.call @twice(%v) : (vector<2x3xi32>) -> vector<2x3xi32>
    %s = vector.shuffle %v, %w [3, 0] : vector<2x3xi32>, vector<2x3xi32>
    scf.yield %s : vector<2x3xi32>
  }
  vector.print %loop : vector<2x3xi32>
  %t = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %product = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
    affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]}
    %a, %t, %zero : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  vector.print %product : vector<2x2xi32>
  %row = vector.extract %a[%c1] : vector<3xi32> from vector<2x3xi32>
  %outer = vector.outerproduct %row, %pad, %row {kind = #vector.kind<minsi>} : vector<3xi32>, i32
  vector.print %outer : vector<3xi32>
  %most = vector.reduction <maxsi>, %outer : vector<3xi32> into i32
  vector.print %most : i32
  %sum = vector.mask %mask { vector.multi_reduction <add>, %a, %row [0] : vector<2x3xi32> to vector<3xi32> } : vector<2x3xi1> -> vector<3xi32>
  vector.print %sum : vector<3xi32>
  %scan, %last = vector.scan <mul>, %a, %row {inclusive = false, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  vector.print %scan : vector<2x3xi32>
  %both = vector.interleave %row, %last : vector<3xi32> -> vector<6xi32>
  vector.print %both : vector<6xi32>
  %halves = vector.bitcast %a : vector<2x3xi32> to vector<2x6xi16>
  %part = vector.extract_strided_slice %halves {offsets = [1, 1], sizes = [1, 3], strides = [1, 1]} : vector<2x6xi16> to vector<1x3xi16>
  vector.print %part : vector<1x3xi16>

  %m = memref.alloca() : memref<2x3xi32>
  vector.store %a, %m[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  %read = vector.transfer_read %m[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %read : vector<3x2xi32>
  %some = arith.constant dense<[true, false, true]> : vector<3xi1>
  %where = arith.constant dense<[2, 9, 0]> : vector<3xi8>
  %got = vector.gather %m[%c0, %c0][%where], %some, %row : memref<2x3xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.compressstore %m[%c1, %c1], %some, %got : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  vector.transfer_write %outer, %m[%c0, %c2] : vector<3xi32>, memref<2x3xi32>
  %all = vector.load %m[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>

  %steps = vector.step : vector<4096xindex>
  %large = vector.broadcast %steps : vector<4096xindex> to vector<4x4096xindex>
  %total = vector.multi_reduction <add>, %large, %c0 [0, 1] : vector<4x4096xindex> to index
  vector.print %total : index
  vector.print str "100% done"
  return
}
