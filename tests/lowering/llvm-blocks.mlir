// RUN: gomlir-opt %s --convert-to-llvm | FileCheck %s --implicit-check-not=unrealized

// CHECK-LABEL: @checked
// CHECK: llvm.cond_br %arg0, ^bb1, ^bb3
// CHECK: llvm.cond_br %arg1, ^bb2, ^bb4
// CHECK: llvm.getelementptr {{.*}}%arg3[%arg7]
// CHECK-NEXT: llvm.store %arg8
// CHECK-COUNT-2: llvm.call @abort
func.func @checked(%low: i1, %high: i1, %m: memref<?xi16>, %i: index, %x: i16) {
  cf.assert %low, "too low"
  cf.assert %high, "too high"
  memref.store %x, %m[%i] : memref<?xi16>
  return
}

// A size may come from a block that is converted after the one that uses it.
// CHECK-LABEL: @defined_later
// CHECK: ^bb3(%[[N:[0-9]*]]: i64, %{{.*}}: i64):
// CHECK: llvm.return %[[N]] : i64
func.func @defined_later(%a: i64, %b: index) -> index {
  cf.br ^start
^allocate:
  %size = arith.index_cast %n : i64 to index
  %m = memref.alloca(%size) : memref<?xf32>
  cf.br ^measure
^start:
  cf.br ^define(%a, %b : i64, index)
^define(%n: i64, %other: index):
  cf.br ^allocate
^measure:
  %zero = arith.constant 0 : index
  %d = memref.dim %m, %zero : memref<?xf32>
  return %d : index
}
