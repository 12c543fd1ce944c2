// RUN: gomlir-opt %s --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm=index-bitwidth=32 --run=main | FileCheck %s

// CHECK: ( 0.316776, 0.591901 )
// CHECK-NEXT: ( 0.702863, -1.31331 )
// CHECK-NEXT: ( 0.72468, 0.285253 )
// CHECK-NEXT: ( -0.27532, 0.285253 )
// CHECK-NEXT: ( -0.796967, 2.1588 )
// CHECK-NEXT: ( -0.17611, 0.463648 )
// CHECK-NEXT: ( -0.265004, 0.371918 )
// CHECK-NEXT: ( 1.03784, 0.0949663 )
// CHECK-NEXT: ( -0.220703, 0.378553 )
// CHECK-NEXT: ( -0.280262, 0.366607 )
// CHECK-NEXT: ( -0.5547, 0.83205 )
// CHECK-NEXT: ( -0.25, -0.375 )
// CHECK-NEXT: ( 0.375, 1.0625 )
// CHECK-NEXT: ( -0.18, 0.01 )
// CHECK-NEXT: ( 2.71109, -22.5326 )
// CHECK-NEXT: ( -0.17811, 0.00968644 )
// CHECK-NEXT: ( -0.25, 0.375 )
// CHECK-NEXT: ( 1.12838e-10, -0.328627, 0.9229, 1, -1 )
// CHECK-NEXT: ( 1e-10, 0.262364, 0.81093, 7.6256, 13.8155 )
// CHECK-NEXT: ( 0, -0.625, 2.5, nan, -nan )
// CHECK-NEXT: ( 0, -0.625, 2.5, 4096, -nan )
// CHECK-NEXT: ( 0, -1, 2, 6, -6 )
// CHECK-NEXT: ( 0, -0.300049, 1.25, 2048, -inf )
// CHECK-NEXT: ( 5.96046e-08, -0.299805, 1.25, 2050, -65504 )
// CHECK-NEXT: ( 0, -0.299805, 1.25, 2048, -65504 )
// CHECK-NEXT: ( 0, -0.300049, 1.25, 2050, -inf )
// CHECK-NEXT: ( 243, -1, 0, -8 )

func.func @show(%z: complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %both = vector.from_elements %re, %im : vector<2xf32>
  vector.print %both : vector<2xf32>
  return
}

func.func @complex(%z: complex<f32>, %w: complex<f32>) {
  %sqrt = complex.sqrt %z : complex<f32>
  call @show(%sqrt) : (complex<f32>) -> ()
  %rsqrt = complex.rsqrt %z : complex<f32>
  call @show(%rsqrt) : (complex<f32>) -> ()
  %exp = complex.exp %z : complex<f32>
  call @show(%exp) : (complex<f32>) -> ()
  %expm1 = complex.expm1 %z : complex<f32>
  call @show(%expm1) : (complex<f32>) -> ()
  %log = complex.log %z : complex<f32>
  call @show(%log) : (complex<f32>) -> ()
  %log1p = complex.log1p %z : complex<f32>
  call @show(%log1p) : (complex<f32>) -> ()
  %sin = complex.sin %z : complex<f32>
  call @show(%sin) : (complex<f32>) -> ()
  %cos = complex.cos %z : complex<f32>
  call @show(%cos) : (complex<f32>) -> ()
  %tan = complex.tan %z : complex<f32>
  call @show(%tan) : (complex<f32>) -> ()
  %tanh = complex.tanh %z : complex<f32>
  call @show(%tanh) : (complex<f32>) -> ()
  %sign = complex.sign %z : complex<f32>
  call @show(%sign) : (complex<f32>) -> ()
  %conj = complex.conj %z : complex<f32>
  call @show(%conj) : (complex<f32>) -> ()
  %mul = complex.mul %z, %w : complex<f32>
  call @show(%mul) : (complex<f32>) -> ()
  %div = complex.div %z, %w : complex<f32>
  call @show(%div) : (complex<f32>) -> ()
  %pow = complex.pow %z, %w : complex<f32>
  call @show(%pow) : (complex<f32>) -> ()
  %atan2 = complex.atan2 %z, %w : complex<f32>
  call @show(%atan2) : (complex<f32>) -> ()
  %bits = complex.bitcast %z : complex<f32> to i64
  %back = complex.bitcast %bits : i64 to complex<f32>
  call @show(%back) : (complex<f32>) -> ()
  return
}

func.func @floats(%x: vector<5xf32>) {
  %erf = math.erf %x : vector<5xf32>
  vector.print %erf : vector<5xf32>
  %size = math.absf %x : vector<5xf32>
  %log = math.log1p %size : vector<5xf32>
  vector.print %log : vector<5xf32>
  %f8E4M3FN = arith.truncf %x : vector<5xf32> to vector<5xf8E4M3FN>
  %f8E4M3FN.2 = arith.addf %f8E4M3FN, %f8E4M3FN : vector<5xf8E4M3FN>
  vector.print %f8E4M3FN.2 : vector<5xf8E4M3FN>
  %f8E5M2FNUZ = arith.truncf %x : vector<5xf32> to vector<5xf8E5M2FNUZ>
  %f8E5M2FNUZ.2 = arith.addf %f8E5M2FNUZ, %f8E5M2FNUZ : vector<5xf8E5M2FNUZ>
  vector.print %f8E5M2FNUZ.2 : vector<5xf8E5M2FNUZ>
  %f4E2M1FN = arith.truncf %x : vector<5xf32> to vector<5xf4E2M1FN>
  %f4E2M1FN.2 = arith.addf %f4E2M1FN, %f4E2M1FN : vector<5xf4E2M1FN>
  vector.print %f4E2M1FN.2 : vector<5xf4E2M1FN>
  %downward = arith.truncf %x downward : vector<5xf32> to vector<5xf16>
  vector.print %downward : vector<5xf16>
  %upward = arith.truncf %x upward : vector<5xf32> to vector<5xf16>
  vector.print %upward : vector<5xf16>
  %toward_zero = arith.truncf %x toward_zero : vector<5xf32> to vector<5xf16>
  vector.print %toward_zero : vector<5xf16>
  %to_nearest_away = arith.truncf %x to_nearest_away : vector<5xf32> to vector<5xf16>
  vector.print %to_nearest_away : vector<5xf16>
  return
}

func.func @powers(%x: vector<4xi32>, %n: vector<4xi32>) {
  %p = math.ipowi %x, %n : vector<4xi32>
  vector.print %p : vector<4xi32>
  return
}

func.func @main() {
  %z = complex.constant [-0.25 : f32, 0.375 : f32] : complex<f32>
  %w = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  call @complex(%z, %w) : (complex<f32>, complex<f32>) -> ()
  %x = arith.constant dense<[1.0e-10, -0.3, 1.25, 2049.0, -1.0e6]> : vector<5xf32>
  call @floats(%x) : (vector<5xf32>) -> ()
  %bases = arith.constant dense<[3, -1, 2, -2]> : vector<4xi32>
  %powers = arith.constant dense<[5, -3, -1, 3]> : vector<4xi32>
  call @powers(%bases, %powers) : (vector<4xi32>, vector<4xi32>) -> ()
  return
}
