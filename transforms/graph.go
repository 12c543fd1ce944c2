package transforms

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/go-mlir/mlir/internal/console"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// ViewOpGraphOptions configures [ViewOpGraph].
type ViewOpGraphOptions struct {
	_ [0]func()
	// Output gets each graph in one write. Nil means standard error.
	Output        io.Writer
	MaxLabel      int  `pass:"max-label-len" help:"the most characters shown of an attribute or type: 20 by default"`
	NoAttrs       bool `pass:"!print-attrs" help:"show attributes"`
	NoResultTypes bool `pass:"!print-result-types" help:"show the types of results"`
	NoDataFlow    bool `pass:"!print-data-flow-edges" help:"draw an edge from each value to its users"`
	ControlFlow   bool `pass:"print-control-flow-edges" help:"draw a dashed edge from each op to those that may run next"`
}

// ViewOpGraph returns the pass "view-op-graph", which writes the IR in Graphviz's
// language: a node for each op and block argument, and a box around each block.
func ViewOpGraph(options ViewOpGraphOptions) pass.Pass {
	if options.MaxLabel <= 0 {
		options.MaxLabel = 20
	}
	run := func(ctx context.Context, root *ir.Operation) error {
		pass.Unchanged(ctx)
		g := &graph{ViewOpGraphOptions: options, ops: map[*ir.Operation]int{}, values: map[*ir.Value]int{}}
		g.line(0, "digraph G {")
		g.line(1, "node [shape = box];")
		g.op(root, 1)
		g.edges(root)
		g.line(0, "}")
		if g.Output == nil {
			g.Output = console.Stderr(ctx)
		}
		_, err := io.WriteString(g.Output, g.text.String())
		return err
	}
	return pass.Pass{Name: "view-op-graph", Summary: "write the IR to standard error as a Graphviz graph", Run: run}
}

type graph struct {
	ViewOpGraphOptions
	text   strings.Builder
	ops    map[*ir.Operation]int
	values map[*ir.Value]int
	last   int
}

var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\l`)

func (g *graph) line(depth int, format string, args ...any) {
	g.text.WriteString(strings.Repeat("  ", depth))
	fmt.Fprintf(&g.text, format+"\n", args...)
}

func (g *graph) node(depth int, label, shape string) int {
	g.last++
	g.line(depth, `v%d [label = "%s"%s];`, g.last, dotEscaper.Replace(label), shape)
	return g.last
}

func (g *graph) cluster(depth int, fill func()) {
	g.last++
	g.line(depth, "subgraph cluster_%d {", g.last)
	fill()
	g.line(depth, "}")
}

func (g *graph) short(thing fmt.Stringer) string {
	text := thing.String()
	if cut := fmt.Sprintf("%.*s", g.MaxLabel, text); cut != text {
		return cut + "..."
	}
	return text
}

func (g *graph) label(op *ir.Operation) string {
	var label strings.Builder
	label.WriteString(op.Name())
	if !g.NoResultTypes {
		separator := " : "
		for v := range op.Results() {
			label.WriteString(separator + g.short(v.Type()))
			separator = ", "
		}
	}
	if !g.NoAttrs {
		for name, a := range op.Attrs() {
			fmt.Fprintf(&label, "\n%s: %s", name, g.short(a))
		}
	}
	return label.String() + "\n"
}

func (g *graph) op(op *ir.Operation, depth int) {
	if op.NumRegions() == 0 {
		g.ops[op] = g.node(depth, g.label(op), "")
	} else {
		g.cluster(depth, func() {
			g.ops[op] = g.node(depth+1, g.label(op), ", style = bold")
			for r := range op.Regions() {
				for b := range r.Blocks() {
					g.cluster(depth+1, func() { g.block(b, depth+2) })
				}
			}
		})
	}
	for v := range op.Results() {
		g.values[v] = g.ops[op]
	}
}

func (g *graph) block(b *ir.Block, depth int) {
	for arg := range b.Arguments() {
		g.values[arg] = g.node(depth, fmt.Sprintf("arg%d : %s", arg.Index(), g.short(arg.Type())), ", shape = ellipse")
	}
	for op := range b.Ops() {
		g.op(op, depth)
	}
}

func (g *graph) edges(root *ir.Operation) {
	edge := func(from, to int, style string) {
		if from != 0 && to != 0 { // else an end lies outside root
			g.line(1, "v%d -> v%d [%s];", from, to, style)
		}
	}
	for op := range ir.Preorder(root) {
		if !g.NoDataFlow {
			for i, v := range op.OperandRange().All() {
				edge(g.values[v], g.ops[op], fmt.Sprintf(`label = "%d"`, i))
			}
		}
		if g.ControlFlow {
			edge(g.ops[op], g.ops[op.Next()], "style = dashed")
			for b := range op.Successors() {
				edge(g.ops[op], g.ops[b.First()], "style = dashed")
			}
		}
	}
}
