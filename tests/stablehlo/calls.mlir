// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error@below {{expected 'backend_config' to be a dictionary for 'api_version' 4 and a string for any other}}
  "stablehlo.custom_call"() {call_target_name = "f", backend_config = {a = 1}} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected 'backend_config' to be a dictionary for 'api_version' 4 and a string for any other, found ""}}
  "stablehlo.custom_call"() {call_target_name = "f", backend_config = "", api_version = 4 : i32} : () -> ()
  return
}

// -----

func.func @f() {
  "stablehlo.custom_call"() {call_target_name = "f", called_computations = [@none]} : () -> ()
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>) {
  // expected-error@below {{expected the layout to name dimension 0 of operand #0 only once}}
  "stablehlo.custom_call"(%a) {call_target_name = "f", operand_layouts = [dense<0> : tensor<2xindex>], result_layouts = []} : (tensor<2x2xf32>) -> ()
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  "stablehlo.custom_call"(%a) {call_target_name = "f", operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = []} : (memref<2xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<*xf32>) {
  "stablehlo.custom_call"(%a) {call_target_name = "f", operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = []} : (tensor<*xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected output [] to have type tensor<2xf32>, like its alias in operand #0, found tensor<?xf32>}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected 'output_tuple_indices' to name an element of tensor<2xf32>, found 0}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0:2 = "stablehlo.custom_call"(%a) {call_target_name = "f", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> (tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error@below {{expected output [], a buffer, to be named in 'output_operand_aliases'}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f"} : (memref<2xf32>) -> memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  "stablehlo.custom_call"(%a) {call_target_name = "f"} : (memref<2xf32>) -> ()
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected output [], a buffer, to be named in 'output_operand_aliases'}}
  %0 = "stablehlo.custom_call"() {call_target_name = "f"} : () -> memref<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "Pin"} : (tensor<2xf32>) -> memref<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected @Pin to take one tensor and give a buffer of that shape and element type}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "Pin"} : (tensor<2xf32>) -> memref<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected @Pin to take one tensor and give a buffer of that shape and element type}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "Pin"} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error@below {{expected @Unpin to take one buffer and give a tensor of that shape and element type}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "Unpin"} : (memref<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected @Unpin to take one buffer and give a tensor of that shape and element type}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "Unpin"} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected @CreateBuffer to take nothing and give one buffer}}
  %0 = "stablehlo.custom_call"() {call_target_name = "CreateBuffer"} : () -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected @CreateBuffer to take nothing and give one buffer}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "CreateBuffer"} : (tensor<f32>) -> memref<2xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  "stablehlo.composite"(%a) {name = "a.b", decomposition = @f} : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected one result for each decomposition result, which makes 0, found 1}}
  %0 = "stablehlo.composite"(%a) {name = "a.b$_1.c", decomposition = @f} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected 'name' to have a namespace, as in "nn.gelu", found "_a.0"}}
  "stablehlo.composite"(%a) {name = "_a.0", decomposition = @f} : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected 'name' to have a namespace, as in "nn.gelu", found "a$.b$"}}
  "stablehlo.composite"(%a) {name = "a$.b$", decomposition = @f} : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected 'name' to have a namespace, as in "nn.gelu", found "$a.b"}}
  "stablehlo.composite"(%a) {name = "$a.b", decomposition = @f} : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected 'decomposition' to name a function, found @g}}
  "stablehlo.composite"(%a) {name = "a.b", decomposition = @g} : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  "stablehlo.composite"(%a) {name = "a.b", decomposition = @f, version = -1 : i32} : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  "stablehlo.composite"(%a) ({ ^bb0(%x: tensor<i1>): stablehlo.return %x : tensor<i1> }) {name = "a.b", decomposition = @f} : (tensor<f32>) -> ()
  return
}
