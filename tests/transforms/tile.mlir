// RUN: gomlir-opt %s --check-passes --linalg-tile='sizes=2,3 fuse' | FileCheck %s --check-prefixes=ALL,FUSED
// RUN: gomlir-opt %s --check-passes --linalg-tile='sizes=2,3,2 order=2,0' --scf-for-loop-peeling | FileCheck %s --check-prefix=ALL
// RUN: gomlir-opt %s --check-passes --linalg-generalize-named-ops --linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=ONE
// RUN: not gomlir-opt %s --linalg-tile='order=1,1' 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: an order without repeats

// ALL-LABEL: @layer
// FUSED-NOT: linalg.
// ALL: scf.for
// FUSED: scf.for
// FUSED-DAG: linalg.fill
// FUSED-DAG: linalg.transpose
// FUSED-DAG: linalg.matmul
// FUSED: linalg.mul
// FUSED-NOT: scf.for
// ONE-LABEL: @layer
// ONE-COUNT-3: linalg.generic
// ONE-NOT: linalg.generic
func.func @layer(%x: tensor<?x5xi32>, %w: tensor<6x5xi32>, %out: tensor<?x6xi32>) -> tensor<?x6xi32> {
  %zero = arith.constant 0 : i32
  %blank = tensor.empty() : tensor<5x6xi32>
  %t = linalg.transpose ins(%w : tensor<6x5xi32>) outs(%blank : tensor<5x6xi32>) permutation = [1, 0]
  %zeros = linalg.fill ins(%zero : i32) outs(%out : tensor<?x6xi32>) -> tensor<?x6xi32>
  %p = linalg.matmul ins(%x, %t : tensor<?x5xi32>, tensor<5x6xi32>) outs(%zeros : tensor<?x6xi32>) -> tensor<?x6xi32>
  %r = linalg.mul ins(%p, %out : tensor<?x6xi32>, tensor<?x6xi32>) outs(%out : tensor<?x6xi32>) -> tensor<?x6xi32>
  return %r : tensor<?x6xi32>
}

// ALL-LABEL: @window
// ALL: memref.subview
// ONE-LABEL: @window
func.func @window(%x: memref<1x9x1xi16>, %k: memref<3x1x2xi16>, %y: memref<1x4x2xi16>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
    ins(%x, %k : memref<1x9x1xi16>, memref<3x1x2xi16>) outs(%y : memref<1x4x2xi16>)
  return
}

// The counters of a tile, and of a producer that is read transposed, are still those of the whole.
// ALL-LABEL: @counters
// ONE-LABEL: @counters
// ONE: linalg.generic
// ONE-NOT: linalg.generic
func.func @counters(%a: tensor<5x4xindex>, %b: tensor<4x5xindex>) -> tensor<4x5xindex> {
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%a : tensor<5x4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %new = arith.subi %old, %i : index
    linalg.yield %new : index
  } -> tensor<5x4xindex>
  %t = linalg.transpose ins(%p : tensor<5x4xindex>) outs(%b : tensor<4x5xindex>) permutation = [1, 0]
  return %t : tensor<4x5xindex>
}
