// An op is reused in the blocks that it dominates, and not in their siblings.
func.func @diamond(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %sum = arith.addi %x, %y : i32
  cf.cond_br %c, ^left, ^right
^left:
  %swapped = arith.addi %y, %x : i32
  %l = arith.subi %swapped, %y : i32
  cf.br ^join(%l : i32)
^right:
  %r = arith.subi %sum, %y : i32
  cf.br ^join(%r : i32)
^join(%z: i32):
  %j = arith.subi %sum, %y : i32
  return %z, %j : i32, i32
^unreachable:
  %kept = arith.addi %x, %y : i32
  return %x, %y : i32, i32
}

// A region sees the ops above it, unless it might be isolated.
func.func @regions(%c: i1, %x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r = scf.if %c -> i32 {
    %again = arith.constant 1 : i32
    %a = arith.muli %x, %again : i32
    scf.yield %a : i32
  } else {
    %b = arith.muli %x, %one : i32
    scf.yield %b : i32
  }
  "toy.box"() ({
    %own = arith.constant 1 : i32
    "toy.use"(%own) : (i32) -> ()
  }) : () -> ()
  %after = arith.muli %x, %one : i32
  return %r, %after : i32, i32
}

// In a graph region, a use may come before the definition.
module @graph {
  %early = arith.addi %second, %second : i32
  "toy.use"(%early, %second) : (i32, i32) -> ()
  %first = arith.constant 2 : i32
  %second = arith.constant 2 : i32
  "toy.use"(%first, %second) : (i32, i32) -> ()
}
