// RUN: gomlir-opt %s --check-passes --scf-for-loop-unroll=factor=3 | FileCheck %s --check-prefixes=ALL,UNROLL
// RUN: gomlir-opt %s --check-passes --scf-for-loop-peeling | FileCheck %s --check-prefixes=ALL,PEEL

// ALL-LABEL: @dynamic
// ALL: scf.for
// UNROLL-COUNT-3: arith.xori
// PEEL-NOT: affine.min
// PEEL: arith.xori
// ALL: scf.for
// ALL: affine.min
func.func @dynamic(%lower: index, %upper: index, %step: index) -> index {
  %r = scf.for %i = %lower to %upper step %step iter_args(%sum = %lower) -> index {
    %size = affine.min affine_map<(i)[upper, step] -> (step, upper - i)>(%i)[%upper, %step]
    %twice = arith.addi %sum, %sum : index
    %next = arith.xori %twice, %size : index
    scf.yield %next : index
  }
  return %r : index
}

// Three steps would overflow the counter.
// ALL-LABEL: @narrow
func.func @narrow(%lower: i8, %upper: i8, %step: i8) {
  scf.for %i = %lower to %upper step %step : i8 {
    vector.print %i : i8
  }
  scf.for unsigned %i = %lower to %upper step %step : i8 {
    vector.print %i : i8
  }
  return
}

// ALL-LABEL: @short
// UNROLL-NOT: scf.for
// UNROLL: arith.constant 5 : index
// UNROLL-NOT: scf.for
func.func @short() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %6 = arith.constant 6 : index
  scf.for %i = %1 to %6 step %2 {
    vector.print %i : index
  }
  return
}
