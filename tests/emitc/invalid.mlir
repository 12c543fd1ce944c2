// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{can add only an integer}}
  %0 = add %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> !emitc.ptr<i32>
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{cannot subtract}}
  %0 = sub %a, %p : (i32, !emitc.ptr<i32>) -> !emitc.ptr<i32>
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{difference of pointers}}
  %0 = sub %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> f32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{expected the operator}}
  %0 = apply "+"(%a) : (i32) -> i32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{to take a pointer}}
  %0 = apply "*"(%a) : (i32) -> i32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  %v = "emitc.variable"() <{value = 1 : i32}> : () -> !emitc.lvalue<i32>
  // expected-error@below {{expected a value of type i32}}
  assign %p : !emitc.ptr<i32> to %v : !emitc.lvalue<i32>
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{cannot convert}}
  %0 = cast %a : i32 to tensor<i32>
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{found an empty string}}
  %0 = literal "" : i32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{none of its 1 operands}}
  call_opaque "g"(%a) {args = [1 : index]} : (i32) -> ()
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{in 'template_args'}}
  call_opaque "g"() {template_args = ["T"]} : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{expected a value of type i32, found i8}}
  %0 = "emitc.constant"() <{value = 1 : i8}> : () -> i32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{has 2 indices}}
  %0 = subscript %p[%a, %a] : (!emitc.ptr<i32>, i32, i32) -> !emitc.lvalue<i32>
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{has a lone}}
  verbatim "{ {}" args %a : i32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{for each of its 1 operands, found 2}}
  verbatim "{} {}" args %a : i32
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{the result of one of its ops}}
  %0 = expression %a : (i32) -> i32 { yield %a : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{would repeat the side effects}}
  %0 = expression : () -> i32 {
    %1 = call_opaque "g"() : () -> i32
    %2 = unary_minus %1 : (i32) -> i32
    %3 = add %2, %2 : (i32, i32) -> i32
    yield %3 : i32
  }
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{lists the case 1 twice}}
  switch %a : i32 case 1 { yield } case 1 { yield } default {}
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{expected the condition}}
  do {} while { yield %a : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{has 0 results}}
  for %i = %a to %a step %a : i32 { yield %a : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{the type of @f asks for}}
  call @f() : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %p: !emitc.ptr<i32>) {
  // expected-error@below {{is not an 'emitc.global'}}
  %0 = get_global @f : !emitc.lvalue<i32>
  return
}

// -----

// expected-error@below {{cannot take an lvalue}}
emitc.func private @f(!emitc.lvalue<i32>)

// -----

// expected-error@below {{at most one result}}
emitc.func private @f() -> (i8, i8)

// -----

// expected-error@below {{both static and extern}}
emitc.global extern static @g : i32

// -----

// expected-error@below {{a type that C can spell}}
emitc.global @g : i7

// -----

// expected-error@below {{is not an 'emitc.func'}}
emitc.declare_func @none

// -----

// expected-error@below {{emitc.class}}
emitc.field @x : i32

// -----

emitc.class @Box {
  // expected-error@below {{its type i32 is no array}}
  "emitc.field"() <{initial_value = dense<0.0> : tensor<2xf32>, sym_name = "data", type = i32}> : () -> ()
}
