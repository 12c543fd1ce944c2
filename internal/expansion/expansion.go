// Package expansion limits how much more a file may stand for than it holds, for
// the readers of text and of bytecode.
package expansion

import (
	"fmt"

	"github.com/go-mlir/mlir/types"
)

const (
	allowance = 8 << 20 // bytes, for any file
	perByte   = 16      // and for each byte of it
	small     = 64 << 10
	// widest is the most bits that an integer may have and still cost nothing.
	widest = 8192
)

// A Budget is what is left for one file.
type Budget struct{ free, left int64 }

// For returns the budget of a file of that many bytes.
func For(size int) Budget {
	return Budget{free: max(int64(size), small), left: allowance + perByte*int64(size)}
}

// Use pays for one use of a type or an attribute that takes size bytes when
// written out. Only repetition makes one larger than its file, so the rest are free.
func (b *Budget) Use(size int64) error {
	if size <= b.free {
		return nil
	}
	return b.pay(size, "types and attributes that repeat their parts")
}

// IsFree reports whether [Budget.Use] costs nothing for that size.
func (b *Budget) IsFree(size int64) bool { return size <= b.free }

// Integer pays for storing all the bits of an integer.
func (b *Budget) Integer(width int) error {
	if width <= widest {
		return nil
	}
	return b.pay(int64(width/8), "very wide integers")
}

func (b *Budget) pay(size int64, what string) error {
	if b.left -= size; b.left < 0 {
		return fmt.Errorf("%s expand the file past the limit of %d MiB and %d times its size", what, allowance>>20, perByte)
	}
	return nil
}

// StaysShared reports whether n is printed by name and not spelled out at each
// use. Debug information relies on that. Passes do spell types out.
func StaysShared(n types.Node) bool {
	named, ok := n.(types.Aliased)
	_, isType := n.(types.Type)
	return ok && !isType && named.AliasName() != ""
}
