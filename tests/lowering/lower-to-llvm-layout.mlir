// RUN: gomlir-opt %s --lower-to-llvm | FileCheck %s --check-prefix=LAYOUT
// RUN: gomlir-opt %s --convert-to-llvm=index-bitwidth=16 | FileCheck %s --check-prefix=ASKED

// LAYOUT: llvm.func @width() -> i32
// LAYOUT-NEXT: llvm.mlir.constant(32 : i32)
// ASKED: llvm.func @width() -> i16
// ASKED-NEXT: llvm.mlir.constant(16 : i16)
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @width() -> index {
    %n = index.sizeof
    return %n : index
  }
}
