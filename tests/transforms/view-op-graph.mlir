// RUN: gomlir-opt %s --view-op-graph -o %t 2>&1 | FileCheck %s
// RUN: gomlir-opt %s -o %t 2>&1 \
// RUN:   --view-op-graph='print-attrs=false max-label-len=2 print-data-flow-edges=false print-control-flow-edges' \
// RUN:   | FileCheck %s --check-prefix=FLOW

%one = arith.constant 1 : i32
%wide = arith.extsi %one : i32 to i64

// CHECK: digraph G {
// CHECK: [[ONE:v[0-9]+]] [label = "arith.constant : i32\lvalue: 1 : i32\l"];
// CHECK: [[ONE]] -> v{{[0-9]+}} [label = "0"];
// FLOW: [[ONE:v[0-9]+]] [label = "arith.constant : i3...\l"];
// FLOW-NOT: ->
// FLOW: [[ONE]] -> v{{[0-9]+}} [style = dashed];
// FLOW-NEXT: }
