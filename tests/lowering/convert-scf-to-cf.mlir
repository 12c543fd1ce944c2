// RUN: gomlir-opt %s --convert-scf-to-cf | FileCheck %s

// CHECK: cf.br ^bb1(%arg0, %arg0 : index, index)
// CHECK: ^bb1(%[[I:.*]]: index, %[[SUM:.*]]: index):
// CHECK-NEXT: arith.cmpi ult, %[[I]], %arg1
// CHECK: cf.cond_br %arg2, ^bb3, ^bb4
// CHECK: cf.br ^bb5(%[[I]] : index)
// CHECK: cf.br ^bb5(%[[SUM]] : index)
// CHECK: arith.addi %[[I]], %arg0
// CHECK: cf.switch %{{.*}} : i64
// CHECK: 4294967296: ^bb
// CHECK: return %[[SUM]]
func.func @f(%a: index, %n: index, %c: i1) -> index {
  %r = scf.for unsigned %i = %a to %n step %a iter_args(%s = %a) -> index {
    %x = scf.if %c -> index { scf.yield %i : index } else { scf.yield %s : index }
    scf.yield %x : index
  }
  scf.index_switch %a case 4294967296 { scf.yield } default { scf.yield }
  return %r : index
}
