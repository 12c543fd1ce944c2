// RUN: gomlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @atan2_of_zeros(
// CHECK-NEXT: arith.constant -0.000000e+00
func.func @atan2_of_zeros() -> f64 {
  %x = arith.constant -0.0 : f64
  %y = arith.constant 0.0 : f64
  %0 = math.atan2 %x, %y : f64
  return %0 : f64
}

// CHECK-LABEL: @atan2_of_negative_zero(
// CHECK-NEXT: arith.constant 3.14159265358979
func.func @atan2_of_negative_zero() -> f64 {
  %x = arith.constant 0.0 : f64
  %y = arith.constant -0.0 : f64
  %0 = math.atan2 %x, %y : f64
  return %0 : f64
}

// CHECK-LABEL: @log10_of_power(
// CHECK-NEXT: arith.constant 1.500000e+01
func.func @log10_of_power() -> f64 {
  %x = arith.constant 1.0e15 : f64
  %0 = math.log10 %x : f64
  return %0 : f64
}

// CHECK-LABEL: @log2_near_one(
// CHECK-NEXT: arith.constant 1.4428232973175{{[0-9]*}}E-12
func.func @log2_near_one() -> f64 {
  %x = arith.constant 1.000000000001 : f64
  %0 = math.log2 %x : f64
  return %0 : f64
}

// CHECK-LABEL: @log_of_subnormal(
// CHECK-NEXT: arith.constant -736.8272408909{{[0-9]*}}
func.func @log_of_subnormal() -> f64 {
  %x = arith.constant 1.0e-320 : f64
  %0 = math.log %x : f64
  return %0 : f64
}

// CHECK-LABEL: @acos_near_one(
// CHECK-NEXT: arith.constant 1.4141979198683{{[0-9]*}}E-6
func.func @acos_near_one() -> f64 {
  %x = arith.constant 0.999999999999 : f64
  %0 = math.acos %x : f64
  return %0 : f64
}

// CHECK-LABEL: @asin_near_one(
// CHECK-NEXT: arith.constant 1.5706549054381{{[0-9]*}}
func.func @asin_near_one() -> f64 {
  %x = arith.constant 0.99999999 : f64
  %0 = math.asin %x : f64
  return %0 : f64
}

// CHECK-LABEL: @exp_near_overflow(
// CHECK-NEXT: arith.constant 1.6549840276802{{[0-9]*}}E+308
func.func @exp_near_overflow() -> f64 {
  %x = arith.constant 709.7 : f64
  %0 = math.exp %x : f64
  return %0 : f64
}

// CHECK-LABEL: @sinh_near_overflow(
// CHECK-NEXT: arith.constant -1.116997383080{{[0-9]*}}E+308
func.func @sinh_near_overflow() -> f64 {
  %x = arith.constant -710.0 : f64
  %0 = math.sinh %x : f64
  return %0 : f64
}

// CHECK-LABEL: @cosh_near_overflow(
// CHECK-NEXT: arith.constant 1.1169973830808{{[0-9]*}}E+308
func.func @cosh_near_overflow() -> f64 {
  %x = arith.constant 710.0 : f64
  %0 = math.cosh %x : f64
  return %0 : f64
}

// CHECK-LABEL: @large_power(
// CHECK-NEXT: arith.constant 3.7200941732371{{[0-9]*}}E-44
func.func @large_power() -> f64 {
  %x = arith.constant 1.0000001 : f64
  %y = arith.constant -1000000000.5 : f64
  %0 = math.powf %x, %y : f64
  return %0 : f64
}

// CHECK-LABEL: @odd_power(
// CHECK-NEXT: arith.constant -3.375000e+00
func.func @odd_power() -> f64 {
  %x = arith.constant -1.5 : f64
  %y = arith.constant 3.0 : f64
  %0 = math.powf %x, %y : f64
  return %0 : f64
}
