// RUN: gomlir-opt %s --loop-invariant-code-motion | FileCheck %s

func.func private @use(index, index, index, index, index, index, i32)

// CHECK-LABEL: @may_not_run
// CHECK: scf.for
// CHECK-NEXT: arith.floordivsi
// CHECK-NEXT: arith.remsi
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.delinearize_index
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.if
// CHECK: llvm.urem
func.func @may_not_run(%a: index, %d: index, %t: tensor<?xindex>, %c: i1, %w: i32) {
  %zero = arith.constant 0 : index
  %minus = arith.constant -1 : index
  scf.for %i = %zero to %d step %a {
    %0 = arith.floordivsi %a, %d : index
    %1 = arith.remsi %a, %minus : index
    %2 = affine.apply affine_map<()[s0, s1] -> (s0 mod s1 + 1)>()[%a, %d]
    %3:2 = affine.delinearize_index %a into (4, %d) : index, index
    %4 = tensor.extract %t[%zero] : tensor<?xindex>
    %5 = scf.if %c -> index {
      %r = arith.remui %a, %d : index
      scf.yield %r : index
    } else {
      scf.yield %a : index
    }
    %6 = llvm.urem %w, %w : i32
    func.call @use(%0, %1, %2, %3#1, %4, %5, %6) : (index, index, index, index, index, index, i32) -> ()
  }
  return
}

// CHECK-LABEL: @cannot_trap
// CHECK: arith.remui
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.delinearize_index
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.for
func.func @cannot_trap(%a: index, %d: index, %t: tensor<4xindex>) {
  %three = arith.constant 3 : index
  scf.for %i = %a to %d step %three {
    %0 = arith.remui %a, %three : index
    %1 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%a, %three]
    %2:2 = affine.delinearize_index %a into (%d, 4) : index, index
    %3 = tensor.extract %t[%three] : tensor<4xindex>
  }
  return
}

// CHECK-LABEL: @sure_to_run
// CHECK: arith.remsi
// CHECK-NEXT: scf.for
// CHECK-NEXT: cf.assert
// CHECK-NEXT: arith.remui
func.func @sure_to_run(%a: i32, %d: i32, %ok: i1) {
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  scf.for %i = %one to %nine step %one {
    %0 = arith.remsi %a, %d : i32
    cf.assert %ok, "the divisor is zero"
    %1 = arith.remui %d, %a : i32
  }
  return
}

// A remainder of symbols is a symbol, wherever it may move.
// CHECK-LABEL: @still_a_symbol
// CHECK: affine.for
// CHECK-NEXT: arith.remsi
func.func @still_a_symbol(%a: index, %n: index, %m: memref<?xf32>) {
  affine.for %i = 0 to %n {
    %s = arith.remsi %a, %n : index
    %x = affine.load %m[symbol(%s)] : memref<?xf32>
  }
  return
}
