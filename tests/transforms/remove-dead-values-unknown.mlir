// RUN: gomlir-opt %s --allow-unregistered-dialect --remove-dead-values | FileCheck %s

// A call under an unknown op may mean another function, so it is not verified against this one.
// CHECK: func.func private @maybe(%arg0: i8)
// CHECK: func.call @maybe() : () -> ()
func.func private @maybe(%x: i8) {
  return
}
"unknown.op"() ({
  func.call @maybe() : () -> ()
  "unknown.end"() : () -> ()
}) : () -> ()
