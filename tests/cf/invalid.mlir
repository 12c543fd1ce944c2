// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1, %a: i32) {
  // expected-error@below {{passes 1 value, but 0 are expected by successor #0}}
  cf.br ^next(%a : i32) ^next:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error@below {{passes i32 as value #0, but f32 is expected by successor #0}}
  cf.br ^next(%a : i32) ^next(%x: f32):
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error@below {{expected a weight for each of its 2 successors, found 1}}
  cf.cond_br %c weights([1]), ^next, ^next ^next:
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error@below {{expected operand #0 ('arg') to be i1, found i32}}
  "cf.assert"(%a) {msg = "m"} : (i32) -> ()
  return
}
