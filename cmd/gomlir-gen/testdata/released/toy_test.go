package toy

import (
	"strings"
	"testing"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The other files are as the first release left them, and must not be generated again.
func TestBuildsAndReads(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(Dialect), ir.BuilderOptions{})
	var pushed *ir.Value
	m := builtin.Module(b, func() {
		q := Empty(b, Queue(types.I32), EmptyOptions{Limit: Limit(8)})
		pushed = Push(b, q, []*ir.Value{Front(b, q)}, PushOptions{Mode: DropOldest})
	})
	push, ok := ir.As[PushOp](pushed.DefiningOp())
	if b.Err() != nil || !ok || push.Mode() != DropOldest || !strings.Contains(m.String(), "toy.push %queue[%0] mode<drop_oldest>") {
		t.Fatal(b.Err(), m)
	}
}
