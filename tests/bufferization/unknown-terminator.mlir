// RUN: gomlir-opt %s --allow-unregistered-dialect --one-shot-bufferize=allow-unknown-ops --verify-diagnostics

// expected-error@below {{expected a tensor or a buffer, found i32}}
func.func @f(%x: i32) -> tensor<2xf32> {
  %t = scf.execute_region -> tensor<2xf32> {
    "my.end"(%x) : (i32) -> ()
  }
  return %t : tensor<2xf32>
}
