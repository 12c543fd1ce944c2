func.func @differences(%x: i32, %y: i32) {
  %0 = arith.subi %x, %y : i32
  %1 = arith.subi %y, %x : i32
  %2 = arith.subi %x, %y overflow<nsw> : i32
  %3 = arith.subi %x, %y {tag} : i32
  %4 = arith.trunci %x : i32 to i8
  %5 = arith.trunci %x : i32 to i16
  %6 = arith.constant 0.0 : f32
  %7 = arith.constant -0.0 : f32
  %8 = "toy.make"() : () -> i32
  %9 = "toy.make"() : () -> i32
  "toy.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (i32, i32, i32, i32, i8, i16, f32, f32, i32, i32) -> ()
  return
}

func.func @bodies(%n: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %s = arith.addi %a, %x : i32
    scf.yield %s : i32
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %s = arith.addi %a, %x : i32
    scf.yield %s : i32
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %s = arith.addi %a, %y : i32
    scf.yield %s : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// Only the end of an unused chain goes.
func.func @unused(%x: i32) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.muli %0, %0 : i32
  return
}
