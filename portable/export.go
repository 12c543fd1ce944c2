package portable

import (
	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
)

// A saved export is a flatbuffer. These are places in the index of its root table.
const (
	nameField   = 6
	moduleField = 30
)

// isExport looks for the small offset of a root table, as the format has no magic
// number. No text starts so.
func isExport(data string) bool {
	return len(data) >= 4 && data[0] >= 8 && data[0]%4 == 0 && data[1:4] == "\x00\x00\x00"
}

// findModule returns where a saved export has its artifact.
func findModule(filename, data string) (start, end int, err error) {
	at := 0
	fail := func(what string) error {
		return ir.Errorf(attrs.FileLoc(filename, 0, 0), "at byte %d, in a saved JAX export: %s", at, what)
	}
	// The library checks no offset, and leaves that to Go's bounds checks.
	defer func() {
		if recover() != nil {
			err = fail("the file is cut short, or an offset leads out of it")
		}
	}()
	table := flatbuffers.Table{Bytes: []byte(data)[:len(data):len(data)]}
	table.Pos = flatbuffers.GetUOffsetT(table.Bytes)
	// The function's name comes last in the file, so it shows a cut that spares the module.
	for _, field := range []flatbuffers.VOffsetT{nameField, moduleField} {
		at = int(table.Pos)
		offset := flatbuffers.UOffsetT(table.Offset(field))
		if offset == 0 {
			return 0, 0, fail("expected a function's name and a module")
		}
		at += int(offset)
		size := table.VectorLen(offset)
		start = int(table.Vector(offset))
		if at = start - flatbuffers.SizeUOffsetT; size < 0 || size > len(data)-start {
			return 0, 0, fail("the file is cut short, or a length is too great")
		}
		end = start + size
	}
	return start, end, nil
}
