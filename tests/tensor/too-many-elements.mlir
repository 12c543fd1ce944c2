// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

// expected-error@below {{expected an operand for each element of tensor<2147483648xindex>, found 0}}
%t = "tensor.from_elements"() : () -> tensor<2147483648xindex>

// -----

// expected-error@below {{expected a value for each element of vector<2147483648xindex>, found 0}}
%t = "vector.from_elements"() : () -> vector<2147483648xindex>
