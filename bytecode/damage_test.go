package bytecode_test

import (
	"io"
	"runtime/metrics"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/ir"
)

func allocated() uint64 {
	s := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(s)
	return s[0].Value.Uint64()
}

// survive checks that data gives an error or usable IR, in memory that suits its size.
func survive(t *testing.T, data string) (valid bool) {
	t.Helper()
	var resources attrs.FileResources
	before := allocated()
	op, err := bytecode.Read(t.Context(), known, "f.mlirbc", data, bytecode.ReadOptions{SkipVerify: true, Resources: &resources})
	// The constant allows for the runtime, which counts a span of memory at a time.
	if used := allocated() - before; used > uint64(4<<20+1024*len(data)) {
		t.Fatalf("reading %q took %d bytes", data, used)
	}
	if err != nil {
		return false
	}
	valid = ir.Verify(t.Context(), op) == nil
	require.NoError(t, asmprinter.Print(io.Discard, op, asmprinter.Options{DebugInfo: true, AssumeVerified: valid, Resources: &resources}))
	return valid
}

func TestDamage(t *testing.T) {
	for version := range bytecode.Version + 1 {
		data := golden(t, version)
		require.True(t, survive(t, data))
		for i := range len(data) {
			require.False(t, survive(t, data[:i]), "version %d cut to %d bytes", version, i)
			changes := []byte{0, data[i] ^ 2}
			if version == bytecode.Version {
				changes = append(changes, 0xFF, 0x80, data[i]^1, data[i]^4, data[i]^8, data[i]^0x40)
			}
			for _, b := range changes {
				survive(t, data[:i]+string([]byte{b})+data[i+1:])
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for version := range bytecode.Version + 1 {
		f.Add(golden(f, version))
	}
	f.Fuzz(func(t *testing.T, data string) { survive(t, data) })
}
