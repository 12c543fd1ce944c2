// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

gpu.module @m {
  // expected-error@below {{cannot have results}}
  gpu.func @k(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

gpu.module @m {
  // expected-error@below {{the function's results}}
  gpu.func @k() -> f32 { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@below {{expected a memref}}
  gpu.func @k() workgroup(%w: i32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@below {{expected a buffer in}}
  gpu.func @k() private(%w: memref<1xf32, #gpu.address_space<global>>) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@below {{of 3 elements}}
  gpu.func @k() attributes {known_grid_size = array<i32: 1>} { gpu.return }
}

// -----

gpu.module @m {
  // expected-error@below {{region}}
  "gpu.func"() <{function_type = () -> ()}> ({}) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error@below {{function_type}}
  "gpu.func"() ({ gpu.return }) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error@below {{workgroup buffers}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) {sym_name = "k", workgroup_attributions = 2} : () -> ()
}

// -----

// expected-error@below {{gpu.module}}
gpu.func @k() kernel { gpu.return }

// -----

// expected-error@below {{not empty}}
gpu.module @m [] {}

// -----

// expected-error@below {{not empty}}
gpu.binary @b []

// -----

// expected-error@below {{gpu.container_module}}
func.func private @f() attributes {gpu.container_module}

// -----

// expected-error@below {{the role}}
func.func private @f(!gpu.mma_matrix<4x4xf16, "DOp">)

// -----

// expected-error@below {{2 dimensions}}
func.func private @f(!gpu.mma_matrix<4xf16, "AOp">)

// -----

// expected-error@below {{repeated}}
func.func private @f() attributes {a = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>, #gpu.kernel_metadata<"k", () -> ()>]>}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{gpu.container_module}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k() kernel { gpu.return }
  }
  func.func @f(%n: index) {
    // expected-error@below {{to be a 'gpu.module'}}
    gpu.launch_func @other::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k() kernel { gpu.return }
  }
  func.func @f(%n: index) {
    // expected-error@below {{to be a function}}
    gpu.launch_func @m::@other blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k() { gpu.return }
  }
  func.func @f(%n: index) {
    // expected-error@below {{not marked as a kernel}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k() kernel { gpu.return }
  }
  func.func @f(%n: index) {
    // expected-error@below {{expected the arguments}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{cannot end the body}}
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %j) in (%k = %n, %l = %n, %o = %n) { gpu.yield }
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{expected the body to take}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({ gpu.terminator }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{dynamic dimensions}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{symbols}}
  %0 = gpu.alloc ()[%n] : memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error@below {{one shape}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{element type}}
  gpu.memset %m, %i : memref<4xf32>, i32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{expected memref<?xi8}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8>
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{either a named reduction or a body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{cannot reduce}}
  %0 = gpu.all_reduce and %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{two of}}
  %0 = gpu.all_reduce %x { ^bb0(%l: f32): gpu.yield %l : f32 } : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{to yield}}
  %0 = gpu.all_reduce %x { ^bb0(%l: f32, %r: f32): gpu.yield } : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{cannot reduce}}
  %0 = gpu.subgroup_reduce minnumf %i : (i32) -> i32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{power of two}}
  %0 = gpu.subgroup_reduce add %i cluster(size = 3) : (i32) -> i32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{needs a cluster size}}
  %0 = gpu.subgroup_reduce add %i {cluster_stride = 2 : i32} : (i32) -> i32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{an offset from 0 to 7}}
  %0:2 = gpu.rotate %x, 8, 8 : f32
  return
}

// -----

func.func @f(%v: vector<[4]xf32>, %i: i32) {
  // expected-error@below {{operand #0}}
  %0:2 = gpu.shuffle xor %v, %i, %i : vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>) {
  // expected-error@below {{operand #0}}
  %0:2 = gpu.rotate %v, 1, 8 : vector<[4]xf32>
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{takes a lane}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{to take 1 arguments}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%x : f32) {}
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{to yield 1 values}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (f32) {}
  return
}

// -----

func.func @f(%n: index, %v: vector<8xf32>) {
  // expected-error@below {{cannot share out}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<1xf32>) { gpu.yield %v : vector<8xf32> }
  return
}

// -----

func.func @f(%n: index, %i: i32, %x: f32, %m: memref<4xf32>) {
  // expected-error@below {{block}}
  "gpu.warp_execute_on_lane_0"(%n) <{warp_size = 32}> ({}) : (index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf16, strided<[2]>>, %n: index) {
  // expected-error@below {{last stride is 1}}
  %0 = gpu.subgroup_mma_load_matrix %m[%n] {leadDimension = 4 : index} : memref<4xf16, strided<[2]>> -> !gpu.mma_matrix<4x4xf16, "AOp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<4x4xf32, "AOp">, %m: memref<4xf32>, %n: index) {
  // expected-error@below {{the role "COp"}}
  gpu.subgroup_mma_store_matrix %a, %m[%n] {leadDimension = 4 : index} : !gpu.mma_matrix<4x4xf32, "AOp">, memref<4xf32>
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<4x2xf16, "AOp">, %b: !gpu.mma_matrix<4x4xf16, "BOp">, %c: !gpu.mma_matrix<4x4xf16, "COp">) {
  // expected-error@below {{cannot add}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<4x2xf16, "AOp">, !gpu.mma_matrix<4x4xf16, "BOp"> -> !gpu.mma_matrix<4x4xf16, "COp">
  return
}

// -----

func.func @f(%u: ui8) {
  // expected-error@below {{a signless integer}}
  %0 = gpu.subgroup_reduce xor %u : (ui8) -> ui8
  return
}
