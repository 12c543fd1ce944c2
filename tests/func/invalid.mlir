// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{refers to @missing, which is not a function in this module}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{has 1 operands, but the type of @f asks for 2}}
  call @f(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{expected the type of @f, (i32, f32) -> (), found () -> ()}}
  %0 = constant @f : () -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{has 1 operands, but the type of @f asks for 0}}
  return %a : i32 ^next:
  return
}
