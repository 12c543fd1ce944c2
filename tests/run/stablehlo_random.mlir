// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// ThreeFry.
// CHECK:      dense<[1, 5]>
// CHECK-NEXT: dense<{{\[}}[43444564, 2150618427], [3979645651, 3745730563], [1672743891, 4240503393]]>
// CHECK-NEXT: dense<[1, 4]>
// CHECK-NEXT: dense<[84, 59, 211]>
// CHECK-NEXT: dense<[1, 4]>
// CHECK-NEXT: dense<[9236835810183407956, 16087790271692313299]>
func.func @main() -> (tensor<2xui64>, tensor<3x2xui32>, tensor<2xui64>, tensor<3xui8>, tensor<2xui64>, tensor<2xui64>) {
  %s = stablehlo.constant dense<[1, 2]> : tensor<2xui64>
  %0:2 = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x2xui32>)
  %1:2 = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui8>)
  %2:2 = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui64>)
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : tensor<2xui64>, tensor<3x2xui32>, tensor<2xui64>, tensor<3xui8>, tensor<2xui64>, tensor<2xui64>
}

// -----

// Philox, with a counter that carries.
// CHECK:      dense<[1, 1, 4]>
// CHECK-NEXT: dense<[3023135040, 2618764561, 763147620, 1543521082, 3140572256]>
// CHECK-NEXT: dense<[5, 8]>
// CHECK-NEXT: dense<[6310486494748335451, 8159586446766182419, 14169269631707533809]>
func.func @main() -> (tensor<3xui64>, tensor<5xui32>, tensor<2xui64>, tensor<3xui64>) {
  %s = stablehlo.constant dense<[1, 18446744073709551615, 3]> : tensor<3xui64>
  %t = stablehlo.constant dense<[5, 6]> : tensor<2xui64>
  %0:2 = stablehlo.rng_bit_generator %s, algorithm = PHILOX : (tensor<3xui64>) -> (tensor<3xui64>, tensor<5xui32>)
  %1:2 = stablehlo.rng_bit_generator %t, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
  return %0#0, %0#1, %1#0, %1#1 : tensor<3xui64>, tensor<5xui32>, tensor<2xui64>, tensor<3xui64>
}
