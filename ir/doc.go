// Package ir holds MLIR's operations, blocks, regions and values, and what
// works on all of them alike: building, editing, cloning, walking, symbols,
// dominance and verification. It knows no syntax and no dialect.
//
// An [Operation] has operands, results, attributes, successors and regions. A
// [Region] is a list of blocks, and a [Block] is a list of operations with
// arguments. A [Value] is a result or a block argument, and knows each
// [OpOperand] that uses it. Dialects wrap an operation in a typed view, which
// [As] gives.
//
// Operations are made in a [Context], which dialect.NewContext and
// mlir.NewContext return, with a [Builder] or from an [OperationState].
//
// # Failure
//
// Malformed IR is an error that holds a [Diagnostic]. A broken caller contract,
// such as erasing an operation whose results are in use, panics before anything
// changes.
//
// # Concurrency
//
// Any number of goroutines may read the same IR. Different goroutines may edit
// the insides of different operations that are [IsolatedFromAbove].
package ir
