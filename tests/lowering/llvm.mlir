// RUN: gomlir-opt %s --convert-to-llvm --canonicalize | FileCheck %s --implicit-check-not=unrealized

// CHECK-LABEL: llvm.func @scalars(%arg0: i64, %arg1: i32, %arg2: f32) -> !llvm.struct<(i64, f32)>
// CHECK: %[[WIDE:.*]] = llvm.sext %arg1 : i32 to i64
// CHECK: llvm.add %arg0, %[[WIDE]] overflow<nsw> : i64
// CHECK: llvm.fmul %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan, reassoc>}
// CHECK: llvm.intr.sqrt
func.func @scalars(%i: index, %n: i32, %x: f32) -> (index, f32) {
  %w = arith.index_cast %n : i32 to index
  %sum = arith.addi %i, %w overflow<nsw> : index
  %square = arith.mulf %x, %x fastmath<nnan,reassoc> : f32
  %root = math.sqrt %square : f32
  return %sum, %root : index, f32
}

// CHECK-LABEL: llvm.func @rows(%arg0: !llvm.array<2 x vector<4xf32>>)
// CHECK-COUNT-2: llvm.fneg %{{.*}} : vector<4xf32>
func.func @rows(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %r = arith.negf %v : vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: llvm.func @element(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64) -> f32
// CHECK: %[[STEP:.*]] = llvm.mul %arg5, %arg4
// CHECK: %[[AT:.*]] = llvm.add %arg2, %[[STEP]]
// CHECK: llvm.getelementptr %arg1[%[[AT]]]
// CHECK: llvm.func @_mlir_ciface_element(%arg0: !llvm.ptr, %arg1: i64) -> f32
func.func @element(%m: memref<?xf32, strided<[?], offset: ?>>, %i: index) -> f32 attributes {llvm.emit_c_interface} {
  %x = memref.load %m[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %x : f32
}

// CHECK-LABEL: llvm.func private @from_c() -> !llvm.struct<(ptr, ptr, i64)>
// CHECK: llvm.call @_mlir_ciface_from_c(%{{.*}}) : (!llvm.ptr) -> ()
func.func private @from_c() -> memref<f32> attributes {llvm.emit_c_interface}

// CHECK-LABEL: llvm.func @checked(%arg0: i1, %arg1: i64) -> i64
// CHECK: llvm.cond_br %arg0, ^[[OK:bb[0-9]]], ^[[FAILED:bb[0-9]]]
// CHECK: ^[[OK]]:
// CHECK: llvm.return %arg1
// CHECK: ^[[FAILED]]:
// CHECK: llvm.call @fflush(
// CHECK: llvm.call @abort()
func.func @checked(%c: i1, %i: index) -> index {
  cf.assert %c, "too bad"
  return %i : index
}
