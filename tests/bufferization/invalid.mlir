// RUN: gomlir-opt %s --one-shot-bufferize --split-input-file --verify-diagnostics

%x = arith.constant 1.0 : f32
// expected-error@below {{uses a tensor before it is defined}}
%own = tensor.insert %x into %own[] : tensor<f32>

// -----

func.func @unreachable_cycle(%x: f32) {
  return
^first:
  // expected-error@below {{uses a tensor before it is defined}}
  %a = tensor.insert %x into %b[] : tensor<f32>
  return
^second:
  %b = tensor.insert %x into %a[] : tensor<f32>
  return
}

// -----

func.func @tensor_passed_through(%m: vector<1xi1>, %t: tensor<f32>) {
  // expected-error@below {{with a tensor as its pass-through value}}
  %0 = "vector.mask"(%m, %t) ({
    vector.yield %t : tensor<f32>
  }) : (vector<1xi1>, tensor<f32>) -> tensor<f32>
  return
}
