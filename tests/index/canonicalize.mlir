// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @arithmetic() -> (index, index, index, index) {
  %k0 = index.constant 12
  %k1 = index.constant 10
  %0 = index.add %k0, %k1
  %1 = index.sub %k1, %k0
  %2 = index.mul %k0, %k1
  %k2 = index.constant 4294967296
  %3 = index.add %k2, %k1
  return %0, %1, %2, %3 : index, index, index, index
}
// CHECK-LABEL: @arithmetic(
// CHECK-NEXT: %idx22 = index.constant 22
// CHECK-NEXT: %idx-2 = index.constant -2
// CHECK-NEXT: %idx120 = index.constant 120
// CHECK-NEXT: %idx4294967306 = index.constant 4294967306
// CHECK-NEXT: return %idx22, %idx-2, %idx120, %idx4294967306 : index, index, index, index

func.func @bits() -> (index, index, index, index, index, index) {
  %k0 = index.constant 12
  %k1 = index.constant 10
  %0 = index.and %k0, %k1
  %1 = index.or %k0, %k1
  %2 = index.xor %k0, %k1
  %k2 = index.constant 2
  %3 = index.shl %k0, %k2
  %k3 = index.constant -12
  %4 = index.shrs %k3, %k2
  %5 = index.shru %k0, %k2
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}
// CHECK-LABEL: @bits(
// CHECK-NEXT: %idx8 = index.constant 8
// CHECK-NEXT: %idx14 = index.constant 14
// CHECK-NEXT: %idx6 = index.constant 6
// CHECK-NEXT: %idx48 = index.constant 48
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: return %idx8, %idx14, %idx6, %idx48, %idx-3, %idx3 : index, index, index, index, index, index

func.func @bits_kept() -> (index, index, index) {
  %k0 = index.constant 1
  %k1 = index.constant 32
  %0 = index.shl %k0, %k1
  %1 = index.shrs %k0, %k1
  %k2 = index.constant -12
  %2 = index.shru %k2, %k0
  return %0, %1, %2 : index, index, index
}
// CHECK-LABEL: @bits_kept(
// CHECK-NEXT: %idx-12 = index.constant -12
// CHECK-NEXT: %idx1 = index.constant 1
// CHECK-NEXT: %idx32 = index.constant 32
// CHECK-NEXT: %0 = index.shl %idx1, %idx32
// CHECK-NEXT: %1 = index.shrs %idx1, %idx32
// CHECK-NEXT: %2 = index.shru %idx-12, %idx1
// CHECK-NEXT: return %0, %1, %2 : index, index, index

func.func @extremes() -> (index, index, index, index) {
  %k0 = index.constant -3
  %k1 = index.constant 5
  %0 = index.maxs %k0, %k1
  %1 = index.mins %k0, %k1
  %2 = index.maxu %k0, %k1
  %3 = index.minu %k0, %k1
  return %0, %1, %2, %3 : index, index, index, index
}
// CHECK-LABEL: @extremes(
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: return %idx5, %idx-3, %idx-3, %idx5 : index, index, index, index

func.func @extremes_kept() -> (index, index) {
  %k0 = index.constant 4294967296
  %k1 = index.constant 5
  %0 = index.maxs %k0, %k1
  %1 = index.minu %k0, %k1
  return %0, %1 : index, index
}
// CHECK-LABEL: @extremes_kept(
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: %0 = index.maxs %idx4294967296, %idx5
// CHECK-NEXT: %1 = index.minu %idx4294967296, %idx5
// CHECK-NEXT: return %0, %1 : index, index

func.func @divide() -> (index, index, index, index) {
  %k0 = index.constant -7
  %k1 = index.constant 2
  %0 = index.divs %k0, %k1
  %1 = index.rems %k0, %k1
  %k2 = index.constant 9
  %2 = index.divu %k2, %k1
  %3 = index.remu %k2, %k1
  return %0, %1, %2, %3 : index, index, index, index
}
// CHECK-LABEL: @divide(
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: %idx-1 = index.constant -1
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: %idx1 = index.constant 1
// CHECK-NEXT: return %idx-3, %idx-1, %idx4, %idx1 : index, index, index, index

func.func @divide_kept() -> (index, index, index) {
  %k0 = index.constant 7
  %k1 = index.constant 0
  %0 = index.divs %k0, %k1
  %1 = index.remu %k0, %k1
  %k2 = index.constant 4294967296
  %k3 = index.constant 2
  %2 = index.divu %k2, %k3
  return %0, %1, %2 : index, index, index
}
// CHECK-LABEL: @divide_kept(
// CHECK-NEXT: %idx2 = index.constant 2
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: %idx7 = index.constant 7
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.divs %idx7, %idx0
// CHECK-NEXT: %1 = index.remu %idx7, %idx0
// CHECK-NEXT: %2 = index.divu %idx4294967296, %idx2
// CHECK-NEXT: return %0, %1, %2 : index, index, index

func.func @divide_rounding() -> (index, index, index, index, index) {
  %k0 = index.constant 7
  %k1 = index.constant 2
  %0 = index.ceildivs %k0, %k1
  %k2 = index.constant -7
  %1 = index.ceildivs %k2, %k1
  %2 = index.floordivs %k2, %k1
  %3 = index.floordivs %k0, %k1
  %k3 = index.constant 9
  %4 = index.ceildivu %k3, %k1
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}
// CHECK-LABEL: @divide_rounding(
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: %idx-4 = index.constant -4
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: return %idx4, %idx-3, %idx-4, %idx3, %idx5 : index, index, index, index, index

func.func @divide_rounding_kept() -> (index, index, index) {
  %k0 = index.constant 7
  %k1 = index.constant 0
  %0 = index.ceildivs %k0, %k1
  %1 = index.floordivs %k0, %k1
  %2 = index.ceildivu %k0, %k1
  return %0, %1, %2 : index, index, index
}
// CHECK-LABEL: @divide_rounding_kept(
// CHECK-NEXT: %idx7 = index.constant 7
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.ceildivs %idx7, %idx0
// CHECK-NEXT: %1 = index.floordivs %idx7, %idx0
// CHECK-NEXT: %2 = index.ceildivu %idx7, %idx0
// CHECK-NEXT: return %0, %1, %2 : index, index, index

func.func @neutral(%x: index) -> (index, index, index, index) {
  %k0 = index.constant 0
  %0 = index.add %x, %k0
  %1 = index.sub %x, %k0
  %k1 = index.constant 1
  %2 = index.mul %x, %k1
  %3 = index.mul %x, %k0
  return %0, %1, %2, %3 : index, index, index, index
}
// CHECK-LABEL: @neutral(
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: return %arg0, %arg0, %arg0, %idx0 : index, index, index, index

func.func @neutral_kept(%x: index) -> (index, index) {
  %k0 = index.constant 0
  %0 = index.sub %k0, %x
  %k1 = index.constant 2
  %1 = index.mul %x, %k1
  return %0, %1 : index, index
}
// CHECK-LABEL: @neutral_kept(
// CHECK-NEXT: %idx2 = index.constant 2
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.sub %idx0, %arg0
// CHECK-NEXT: %1 = index.mul %arg0, %idx2
// CHECK-NEXT: return %0, %1 : index, index

func.func @casts() -> (index, index, i8, i64) {
  %k0 = arith.constant -2 : i8
  %0 = index.casts %k0 : i8 to index
  %1 = index.castu %k0 : i8 to index
  %k1 = index.constant 300
  %2 = index.casts %k1 : index to i8
  %k2 = index.constant -5
  %3 = index.casts %k2 : index to i64
  return %0, %1, %2, %3 : index, index, i8, i64
}
// CHECK-LABEL: @casts(
// CHECK-NEXT: %idx-5 = index.constant -5
// CHECK-NEXT: %idx300 = index.constant 300
// CHECK-NEXT: %idx-2 = index.constant -2
// CHECK-NEXT: %idx254 = index.constant 254
// CHECK-NEXT: %0 = index.casts %idx300 : index to i8
// CHECK-NEXT: %1 = index.casts %idx-5 : index to i64
// CHECK-NEXT: return %idx-2, %idx254, %0, %1 : index, index, i8, i64

func.func @casts_kept() -> (i64, i64) {
  %k0 = index.constant 4294967296
  %0 = index.casts %k0 : index to i64
  %k1 = index.constant -5
  %1 = index.castu %k1 : index to i64
  return %0, %1 : i64, i64
}
// CHECK-LABEL: @casts_kept(
// CHECK-NEXT: %idx-5 = index.constant -5
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: %0 = index.casts %idx4294967296 : index to i64
// CHECK-NEXT: %1 = index.castu %idx-5 : index to i64
// CHECK-NEXT: return %0, %1 : i64, i64

func.func @compare(%x: index) -> (i1, i1, i1, i1, i1) {
  %k0 = index.constant -1
  %k1 = index.constant 1
  %0 = index.cmp slt(%k0, %k1)
  %1 = index.cmp ult(%k0, %k1)
  %2 = index.cmp eq(%k1, %k1)
  %3 = index.cmp sle(%x, %x)
  %4 = index.cmp ne(%x, %x)
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}
// CHECK-LABEL: @compare(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: %false = index.bool.constant false
// CHECK-NEXT: return %true, %false, %true, %true, %false : i1, i1, i1, i1, i1

func.func @compare_kept(%x: index, %y: index) -> (i1, i1) {
  %k0 = index.constant 4294967296
  %k1 = index.constant 0
  %0 = index.cmp eq(%k0, %k1)
  %1 = index.cmp slt(%x, %y)
  return %0, %1 : i1, i1
}
// CHECK-LABEL: @compare_kept(
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.cmp eq(%idx4294967296, %idx0)
// CHECK-NEXT: %1 = index.cmp slt(%arg0, %arg1)
// CHECK-NEXT: return %0, %1 : i1, i1

func.func @compare_bounded(%x: index) -> (i1, i1, i1, i1, i1) {
  %k0 = index.constant 4
  %0 = index.mins %x, %k0
  %k1 = index.constant 5
  %1 = index.cmp slt(%0, %k1)
  %2 = index.maxs %x, %k1
  %3 = index.cmp slt(%2, %k1)
  %4 = index.minu %x, %k0
  %5 = index.cmp ule(%4, %k0)
  %6 = index.cmp eq(%4, %k1)
  %7 = index.cmp ne(%2, %k0)
  return %1, %3, %5, %6, %7 : i1, i1, i1, i1, i1
}
// CHECK-LABEL: @compare_bounded(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: %false = index.bool.constant false
// CHECK-NEXT: return %true, %false, %true, %false, %true : i1, i1, i1, i1, i1

func.func @compare_bounded_kept(%x: index) -> (i1, i1, i1, i1) {
  %k0 = index.constant 5
  %0 = index.maxu %x, %k0
  %k1 = index.constant 4
  %1 = index.cmp eq(%0, %k1)
  %2 = index.mins %x, %k1
  %3 = index.cmp ne(%2, %k0)
  %4 = index.mins %x, %k0
  %5 = index.cmp slt(%4, %k0)
  %6 = index.cmp ult(%2, %k0)
  return %1, %3, %5, %6 : i1, i1, i1, i1
}
// CHECK-LABEL: @compare_bounded_kept(
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: %0 = index.maxu %arg0, %idx5
// CHECK-NEXT: %1 = index.cmp eq(%0, %idx4)
// CHECK-NEXT: %2 = index.mins %arg0, %idx4
// CHECK-NEXT: %3 = index.cmp ne(%2, %idx5)
// CHECK-NEXT: %4 = index.mins %arg0, %idx5
// CHECK-NEXT: %5 = index.cmp slt(%4, %idx5)
// CHECK-NEXT: %6 = index.cmp ult(%2, %idx5)
// CHECK-NEXT: return %1, %3, %5, %6 : i1, i1, i1, i1

func.func @compare_difference(%x: index, %y: index) -> (i1, i1) {
  %0 = index.sub %x, %y
  %k0 = index.constant 0
  %1 = index.cmp eq(%0, %k0)
  %2 = index.cmp ne(%k0, %0)
  return %1, %2 : i1, i1
}
// CHECK-LABEL: @compare_difference(
// CHECK-NEXT: %0 = index.cmp eq(%arg0, %arg1)
// CHECK-NEXT: %1 = index.cmp ne(%arg1, %arg0)
// CHECK-NEXT: return %0, %1 : i1, i1

func.func @compare_difference_kept(%x: index, %y: index) -> i1 {
  %0 = index.sub %x, %y
  %k0 = index.constant 1
  %1 = index.cmp eq(%0, %k0)
  return %1 : i1
}
// CHECK-LABEL: @compare_difference_kept(
// CHECK-NEXT: %idx1 = index.constant 1
// CHECK-NEXT: %0 = index.sub %arg0, %arg1
// CHECK-NEXT: %1 = index.cmp eq(%0, %idx1)
// CHECK-NEXT: return %1 : i1

func.func @gather_arithmetic(%x: index) -> (index, index, index) {
  %k0 = index.constant 3
  %0 = index.add %x, %k0
  %k1 = index.constant 4
  %1 = index.add %0, %k1
  %2 = index.mul %x, %k0
  %3 = index.mul %2, %k1
  %4 = index.xor %x, %k0
  %k2 = index.constant 5
  %5 = index.xor %4, %k2
  return %1, %3, %5 : index, index, index
}
// CHECK-LABEL: @gather_arithmetic(
// CHECK-NEXT: %idx6 = index.constant 6
// CHECK-NEXT: %idx12 = index.constant 12
// CHECK-NEXT: %idx7 = index.constant 7
// CHECK-NEXT: %0 = index.add %arg0, %idx7
// CHECK-NEXT: %1 = index.mul %arg0, %idx12
// CHECK-NEXT: %2 = index.xor %arg0, %idx6
// CHECK-NEXT: return %0, %1, %2 : index, index, index

func.func @gather_arithmetic_kept(%x: index, %y: index) -> (index, index) {
  %k0 = index.constant 3
  %0 = index.mul %x, %k0
  %k1 = index.constant 4
  %1 = index.add %0, %k1
  %2 = index.add %x, %y
  %3 = index.add %2, %k1
  return %1, %3 : index, index
}
// CHECK-LABEL: @gather_arithmetic_kept(
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: %0 = index.mul %arg0, %idx3
// CHECK-NEXT: %1 = index.add %0, %idx4
// CHECK-NEXT: %2 = index.add %arg0, %arg1
// CHECK-NEXT: %3 = index.add %2, %idx4
// CHECK-NEXT: return %1, %3 : index, index

func.func @gather_bits(%x: index) -> (index, index) {
  %k0 = index.constant 12
  %0 = index.and %x, %k0
  %k1 = index.constant 10
  %1 = index.and %0, %k1
  %2 = index.or %x, %k0
  %3 = index.or %2, %k1
  return %1, %3 : index, index
}
// CHECK-LABEL: @gather_bits(
// CHECK-NEXT: %idx14 = index.constant 14
// CHECK-NEXT: %idx8 = index.constant 8
// CHECK-NEXT: %0 = index.and %arg0, %idx8
// CHECK-NEXT: %1 = index.or %arg0, %idx14
// CHECK-NEXT: return %0, %1 : index, index

func.func @gather_extremes(%x: index) -> (index, index, index, index) {
  %k0 = index.constant 3
  %0 = index.maxs %x, %k0
  %k1 = index.constant 4
  %1 = index.maxs %0, %k1
  %2 = index.mins %x, %k0
  %3 = index.mins %2, %k1
  %4 = index.maxu %x, %k0
  %5 = index.maxu %4, %k1
  %6 = index.minu %x, %k0
  %7 = index.minu %6, %k1
  return %1, %3, %5, %7 : index, index, index, index
}
// CHECK-LABEL: @gather_extremes(
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: %0 = index.maxs %arg0, %idx4
// CHECK-NEXT: %1 = index.mins %arg0, %idx3
// CHECK-NEXT: %2 = index.maxu %arg0, %idx4
// CHECK-NEXT: %3 = index.minu %arg0, %idx3
// CHECK-NEXT: return %0, %1, %2, %3 : index, index, index, index

func.func @difference_may_wrap(%x: index, %y: index) -> (i1, i1, i1) {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp slt(%0, %zero)
  %2 = index.cmp uge(%zero, %0)
  %3 = index.cmp ne(%0, %zero)
  return %1, %2, %3 : i1, i1, i1
}
// CHECK-LABEL: @difference_may_wrap(
// CHECK: index.cmp slt(%0, %idx0)
// CHECK-NEXT: index.cmp uge(%idx0, %0)
// CHECK-NEXT: index.cmp ne(%arg0, %arg1)
