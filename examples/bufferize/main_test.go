package main

func Example() {
	main()
	// Output:
	// 'demo.sort' copies a tensor<8xf32> (32 bytes): 'demo.sort' at 2:13 would overwrite the tensor from 'func.func' at 1:1, which 'tensor.extract' at 3:10 still reads
	// module {
	//   func.func @f(%arg0: memref<8xf32>, %arg1: index) -> (memref<8xf32>, f32) {
	//     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
	//     memref.copy %arg0, %alloc : memref<8xf32> to memref<8xf32>
	//     demo.sort %alloc : memref<8xf32>
	//     %0 = memref.load %arg0[%arg1] : memref<8xf32>
	//     return %alloc, %0 : memref<8xf32>, f32
	//   }
	// }
}
