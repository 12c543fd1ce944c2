// RUN: gomlir-opt %s --sccp | FileCheck %s

// The counter is 1 only in the first iteration, so no position may become static.
// CHECK-LABEL: @lookup
// CHECK: scf.while (%[[I:[a-z0-9]*]] =
// CHECK: vector.extract %{{.*}}[%[[I]], 0]
// CHECK: vector.insert %{{.*}}[%[[I]]]
func.func @lookup(%n: index) -> vector<2xi8> {
  %one = arith.constant 1 : index
  %table = arith.constant dense<[[1], [2], [4]]> : vector<3x1xi8>
  %row = arith.constant dense<[8, 9]> : vector<2xi8>
  %r:2 = scf.while (%i = %one) : (index) -> (index, vector<2xi8>) {
    %x = vector.extract %table[%i, 0] : i8 from vector<3x1xi8>
    %v = vector.insert %x, %row[%i] : i8 into vector<2xi8>
    %go = arith.cmpi ne, %i, %n : index
    scf.condition(%go) %i, %v : index, vector<2xi8>
  } do {
  ^bb0(%j: index, %w: vector<2xi8>):
    %next = arith.subi %j, %one : index
    scf.yield %next : index
  }
  return %r#1 : vector<2xi8>
}
