// RUN: gomlir-opt %s --check-passes --buffer-loop-hoisting | FileCheck %s --check-prefixes=ALL,LOOP
// RUN: gomlir-opt %s --check-passes --promote-buffers-to-stack | FileCheck %s --check-prefixes=ALL,STACK
// RUN: gomlir-opt %s --check-passes --buffer-hoisting | FileCheck %s --check-prefixes=ALL,UP
// RUN: gomlir-opt %s --symbol-privatize=exclude=scratch --print-op-stats 2>&1 | FileCheck %s --check-prefix=OTHER

// OTHER: memref.dealloc , 2
// OTHER: func.func @scratch
// OTHER: func.func private @carried

// ALL-LABEL: func.func @scratch
// LOOP-NEXT: memref.alloc()
// STACK-NEXT: memref.alloca() {alignment = 64
// ALL: affine.for
// STACK-NOT: memref.dealloc
// ALL: }
// LOOP-NEXT: memref.dealloc
func.func @scratch(%x: i8) {
  affine.for %i = 0 to 3 {
    %m = memref.alloc() {alignment = 64} : memref<i8>
    memref.store %x, %m[] : memref<i8>
    %y = memref.load %m[] : memref<i8>
    vector.print %y : i8
    memref.dealloc %m : memref<i8>
  }
  return
}

// Two iterations' buffers are live at once.
// ALL-LABEL: func.func @carried
// ALL-NEXT: affine.for
// ALL-NEXT: memref.alloc()
func.func @carried(%first: memref<i8>, %x: i8) {
  %r = affine.for %i = 0 to 3 iter_args(%old = %first) -> memref<i8> {
    %m = memref.alloc() : memref<i8>
    memref.store %x, %m[] : memref<i8>
    %y = memref.load %old[] : memref<i8>
    %z = arith.addi %y, %y : i8
    memref.store %z, %m[] : memref<i8>
    vector.print %y : i8
    affine.yield %m : memref<i8>
  }
  return
}

// ALL-LABEL: func.func @returned
// UP-NEXT: memref.alloc()
// ALL-NEXT: scf.if
// STACK-NEXT: memref.alloc()
func.func @returned(%c: i1, %other: memref<i8>) -> memref<i8> {
  %r = scf.if %c -> memref<i8> {
    %m = memref.alloc() : memref<i8>
    scf.yield %m : memref<i8>
  } else {
    scf.yield %other : memref<i8>
  }
  return %r : memref<i8>
}

// ALL-LABEL: func.func @freed_by_a_callee
// ALL-NEXT: memref.alloc()
func.func @freed_by_a_callee() {
  %m = memref.alloc() : memref<i8>
  call @free(%m) : (memref<i8>) -> ()
  return
}
func.func private @free(%m: memref<i8>) {
  memref.dealloc %m : memref<i8>
  return
}
