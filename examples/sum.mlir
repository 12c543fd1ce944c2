// Sums (i + 1)² over 0 ≤ i < n, and computes i + 1 twice.
func.func @sum_of_squares(%n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> index {
    %a = arith.addi %i, %one : index
    %b = arith.addi %one, %i : index
    %square = arith.muli %a, %b : index
    %next = arith.addi %sum, %square : index
    scf.yield %next : index
  }
  return %total : index
}
