package loops_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/transforms/loops"
)

func ExampleTile() {
	c := mlir.NewContext()
	m, err := mlir.Parse(context.Background(), c, `
		func.func @clear(%m: memref<64x8xf32>, %zero: f32) {
		  linalg.fill ins(%zero : f32) outs(%m : memref<64x8xf32>)
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	fill := m.Region(0).Entry().First().Region(0).Entry().First()
	tile, err := loops.Tile(rewrite.NewRewriter(c), fill, loops.TileOptions{Sizes: []int64{16}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tile.ParentOp())
	// Output:
	// scf.for %arg2 = %c0 to %c64 step %c16 {
	//   %subview = memref.subview %arg0[%arg2, 0] [16, 8] [1, 1] : memref<64x8xf32> to memref<16x8xf32, strided<[8, 1], offset: ?>>
	//   linalg.fill ins(%arg1 : f32) outs(%subview : memref<16x8xf32, strided<[8, 1], offset: ?>>)
	// }
}
