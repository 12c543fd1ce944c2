// RUN: gomlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @rows
// CHECK-NEXT: %[[C:.*]] = llvm.mlir.constant(dense<{{.*}}1, 2], [3, 4]]> : vector<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
// CHECK-NEXT: llvm.return %[[C]]
llvm.func @rows() -> !llvm.array<2 x vector<2xi8>> {
  %0 = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %1 = builtin.unrealized_conversion_cast %0 : vector<2x2xi8> to !llvm.array<2 x vector<2xi8>>
  llvm.return %1 : !llvm.array<2 x vector<2xi8>>
}

// CHECK-LABEL: @other_shape
// CHECK: unrealized_conversion_cast
llvm.func @other_shape() -> !llvm.array<4 x i8> {
  %0 = arith.constant dense<1> : vector<2x2xi8>
  %1 = builtin.unrealized_conversion_cast %0 : vector<2x2xi8> to !llvm.array<4 x i8>
  llvm.return %1 : !llvm.array<4 x i8>
}
