package transforms_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

const twoBlocks = `"t.outer"() ({
^entry(%x: i32):
  %y = "t.make"(%x, %x) {note = "é&\"long"} : (i32, i32) -> tensor<4xf32>
  "t.jump"()[^end] : () -> ()
^end:
  "t.use"(%y) : (tensor<4xf32>) -> ()
}) : () -> ()`

func viewGraph(t *testing.T, options transforms.ViewOpGraphOptions) error {
	t.Helper()
	m, err := mlir.Parse(t.Context(), mlir.NewContext(dialect.Unregistered), twoBlocks)
	require.NoError(t, err)
	before := m.String()
	err = pass.Pipeline{transforms.ViewOpGraph(options)}.Run(t.Context(), m.Operation)
	assert.Equal(t, before, m.String())
	return err
}

func graphOf(t *testing.T, options transforms.ViewOpGraphOptions) string {
	t.Helper()
	var text strings.Builder
	options.Output = &text
	require.NoError(t, viewGraph(t, options))
	return text.String()
}

func TestViewOpGraph(t *testing.T) {
	assert.Equal(t, `digraph G {
  node [shape = box];
  subgraph cluster_1 {
    v2 [label = "builtin.module\l", style = bold];
    subgraph cluster_3 {
      subgraph cluster_4 {
        v5 [label = "t.outer\l", style = bold];
        subgraph cluster_6 {
          v7 [label = "arg0 : i32", shape = ellipse];
          v8 [label = "t.make : tensor<4xf32>\lnote: \"\\C3\\A9&amp;\\22long\"\l"];
          v9 [label = "t.jump\l"];
        }
        subgraph cluster_10 {
          v11 [label = "t.use\l"];
        }
      }
    }
  }
  v7 -> v8 [label = "0"];
  v7 -> v8 [label = "1"];
  v8 -> v11 [label = "0"];
}
`, graphOf(t, transforms.ViewOpGraphOptions{}))
}

func TestViewOpGraphOptions(t *testing.T) {
	type options = transforms.ViewOpGraphOptions
	assert.Contains(t, graphOf(t, options{MaxLabel: 4}), `"t.make : tens...\lnote: \"\\C3...\l"`)
	assert.Contains(t, graphOf(t, options{NoAttrs: true}), `"t.make : tensor<4xf32>\l"`)
	assert.Contains(t, graphOf(t, options{NoResultTypes: true}), `"t.make\lnote: `)
	assert.NotContains(t, graphOf(t, options{NoDataFlow: true}), "->")
	assert.Contains(t, graphOf(t, options{NoDataFlow: true, ControlFlow: true}),
		"  }\n  v8 -> v9 [style = dashed];\n  v9 -> v11 [style = dashed];\n}\n")
}

func TestViewOpGraphReportsAFailedWrite(t *testing.T) {
	r, w := io.Pipe()
	require.NoError(t, r.Close())
	assert.ErrorIs(t, viewGraph(t, transforms.ViewOpGraphOptions{Output: w}), io.ErrClosedPipe)
}
