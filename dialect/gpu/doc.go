// Package gpu is the gpu dialect: kernels, their launches, and device memory, for any vendor.
//
// Run a body on a grid with [Launch], or put a [Kernel] in a [Module] and start
// it with [LaunchFunc]. An op that can run in the background is given
// [AsyncToken] as the type of its token. The ops are read, checked and printed;
// nothing folds, lowers or runs them.
package gpu
