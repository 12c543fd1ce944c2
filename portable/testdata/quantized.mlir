func.func private @types(tensor<2x!quant.uniform<u8<1:200>:f32, 0.5:7>>,
  tensor<3x2x!quant.uniform<i8:f32:1, {2.0:5, 0.25:-6}>>)
