// RUN: gomlir-opt %s --canonicalize | FileCheck %s

!v = vector<2xi32>
!w = vector<4xi32>
!m = vector<2x2xi32>
!c = vector<3x2x2xi32>
!k = vector<4xi1>
!t = tensor<8xi32>
!b = memref<8xi32>

func.func @constants() -> !v {
  %0 = arith.constant dense<[1, 2, 3, 4]> : !w
  %x = arith.constant 9 : i32
  %1 = vector.shape_cast %0 : !w to !m
  %2 = vector.insert %x, %1[1, 0] : i32 into !m
  %3 = vector.extract %2[1] : !v from !m
  %4 = vector.insert_strided_slice %3, %0 {offsets = [0], strides = [1]} : !v into !w
  %5 = vector.extract_strided_slice %4 {offsets = [1], sizes = [2], strides = [1]} : !w to !v
  %r = vector.shuffle %5, %3 [1, 2] : !v, !v
  return %r : !v
}
// CHECK-LABEL: @constants(
// CHECK-NEXT: arith.constant dense<[3, 9]>

func.func @huge_splat_stays() -> vector<100000000xi32> {
  %x = arith.constant 9 : i32
  %0 = arith.constant dense<0> : vector<100000000xi32>
  %r = vector.insert %x, %0[5] : i32 into vector<100000000xi32>
  return %r : vector<100000000xi32>
}
// CHECK-LABEL: @huge_splat_stays(
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.constant
// CHECK-NEXT: vector.insert

func.func @bitcast() -> vector<1xi16> {
  %0 = arith.constant dense<1> : vector<2xi8>
  %r = vector.bitcast %0 : vector<2xi8> to vector<1xi16>
  return %r : vector<1xi16>
}
// CHECK-LABEL: @bitcast(
// CHECK-NEXT: arith.constant dense<257>

func.func @extract_through_moves(%a: !v, %b: !m, %x: i32) -> i32 {
  %0 = vector.insert %a, %b[1] : !v into !m
  %1 = vector.insert %x, %0[0, 0] : i32 into !m
  %2 = vector.transpose %1, [1, 0] : !m to !m
  %3 = vector.broadcast %2 : !m to !c
  %4 = vector.shape_cast %3 : !c to vector<12xi32>
  %r = vector.extract %4[5] : i32 from vector<12xi32>
  return %r : i32
}
// CHECK-LABEL: @extract_through_moves(
// CHECK-NEXT: vector.extract %arg0[0]

func.func @extract_of_merged_broadcasts(%a: !v) -> !m {
  %0 = vector.broadcast %a : !v to !m
  %1 = vector.broadcast %0 : !m to !c
  %r = vector.extract %1[2] : !m from !c
  return %r : !m
}
// CHECK-LABEL: @extract_of_merged_broadcasts(
// CHECK-NEXT: vector.broadcast %arg0 : vector<2xi32> to vector<2x2xi32>

func.func @extract_all_of_shape_cast(%a: !w) -> !m {
  %0 = vector.shape_cast %a : !w to vector<1x2x2xi32>
  %r = vector.extract %0[0] : !m from vector<1x2x2xi32>
  return %r : !m
}
// CHECK-LABEL: @extract_all_of_shape_cast(
// CHECK-NEXT: vector.shape_cast %arg0 : vector<4xi32> to vector<2x2xi32>

func.func @extract_of_transposed_elements(%a: i32, %b: i32, %c: i32, %d: i32) -> !v {
  %0 = vector.from_elements %a, %b, %c, %d : !m
  %1 = vector.transpose %0, [1, 0] : !m to !m
  %r = vector.extract %1[1] : !v from !m
  return %r : !v
}
// CHECK-LABEL: @extract_of_transposed_elements(
// CHECK-NEXT: vector.from_elements %arg1, %arg3

func.func @insert_whole(%a: !v, %b: vector<1x2xi32>) -> vector<1x2xi32> {
  %r = vector.insert %a, %b[0] : !v into vector<1x2xi32>
  return %r : vector<1x2xi32>
}
// CHECK-LABEL: @insert_whole(
// CHECK-NEXT: vector.broadcast %arg0

func.func @inserts_to_elements(%x: i32, %y: i32, %a: !v) -> !v {
  %0 = vector.insert %x, %a[1] : i32 into !v
  %r = vector.insert %y, %0[0] : i32 into !v
  return %r : !v
}
// CHECK-LABEL: @inserts_to_elements(
// CHECK-NEXT: vector.from_elements %arg1, %arg0

func.func @moves_of_splat(%x: i32) -> !m {
  %0 = vector.from_elements %x, %x : !v
  %1 = vector.shuffle %0, %0 [3, 0, 1, 1] : !v, !v
  %r = vector.shape_cast %1 : !w to !m
  return %r : !m
}
// CHECK-LABEL: @moves_of_splat(
// CHECK-NEXT: vector.broadcast %arg0 : i32 to vector<2x2xi32>

func.func @shape_cast_that_reorders_repeats(%a: vector<2x1xi32>) -> vector<2x4xi32> {
  %0 = vector.broadcast %a : vector<2x1xi32> to vector<2x2x2xi32>
  %r = vector.shape_cast %0 : vector<2x2x2xi32> to vector<2x4xi32>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: @shape_cast_that_reorders_repeats(
// CHECK-NEXT: vector.broadcast
// CHECK-NEXT: vector.shape_cast

func.func @transpose_of_shape_cast(%a: !m) -> vector<4x1xi32> {
  %0 = vector.shape_cast %a : !m to vector<1x4xi32>
  %r = vector.transpose %0, [1, 0] : vector<1x4xi32> to vector<4x1xi32>
  return %r : vector<4x1xi32>
}
// CHECK-LABEL: @transpose_of_shape_cast(
// CHECK-NEXT: vector.shape_cast %arg0 : vector<2x2xi32> to vector<4x1xi32>

func.func @merge_transposes(%a: !m) -> !m {
  %0 = vector.transpose %a, [1, 0] : !m to !m
  %r = vector.transpose %0, [1, 0] : !m to !m
  return %r : !m
}
// CHECK-LABEL: @merge_transposes(
// CHECK-NEXT: return %arg0

func.func @transpose_of_broadcast(%a: !v) -> !c {
  %0 = vector.broadcast %a : !v to vector<2x3x2xi32>
  %r = vector.transpose %0, [1, 0, 2] : vector<2x3x2xi32> to !c
  return %r : !c
}
// CHECK-LABEL: @transpose_of_broadcast(
// CHECK-NEXT: vector.broadcast %arg0 : vector<2xi32> to vector<3x2x2xi32>

func.func @elements_in_order(%a: !m) -> !v {
  %0 = vector.extract %a[1, 0] : i32 from !m
  %1 = vector.extract %a[1, 1] : i32 from !m
  %r = vector.from_elements %0, %1 : !v
  return %r : !v
}
// CHECK-LABEL: @elements_in_order(
// CHECK-NEXT: vector.extract %arg0[1]

func.func @elements_of_broadcast(%a: !v) -> i32 {
  %0 = vector.broadcast %a : !v to !m
  %e:3, %r = vector.to_elements %0 : !m
  return %r : i32
}
// CHECK-LABEL: @elements_of_broadcast(
// CHECK-NEXT: vector.to_elements %arg0
// CHECK-NEXT: return %0#1

func.func @slice_of_broadcast(%a: !w) -> !m {
  %0 = vector.broadcast %a : !w to vector<4x4xi32>
  %r = vector.extract_strided_slice %0 {offsets = [2, 1], sizes = [2, 2], strides = [1, 1]} : vector<4x4xi32> to !m
  return %r : !m
}
// CHECK-LABEL: @slice_of_broadcast(
// CHECK-NEXT: vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2]
// CHECK-NEXT: vector.broadcast

func.func @contiguous_slice(%a: !m) -> vector<1x2xi32> {
  %r = vector.extract_strided_slice %a {offsets = [1], sizes = [1], strides = [1]} : !m to vector<1x2xi32>
  return %r : vector<1x2xi32>
}
// CHECK-LABEL: @contiguous_slice(
// CHECK-NEXT: vector.extract %arg0[1]
// CHECK-NEXT: vector.shape_cast

func.func @insert_slice_back(%a: !w) -> !w {
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : !w to !v
  %r = vector.insert_strided_slice %0, %a {offsets = [1], strides = [1]} : !v into !w
  return %r : !w
}
// CHECK-LABEL: @insert_slice_back(
// CHECK-NEXT: return %arg0

func.func @shuffles(%a: vector<i32>, %b: vector<i32>, %c: vector<1xi32>) -> !v {
  %0 = vector.shuffle %a, %b [1] : vector<i32>, vector<i32>
  %r = vector.shuffle %0, %c [0, 1] : vector<1xi32>, vector<1xi32>
  return %r : !v
}
// CHECK-LABEL: @shuffles(
// CHECK-NEXT: vector.broadcast %arg1
// CHECK-NEXT: vector.interleave %0, %arg2

func.func @moves_of_mask(%n: index) -> !k {
  %one = arith.constant 1 : index
  %0 = vector.create_mask %n, %one, %one : vector<4x2x1xi1>
  %1 = vector.shape_cast %0 : vector<4x2x1xi1> to vector<4x2xi1>
  %2 = vector.transpose %1, [1, 0] : vector<4x2xi1> to vector<2x4xi1>
  %r = vector.extract %2[0] : !k from vector<2x4xi1>
  return %r : !k
}
// CHECK-LABEL: @moves_of_mask(
// CHECK-NEXT: vector.create_mask %arg0 : vector<4xi1>

func.func @slice_of_constant_mask() -> !k {
  %n = arith.constant 5 : index
  %0 = vector.create_mask %n : vector<8xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to !k
  return %r : !k
}
// CHECK-LABEL: @slice_of_constant_mask(
// CHECK-NEXT: vector.constant_mask [3]

func.func @remove_mask(%a: !w) -> i32 {
  %all = vector.constant_mask [4] : !k
  %r = vector.mask %all { vector.reduction <add>, %a : !w into i32 } : !k -> i32
  return %r : i32
}
// CHECK-LABEL: @remove_mask(
// CHECK-NEXT: = vector.reduction <add>, %arg0

func.func @accesses(%b: !b, %i: index, %a: !w) -> !w {
  %all = vector.constant_mask [4] : !k
  %none = vector.constant_mask [0] : !k
  %steps = arith.constant dense<[0, 1, 2, 3]> : !w
  vector.maskedstore %b[%i], %none, %a : !b, !k, !w
  %r = vector.gather %b[%i] [%steps], %all, %a : !b, !w, !k, !w into !w
  return %r : !w
}
// CHECK-LABEL: @accesses(
// CHECK-NEXT: vector.load %arg0[%arg1]

func.func @reduce_one_element(%a: vector<1xi32>, %x: i32) -> i32 {
  %r = vector.reduction <maxsi>, %a, %x : vector<1xi32> into i32
  return %r : i32
}
// CHECK-LABEL: @reduce_one_element(
// CHECK-NEXT: vector.extract %arg0[0]
// CHECK-NEXT: arith.maxsi %0, %arg1

func.func @lanes_that_are_off_keep_the_accumulator(%a: vector<4x1xi32>, %x: !w, %k: vector<4x1xi1>) -> !w {
  %r = vector.mask %k { vector.multi_reduction <mul>, %a, %x [1] : vector<4x1xi32> to !w } : vector<4x1xi1> -> !w
  return %r : !w
}
// CHECK-LABEL: @lanes_that_are_off_keep_the_accumulator(
// CHECK-NEXT: vector.shape_cast %arg2
// CHECK-NEXT: vector.shape_cast %arg0
// CHECK-NEXT: arith.muli %arg1, %1
// CHECK-NEXT: arith.select %0, %2, %arg1

func.func @add_into_contract(%a: !v, %x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %z : !v, !v into i32
  %r = arith.addi %x, %0 : i32
  return %r : i32
}
// CHECK-LABEL: @add_into_contract(
// CHECK-NEXT: vector.contract {{.*}} %arg0, %arg0, %arg1
// CHECK-NEXT: return

func.func @read_after_writes(%t: !t, %a: !w, %b: !w, %x: i32) -> !w {
  %i = arith.constant 0 : index
  %j = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%i] : !w, !t
  %1 = vector.transfer_write %b, %0[%j] : !w, !t
  %r = vector.transfer_read %1[%i], %x : !t, !w
  return %r : !w
}
// CHECK-LABEL: @read_after_writes(
// CHECK-NEXT: return %arg1

func.func @repeating_read_after_write(%t: !t, %a: !v, %i: index, %x: i32) -> !m {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : !v, !t
  %r = vector.transfer_read %0[%i], %x {in_bounds = [true, true], permutation_map = affine_map<(i) -> (i, 0)>} : !t, !m
  return %r : !m
}
// CHECK-LABEL: @repeating_read_after_write(
// CHECK-NEXT: vector.broadcast %arg1
// CHECK-NEXT: vector.transpose %0, [1, 0]

func.func @write_after_write(%t: !t, %a: !w, %b: !w, %i: index) -> !t {
  %0 = vector.transfer_write %a, %t[%i] : !w, !t
  %r = vector.transfer_write %b, %0[%i] : !w, !t
  return %r : !t
}
// CHECK-LABEL: @write_after_write(
// CHECK-NEXT: vector.transfer_write %arg2, %arg0[%arg3]

func.func @write_back(%t: !t, %i: index, %x: i32) -> !t {
  %0 = vector.transfer_read %t[%i], %x : !t, !w
  %r = vector.transfer_write %0, %t[%i] : !w, !t
  return %r : !t
}
// CHECK-LABEL: @write_back(
// CHECK-NEXT: return %arg0
