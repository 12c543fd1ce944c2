// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error@below {{expected an attribute that stands for poison for 'value', found 1 : i64}}
  %0 = ub.poison <1> : i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@below {{expected 1 result, found 0}}
  "ub.poison"() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@below {{must be the last op of a block}}
  ub.unreachable
  return
}
