// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func private @use(i32)
func.func private @at(index)
func.func private @next(i32) -> i32

func.func @no_trips(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c4 to %c2 step %c1 iter_args(%a = %x) -> i32 {
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @no_trips(
// CHECK-NEXT: return %arg0 : i32

func.func @equal_bounds(%x: i32, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %n to %n step %c1 iter_args(%a = %x) -> i32 {
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @equal_bounds(
// CHECK-NEXT: return %arg0 : i32

func.func @one_trip() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c2 to %c5 step %c3 {
    func.call @at(%i) : (index) -> ()
  }
  return
}
// CHECK-LABEL: @one_trip(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: call @at(%c2) : (index) -> ()
// CHECK-NEXT: return

func.func @two_trips_kept(%x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %r = scf.for %i = %c2 to %c6 step %c3 iter_args(%a = %x) -> i32 {
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @two_trips_kept(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %c6 = arith.constant 6 : index
// CHECK-NEXT: %0 = scf.for %arg1 = %c2 to %c6 step %c3 iter_args(%arg2 = %arg0) -> (i32) {
// CHECK-NEXT: %1 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @one_trip_from_offset(%x: i32, %lo: index) -> i32 {
  %c2 = arith.constant 2 : index
  %hi = arith.addi %lo, %c2 overflow<nsw> : index
  %r = scf.for %i = %lo to %hi step %c2 iter_args(%a = %x) -> i32 {
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @one_trip_from_offset(
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return %0 : i32

func.func @offset_that_may_wrap_kept(%x: i32, %lo: index) -> i32 {
  %c2 = arith.constant 2 : index
  %hi = arith.addi %lo, %c2 : index
  %r = scf.for %i = %lo to %hi step %c2 iter_args(%a = %x) -> i32 {
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @offset_that_may_wrap_kept(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = arith.addi %arg1, %c2 : index
// CHECK-NEXT: %1 = scf.for %arg2 = %arg1 to %0 step %c2 iter_args(%arg3 = %arg0) -> (i32) {
// CHECK-NEXT: %2 = func.call @next(%arg3) : (i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %1 : i32

func.func @unsigned_bounds_kept(%x: i32) -> i32 {
  %one = arith.constant 1 : i8
  %top = arith.constant -1 : i8
  %r = scf.for unsigned %i = %one to %top step %one iter_args(%a = %x) -> i32 : i8 {
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @unsigned_bounds_kept(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = scf.for unsigned %arg1 = %c1_i8 to %c-1_i8 step %c1_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
// CHECK-NEXT: %1 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @empty_body(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}
// CHECK-LABEL: @empty_body(
// CHECK-NEXT: return %arg1 : i32

func.func @empty_body_kept(%x: i32, %y: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}
// CHECK-LABEL: @empty_body_kept(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @unchanging_argument(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    func.call @use(%a) : (i32) -> ()
    scf.yield %a : i32
  }
  return %r : i32
}
// CHECK-LABEL: @unchanging_argument(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.for %arg2 = %c0 to %arg1 step %c1 {
// CHECK-NEXT: func.call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0 : i32

func.func @unused_argument(%x: i32, %y: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %v = func.call @next(%y) : (i32) -> i32
    scf.yield %v : i32
  }
  return
}
// CHECK-LABEL: @unused_argument(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT: %0 = func.call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @twin_arguments(%x: i32, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (i32, i32) {
    func.call @use(%b) : (i32) -> ()
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v, %v : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: @twin_arguments(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
// CHECK-NEXT: func.call @use(%arg3) : (i32) -> ()
// CHECK-NEXT: %1 = func.call @next(%arg3) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0 : i32, i32

func.func @twin_arguments_kept(%x: i32, %y: i32, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %y) -> (i32, i32) {
    func.call @use(%b) : (i32) -> ()
    %v = func.call @next(%a) : (i32) -> i32
    scf.yield %v, %v : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: @twin_arguments_kept(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0:2 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (i32, i32) {
// CHECK-NEXT: func.call @use(%arg5) : (i32) -> ()
// CHECK-NEXT: %1 = func.call @next(%arg4) : (i32) -> i32
// CHECK-NEXT: scf.yield %1, %1 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0, %0#1 : i32, i32

func.func @parallel_no_trips(%x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%i) = (%c2) to (%c2) step (%c1) init (%x) -> i32 {
    func.call @at(%i) : (index) -> ()
    scf.reduce(%y : i32) {
    ^bb0(%a: i32, %b: i32):
      %v = arith.subi %a, %b : i32
      scf.reduce.return %v : i32
    }
  }
  return %r : i32
}
// CHECK-LABEL: @parallel_no_trips(
// CHECK-NEXT: return %arg0 : i32

func.func @parallel_one_trip(%x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.parallel (%i) = (%c2) to (%c3) step (%c1) init (%x) -> i32 {
    func.call @at(%i) : (index) -> ()
    scf.reduce(%y : i32) {
    ^bb0(%a: i32, %b: i32):
      %v = arith.subi %a, %b : i32
      scf.reduce.return %v : i32
    }
  }
  return %r : i32
}
// CHECK-LABEL: @parallel_one_trip(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: call @at(%c2) : (index) -> ()
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: return %0 : i32

func.func @parallel_short_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c2, %c0) to (%c3, %n) step (%c1, %c1) {
    func.call @at(%i) : (index) -> ()
    func.call @at(%j) : (index) -> ()
  }
  return
}
// CHECK-LABEL: @parallel_short_loop(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT: func.call @at(%c2) : (index) -> ()
// CHECK-NEXT: func.call @at(%arg1) : (index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @nested_parallels(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c2) to (%c9) step (%c3) {
      func.call @at(%i) : (index) -> ()
      func.call @at(%j) : (index) -> ()
    }
  }
  return
}
// CHECK-LABEL: @nested_parallels(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %c9 = arith.constant 9 : index
// CHECK-NEXT: scf.parallel (%arg1, %arg2) = (%c0, %c2) to (%arg0, %c9) step (%c1, %c3) {
// CHECK-NEXT: func.call @at(%arg1) : (index) -> ()
// CHECK-NEXT: func.call @at(%arg2) : (index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @nested_parallels_kept(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c2) to (%i) step (%c3) {
      func.call @at(%i) : (index) -> ()
      func.call @at(%j) : (index) -> ()
    }
  }
  return
}
// CHECK-LABEL: @nested_parallels_kept(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT: scf.parallel (%arg2) = (%c2) to (%arg1) step (%c3) {
// CHECK-NEXT: func.call @at(%arg1) : (index) -> ()
// CHECK-NEXT: func.call @at(%arg2) : (index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @forall_bounds() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  scf.forall (%i) = (%c2) to (%c8) step (%c3) {
    func.call @at(%i) : (index) -> ()
  }
  return
}
// CHECK-LABEL: @forall_bounds(
// CHECK-NEXT: scf.forall (%arg0) = (2) to (8) step (3) {
// CHECK-NEXT: func.call @at(%arg0) : (index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @forall_no_trips(%t: tensor<4xi32>, %s: tensor<1xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (0) shared_outs(%o = %t) -> tensor<4xi32> {
    func.call @at(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: @forall_no_trips(
// CHECK-NEXT: return %arg0 : tensor<4xi32>

func.func @forall_one_trip(%t: tensor<4xi32>, %s: tensor<1xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) = (2) to (3) step (1) shared_outs(%o = %t) -> tensor<4xi32> {
    func.call @at(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: @forall_one_trip(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: call @at(%c2) : (index) -> ()
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg1 into %arg0[2] [1] [1] : tensor<1xi32> into tensor<4xi32>
// CHECK-NEXT: return %inserted_slice : tensor<4xi32>

func.func @forall_short_loop(%t: tensor<4xi32>, %s: tensor<1xi32>) -> tensor<4xi32> {
  %r = scf.forall (%j, %i) in (1, 4) shared_outs(%o = %t) -> tensor<4xi32> {
    func.call @at(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: @forall_short_loop(
// CHECK-NEXT: %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<4xi32>) {
// CHECK-NEXT: func.call @at(%arg2) : (index) -> ()
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xi32> into tensor<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<4xi32>

func.func @forall_kept(%t: tensor<4xi32>, %s: tensor<1xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> {
    func.call @at(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: @forall_kept(
// CHECK-NEXT: %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<4xi32>) {
// CHECK-NEXT: func.call @at(%arg2) : (index) -> ()
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xi32> into tensor<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<4xi32>

func.func @forall_unused_result(%t: tensor<4xi32>, %s: tensor<1xi32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> {
    func.call @at(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return
}
// CHECK-LABEL: @forall_unused_result(
// CHECK-NEXT: scf.forall (%arg2) in (4) {
// CHECK-NEXT: func.call @at(%arg2) : (index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @forall_unwritten_output(%t: tensor<4xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> {
    %v = tensor.extract %o[%i] : tensor<4xi32>
    func.call @use(%v) : (i32) -> ()
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: @forall_unwritten_output(
// CHECK-NEXT: scf.forall (%arg1) in (4) {
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
// CHECK-NEXT: func.call @use(%extracted) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0 : tensor<4xi32>
