package asmprinter_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// largeModule has many batches, which meet aliases, distinct attributes and
// resources in an order that differs from that of their names.
func largeModule(t *testing.T) *ir.Operation {
	t.Helper()
	var text strings.Builder
	text.WriteString(`%top = "t.def"() : () -> i32` + "\n")
	for m := range 40 {
		fmt.Fprintf(&text, "module {\n%%0 = \"t.def\"() {d = distinct[%d]<>, m = affine_map<(i) -> (i + %d)>, "+
			"r = dense_resource<r%d> : tensor<1xi8>} : () -> i32\n", 100-m%7, m%11, 50-m%5)
		for i := range 200 {
			fmt.Fprintf(&text, "%%%d = \"t.op\"(%%%d) ({^b(%%a: i32): \"t.use\"(%%a) : (i32) -> ()}) : (i32) -> i32\n", i+1, i)
		}
		text.WriteString("}\n" + `"t.use"(%top) ({}) : (i32) -> ()` + "\n")
	}
	op, err := parser.Parse(t.Context(), dialect.NewContext(dialect.Unregistered), "large", text.String(), parser.Options{})
	require.NoError(t, err)
	return op
}

func TestBatchesPrintAsOneGoroutineDoes(t *testing.T) {
	op := largeModule(t)
	for _, options := range []asmprinter.Options{{}, {Generic: true}, {UniqueIDs: true}, {DebugInfo: true}, {LocalScope: true}} {
		serial := options
		serial.KeepNames = true // none were kept, so it only rules out batches
		assert.Equal(t, asmprinter.String(op, serial), asmprinter.String(op, options))
	}
}

type fullWriter struct{ room int }

var errFull = errors.New("full")

func (w *fullWriter) Write(text []byte) (int, error) {
	if w.room -= len(text); w.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestBatchesReportWriteErrors(t *testing.T) {
	require.ErrorIs(t, asmprinter.Print(&fullWriter{room: 200_000}, largeModule(t), asmprinter.Options{}), errFull)
}
