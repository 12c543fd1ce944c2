// Package llvm is the llvm dialect: LLVM's types, instructions, functions and
// globals, its debug info, and the intrinsics that serve every target.
//
// The builder of an intrinsic has no prefix: [Sqrt] builds llvm.intr.sqrt.
package llvm
