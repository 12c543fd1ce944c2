// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// Slices, and updates that leave the old value as it was.
// CHECK:      dense<[2, 6]>
// CHECK-NEXT: dense<{{\[}}[1, 2, 3], [2, 5, 6]]>
// CHECK-NEXT: dense<{{\[}}[1, 2, 3], [2, 9, 6]]>
// CHECK-NEXT: dense<[1, 2, 3, 4, 5, 6]>
func.func @main() -> (tensor<2xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<6xi32>) {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %s = tensor.extract_slice %flat[%c1] [2] [4] : tensor<6xi32> to tensor<2xi32>
  %a = tensor.insert_slice %s into %t[1, 0] [1, 2] [1, 2] : tensor<2xi32> into tensor<2x3xi32>
  %b = tensor.insert %nine into %a[%c1, %c1] : tensor<2x3xi32>
  return %s, %a, %b, %flat : tensor<2xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<6xi32>
}

// -----

// CHECK:      dense<[0, 1, 0, 1, 4]> : tensor<5xindex>
// CHECK-NEXT: dense<{{\[}}[0, 1, 2], [2, 0, 1]]> : tensor<2x3xindex>
// CHECK-NEXT: dense<[2, 0, 1]> : tensor<3xindex>
func.func @main() -> (tensor<?xindex>, tensor<?x?xindex>, tensor<?xindex>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %g = tensor.generate %c2 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %p = tensor.pad %g low[%c2] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<?xindex>
  %q = tensor.pad %g low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %c2 : index
  } : tensor<?xindex> to tensor<?xindex>
  %s = tensor.splat %c2 : tensor<2xindex>
  %j = tensor.concat dim(0) %g, %s, %g : (tensor<?xindex>, tensor<2xindex>, tensor<?xindex>) -> tensor<?xindex>
  %shape = tensor.from_elements %c2, %c3 : tensor<2xindex>
  %r = tensor.reshape %j(%shape) : (tensor<?xindex>, tensor<2xindex>) -> tensor<?x?xindex>
  return %p, %r, %q : tensor<?xindex>, tensor<?x?xindex>, tensor<?xindex>
}

// -----

// CHECK:      dense<{{\[}}[3, 6], [1, 4]]>
// CHECK-NEXT: dense<{{\[}}[3, 2, 1], [6, 5, 4]]>
func.func @main() -> (tensor<2x2xi8>, tensor<2x3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xi32>
  %g = tensor.gather %t[%from] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %e = tensor.expand_shape %g [[0], [1, 2]] output_shape [2, 2, 1] : tensor<2x2xi8> into tensor<2x2x1xi8>
  %s = tensor.scatter %e into %t[%to] scatter_dims([1]) unique
    : (tensor<2x2x1xi8>, tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x3xi8>
  return %g, %s : tensor<2x2xi8>, tensor<2x3xi8>
}

// -----

// CHECK:      dense<{{\[\[}}[1, 2], [4, 5]], {{\[}}[3, 9], [6, 9]]]>
// CHECK-NEXT: dense<{{\[}}[1, 2, 3], [4, 5, 6]]>
// CHECK-NEXT: dense<{{\[}}[5.000000e-01, 0.000000e+00], [5.000000e-01, 1.000000e+00]]>
func.func @main() -> (tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x2xf32>) {
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %e = tensor.empty() : tensor<2x2x2xi32>
  %p = linalg.pack %t padding_value(%nine : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %e : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %plain = tensor.empty() : tensor<2x3xi32>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %plain : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %x = arith.constant dense<[[500.0, 0.0], [500.0, 500.0]]> : tensor<2x2xf32>
  %s = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %p, %u, %s : tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x2xf32>
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  // expected-error @+1 {{a tensor of sizes [2] is not a tensor<3xi32>}}
  %s = tensor.cast %t : tensor<?xi32> to tensor<3xi32>
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{left the memory unwritten}}
  %t = tensor.empty() : tensor<2xindex>
  %i = tensor.extract %t[%c1] : tensor<2xindex>
  // expected-error @+1 {{never written}}
  %j = tensor.extract %t[%i] : tensor<2xindex>
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %t = tensor.empty(%c3) : tensor<?xi32>
  // expected-error @+1 {{the sizes [3] do not expand to [3 2]}}
  %s = tensor.expand_shape %t [[0, 1]] output_shape [%c3, 2] : tensor<?xi32> into tensor<?x2xi32>
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %t = tensor.empty(%c3) : tensor<?xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  // expected-error @+1 {{it has no padding}}
  %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?xi32> -> tensor<2x2xi32>
  return
}

// -----

func.func @main() {
  %t = tensor.empty() : tensor<2xi32>
  %at = arith.constant dense<1> : tensor<2x1xindex>
  // expected-error @+1 {{the coordinates [1] are not unique}}
  %s = tensor.scatter %t into %t[%at] scatter_dims([0]) unique
    : (tensor<2xi32>, tensor<2xi32>, tensor<2x1xindex>) -> tensor<2xi32>
  return
}

// -----

// Poison may stand for a tensor of unknown size on a path that does not read it.
// CHECK: dense<[4, 5]>
func.func @main() -> tensor<?xi32> {
  %true = arith.constant true
  %none = ub.poison : tensor<?xi32>
  %t = arith.constant dense<[4, 5]> : tensor<2xi32>
  %some = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
  %r = scf.if %true -> tensor<?xi32> { scf.yield %some : tensor<?xi32> } else { scf.yield %none : tensor<?xi32> }
  return %r : tensor<?xi32>
}
