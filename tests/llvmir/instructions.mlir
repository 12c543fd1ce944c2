// RUN: gomlir-opt %s --emit-llvm | FileCheck %s

// CHECK: define internal fastcc signext i8 @flags(i32 noundef %arg0, ptr align 8 byval(i64) %arg1) noinline "target-cpu"="x" cold "k"="v" {
llvm.func internal fastcc @flags(%x: i32 {llvm.noundef}, %p: !llvm.ptr {llvm.align = 8, llvm.byval = i64}) -> (i8 {llvm.signext})
    attributes {no_inline, target_cpu = "x", passthrough = ["cold", ["k", "v"]]} {
  %wide = llvm.mlir.constant(4294967295 : index) : i32
  // CHECK: %v0 = add nuw nsw i32 %arg0, -1
  %a = llvm.add %x, %wide overflow<nsw, nuw> : i32
  // CHECK-NEXT: %v1 = getelementptr inbounds {i8, [4 x i32]}, ptr %arg1, i32 0, i32 1, i32 %v0
  %q = llvm.getelementptr inbounds %p[0, 1, %a] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i32>)>
  // CHECK-NEXT: %v2 = load atomic volatile float, ptr %v1 syncscope("singlethread") acquire, align 4
  %f = llvm.load volatile %q atomic syncscope("singlethread") acquire {alignment = 4} : !llvm.ptr -> f32
  // CHECK-NEXT: %v3 = fcmp nnan ninf ult float %v2, 0.10000000149011612
  %tenth = llvm.mlir.constant(0.1 : f32) : f32
  %c = llvm.fcmp "ult" %f, %tenth {fastmathFlags = #llvm.fastmath<nnan, ninf>} : f32
  // CHECK-NEXT: %v4 = sext i1 %v3 to i8
  // CHECK-NEXT: ; nonNeg = 3 : i64
  %r = llvm.sext %c {nonNeg = 3} : i1 to i8
  llvm.return %r : i8
}

// CHECK-LABEL: @repeated
// CHECK: switch i32 %arg0, label %bb1 [
// CHECK-NEXT: i32 -1, label %bb0.1
// CHECK-NEXT: i32 2, label %bb1
// CHECK: %v0 = phi i32 [%arg0, %bb0], [%arg1, %bb0.1], [%arg0, %bb0]
// CHECK: bb0.1:
// CHECK-NEXT: br label %bb1
llvm.func @repeated(%x: i32, %y: i32) -> i32 {
  llvm.switch %x : i32, ^end(%x : i32) [-1: ^end(%y : i32), 2: ^end(%x : i32)]
^end(%r: i32):
  llvm.return %r : i32
}

// CHECK-LABEL: @intrinsics
llvm.func @intrinsics(%v: vector<4xf32>, %m: vector<4xi1>, %p: !llvm.ptr, %n: i64) {
  // CHECK: call <4 x float> @llvm.sqrt.v4f32(<4 x float> %arg0)
  %a = llvm.intr.sqrt(%v) : (vector<4xf32>) -> vector<4xf32>
  // CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %arg2, ptr %arg2, i64 %arg3, i1 true)
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  // CHECK: @llvm.masked.load.v4f32.p0(ptr %arg2, i32 4, <4 x i1> %arg1, <4 x float> poison)
  %b = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  // CHECK: call {i64, i1} @llvm.sadd.with.overflow.i64(
  %c = "llvm.intr.sadd.with.overflow"(%n, %n) : (i64, i64) -> !llvm.struct<(i64, i1)>
  llvm.return
}
// CHECK: declare <4 x float> @llvm.sqrt.v4f32(<4 x float>)
