// Package sdy is Shardy's dialect, which says how tensors are spread over devices.
//
// Declare a [Mesh] in the module, and give an op's results their shardings with
// [WithShardings] or a value one with [ShardingConstraint]. Shardings are checked
// and kept, and XLA acts on them. The interpreter computes whole tensors.
package sdy
