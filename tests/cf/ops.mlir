// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%c: i1, %a: i32) {
  cf.assert %c, "holds"
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two
^one(%x: i32):
  cf.switch %x : i32, [
    default: ^two,
    -1: ^one(%a : i32)
  ]
^two:
  cf.br ^end
^end:
  return
}

// CHECK:      func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT:   cf.assert %arg0, "holds"
// CHECK-NEXT:   cf.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i32), ^bb2
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT:   cf.switch %0 : i32, [
// CHECK-NEXT:     default: ^bb2,
// CHECK-NEXT:     4294967295: ^bb1(%arg1 : i32)
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   cf.br ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   return
// CHECK-NEXT: }
