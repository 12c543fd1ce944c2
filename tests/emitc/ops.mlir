// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

emitc.include <"stdio.h">
emitc.include "mine.h"
emitc.global extern @count : i32
emitc.global static const @table : !emitc.array<2xf32> = dense<[1.0, 2.0]>
emitc.global @limit : i32 = 7
emitc.global @name : !emitc.opaque<"char"> = #emitc.opaque<"CH">
emitc.declare_func @twice
emitc.func private @outside(i32) attributes {specifiers = ["extern"]}
emitc.file "part" {
  verbatim "#pragma once"
}
emitc.class final @Box {
  emitc.field @size : i32 = 3
  emitc.field @data : !emitc.array<2xf32> = dense<0.0> {note}
  emitc.field @plain : f32
  emitc.func @get() -> i32 {
    %0 = get_field @size : i32
    return %0 : i32
  }
}
emitc.func @twice(%a: i32 {my.x}) -> i32 attributes {specifiers = ["static", "inline"]} {
  %0 = add %a, %a : (i32, i32) -> i32
  %1 = cmp three_way, %a, %0 : (i32, i32) -> i1
  %2 = logical_and %a, %1 : i32, i1
  %3 = logical_not %2 : i1
  %4 = conditional %3, %a, %0 : i32
  %5 = unary_minus %4 : (i32) -> i32
  %6 = cast %5 : i32 to f32
  %7 = literal "M_PI" : f32
  call @outside(%a) : (i32) -> ()
  call_opaque "f"(%6, %7) {args = [1 : index, 4 : i32], template_args = [f32]} : (f32, f32) -> ()
  verbatim "g({}, {{);" args %a : i32
  return %5 : i32
}
emitc.func @places(%i: index, %p: !emitc.ptr<i32>) {
  %c = "emitc.constant"() <{value = 1 : index}> : () -> !emitc.size_t
  %v = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  %s = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.opaque<"S">>
  %0 = load %v : !emitc.lvalue<i32>
  assign %0 : i32 to %v : !emitc.lvalue<i32>
  %1 = address_of %v : !emitc.lvalue<i32>
  %2 = dereference %1 : !emitc.ptr<i32>
  %3 = apply "&"(%v) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
  %4 = get_global @table : !emitc.array<2xf32>
  %5 = subscript %4[%i] : (!emitc.array<2xf32>, index) -> !emitc.lvalue<f32>
  %6 = "emitc.member"(%s) <{member = "a"}> : (!emitc.lvalue<!emitc.opaque<"S">>) -> !emitc.lvalue<i32>
  %7 = get_global @count : !emitc.lvalue<i32>
  return
}
emitc.func @control(%n: index, %a: i32, %b: i32, %c: i1) {
  for %i = %n to %n step %n {
    for %j = %a to %b step %a : i32 {
      verbatim "x"
    } {note}
  }
  if %c {
    verbatim "y"
  } else {
    verbatim "z"
  } {note}
  switch %a : i32
  case 2 {
    verbatim "two"
    yield
  }
  default {
    verbatim "other"
  }
  %e = expression %a, %b noinline : (i32, i32) -> i32 {
    %0 = mul %a, %b : (i32, i32) -> i32
    yield %0 : i32
  }
  do {
    verbatim "w"
  } while {
    %0 = expression %a, %e : (i32, i32) -> i1 {
      %1 = cmp lt, %a, %e : (i32, i32) -> i1
      yield %1 : i1
    }
    yield %0 : i1
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   emitc.include <"stdio.h">
// CHECK-NEXT:   emitc.include "mine.h"
// CHECK-NEXT:   emitc.global extern @count : i32
// CHECK-NEXT:   emitc.global static const @table : !emitc.array<2xf32> = dense<[1.000000e+00, 2.000000e+00]>
// CHECK-NEXT:   emitc.global @limit : i32 = 7
// CHECK-NEXT:   emitc.global @name : !emitc.opaque<"char"> = #emitc.opaque<"CH">
// CHECK-NEXT:   emitc.declare_func @twice
// CHECK-NEXT:   emitc.func private @outside(i32) attributes {specifiers = ["extern"]}
// CHECK-NEXT:   emitc.file "part" {
// CHECK-NEXT:     verbatim "#pragma once"
// CHECK-NEXT:   }
// CHECK-NEXT:   emitc.class final @Box {
// CHECK-NEXT:     emitc.field @size : i32 = 3
// CHECK-NEXT:     emitc.field @data : !emitc.array<2xf32> = dense<0.000000e+00> {note}
// CHECK-NEXT:     emitc.field @plain : f32
// CHECK-NEXT:     emitc.func @get() -> i32 {
// CHECK-NEXT:       %0 = get_field @size : i32
// CHECK-NEXT:       return %0 : i32
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   emitc.func @twice(%arg0: i32 {my.x}) -> i32 attributes {specifiers = ["static", "inline"]} {
// CHECK-NEXT:     %0 = add %arg0, %arg0 : (i32, i32) -> i32
// CHECK-NEXT:     %1 = cmp three_way, %arg0, %0 : (i32, i32) -> i1
// CHECK-NEXT:     %2 = logical_and %arg0, %1 : i32, i1
// CHECK-NEXT:     %3 = logical_not %2 : i1
// CHECK-NEXT:     %4 = conditional %3, %arg0, %0 : i32
// CHECK-NEXT:     %5 = unary_minus %4 : (i32) -> i32
// CHECK-NEXT:     %6 = cast %5 : i32 to f32
// CHECK-NEXT:     %7 = literal "M_PI" : f32
// CHECK-NEXT:     call @outside(%arg0) : (i32) -> ()
// CHECK-NEXT:     call_opaque "f"(%6, %7) {args = [1 : index, 4 : i32], template_args = [f32]} : (f32, f32) -> ()
// CHECK-NEXT:     verbatim "g({}, {{.*}} args %arg0 : i32
// CHECK-NEXT:     return %5 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   emitc.func @places(%arg0: index, %arg1: !emitc.ptr<i32>) {
// CHECK-NEXT:     %0 = "emitc.constant"() <{value = 1 : index}> : () -> !emitc.size_t
// CHECK-NEXT:     %1 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
// CHECK-NEXT:     %2 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.opaque<"S">>
// CHECK-NEXT:     %3 = load %1 : <i32>
// CHECK-NEXT:     assign %3 : i32 to %1 : <i32>
// CHECK-NEXT:     %4 = address_of %1 : !emitc.lvalue<i32>
// CHECK-NEXT:     %5 = dereference %4 : !emitc.ptr<i32>
// CHECK-NEXT:     %6 = apply "&"(%1) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
// CHECK-NEXT:     %7 = get_global @table : !emitc.array<2xf32>
// CHECK-NEXT:     %8 = subscript %7[%arg0] : (!emitc.array<2xf32>, index) -> !emitc.lvalue<f32>
// CHECK-NEXT:     %9 = "emitc.member"(%2) <{member = "a"}> : (!emitc.lvalue<!emitc.opaque<"S">>) -> !emitc.lvalue<i32>
// CHECK-NEXT:     %10 = get_global @count : !emitc.lvalue<i32>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   emitc.func @control(%arg0: index, %arg1: i32, %arg2: i32, %arg3: i1) {
// CHECK-NEXT:     for %arg4 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT:       for %arg5 = %arg1 to %arg2 step %arg1  : i32 {
// CHECK-NEXT:         verbatim "x"
// CHECK-NEXT:       } {note}
// CHECK-NEXT:     }
// CHECK-NEXT:     if %arg3 {
// CHECK-NEXT:       verbatim "y"
// CHECK-NEXT:     } else {
// CHECK-NEXT:       verbatim "z"
// CHECK-NEXT:     } {note}
// CHECK-NEXT:     switch %arg1 : i32
// CHECK-NEXT:     case 2 {
// CHECK-NEXT:       verbatim "two"
// CHECK-NEXT:       yield
// CHECK-NEXT:     }
// CHECK-NEXT:     default {
// CHECK-NEXT:       verbatim "other"
// CHECK-NEXT:     }
// CHECK-NEXT:     %0 = expression %arg1, %arg2 noinline : (i32, i32) -> i32 {
// CHECK-NEXT:       %1 = mul %arg1, %arg2 : (i32, i32) -> i32
// CHECK-NEXT:       yield %1 : i32
// CHECK-NEXT:     }
// CHECK-NEXT:     do {
// CHECK-NEXT:       verbatim "w"
// CHECK-NEXT:     } while {
// CHECK-NEXT:       %1 = expression %arg1, %0 : (i32, i32) -> i1 {
// CHECK-NEXT:         %2 = cmp lt, %arg1, %0 : (i32, i32) -> i1
// CHECK-NEXT:         yield %2 : i1
// CHECK-NEXT:       }
// CHECK-NEXT:       yield %1 : i1
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
