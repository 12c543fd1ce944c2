// RUN: gomlir-opt %s --convert-scf-to-cf | FileCheck %s

// CHECK-LABEL: @selectors
// CHECK: arith.index_cast %arg0 : index to i64
// CHECK: cf.switch %{{.*}} : i32
// CHECK: cf.switch %{{.*}} : i64
// CHECK: cf.switch %{{.*}} : i32
func.func @selectors(%any: index, %word: i32) {
  scf.index_switch %any case 1 { scf.yield } default {}
  %signed = arith.index_cast %word : i32 to index
  scf.index_switch %signed case -1 { scf.yield } default {}
  %unsigned = arith.index_castui %word : i32 to index
  scf.index_switch %unsigned case -1 { scf.yield } default {}
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  scf.for %i = %one to %ten step %one {
    scf.index_switch %i case 2 { scf.yield } default {}
  }
  return
}
