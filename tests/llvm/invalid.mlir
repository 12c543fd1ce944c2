// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error@below {{expected index #1 to be the constant number of a field}}
  %q = llvm.getelementptr %p[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%n: i32) {
  // expected-error@below {{has 0 arguments}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// expected-error@below {{expected an array of 2 bytes}}
llvm.mlir.global @g("hi") : !llvm.array<3 x i8>

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant([1 : i8, 2 : i8]) : !llvm.struct<(i8, i16)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant(["a"]) : !llvm.struct<(ptr)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant([1 : i8, 2 : i8]) : !llvm.array<2 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant([[1 : i8], [1 : i8, 2 : i8]]) : !llvm.array<2 x struct<(i8)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant([#llvm.poison]) : !llvm.array<1 x struct<(i8)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{cannot make a value}}
  %0 = llvm.mlir.constant(1.0 : f32) : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{has no zero}}
  %0 = llvm.mlir.zero : !llvm.target<"aarch64.svcount">
  llvm.return
}

// -----

llvm.func @f(%n: i32) {
  // expected-error@below {{no form in memory}}
  %0 = llvm.alloca %n x !llvm.target<"mine"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error@below {{must give one pointer}}
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i64
  llvm.return
}

// -----

// expected-error@below {{cannot have the type}}
llvm.mlir.global @g() : !llvm.target<"mine">

// -----

// expected-error@below {{only an initializer}}
llvm.mlir.global @g(0 : i32) : !llvm.target<"spirv.Event">

// -----

// expected-error@below {{must be zero}}
llvm.mlir.global common @g(dense<[0, 7]> : tensor<2xi8>) : !llvm.array<2 x i8>

// -----

// expected-error@below {{power of two}}
llvm.mlir.global @g() {alignment = 0} : i8

// -----

// expected-error@below {{cannot have the type}}
llvm.mlir.alias @a : !llvm.void {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error@below {{has effects}}
  llvm.store %0, %0 : !llvm.ptr, !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

llvm.mlir.global @g() : i8
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f() {
  // expected-error@below {{alias's address space}}
  %0 = llvm.mlir.addressof @a : !llvm.ptr<1>
  llvm.return
}

// -----

llvm.mlir.global @g() : i8
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f() {
  // expected-error@below {{alias of a variable}}
  %0 = llvm.dso_local_equivalent @a : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{no function or alias}}
  %0 = llvm.dso_local_equivalent @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func extern_weak @w()
llvm.func @f() {
  // expected-error@below {{extern_weak}}
  %0 = llvm.dso_local_equivalent @w : !llvm.ptr
  llvm.return
}

// -----

// expected-error@below {{defined here}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.mlir.alias @r : i8 {
  %0 = llvm.mlir.addressof @s : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias @s : i8 {
  %0 = llvm.mlir.addressof @r : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error@below {{defined here}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() {
  llvm.return
}
// expected-error@below {{to return a pointer}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error@below {{type of its resolver}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr<1> @r

// -----

llvm.func @r() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error@below {{cannot have the linkage}}
llvm.mlir.ifunc common @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error@below {{as data}}
llvm.mlir.global_ctors ctors = [@r], priorities = [0 : i32], data = [1]

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error@below {{repeats the tag 1}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error@below {{the tag 2, which @f lacks}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 2>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error@below {{clause #0}}
  %0 = llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----

// expected-error@below {{found i32 and i64}}
llvm.func @f(%x: i64) attributes {personality = @f} {
  %0 = llvm.landingpad cleanup : i32
  llvm.resume %x : i64
}

// -----

llvm.func @f() {
  // expected-error@below {{starts with}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error@below {{musttail}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

// expected-error@below {{belongs on a pointer}}
llvm.func @f(i32 {llvm.noalias})

// -----

// expected-error@below {{belongs on an integer}}
llvm.func @f() -> (f32 {llvm.signext})

// -----

// expected-error@below {{takes a type}}
func.func private @f(memref<f32> {llvm.byval})

// -----

// expected-error@below {{for arguments alone}}
llvm.func @f() -> (!llvm.ptr {llvm.nocapture})

// -----

llvm.func @f(%x: f32) {
  // expected-error@below {{a struct of two f32}}
  %0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----

llvm.func @f(%p: vector<2x!llvm.ptr>, %m: vector<4xi1>) {
  // expected-error@below {{a pointer for each}}
  %0 = llvm.intr.masked.gather %p, %m {alignment = 1 : i32} : (vector<2x!llvm.ptr>, vector<4xi1>) -> vector<4xi8>
  llvm.return
}

// -----

llvm.func @f(%v: vector<8xi8>) {
  // expected-error@below {{part of a fixed one}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi8> from vector<8xi8>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4097xi32>) {
  // expected-error@below {{2^17 bits}}
  %0 = llvm.intr.vector.insert %v, %v[0] : vector<4097xi32> into vector<4097xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi8>) {
  // expected-error@below {{twice as long}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  llvm.return
}

// -----

// expected-error@below {{module_flag, found}}
llvm.module_flags [1]

// -----

// expected-error@below {{an integer or a string}}
module attributes {my.a = #llvm.mlir.module_flag<error, "k", 1.0>} {}

// -----

// expected-error@below {{cgprofile_entry}}
module attributes {my.a = #llvm.mlir.module_flag<error, "CG Profile", [1]>} {}

// -----

// expected-error@below {{starts with '+'}}
module attributes {my.a = #llvm.target_features<["avx"]>} {}

// -----

// expected-error@below {{a string or a distinct}}
module attributes {my.a = #llvm.alias_scope<id = 1, domain = <id = "d">>} {}

// -----

// expected-error@below {{boolean}}
module attributes {my.a = #llvm.loop_unroll<disable = 1>} {}

// -----

// expected-error@below {{fused location}}
module attributes {my.a = #llvm.loop_annotation<startLoc = loc("a":1:1)>} {}

// -----

// expected-error@below {{flat symbol}}
module attributes {my.a = #llvm.cgprofile_entry<from = @a::@b, count = 1>} {}

// -----

// expected-error@below {{a letter}}
module attributes {llvm.data_layout = "e-"} {}

// -----

// expected-error@below {{power of two}}
module attributes {llvm.data_layout = "i32:24"} {}

// -----

// expected-error@below {{at least the required}}
module attributes {llvm.data_layout = "f64:64:32"} {}

// -----

// expected-error@below {{no wider than}}
module attributes {llvm.data_layout = "p:32:32:32:64"} {}

// -----

// expected-error@below {{other than 0}}
module attributes {llvm.data_layout = "ni:0"} {}

// -----

// expected-error@below {{for i8}}
module attributes {llvm.data_layout = "i8:16"} {}

// -----

// expected-error@below {{aelmowx}}
module attributes {llvm.data_layout = "m:z"} {}

// -----

// expected-error@+1 {{for arguments alone}}
func.func private @f() -> (i32, !llvm.ptr {llvm.readonly})
