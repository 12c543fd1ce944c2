// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type tuple<tensor<2xf32>>, found tuple<tensor<?xf32>>}}
  %0 = "stablehlo.tuple"(%a) : (tensor<2xf32>) -> tuple<tensor<?xf32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type tuple<tensor<2xf32>>, found tuple<tensor<2xi32>>}}
  %0 = "stablehlo.tuple"(%a) : (tensor<2xf32>) -> tuple<tensor<2xi32>>
  return
}

// -----

func.func @f(%a: tuple<tensor<2xf32>>) {
  %0 = "stablehlo.get_tuple_element"(%a) {index = 0 : i32} : (tuple<tensor<2xf32>>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tuple<tensor<2xf32>>) {
  // expected-error@below {{expected 'index' to name an element of tuple<tensor<2xf32>>, found 1}}
  %0 = "stablehlo.get_tuple_element"(%a) {index = 1 : i32} : (tuple<tensor<2xf32>>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xf32>, found tensor<?xf32>}}
  %0 = "stablehlo.optimization_barrier"(%a) : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xf32>, found tensor<2xi32>}}
  %0 = "stablehlo.optimization_barrier"(%a) : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<i1>) {
  // expected-error@below {{expected dimension 0 of branch #1's result #0 to be 2, like that of branch #0's result #0, found 3}}
  %0 = "stablehlo.if"(%a) ({ %x = stablehlo.constant dense<1> : tensor<2xi8> stablehlo.return %x : tensor<2xi8> }, { %x = stablehlo.constant dense<1> : tensor<3xi8> stablehlo.return %x : tensor<3xi8> }) : (tensor<i1>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%a: tensor<i32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xi8>, found tensor<3xi8>}}
  %0 = "stablehlo.case"(%a) ({ %x = stablehlo.constant dense<1> : tensor<2xi8> stablehlo.return %x : tensor<2xi8> }) : (tensor<i32>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<i1>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<i1>, found tensor<i32>}}
  %0 = "stablehlo.while"(%a) ({ ^bb0(%x: tensor<i1>): stablehlo.return %x : tensor<i1> }, { ^bb0(%x: tensor<i1>): stablehlo.return %x : tensor<i1> }) : (tensor<i1>) -> tensor<i32>
  return
}

// -----

func.func @f(%a: tensor<i1>) {
  // expected-error@below {{expected 'cond' to return one tensor<i1>, found [tensor<i1> tensor<i1>]}}
  %0 = "stablehlo.while"(%a) ({ ^bb0(%x: tensor<i1>): stablehlo.return %x, %x : tensor<i1>, tensor<i1> }, { ^bb0(%x: tensor<i1>): stablehlo.return %x : tensor<i1> }) : (tensor<i1>) -> tensor<i1>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected 'body' to hold just one collective or slicing op, and a return}}
  %0 = "stablehlo.async_start"(%a) ({ ^bb0(%x: tensor<2xf32>): %r = stablehlo.abs %x : tensor<2xf32> stablehlo.return %r : tensor<2xf32> }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = "stablehlo.async_start"(%a) ({ ^bb0(%x: tensor<2xf32>): %r = stablehlo.slice %x [0:1] : (tensor<2xf32>) -> tensor<1xf32> stablehlo.return %r : tensor<1xf32> }) : (tensor<2xf32>) -> !stablehlo.future<tensor<1xf32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type !stablehlo.future<tensor<1xf32>>, found !stablehlo.future<tensor<?xf32>>}}
  %0 = "stablehlo.async_start"(%a) ({ ^bb0(%x: tensor<2xf32>): %r = stablehlo.slice %x [0:1] : (tensor<2xf32>) -> tensor<1xf32> stablehlo.return %r : tensor<1xf32> }) : (tensor<2xf32>) -> !stablehlo.future<tensor<?xf32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = "stablehlo.async_start"(%a) ({ ^bb0(%x: tensor<2xf32>): %r = stablehlo.slice %x [0:1] : (tensor<2xf32>) -> tensor<1xf32> stablehlo.return %x : tensor<2xf32> }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @f(%a: tensor<?xf32>) {
  // expected-error@below {{expected 'body' argument #0 to have type tensor<?xf32>, like operand #0, found tensor<2xf32>}}
  %0 = "stablehlo.async_start"(%a) ({ ^bb0(%x: tensor<2xf32>): %r = stablehlo.slice %x [0:1] : (tensor<2xf32>) -> tensor<1xf32> stablehlo.return %r : tensor<1xf32> }) : (tensor<?xf32>) -> !stablehlo.future<tensor<1xf32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<i32>) {
  %0 = "stablehlo.async_start"(%a, %b) ({ ^bb0(%x: tensor<2xf32>, %i: tensor<i32>): %r = stablehlo.dynamic_update_slice %x, %x, %i : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<2xf32> stablehlo.return %r : tensor<2xf32> }) : (tensor<2xf32>, tensor<i32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<i32>) {
  %0 = "stablehlo.async_start"(%a, %b) ({ ^bb0(%x: tensor<2xf32>, %i: tensor<i32>): %r = stablehlo.dynamic_slice %x, %i, sizes = [2] : (tensor<2xf32>, tensor<i32>) -> tensor<2xf32> stablehlo.return %r : tensor<2xf32> }) : (tensor<2xf32>, tensor<i32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @f(%a: !stablehlo.future<tensor<2xf32>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xf32>, found tensor<2xi32>}}
  %0 = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: !stablehlo.future<tensor<2xf32>>) {
  %0 = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<2xf32>>) -> tensor<?xf32>
  return
}
