// RUN: gomlir-opt %s --split-input-file --verify-diagnostics --run=main --max-steps=100000

func.func @main() -> i8 {
  %m = memref.alloca() : memref<2x2xi8>
  %i = arith.constant 2 : index
  // expected-error@+1 {{index 2 is out of bounds in dimension 1, of size 2}}
  %x = affine.load %m[0, %i] : memref<2x2xi8>
  return %x : i8
}

// -----

func.func @main() -> i8 {
  %m = memref.alloc() : memref<i8>
  // expected-note@+1 {{freed it}}
  memref.dealloc %m : memref<i8>
  // expected-error@+1 {{uses memory that was freed}}
  %x = memref.load %m[] : memref<i8>
  return %x : i8
}

// -----

func.func @main() -> i128 {
  %least = arith.constant 0x80000000000000000000000000000000 : i128
  %minus = arith.constant -1 : i128
  // expected-error@+1 {{overflows}}
  %q = arith.floordivsi %least, %minus : i128
  return %q : i128
}

// -----

func.func @main() -> i8 {
  %x = arith.constant 300.0 : f32
  // expected-note@+1 {{made the poison}}
  %n = arith.fptoui %x : f32 to i8
  %m = arith.xori %n, %n : i8
  // expected-error@+1 {{poison as a result for the caller}}
  return %m : i8
}

// -----

memref.global constant @table : memref<i8> = dense<1>
func.func @main() {
  %m = memref.get_global @table : memref<i8>
  %x = memref.load %m[] : memref<i8>
  // expected-error@+1 {{writes to constant memory}}
  memref.store %x, %m[] : memref<i8>
  return
}

// -----

func.func @main() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  // expected-error@+1 {{its step is 0}}
  scf.for %i = %0 to %1 step %0 {}
  return
}

// -----

func.func @main() {
  %yes = arith.constant true
  // expected-error@+1 {{more than 100000 steps}}
  scf.while : () -> () {
    scf.condition(%yes)
  } do {
    scf.yield
  }
  return
}
