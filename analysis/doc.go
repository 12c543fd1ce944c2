// Package analysis works out facts about IR, through traits and interfaces alone:
// which values are live ([Liveness]), what depends on what ([ForwardSlice],
// [BackwardSlice]), which functions call which ([CallGraph]), what holds of
// each value however the program runs ([Forward], [Constants]), what its uses ask
// of it ([Backward]), and what state each op meets ([Dense]). Package
// transforms/ranges builds integer ranges on these.
//
// A result describes the IR as it was, and does not follow later edits.
package analysis
