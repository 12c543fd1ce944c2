// RUN: gomlir-opt %s --verify-diagnostics

// What was found valid as a dimension is still no symbol.
func.func @chain(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %a = affine.apply affine_map<(d) -> (d + 1)>(%i)
    %b = affine.apply affine_map<(d) -> (d * 2)>(%a)
    %0 = affine.load %m[%b] : memref<?xf32>
    // expected-error @below {{cannot use input #0 as a symbol}}
    %1 = affine.load %m[symbol(%b)] : memref<?xf32>
  }
  return
}
