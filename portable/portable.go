// Package portable reads and writes StableHLO's portable artifacts, and reads the
// file that JAX's Exported.serialize makes around one.
//
// An artifact is bytecode in a frozen, versioned copy of StableHLO called VHLO, so
// it outlives the tool that wrote it. VHLO never shows here: a module is read
// straight into the stablehlo and func dialects, which the context must have, and
// written straight from them.
package portable

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/ir"
)

// The versions of StableHLO that can be written. Later releases may raise Newest.
const (
	Oldest = "0.9.0"
	Newest = "1.17.0"
)

// Is reports whether data starts as an artifact or a saved export does.
func Is(data string) bool {
	if !bytecode.Is(data) {
		return isExport(data)
	}
	header, err := bytecode.ReadHeader(data)
	return err == nil && strings.HasPrefix(header.Producer, "StableHLO_v")
}

// Read decodes an artifact, a saved export or any other bytecode. An artifact
// from after [Newest] is read too, unless it uses something new. An error names
// the byte at which a damaged file goes wrong.
func Read(
	ctx context.Context, c *ir.Context, filename, data string, options bytecode.ReadOptions,
) (*ir.Operation, error) {
	if isExport(data) {
		start, end, err := findModule(filename, data)
		if err != nil {
			return nil, err
		}
		data, options.Offset = data[start:end], options.Offset+start
	}
	return bytecode.Read(ctx, c, filename, data, options)
}

// WriteOptions configures [Write].
type WriteOptions struct {
	_ [0]func()
	// Version is the oldest StableHLO that must read the artifact. The default is [Newest].
	Version string
}

// Write encodes a module of stablehlo, func and sdy ops, which must verify. What is
// too new for the version is an error that names the op and the version that it
// needs. After an error, nothing is written.
func Write(out io.Writer, module *ir.Operation, options WriteOptions) error {
	version, err := vhlo.ParseVersion(cmp.Or(options.Version, Newest))
	if err != nil {
		return err
	}
	write := ir.DialectExtension[vhlo.Writer](module.Context().Dialect("stablehlo"))
	switch {
	case write == nil:
		return module.Errorf("cannot be a portable artifact, as its context lacks the stablehlo dialect")
	case module.Name() != "builtin.module":
		return module.Errorf("cannot be a portable artifact, which is a module")
	}
	return write(out, module, version)
}
