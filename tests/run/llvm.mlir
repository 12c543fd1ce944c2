// RUN: gomlir-opt %s --run=main --report-leaks | FileCheck %s --match-full-lines
// RUN: gomlir-opt %s --inline --canonicalize --cse --check-passes | gomlir-opt --run=main | FileCheck %s --match-full-lines

!node = !llvm.struct<(i8, i32, ptr)>
llvm.mlir.global internal constant @format("%5.2f|%-4d|%#x|%.2s|%c|%g|%lu%%\0A\00")
llvm.mlir.global internal constant @word("hello\00")
llvm.mlir.global internal @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global internal @ring() : !node {
  %zero = llvm.mlir.zero : !node
  %self = llvm.mlir.addressof @ring : !llvm.ptr
  %n = llvm.mlir.constant(77 : i32) : i32
  %a = llvm.insertvalue %n, %zero[1] : !node
  %b = llvm.insertvalue %self, %a[2] : !node
  llvm.return %b : !node
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @cbrt(f64) -> f64

llvm.func @integers() {
  %a = llvm.mlir.constant(-100 : i8) : i8
  %b = llvm.mlir.constant(3 : i8) : i8
  %rem = llvm.srem %a, %b : i8
  vector.print %rem : i8 // CHECK: -1
  %sat = llvm.intr.sadd.sat(%a, %a) : (i8, i8) -> i8
  vector.print %sat : i8 // CHECK-NEXT: -128
  %floor = llvm.intr.usub.sat(%b, %a) : (i8, i8) -> i8
  vector.print %floor : i8 // CHECK-NEXT: 0
  %both = "llvm.intr.smul.with.overflow"(%a, %b) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %wrapped = llvm.extractvalue %both[1] : !llvm.struct<(i8, i1)>
  vector.print %wrapped : i1 // CHECK-NEXT: 1
  %funnel = llvm.intr.fshl(%b, %a, %b) : (i8, i8, i8) -> i8
  vector.print %funnel : i8 // CHECK-NEXT: 28
  %reversed = llvm.intr.bitreverse(%a) : (i8) -> i8
  vector.print %reversed : i8 // CHECK-NEXT: 57
  %wide = llvm.zext %b : i8 to i16
  %swapped = llvm.intr.bswap(%wide) : (i16) -> i16
  vector.print %swapped : i16 // CHECK-NEXT: 768
  llvm.switch %a : i8, ^other [3: ^other, -100: ^found(%b : i8)]
^found(%x: i8):
  vector.print %x : i8 // CHECK-NEXT: 3
  llvm.return
^other:
  llvm.unreachable
}

llvm.func @spoil(%p: !llvm.ptr {llvm.byval = i32}) -> i32 {
  %old = llvm.load %p : !llvm.ptr -> i32
  %new = llvm.add %old, %old : i32
  llvm.store %new, %p : i32, !llvm.ptr
  llvm.return %new : i32
}

llvm.func @globals() {
  %ring = llvm.mlir.addressof @ring : !llvm.ptr
  %link = llvm.getelementptr inbounds %ring[0, 2] : (!llvm.ptr) -> !llvm.ptr, !node
  %next = llvm.load %link : !llvm.ptr -> !llvm.ptr
  %field = llvm.getelementptr %next[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %n = llvm.load %field : !llvm.ptr -> i32
  vector.print %n : i32 // CHECK-NEXT: 77
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %three = llvm.getelementptr %table[0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i32>>
  %spoil = llvm.mlir.addressof @spoil : !llvm.ptr
  %six = llvm.call %spoil(%three) : !llvm.ptr, (!llvm.ptr {llvm.byval = i32}) -> i32
  %old = llvm.atomicrmw nand %table, %n monotonic : !llvm.ptr, i32
  %last = llvm.getelementptr %table[3] : (!llvm.ptr) -> !llvm.ptr, i32
  %four = llvm.load %last : !llvm.ptr -> i32
  %pair = llvm.cmpxchg %last, %four, %six monotonic monotonic : !llvm.ptr, i32
  %all = llvm.load %table {alignment = 4} : !llvm.ptr -> vector<4xi32>
  vector.print %all : vector<4xi32> // CHECK-NEXT: ( -2, 2, 3, 6 )
  llvm.return
}

llvm.func @library() {
  %three = llvm.mlir.constant(3 : i64) : i64
  %nine = llvm.mlir.constant(9 : i64) : i64
  %two = llvm.mlir.constant(2 : i64) : i64
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %small = llvm.call @calloc(%three, %two) : (i64, i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%small, %word, %three) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %large = llvm.call @realloc(%small, %nine) : (!llvm.ptr, i64) -> !llvm.ptr
  %0 = llvm.call @puts(%large) : (!llvm.ptr) -> i32 // CHECK-NEXT: hel
  llvm.call @free(%large) : (!llvm.ptr) -> ()
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %cube = llvm.mlir.constant(8.0e6 : f64) : f64
  %root = llvm.call @cbrt(%cube) : (f64) -> f64
  %minus = llvm.mlir.constant(-7 : i32) : i32
  %letter = llvm.mlir.constant(65 : i32) : i32
  // CHECK-NEXT: 200.00|-7 |0x41|he|A|8e+06|9%
  %1 = llvm.call @printf(%format, %root, %minus, %letter, %word, %letter, %cube, %nine) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, f64, i32, i32, !llvm.ptr, i32, f64, i64) -> i32
  llvm.return
}

llvm.func @vectors() {
  %v = llvm.mlir.constant(dense<[1.0, -2.0, 3.0, 4.0]> : vector<4xf32>) : vector<4xf32>
  %zero = llvm.mlir.zero : vector<4xf32>
  %mask = llvm.fcmp "ogt" %v, %zero : vector<4xf32>
  %bits = llvm.bitcast %mask : vector<4xi1> to i4
  %number = llvm.zext %bits : i4 to i32
  vector.print %number : i32 // CHECK-NEXT: 13
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x vector<4xf32> : (i32) -> !llvm.ptr
  "llvm.intr.masked.compressstore"(%v, %p, %mask) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  %index = llvm.mlir.constant(dense<[2, 99, 0, 1]> : vector<4xi32>) : vector<4xi32>
  %places = llvm.getelementptr %p[%index] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
  %gathered = llvm.intr.masked.gather %places, %mask, %zero {alignment = 4 : i32}
    : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  vector.print %gathered : vector<4xf32> // CHECK-NEXT: ( 4, 0, 1, 3 )
  %mixed = llvm.shufflevector %v, %gathered [7, 1, -1] : vector<4xf32>
  %lane = llvm.extractelement %mixed[%one : i32] : vector<3xf32>
  %sum = "llvm.intr.vector.reduce.fadd"(%lane, %v) : (f32, vector<4xf32>) -> f32
  vector.print %sum : f32 // CHECK-NEXT: 4
  %three = llvm.mlir.constant(3 : i32) : i32
  %some = "llvm.intr.vp.reduce.fmul"(%lane, %v, %mask, %three) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  vector.print %some : f32 // CHECK-NEXT: -6
  llvm.return
}

llvm.func @main() {
  llvm.call @integers() : () -> ()
  llvm.call @globals() : () -> ()
  llvm.call @library() : () -> ()
  llvm.call @vectors() : () -> ()
  llvm.return
}
