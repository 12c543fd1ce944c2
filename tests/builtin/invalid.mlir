// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{takes only attributes whose names start with a dialect's, found 'flag'}}
  builtin.module attributes {flag} {}
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{expected no arguments in region #0, found 1}}
  "builtin.module"() ({^bb0(%x: i32):}) : () -> ()
  return
}

// -----

func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{expected 1 region, found 0}}
  "builtin.module"() : () -> ()
  return
}

// -----

// expected-note@below {{it first appears here}}
func.func @f(%a: i32, %b: f32) {
  // expected-error@below {{'%a' is used as f32, but has the type i32}}
  %0 = builtin.unrealized_conversion_cast %a : f32 to i1
  return
}

// -----

func.func @unreachable_use_out_of_scope() {
  return
^dead:
  // expected-error@below {{does not dominate}}
  %sum = arith.addi %inner, %inner : i32
  scf.execute_region {
    // expected-note@below {{defined here}}
    %inner = arith.constant 1 : i32
    scf.yield
  }
  return
}
