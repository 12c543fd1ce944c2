func.func @reads(%m: memref<i32>, %c: i1) -> (i32, i32, i32, i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %c {
    memref.store %1, %m[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  %3 = memref.load %m[] : memref<i32>
  "toy.anything"() : () -> ()
  %4 = memref.load %m[] : memref<i32>
  %unused = memref.load %m[] : memref<i32>
  cf.br ^next
^next:
  %5 = memref.load %m[] : memref<i32>
  %6 = memref.load %m[] : memref<i32>
  memref.store %6, %m[] : memref<i32>
  memref.store %6, %m[] : memref<i32>
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32, i32, i32
}
