// RUN: gomlir-opt %s --mlir-print-elementsattrs-with-hex-if-larger=4 | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-elementsattrs-with-hex-if-larger=4 --mlir-print-op-generic | FileCheck %s
// RUN: gomlir-opt %s --emit-bytecode | gomlir-opt --mlir-print-elementsattrs-with-hex-if-larger=4 | FileCheck %s

// Either form is read. StableHLO's ops write a byte for each element, and the others a bit.
func.func @masks() {
  // CHECK: dense<"0x00010100000000000100">
  %0 = stablehlo.constant dense<"0x0601"> : tensor<10xi1>
  // CHECK: dense<"0x00010100000000000100">
  %1 = stablehlo.constant dense<"0x0001FF00000000000100"> : tensor<10xi1>
  // CHECK: dense<"0x0601">
  %2 = arith.constant dense<"0x00010100000000000100"> : tensor<10xi1>
  // CHECK: dense<true>
  %3 = arith.constant dense<"0x01"> : tensor<10xi1>
  // CHECK: dense<[true, false, false]>
  %4 = arith.constant dense<"0x01"> : tensor<3xi1>
  return
}
