package portable_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/portable"
)

var binaries = []string{
	"oldest-0.9.0.mlirbc", "newest-1.17.0.mlirbc", "quantized-1.17.0.mlirbc", "newest.mlirbc", "square.jax",
}

// survive checks that data gives an error with the byte, or IR that can be verified, printed and written.
func survive(t *testing.T, data string) (valid bool) {
	t.Helper()
	op, err := portable.Read(t.Context(), known, "f", data, bytecode.ReadOptions{SkipVerify: true})
	if err != nil {
		require.ErrorContains(t, err, "at byte ")
		return false
	}
	valid = ir.Verify(t.Context(), op) == nil
	require.NoError(t, asmprinter.Print(io.Discard, op, asmprinter.Options{DebugInfo: true, AssumeVerified: valid}))
	if valid {
		_ = portable.Write(io.Discard, op, portable.WriteOptions{}) // which may refuse, but not panic
	}
	return valid
}

func TestDamage(t *testing.T) {
	for _, name := range binaries {
		data := load(t, name)
		require.True(t, survive(t, data), name)
		for i := range len(data) {
			// A flatbuffer ends in up to four bytes that close and align its last string.
			if name != "square.jax" || i < len(data)-4 {
				require.False(t, survive(t, data[:i]), "%s cut to %d bytes", name, i)
			}
			for _, b := range []byte{0, data[i] ^ 2, data[i] ^ 12} {
				survive(t, data[:i]+string([]byte{b})+data[i+1:])
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range binaries {
		f.Add(load(f, name))
	}
	f.Fuzz(func(t *testing.T, data string) { survive(t, data) })
}
