// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

// expected-error@below {{expected the bounds to have one entry for each dimension of the tensor, which has rank 1, found 2}}
func.func private @f(tensor<?xi8, #stablehlo.bounds<2, 3>>)

// -----

// expected-error@below {{expected no bound for the static dimension 1, found 3}}
func.func private @f(tensor<?x3xi8, #stablehlo.bounds<2, 3>>)

// -----

func.func private @f(tensor<?x3xi8, #stablehlo.bounds<2, ?>>)
