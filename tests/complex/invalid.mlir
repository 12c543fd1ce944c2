// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%b: f32, %z: complex<f32>) {
  // expected-error@below {{expected operand 'complex' to be a complex number of floats, found f32}}
  %0 = complex.abs %b : f32
  return
}

// -----

func.func @f(%b: f32, %z: complex<f32>) {
  // expected-error@below {{expected a real and an imaginary part, found 1 values}}
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @f(%b: f32, %z: complex<f32>) {
  // expected-error@below {{expected each part to be a number of type f32, found 1.000000e+00 : f64}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%b: f32, %z: complex<f32>) {
  // expected-error@below {{expected complex<f32> and i32 to have the same number of bits}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}
