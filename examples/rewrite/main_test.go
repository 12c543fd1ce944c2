package main

func Example() {
	main()
	// Output:
	// module {
	//   func.func @double(%arg0: i32) -> i32 {
	//     %c1_i32 = arith.constant 1 : i32
	//     %0 = arith.shli %arg0, %c1_i32 : i32
	//     return %0 : i32
	//   }
	// } [42] <nil>
}
