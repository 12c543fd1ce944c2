// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32, %b: f32, %v: vector<2xi8>) {
  // expected-error@below {{expected operand #0 ('lhs') to be a signless integer of at least one bit or index, or a vector or tensor of that, found f32}}
  %0 = arith.addi %b, %b : f32
  return
}

// -----

func.func @f(%a: i32, %b: f32, %v: vector<2xi8>) {
  // expected-error@below {{cannot cast i32 to i16: the result must be wider}}
  %0 = arith.extsi %a : i32 to i16
  return
}

// -----

func.func @f(%a: i32, %b: f32, %v: vector<2xi8>) {
  // expected-error@below {{cannot cast i32 to f64: the widths must be equal}}
  %0 = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%a: i32, %b: f32, %v: vector<2xi8>) {
  // expected-error@below {{'olt' is no case of arith.cmpi_predicate; did you mean 'slt'?}}
  %0 = arith.cmpi olt, %a, %a : i32
  return
}

// -----

func.func @f(%a: i32, %b: f32, %v: vector<2xi8>) {
  // expected-error@below {{expected a signless integer type, found si8}}
  %0 = arith.constant 1 : si8
  return
}
