// The golden files hold this module. They stand for what users have stored, so
// neither it nor they ever change.
module @sample attributes {my.flags = dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>} {
  func.func private @sink(memref<?x4xf32, 3>, vector<[4]x2xi8>, tuple<si4, ui64>, complex<f16>, tensor<*xbf16>, memref<*xf80>)
  func.func @walk(%n: index loc("n"), %m: memref<8xf32, strided<[2]>> loc(unknown), %c: i1) -> index {
    %one = arith.constant 1 : index loc(callsite("f"("a.c":1:2) at "b.c":3:4 to 5:6))
    %sum = scf.for %i = %one to %n step %one iter_args(%acc = %one) -> index {
      %next = arith.addi %acc, %one overflow<nsw> : index loc(fused<"why">["a.c":7:1, "a.c":8:1 to :9])
      scf.yield %next : index
    }
    %buffer = memref.alloc(%n) {alignment = 16} : memref<?xf32>
    cf.cond_br %c, ^late, ^late
  ^early:
    return %twice : index
  ^late:
    %twice = arith.addi %sum, %sum : index
    "my.use"(%twice) : (index) -> ()
    cf.br ^early
  }
  "my.data"() {
    array = array<i16: -1, 2>, big = -3 : i100, blob = dense_resource<weights> : tensor<2xi32>,
    floats = [1.5 : f32, -0.0, 2.0 : f128, 0.5 : f8E5M2], id = distinct[0]<unit>, map = affine_map<(d0) -> (d0 + 1)>,
    names = dense<["a", "b"]> : tensor<2x!my.string>, ones = dense<true> : tensor<20xi1>, opaque = #my.thing<"x">,
    quant = [!quant.uniform<i8:f32, 0.5:-3>, !quant.uniform<u8:f32:1, {0.5, 2.0:7}>, !quant.any<i4>, !quant.calibrated<f32<-1.0:1.0>>],
    ref = @a::@b, sparse = sparse<[[1]], [5]> : tensor<4xi8>, text = "héllo\00" : i32, type = tensor<1xi0, "e">
  } : () -> ()
}

{-#
  dialect_resources: { builtin: { weights: "0x100000000100000002000000" }, my: { note: "kept" } },
  external_resources: { tool: { fast: true, seed: "0x01000000AB" } }
#-}
