// RUN: gomlir-opt %s --inline=default-pipeline= | FileCheck %s

func.func private @fill(memref<64xf32>) -> i1

func.func @scratch() -> i1 {
  %m = memref.alloca() : memref<64xf32>
  %r = call @fill(%m) : (memref<64xf32>) -> i1
  return %r : i1
}

func.func @wrapper() -> i1 {
  %r = call @scratch() : () -> i1
  return %r : i1
}

func.func @scoped() {
  memref.alloca_scope {
    %m = memref.alloca() : memref<64xf32>
    %r = func.call @fill(%m) : (memref<64xf32>) -> i1
  }
  return
}

// CHECK-LABEL: @structured
// CHECK-NEXT: scf.while
// CHECK-NEXT: call @wrapper
// CHECK: scf.for
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @scratch
// CHECK: memref.alloca_scope
// CHECK: scf.if
// CHECK-NEXT: memref.alloca()
func.func @structured(%n: index, %c: i1) {
  scf.while : () -> () {
    %r = func.call @wrapper() : () -> i1
    scf.condition(%r)
  } do {
    scf.yield
  }
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %r = func.call @scratch() : () -> i1
    }
    func.call @scoped() : () -> ()
  }
  scf.if %c {
    %r = func.call @scratch() : () -> i1
  }
  return
}

// CHECK-LABEL: @between_loops
// CHECK: ^bb1:
// CHECK-NEXT: call @scratch
// CHECK: ^bb2:
// CHECK-NEXT: memref.alloca()
// CHECK: ^bb3:
// CHECK-NEXT: call @scratch
// CHECK: ^bb4:
// CHECK-NEXT: call @scratch
// CHECK: ^bb5:
// CHECK-NEXT: memref.alloca()
func.func @between_loops() {
  cf.br ^self
^self:
  %0 = call @scratch() : () -> i1
  cf.cond_br %0, ^self, ^once
^once:
  %1 = call @scratch() : () -> i1
  cf.cond_br %1, ^ping, ^pong
^ping:
  %2 = call @scratch() : () -> i1
  cf.br ^pong
^pong:
  %3 = call @scratch() : () -> i1
  cf.cond_br %3, ^ping, ^last
^last:
  %4 = call @scratch() : () -> i1
  return
}
