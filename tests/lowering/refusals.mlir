// RUN: gomlir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect \
// RUN:   --drop-equivalent-buffer-results --stablehlo-legalize-to-linalg --convert-scf-to-cf --convert-to-llvm

func.func @wide(%x: i8) -> vector<4611686018427387904xi8> {
  // expected-error@+2 {{has 4611686018427387904 lanes, and the limit is 1048576}}
  // expected-note@below {{in pattern}}
  %v = vector.broadcast %x : i8 to vector<4611686018427387904xi8>
  return %v : vector<4611686018427387904xi8>
}

// -----

func.func @many(%x: tensor<?x3xf32>) -> tensor<3x4611686018427387904xf32> {
  // expected-error@below {{more elements than an index can count}}
  %y = stablehlo.reshape %x : (tensor<?x3xf32>) -> tensor<3x4611686018427387904xf32>
  return %y : tensor<3x4611686018427387904xf32>
}

// -----

"my.graph"() ({
^bb0(%c: i1):
  // expected-error@below {{gives back its own result}}
  %r = scf.while () : () -> i1 {
    scf.condition(%c) %r : i1
  } do {
  ^bb0(%again: i1):
    scf.yield
  }
  "my.use"(%r) : (i1) -> ()
}) : () -> ()

// -----

func.func private @same(%x: i32) -> i32 { return %x : i32 }

func.func @own() {
  return
^dead:
  // expected-error@below {{gives back its own result}}
  %r = call @same(%r) : (i32) -> i32
  "my.use"(%r) : (i32) -> ()
  return
}
