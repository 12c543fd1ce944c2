// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr // expected-note {{allocated}}
  %v = llvm.load %p : !llvm.ptr -> i64 // expected-error {{outside a buffer of 4 bytes}}
  llvm.return
}

// -----

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %q = llvm.getelementptr inbounds %p[2] : (!llvm.ptr) -> !llvm.ptr, i32 // expected-note {{made the poison}}
  %r = llvm.getelementptr %q[-2] : (!llvm.ptr) -> !llvm.ptr, i32
  %v = llvm.load %r : !llvm.ptr -> i32 // expected-error {{poison as an address}}
  llvm.return
}

// -----

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr // expected-note {{unwritten}}
  %v = llvm.load %p : !llvm.ptr -> i1
  llvm.intr.assume %v : i1 // expected-error {{never written}}
  llvm.return
}

// -----

llvm.func @main() {
  %most = llvm.mlir.constant(127 : i8) : i8
  %sum = llvm.add %most, %most overflow<nsw> : i8 // expected-note {{made the poison}}
  vector.print %sum : i8 // expected-error {{poison}}
  llvm.return
}

// -----

llvm.func @main() {
  %inf = llvm.mlir.constant(0x7F800000 : f32) : f32
  %sum = llvm.fadd %inf, %inf {fastmathFlags = #llvm.fastmath<ninf>} : f32 // expected-note {{made the poison}}
  vector.print %sum : f32 // expected-error {{poison}}
  llvm.return
}

// -----

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.call @malloc(%one) : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> () // expected-note {{freed it}}
  llvm.call @free(%p) : (!llvm.ptr) -> () // expected-error {{already freed}}
  llvm.return
}

// -----

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memcpy.inline"(%p, %q) <{len = 2, isVolatile = false}> : (!llvm.ptr, !llvm.ptr) -> () // expected-error {{overlap}}
  llvm.return
}

// -----

llvm.mlir.global constant @g(1 : i64) : i64
llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.store %one, %p : i64, !llvm.ptr // expected-error {{constant memory}}
  llvm.return
}

// -----

llvm.func @main() {
  %p = llvm.mlir.addressof @main : !llvm.ptr
  %v = llvm.call %p() : !llvm.ptr, () -> i32 // expected-error {{it calls @main, of type () -> (), as () -> i32}}
  llvm.return
}

// -----

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %v = builtin.unrealized_conversion_cast %one : i64 to f64 // expected-error {{how i64 becomes f64}}
  llvm.return
}
