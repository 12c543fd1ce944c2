// RUN: gomlir-opt %s --split-input-file --verify-diagnostics --lower-to-llvm
// RUN: gomlir-opt %s --split-input-file --verify-diagnostics --convert-to-llvm=strict

func.func @scalable() -> index {
  // expected-error @+1 {{'vector.vscale' op is not legal}}
  %n = vector.vscale
  return %n : index
}

// -----

func.func @cast(%x: i32) -> f32 {
  // expected-error @+1 {{no other cast undoes it}}
  %y = builtin.unrealized_conversion_cast %x : i32 to f32
  return %y : f32
}
