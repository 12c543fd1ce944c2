// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// Moving lanes.
// CHECK:      ( 0.1, 1e+10 ), text1
// CHECK-NEXT: ( ( 1, 4 ), ( 2, -5 ), ( 3, 6 ) )
// CHECK-NEXT: ( 1, 4, 2, -5, 3, 6 )
// CHECK-NEXT: -5
// CHECK-NEXT: ( -5 )
// CHECK-NEXT: ( ( 1, 2, 3 ), ( 7, 8, 9 ) )
// CHECK-NEXT: ( ( 7, 8, 9 ), ( 4, -5, 6 ) )
// CHECK-NEXT: ( ( 1, 1, 2, 2, 3, 3 ), ( 4, 7, -5, 8, 6, 9 ) )
// CHECK-NEXT: ( ( 1, 1, 2, 2, 3, 3 ), ( 4, 7, 4, -5, 6, 9 ) )
// CHECK-NEXT: ( 2, -5 )
// CHECK-NEXT: ( -21474836478 )
// CHECK-NEXT: ( 2, 0, -5, -1 )
// CHECK-NEXT: ( 0, 1, 2 )
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = arith.constant dense<[[1, 2, 3], [4, -5, 6]]> : vector<2x3xi32>
  %b = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %h = arith.constant dense<[0.1, 1.0e10]> : vector<2xf32>
  vector.print %h : vector<2xf32> punctuation <comma>
  vector.print str "text"
  vector.print %c1 : index
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %0 : vector<3x2xi32>
  %1 = vector.shape_cast %0 : vector<3x2xi32> to vector<6xi32>
  vector.print %1 : vector<6xi32>
  %2 = vector.extract %0[%c1, 1] : i32 from vector<3x2xi32>
  vector.print %2 : i32
  %3 = vector.broadcast %2 : i32 to vector<i32>
  vector.print %3 : vector<i32>
  %4 = vector.insert %b, %a[1] : vector<3xi32> into vector<2x3xi32>
  vector.print %4 : vector<2x3xi32>
  %5 = vector.shuffle %a, %4 [3, 1] : vector<2x3xi32>, vector<2x3xi32>
  vector.print %5 : vector<2x3xi32>
  %6 = vector.interleave %a, %4 : vector<2x3xi32> -> vector<2x6xi32>
  vector.print %6 : vector<2x6xi32>
  %even, %odd = vector.deinterleave %1 : vector<6xi32> -> vector<3xi32>
  %7 = vector.insert_strided_slice %odd, %6 {offsets = [1, 2], strides = [1]} : vector<3xi32> into vector<2x6xi32>
  vector.print %7 : vector<2x6xi32>
  %8 = vector.extract_strided_slice %1 {offsets = [2], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
  vector.print %8 : vector<2xi32>
  %9 = vector.bitcast %8 : vector<2xi32> to vector<1xi64>
  vector.print %9 : vector<1xi64>
  %10 = vector.bitcast %8 : vector<2xi32> to vector<4xi16>
  vector.print %10 : vector<4xi16>
  %11 = vector.step : vector<3xindex>
  vector.print %11 : vector<3xindex>
  return
}

// -----

// Masks and reductions.
// CHECK:      ( ( 1, 1, 0 ), ( 1, 1, 0 ) )
// CHECK-NEXT: 8
// CHECK-NEXT: ( 20, -400 )
// CHECK-NEXT: ( 60, 62 )
// CHECK-NEXT: ( 33, 8 )
// CHECK-NEXT: ( ( 71, 82, 93 ), ( 144, 155, 186 ) )
// CHECK-NEXT: ( ( 20, 22, 26 ), ( 40, 48, 38 ) )
// CHECK-NEXT: ( 10, -6, 18 )
#matvec = {
  indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %a = arith.constant dense<[[1, 2, 3], [4, -5, 6]]> : vector<2x3xi32>
  %b = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %acc = arith.constant dense<[10, 20]> : vector<2xi32>
  %two = vector.constant_mask [2] : vector<3xi1>
  %0 = vector.create_mask %c9, %c2 : vector<2x3xi1>
  vector.print %0 : vector<2x3xi1>
  %1 = vector.mask %two { vector.reduction <maxsi>, %b : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %1 : i32
  %2 = vector.mask %0 { vector.multi_reduction <mul>, %a, %acc [1] : vector<2x3xi32> to vector<2xi32> }
    : vector<2x3xi1> -> vector<2xi32>
  vector.print %2 : vector<2xi32>
  %3 = vector.contract #matvec %a, %b, %acc : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  vector.print %3 : vector<2xi32>
  %4 = vector.mask %0 { vector.contract #matvec %a, %b, %acc : vector<2x3xi32>, vector<3xi32> into vector<2xi32> }
    : vector<2x3xi1> -> vector<2xi32>
  vector.print %4 : vector<2xi32>
  %5 = vector.outerproduct %acc, %b, %a : vector<2xi32>, vector<3xi32>
  vector.print %5 : vector<2x3xi32>
  %sums, %last = vector.scan <add>, %a, %acc {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %6 = arith.addi %sums, %sums : vector<2x3xi32>
  vector.print %6 : vector<2x3xi32>
  %all, %total = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  %7 = arith.addi %total, %total : vector<3xi32>
  vector.print %7 : vector<3xi32>
  return
}

// -----

// Memory.
// CHECK:      ( ( 5, 6, -1 ), ( -1, -1, -1 ) )
// CHECK-NEXT: ( ( 1, 4 ), ( -1, 5 ), ( 3, -1 ) )
// CHECK-NEXT: ( ( 2, 2 ), ( 5, 5 ), ( -1, -1 ) )
// CHECK-NEXT: ( 4, 8, 6 )
// CHECK-NEXT: ( 4, 8, 5 )
// CHECK-NEXT: ( 6, 8, 4 )
// CHECK-NEXT: ( ( 9, 2, 7 ), ( 4, 7, 9 ) )
// CHECK-NEXT: ( 0, 7, 0, 9, -1 )
// CHECK-NEXT: ( 2, 99, 0 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %rest = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %at = arith.constant dense<[2, 99, 0]> : vector<3xi32>
  %some = arith.constant dense<[[true, false, true], [true, true, false]]> : vector<2x3xi1>
  %m = memref.alloca() : memref<2x3xi32>
  vector.store %a, %m[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  %0 = vector.transfer_read %m[%c1, %c1], %pad : memref<2x3xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x3xi32>
  %1 = vector.transfer_read %m[%c0, %c0], %pad, %some {permutation_map = affine_map<(i, j) -> (j, i)>}
    : memref<2x3xi32>, vector<3x2xi32>
  vector.print %1 : vector<3x2xi32>
  %2 = vector.transfer_read %m[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [false, true]}
    : memref<2x3xi32>, vector<3x2xi32>
  vector.print %2 : vector<3x2xi32>
  %3 = vector.maskedload %m[%c1, %c0], %ends, %rest : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %3 : vector<3xi32>
  %4 = vector.expandload %m[%c1, %c0], %ends, %rest : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %4 : vector<3xi32>
  %5 = vector.gather %m[%c1, %c0][%at], %ends, %rest
    : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %5 : vector<3xi32>
  vector.scatter %m[%c0, %c0][%at], %ends, %rest : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %m[%c1, %c1], %ends, %rest : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  %6 = vector.load %m[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  vector.print %6 : vector<2x3xi32>
  %t = arith.constant dense<0> : tensor<4xi32>
  %u = vector.mask %ends { vector.transfer_write %rest, %t[%c1] : vector<3xi32>, tensor<4xi32> }
    : vector<3xi1> -> tensor<4xi32>
  %7 = vector.transfer_read %u[%c0], %pad : tensor<4xi32>, vector<5xi32>
  vector.print %7 : vector<5xi32>
  %rows = memref.alloca() : memref<2xvector<3xi32>>
  memref.store %rest, %rows[%c0] : memref<2xvector<3xi32>>
  vector.store %at, %rows[%c1] : memref<2xvector<3xi32>>, vector<3xi32>
  %8 = memref.load %rows[%c1] : memref<2xvector<3xi32>>
  vector.print %8 : vector<3xi32>
  return
}

// -----

// A narrow contraction is widened first.
// CHECK: 20000 : i32
#same = affine_map<(k) -> (k)>
func.func @main() -> i32 {
  %a = arith.constant dense<[100, -100]> : vector<2xi8>
  %zero = arith.constant 0 : i32
  %dot = vector.contract {indexing_maps = [#same, #same, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
    %a, %a, %zero : vector<2xi8>, vector<2xi8> into i32
  return %dot : i32
}

// -----

// Poison stays in its lane.
// CHECK: 17
func.func @main() {
  %a = arith.constant dense<17> : vector<2xi32>
  // expected-note @+1 {{made the poison}}
  %s = vector.shuffle %a, %a [0, -1] : vector<2xi32>, vector<2xi32>
  %x = vector.extract %s[0] : i32 from vector<2xi32>
  vector.print %x : i32
  // expected-error @+1 {{it meets poison as something to print}}
  vector.print %s : vector<2xi32>
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<1> : tensor<4xindex>
  // expected-error @+1 {{index 4 is out of bounds in dimension 0, of size 4}}
  %v = vector.transfer_read %t[%c1], %c1 {in_bounds = [true]} : tensor<4xindex>, vector<4xindex>
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xindex>
  %at = vector.step : vector<2xindex>
  %all = vector.constant_mask [2] : vector<2xi1>
  // expected-error @+1 {{index 2 is out of bounds in dimension 0, of size 2}}
  vector.scatter %m[%c1][%at], %all, %at : memref<2xindex>, vector<2xindex>, vector<2xi1>, vector<2xindex>
  return
}
