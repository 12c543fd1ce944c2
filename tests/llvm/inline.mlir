// RUN: gomlir-opt %s --inline | FileCheck %s

llvm.func @pick(%c: i1, %x: i32) -> i32 {
  llvm.cond_br %c, ^double, ^same
^double:
  %0 = llvm.add %x, %x : i32
  llvm.return %0 : i32
^same:
  llvm.return %x : i32
}

// CHECK-LABEL: @branches
// CHECK-NOT: llvm.call
// CHECK: %[[SUM:.*]] = llvm.add %arg1, %arg1
// CHECK-NEXT: llvm.br ^{{.*}}(%[[SUM]] : i32)
llvm.func @branches(%c: i1, %x: i32) -> i32 {
  %0 = llvm.call @pick(%c, %x) : (i1, i32) -> i32
  llvm.return %0 : i32
}

llvm.func @apart() attributes {no_inline} { llvm.return }
llvm.func @copies(%p: !llvm.ptr {llvm.byval = i32}) { llvm.return }
llvm.func @use(!llvm.ptr)
llvm.func @scratch(%n: i32) {
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @stays
// CHECK-NEXT: llvm.call @apart
// CHECK-NEXT: llvm.call @copies
// CHECK-NEXT: llvm.alloca
// CHECK: ^bb1:
// CHECK-NEXT: llvm.call @scratch
llvm.func @stays(%p: !llvm.ptr, %n: i32) {
  llvm.call @apart() : () -> ()
  llvm.call @copies(%p) : (!llvm.ptr) -> ()
  llvm.call @scratch(%n) : (i32) -> ()
  llvm.br ^loop
^loop:
  llvm.call @scratch(%n) : (i32) -> ()
  llvm.br ^loop
}
