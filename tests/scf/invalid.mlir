// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1, %n: index, %x: f32) {
  // expected-error@below {{has results, so it needs an else region}}
  %0 = scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32) {
  // expected-error@below {{passes index as value #0, but f32 is expected, from region #0 to region #0}}
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 { scf.yield %n : index }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32) {
  // expected-error@below {{lists the case 1 twice}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32) {
  // expected-error@below {{must be directly in 'scf.while'}}
  scf.condition(%c) ^next:
  return
}
