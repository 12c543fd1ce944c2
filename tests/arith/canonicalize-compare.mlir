// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @signed() -> (i1, i1, i1, i1, i1, i1) {
  %k0 = arith.constant -1 : i8
  %k1 = arith.constant 1 : i8
  %0 = arith.cmpi eq, %k0, %k1 : i8
  %1 = arith.cmpi ne, %k0, %k1 : i8
  %2 = arith.cmpi slt, %k0, %k1 : i8
  %3 = arith.cmpi sle, %k0, %k1 : i8
  %4 = arith.cmpi sgt, %k0, %k1 : i8
  %5 = arith.cmpi sge, %k0, %k1 : i8
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: @signed(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %false, %true, %true, %true, %false, %false : i1, i1, i1, i1, i1, i1

func.func @unsigned() -> (i1, i1, i1, i1, vector<2xi1>) {
  %k0 = arith.constant -1 : i8
  %k1 = arith.constant 1 : i8
  %0 = arith.cmpi ult, %k0, %k1 : i8
  %1 = arith.cmpi ule, %k0, %k1 : i8
  %2 = arith.cmpi ugt, %k0, %k1 : i8
  %3 = arith.cmpi uge, %k0, %k1 : i8
  %k2 = arith.constant dense<[1, 5]> : vector<2xi32>
  %k3 = arith.constant dense<3> : vector<2xi32>
  %4 = arith.cmpi slt, %k2, %k3 : vector<2xi32>
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, vector<2xi1>
}
// CHECK-LABEL: @unsigned(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %cst = arith.constant dense<[true, false]> : vector<2xi1>
// CHECK-NEXT: return %false, %false, %true, %true, %cst : i1, i1, i1, i1, vector<2xi1>

func.func @with_itself(%x: i32) -> (i1, i1, i1, i1) {
  %0 = arith.cmpi eq, %x, %x : i32
  %1 = arith.cmpi slt, %x, %x : i32
  %2 = arith.cmpi uge, %x, %x : i32
  %3 = arith.cmpi ne, %x, %x : i32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}
// CHECK-LABEL: @with_itself(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %true, %false : i1, i1, i1, i1

func.func @with_itself_kept(%f_f32: f32, %x: i32, %y: i32) -> (i1, i1) {
  %0 = arith.cmpi eq, %x, %y : i32
  %1 = arith.cmpf oeq, %f_f32, %f_f32 : f32
  return %0, %1 : i1, i1
}
// CHECK-LABEL: @with_itself_kept(
// CHECK-NEXT: %0 = arith.cmpi eq, %arg1, %arg2 : i32
// CHECK-NEXT: %1 = arith.cmpf oeq, %arg0, %arg0 : f32
// CHECK-NEXT: return %0, %1 : i1, i1

func.func @truth(%c: i1) -> (i1, i1, i1, i1) {
  %k0 = arith.constant false
  %0 = arith.cmpi ne, %c, %k0 : i1
  %k1 = arith.constant true
  %1 = arith.cmpi eq, %c, %k1 : i1
  %2 = arith.extui %c : i1 to i8
  %k2 = arith.constant 0 : i8
  %3 = arith.cmpi ne, %2, %k2 : i8
  %4 = arith.extsi %c : i1 to i8
  %5 = arith.cmpi ne, %4, %k2 : i8
  return %0, %1, %3, %5 : i1, i1, i1, i1
}
// CHECK-LABEL: @truth(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0 : i1, i1, i1, i1

func.func @truth_kept(%c: i1, %x_i2: i2) -> (i1, i1) {
  %k0 = arith.constant false
  %0 = arith.cmpi eq, %c, %k0 : i1
  %1 = arith.extui %x_i2 : i2 to i8
  %k1 = arith.constant 0 : i8
  %2 = arith.cmpi ne, %1, %k1 : i8
  return %0, %2 : i1, i1
}
// CHECK-LABEL: @truth_kept(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %false : i1
// CHECK-NEXT: %1 = arith.extui %arg1 : i2 to i8
// CHECK-NEXT: %2 = arith.cmpi ne, %1, %c0_i8 : i8
// CHECK-NEXT: return %0, %2 : i1, i1

func.func @constant_goes_right(%x: i32) -> (i1, i1, i1) {
  %k0 = arith.constant 3 : i32
  %0 = arith.cmpi slt, %k0, %x : i32
  %1 = arith.cmpi uge, %k0, %x : i32
  %2 = arith.cmpi ne, %k0, %x : i32
  return %0, %1, %2 : i1, i1, i1
}
// CHECK-LABEL: @constant_goes_right(
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %c3_i32 : i32
// CHECK-NEXT: %1 = arith.cmpi ule, %arg0, %c3_i32 : i32
// CHECK-NEXT: %2 = arith.cmpi ne, %arg0, %c3_i32 : i32
// CHECK-NEXT: return %0, %1, %2 : i1, i1, i1

func.func @extensions(%x: i8, %y: i8) -> (i1, i1) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.cmpi eq, %0, %1 : i32
  %3 = arith.extui %x : i8 to i32
  %4 = arith.extui %y : i8 to i32
  %5 = arith.cmpi ne, %3, %4 : i32
  return %2, %5 : i1, i1
}
// CHECK-LABEL: @extensions(
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %1 : i1, i1

func.func @extensions_kept(%x: i8, %y: i8) -> (i1, i1) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.cmpi slt, %0, %1 : i32
  %3 = arith.extsi %x : i8 to i32
  %4 = arith.cmpi eq, %3, %1 : i32
  return %2, %4 : i1, i1
}
// CHECK-LABEL: @extensions_kept(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.cmpi slt, %0, %1 : i32
// CHECK-NEXT: %3 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %4 = arith.cmpi eq, %3, %1 : i32
// CHECK-NEXT: return %2, %4 : i1, i1

func.func @floats(%x: f32) -> (i1, i1, i1, i1, i1, i1) {
  %k0 = arith.constant 1.0 : f32
  %k1 = arith.constant 2.0 : f32
  %0 = arith.cmpf olt, %k0, %k1 : f32
  %1 = arith.cmpf uge, %k0, %k1 : f32
  %k2 = arith.constant 0.0 : f32
  %k3 = arith.constant -0.0 : f32
  %2 = arith.cmpf oeq, %k2, %k3 : f32
  %3 = arith.cmpf uno, %k0, %k1 : f32
  %k4 = arith.constant 0x7FC00000 : f32
  %4 = arith.cmpf one, %x, %k4 : f32
  %5 = arith.cmpf ult, %x, %k4 : f32
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: @floats(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %true, %false, %false, %true : i1, i1, i1, i1, i1, i1

func.func @converted(%x: i8) -> (i1, i1, i1) {
  %0 = arith.sitofp %x : i8 to f32
  %k0 = arith.constant 5.0 : f32
  %1 = arith.cmpf olt, %0, %k0 : f32
  %2 = arith.uitofp %x : i8 to f32
  %3 = arith.cmpf uge, %2, %k0 : f32
  %4 = arith.cmpf oeq, %0, %k0 : f32
  return %1, %3, %4 : i1, i1, i1
}
// CHECK-LABEL: @converted(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c5_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi uge, %arg0, %c5_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi eq, %arg0, %c5_i8 : i8
// CHECK-NEXT: return %0, %1, %2 : i1, i1, i1

func.func @converted_kept(%f_f32: f32, %w_i32: i32, %x: i8) -> (i1, i1) {
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf olt, %0, %f_f32 : f32
  %2 = arith.sitofp %w_i32 : i32 to f32
  %k0 = arith.constant 33554432.0 : f32
  %3 = arith.cmpf oeq, %2, %k0 : f32
  return %1, %3 : i1, i1
}
// CHECK-LABEL: @converted_kept(
// CHECK-NEXT: %cst = arith.constant 0x4C000000 : f32
// CHECK-NEXT: %0 = arith.sitofp %arg2 : i8 to f32
// CHECK-NEXT: %1 = arith.cmpf olt, %0, %arg0 : f32
// CHECK-NEXT: %2 = arith.sitofp %arg1 : i32 to f32
// CHECK-NEXT: %3 = arith.cmpf oeq, %2, %cst : f32
// CHECK-NEXT: return %1, %3 : i1, i1

func.func @converted_with_fraction(%x: i8) -> (i1, i1, i1, i1, i1) {
  %0 = arith.sitofp %x : i8 to f32
  %k0 = arith.constant 2.5 : f32
  %1 = arith.cmpf olt, %0, %k0 : f32
  %k1 = arith.constant -2.5 : f32
  %2 = arith.cmpf ole, %0, %k1 : f32
  %3 = arith.uitofp %x : i8 to f32
  %4 = arith.cmpf oge, %3, %k0 : f32
  %5 = arith.cmpf oeq, %0, %k0 : f32
  %6 = arith.cmpf une, %0, %k0 : f32
  return %1, %2, %4, %5, %6 : i1, i1, i1, i1, i1
}
// CHECK-LABEL: @converted_with_fraction(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %c2_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %arg0, %c-2_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi ugt, %arg0, %c2_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %false, %true : i1, i1, i1, i1, i1

func.func @converted_out_of_range(%x: i8) -> (i1, i1, i1, i1) {
  %0 = arith.sitofp %x : i8 to f32
  %k0 = arith.constant 200.0 : f32
  %1 = arith.cmpf olt, %0, %k0 : f32
  %2 = arith.uitofp %x : i8 to f32
  %k1 = arith.constant -1.0 : f32
  %3 = arith.cmpf olt, %2, %k1 : f32
  %4 = arith.cmpf ord, %0, %k0 : f32
  %5 = arith.cmpf uno, %0, %k0 : f32
  return %1, %3, %4, %5 : i1, i1, i1, i1
}
// CHECK-LABEL: @converted_out_of_range(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %true, %false : i1, i1, i1, i1

func.func @select_known(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %k0 = arith.constant true
  %0 = arith.select %k0, %x, %y : i32
  %k1 = arith.constant false
  %1 = arith.select %k1, %x, %y : i32
  %2 = arith.select %c, %x, %x : i32
  %k2 = ub.poison : i32
  %3 = arith.select %c, %k2, %y : i32
  %4 = arith.select %c, %x, %k2 : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
// CHECK-LABEL: @select_known(
// CHECK-NEXT: return %arg1, %arg2, %arg1, %arg2, %arg1 : i32, i32, i32, i32, i32

func.func @select_known_kept(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = arith.select %c, %x, %y : i32
  return %0 : i32
}
// CHECK-LABEL: @select_known_kept(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: return %0 : i32

func.func @select_lanes() -> vector<2xi32> {
  %k0 = arith.constant dense<[true, false]> : vector<2xi1>
  %k1 = arith.constant dense<[1, 2]> : vector<2xi32>
  %k2 = arith.constant dense<[3, 4]> : vector<2xi32>
  %0 = arith.select %k0, %k1, %k2 : vector<2xi1>, vector<2xi32>
  return %0 : vector<2xi32>
}
// CHECK-LABEL: @select_lanes(
// CHECK-NEXT: %cst = arith.constant dense<[1, 4]> : vector<2xi32>
// CHECK-NEXT: return %cst : vector<2xi32>

func.func @select_truth(%c: i1) -> (i1, i1) {
  %k0 = arith.constant true
  %k1 = arith.constant false
  %0 = arith.select %c, %k0, %k1 : i1
  %1 = arith.select %c, %k1, %k0 : i1
  return %0, %1 : i1, i1
}
// CHECK-LABEL: @select_truth(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: return %arg0, %0 : i1, i1

func.func @select_compared(%x: i32, %y: i32) -> (i32, i32, i32) {
  %0 = arith.cmpi eq, %x, %y : i32
  %1 = arith.select %0, %x, %y : i32
  %2 = arith.cmpi ne, %x, %y : i32
  %3 = arith.select %2, %x, %y : i32
  %4 = arith.select %0, %y, %x : i32
  return %1, %3, %4 : i32, i32, i32
}
// CHECK-LABEL: @select_compared(
// CHECK-NEXT: return %arg1, %arg0, %arg0 : i32, i32, i32

func.func @select_compared_kept(%x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %0 = arith.cmpi slt, %x, %y : i32
  %1 = arith.select %0, %x, %y : i32
  %2 = arith.cmpi eq, %x, %y : i32
  %3 = arith.select %2, %x, %z : i32
  return %1, %3 : i32, i32
}
// CHECK-LABEL: @select_compared_kept(
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg1 : i32
// CHECK-NEXT: %2 = arith.cmpi eq, %arg0, %arg1 : i32
// CHECK-NEXT: %3 = arith.select %2, %arg0, %arg2 : i32
// CHECK-NEXT: return %1, %3 : i32, i32

func.func @select_of_not(%c: i1, %x: i32, %y: i32) -> i32 {
  %k0 = arith.constant true
  %0 = arith.xori %c, %k0 : i1
  %1 = arith.select %0, %x, %y : i32
  return %1 : i32
}
// CHECK-LABEL: @select_of_not(
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg1 : i32
// CHECK-NEXT: return %0 : i32

func.func @select_of_not_kept(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %0 = arith.xori %c, %d : i1
  %1 = arith.select %0, %x, %y : i32
  return %1 : i32
}
// CHECK-LABEL: @select_of_not_kept(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i1
// CHECK-NEXT: %1 = arith.select %0, %arg2, %arg3 : i32
// CHECK-NEXT: return %1 : i32

func.func @select_of_select(%c: i1, %x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %0 = arith.select %c, %x, %y : i32
  %1 = arith.select %c, %0, %z : i32
  %2 = arith.select %c, %z, %0 : i32
  return %1, %2 : i32, i32
}
// CHECK-LABEL: @select_of_select(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg3 : i32
// CHECK-NEXT: %1 = arith.select %arg0, %arg3, %arg2 : i32
// CHECK-NEXT: return %0, %1 : i32, i32

func.func @select_of_select_kept(%c: i1, %d: i1, %x: i32, %y: i32, %z: i32) -> i32 {
  %0 = arith.select %d, %x, %y : i32
  %1 = arith.select %c, %0, %z : i32
  return %1 : i32
}
// CHECK-LABEL: @select_of_select_kept(
// CHECK-NEXT: %0 = arith.select %arg1, %arg2, %arg3 : i32
// CHECK-NEXT: %1 = arith.select %arg0, %0, %arg4 : i32
// CHECK-NEXT: return %1 : i32

func.func @select_to_extension(%c: i1, %d: i1) -> (i32, i32) {
  %k0 = arith.constant 1 : i32
  %k1 = arith.constant 0 : i32
  %0 = arith.select %c, %k0, %k1 : i32
  %1 = arith.select %d, %k1, %k0 : i32
  return %0, %1 : i32, i32
}
// CHECK-LABEL: @select_to_extension(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.extui %arg0 : i1 to i32
// CHECK-NEXT: %1 = arith.xori %arg1, %true : i1
// CHECK-NEXT: %2 = arith.extui %1 : i1 to i32
// CHECK-NEXT: return %0, %2 : i32, i32

func.func @select_to_extension_kept(%c: i1) -> i32 {
  %k0 = arith.constant 2 : i32
  %k1 = arith.constant 0 : i32
  %0 = arith.select %c, %k0, %k1 : i32
  return %0 : i32
}
// CHECK-LABEL: @select_to_extension_kept(
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.select %arg0, %c2_i32, %c0_i32 : i32
// CHECK-NEXT: return %0 : i32
