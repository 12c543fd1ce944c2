package toy

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
)

// contents is what a queue holds while the IR runs.
type contents struct {
	items []any
	limit int // zero for none
}

var meanings = dialect.Hooks{
	interp.Eval(func(op EmptyOp) contents {
		if limit, ok := op.Limit(); ok {
			return contents{limit: int(min(limit.Params().Items, math.MaxInt32))}
		}
		return contents{}
	}),
	interp.Eval(func(op PushOp, q contents, items ...any) contents {
		all := slices.Concat(q.items, items)
		kept := min(len(all), cmp.Or(q.limit, len(all)))
		if op.Mode() == DropOldest {
			return contents{all[len(all)-kept:], q.limit}
		}
		return contents{all[:kept], q.limit}
	}),
	interp.Eval(func(_ FrontOp, q contents) (any, error) {
		if len(q.items) == 0 {
			return nil, interp.Undefined("the queue is empty")
		}
		return q.items[0], nil
	}),
}
