// Package toy is the dialect of the tutorial in docs/dialects.md: immutable
// queues, with a pass that merges pushes.
package toy

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// Dialect is the toy dialect.
var Dialect = &dialect.Dialect{Name: "toy", Defs: defs, Hooks: dialect.Hooks{dialect.Verify(verifyPush)}}

// Queue returns the type of the queues of elem.
func Queue(elem types.Type) QueueType { return queue.Must(QueueParams{Elem: elem}) }

// Limit returns a limit of so many items.
func Limit(items int64) LimitAttr { return limit.Must(LimitParams{Items: items}) }

func verifyPush(op PushOp) error {
	if op.ItemsRange().Len() == 0 {
		return op.Errorf("expected at least one item")
	}
	return nil
}
