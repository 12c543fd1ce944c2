// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func private @next(i32) -> i32

func.func @direct_call(%x: i32) -> i32 {
  %f = func.constant @next : (i32) -> i32
  %r = func.call_indirect %f(%x) : (i32) -> i32
  return %r : i32
}
// CHECK-LABEL: @direct_call(
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return %0 : i32

func.func @direct_call_kept(%x: i32, %fn: (i32) -> i32) -> i32 {
  %r = func.call_indirect %fn(%x) : (i32) -> i32
  return %r : i32
}
// CHECK-LABEL: @direct_call_kept(
// CHECK-NEXT: %0 = call_indirect %arg1(%arg0) : (i32) -> i32
// CHECK-NEXT: return %0 : i32

func.func @unused_constant() {
  %f = func.constant @next : (i32) -> i32
  return
}
// CHECK-LABEL: @unused_constant(
// CHECK-NEXT: return

func.func @unused_call_kept(%x: i32) {
  %r = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @unused_call_kept(
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return
