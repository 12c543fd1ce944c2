// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32, %b: f32, %v: vector<2xf16>) {
  // expected-error@below {{expected operand #0 ('operand') to be a float, or a vector or tensor of that, found i32}}
  %0 = math.sqrt %a : i32
  return
}

// -----

func.func @f(%a: i32, %b: f32, %v: vector<2xf16>) {
  // expected-error@below {{expected operand #0 ('operand') to be a signless integer or index, or a vector or tensor of that, found f32}}
  %0 = math.ctpop %b : f32
  return
}

// -----

func.func @f(%a: i32, %b: f32, %v: vector<2xf16>) {
  // expected-error@below {{expected operand 'rhs' to have the shape of operand 'lhs', vector<2xf16>, found i32}}
  %0 = math.fpowi %v, %a : vector<2xf16>, i32
  return
}
