// RUN: not gomlir-opt %s --lower-to-llvm 2>&1 | FileCheck %s

// CHECK: has 4611686018427387904 lanes, and the limit is 1048576
func.func @wide(%x: i8) -> vector<4611686018427387904xi8> {
  %v = vector.broadcast %x : i8 to vector<4611686018427387904xi8>
  return %v : vector<4611686018427387904xi8>
}
