// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

// expected-note@below {{it first appears here}}
func.func @f(%n: index, %a: i32) {
  // expected-error@below {{'%a' is used as index, but has the type i32}}
  %0 = index.add %a, %a
  return
}

// -----

func.func @f(%n: index, %a: i32) {
  // expected-error@below {{expected index on exactly one side of the cast}}
  %0 = index.casts %a : i32 to i64
  return
}

// -----

func.func @f(%n: index, %a: i32) {
  // expected-error@below {{'less' is no case of index.cmp_predicate; expected one of eq, ne, sge, sgt, sle, slt, uge, ugt, ule, ult}}
  %0 = index.cmp less(%n, %n)
  return
}
