// RUN: gomlir-opt %s --run=main | FileCheck %s

!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
!unranked = !llvm.struct<(i64, ptr)>
memref.global "private" @data : memref<4xi32> = dense<[1, 2, 3, 4]>
llvm.func @printMemrefI32(i64, !llvm.ptr)

func.func @main() -> (memref<2xi32, strided<[2], offset: 1>>, vector<2xi64>, !llvm.array<2 x vector<2xi64>>) {
  %data = memref.get_global @data : memref<4xi32>
  %even = memref.subview %data[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  %d = builtin.unrealized_conversion_cast %even : memref<2xi32, strided<[2], offset: 1>> to !descriptor
  %base = llvm.extractvalue %d[1] : !descriptor
  %last = llvm.getelementptr %base[3] : (!llvm.ptr) -> !llvm.ptr, i32
  %nine = arith.constant 9 : i32
  llvm.store %nine, %last : i32, !llvm.ptr
  %back = builtin.unrealized_conversion_cast %d : !descriptor to memref<2xi32, strided<[2], offset: 1>>

  %any = memref.cast %back : memref<2xi32, strided<[2], offset: 1>> to memref<*xi32>
  %u = builtin.unrealized_conversion_cast %any : memref<*xi32> to !unranked
  %rank = llvm.extractvalue %u[0] : !unranked
  %p = llvm.extractvalue %u[1] : !unranked
  // CHECK: Unranked Memref {{.*}} rank = 1 offset = 1 sizes = [2] strides = [2] data =
  // CHECK-NEXT: [2, 9]
  llvm.call @printMemrefI32(%rank, %p) : (i64, !llvm.ptr) -> ()

  %matrix = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xindex>
  %rows = builtin.unrealized_conversion_cast %matrix : vector<2x2xindex> to !llvm.array<2 x vector<2xi64>>
  %row = llvm.extractvalue %rows[1] : !llvm.array<2 x vector<2xi64>>
  // CHECK-NEXT: dense<[2, 9]> : tensor<2xi32>
  // CHECK-NEXT: dense<[3, 4]> : vector<2xi64>
  // CHECK-NEXT: [dense<[1, 2]> : vector<2xi64>, dense<[3, 4]> : vector<2xi64>]
  return %back, %row, %rows : memref<2xi32, strided<[2], offset: 1>>, vector<2xi64>, !llvm.array<2 x vector<2xi64>>
}
