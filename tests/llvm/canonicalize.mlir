// RUN: gomlir-opt %s --canonicalize | FileCheck %s
// RUN: gomlir-opt %s --sccp --canonicalize | FileCheck %s

// CHECK-LABEL: @bits
// CHECK-DAG: %[[WIDE:.*]] = llvm.mlir.constant(194 : i32)
// CHECK-DAG: %[[OUT:.*]] = llvm.shl
// CHECK: return %[[WIDE]] : i32
llvm.func @bits(%p: !llvm.ptr) -> i32 {
  %a = llvm.mlir.constant(112 : i8) : i8
  %two = llvm.mlir.constant(2 : i8) : i8
  %eight = llvm.mlir.constant(8 : i8) : i8
  %0 = llvm.shl %a, %two : i8
  %1 = llvm.or %0, %two : i8
  %2 = llvm.zext %1 : i8 to i32
  %3 = llvm.shl %a, %eight : i8
  llvm.store %3, %p : i8, !llvm.ptr
  llvm.return %2 : i32
}

// CHECK-LABEL: @stack_is_not_null
// CHECK-NEXT: %[[T:.*]] = llvm.mlir.constant(true)
// CHECK-NEXT: return %[[T]]
llvm.func @stack_is_not_null(%n: i32) -> i1 {
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.icmp "ne" %null, %p : !llvm.ptr
  llvm.return %0 : i1
}

// CHECK-LABEL: @casts
// CHECK-NEXT: %[[X:.*]] = llvm.bitcast %arg0 : i32 to vector<2xi16>
// CHECK-NEXT: return %[[X]]
llvm.func @casts(%x: i32) -> vector<2xi16> {
  %0 = llvm.bitcast %x : i32 to f32
  %1 = llvm.bitcast %0 : f32 to i32
  %2 = llvm.bitcast %1 : i32 to vector<4xi8>
  %3 = llvm.bitcast %2 : vector<4xi8> to vector<2xi16>
  llvm.return %3 : vector<2xi16>
}

// CHECK-LABEL: @addresses
// CHECK-NEXT: %[[P:.*]] = llvm.getelementptr %arg0[%arg1, 3]
// CHECK-NEXT: return %[[P]]
llvm.func @addresses(%p: !llvm.ptr, %i: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : index) : i64
  %three = llvm.mlir.constant(3 : i32) : i32
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %1 = llvm.getelementptr %0[%i, %three] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !llvm.array<4 x f32>
  llvm.return %1 : !llvm.ptr
}

!pair = !llvm.struct<(i32, array<2 x i32>)>

// CHECK-LABEL: @parts
// CHECK-DAG: %[[POISON:.*]] = llvm.mlir.poison : i32
// CHECK: %[[INNER:.*]] = llvm.extractvalue %arg1[0]
// CHECK-NEXT: llvm.call @use(%arg0, %[[INNER]], %[[POISON]])
llvm.func @parts(%x: i32, %list: !llvm.array<2 x i32>) {
  %0 = llvm.mlir.poison : !pair
  %1 = llvm.insertvalue %list, %0[1] : !pair
  %2 = llvm.insertvalue %x, %1[1, 1] : !pair
  %3 = llvm.extractvalue %2[1] : !pair
  %a = llvm.extractvalue %3[1] : !llvm.array<2 x i32>
  %b = llvm.extractvalue %2[1, 0] : !pair
  %c = llvm.extractvalue %2[0] : !pair
  llvm.call @use(%a, %b, %c) : (i32, i32, i32) -> ()
  llvm.return
}
llvm.func @use(i32, i32, i32)
llvm.func @keep(!llvm.ptr, !llvm.ptr)

// CHECK-LABEL: @two_addresses
// CHECK-DAG: llvm.mlir.addressof @use
// CHECK-DAG: llvm.dso_local_equivalent @use
llvm.func @two_addresses() {
  %0 = llvm.mlir.addressof @use : !llvm.ptr
  %1 = llvm.dso_local_equivalent @use : !llvm.ptr
  llvm.call @keep(%0, %1) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @no_zero
// CHECK: llvm.extractvalue
llvm.func @no_zero() -> !llvm.target<"mine"> {
  %0 = llvm.mlir.zero : !llvm.struct<(target<"mine">)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(target<"mine">)>
  llvm.return %1 : !llvm.target<"mine">
}
