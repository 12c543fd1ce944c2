// RUN: gomlir-opt %s --drop-equivalent-buffer-results | FileCheck %s --check-prefix=DROP
// RUN: gomlir-opt %s --buffer-results-to-out-params | FileCheck %s --check-prefix=OUT
// RUN: gomlir-opt %s --buffer-results-to-out-params="hoist-static-allocs add-result-attr modify-public-functions" | FileCheck %s --check-prefix=HOIST

!m = memref<4xf32>
!any = memref<4xf32, strided<[?], offset: ?>>

func.func private @callee(%m: !m) -> (!any, !m {test.mark}) {
  %0 = memref.cast %m : !m to !any
  %1 = memref.alloc() : !m
  return %0, %1 : !any, !m
}
// DROP-LABEL: @callee(%arg0: memref<4xf32>) -> (memref<4xf32> {test.mark}) {
// DROP-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// DROP-NEXT: %alloc = memref.alloc() : memref<4xf32>
// DROP-NEXT: return %alloc : memref<4xf32>
// OUT-LABEL: @callee(%arg0: memref<4xf32>, %arg1: memref<4xf32, strided<[?], offset: ?>>, %arg2: memref<4xf32> {test.mark}) {
// OUT-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// OUT-NEXT: %alloc = memref.alloc() : memref<4xf32>
// OUT-NEXT: memref.copy %cast, %arg1 : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
// OUT-NEXT: memref.copy %alloc, %arg2 : memref<4xf32> to memref<4xf32>
// OUT-NEXT: return
// HOIST-LABEL: @callee(%arg0: memref<4xf32>, %arg1: memref<4xf32, strided<[?], offset: ?>> {bufferize.result}, %arg2: memref<4xf32> {bufferize.result, test.mark}) {
// HOIST-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// HOIST-NEXT: memref.copy %cast, %arg1 : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
// HOIST-NEXT: return

func.func @caller(%m: !m) -> (!any, !m, !m) {
  %0:2 = call @callee(%m) : (!m) -> (!any, !m)
  return %0#0, %0#1, %m : !any, !m, !m
}
// DROP-LABEL: @caller(%arg0: memref<4xf32>) -> (memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>, memref<4xf32>) {
// DROP-NEXT: %0 = call @callee(%arg0) : (memref<4xf32>) -> memref<4xf32>
// DROP-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// DROP-NEXT: return %cast, %0, %arg0 : memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>, memref<4xf32>
// OUT-LABEL: @caller(%arg0: memref<4xf32>) -> (memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>, memref<4xf32>) {
// OUT-NEXT: %alloc = memref.alloc() : memref<4xf32>
// OUT-NEXT: %cast = memref.cast %alloc : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// OUT-NEXT: %alloc_0 = memref.alloc() : memref<4xf32>
// OUT-NEXT: call @callee(%arg0, %cast, %alloc_0) : (memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>) -> ()
// OUT-NEXT: return %cast, %alloc_0, %arg0 : memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>, memref<4xf32>
// HOIST-LABEL: @caller(%arg0: memref<4xf32>, %arg1: memref<4xf32, strided<[?], offset: ?>> {bufferize.result}, %arg2: memref<4xf32> {bufferize.result}, %arg3: memref<4xf32> {bufferize.result}) {
// HOIST-NEXT: %alloc = memref.alloc() : memref<4xf32>
// HOIST-NEXT: %cast = memref.cast %alloc : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// HOIST-NEXT: %alloc_0 = memref.alloc() : memref<4xf32>
// HOIST-NEXT: call @callee(%arg0, %cast, %alloc_0) : (memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>) -> ()
// HOIST-NEXT: memref.copy %cast, %arg1 : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
// HOIST-NEXT: memref.copy %alloc_0, %arg2 : memref<4xf32> to memref<4xf32>
// HOIST-NEXT: memref.copy %arg0, %arg3 : memref<4xf32> to memref<4xf32>
// HOIST-NEXT: return
