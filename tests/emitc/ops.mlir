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
