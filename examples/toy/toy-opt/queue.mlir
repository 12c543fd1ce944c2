func.func @oldest(%a: i32, %b: i32) -> i32 {
  %0 = toy.empty limit<items = 2> : !toy.queue<i32>
  %1 = toy.push %0[%a] : !toy.queue<i32>
  %2 = toy.push %1[%b] : !toy.queue<i32>
  %3 = toy.push %2[%a] mode<drop_oldest> : !toy.queue<i32>
  %4 = toy.front %3 : !toy.queue<i32>
  return %4 : i32
}
