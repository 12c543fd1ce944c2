package toy

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&queue, &limit, &mode, &empty, &push, &front}

// QueueType is an immutable queue, written !toy.queue<i32>.
type QueueType struct{ types.Interned[QueueParams] }

// QueueParams are the parameters of a [QueueType].
type QueueParams struct{ Elem types.Type }

var queue = dialect.TypeDef[QueueType, QueueParams]{
	Name:    "toy.queue",
	Summary: "An immutable queue",
	Format:  "`<` $elem `>`",
}

// LimitAttr bounds a queue, and is written #toy.limit<items = 8>.
type LimitAttr struct{ attrs.Interned[LimitParams] }

// LimitParams are the parameters of a [LimitAttr].
type LimitParams struct {
	Items int64
	Bytes int64 `mlir:"optional"`
}

var limit = dialect.AttrDef[LimitAttr, LimitParams]{
	Name:    "toy.limit",
	Summary: "The most that a queue holds",
	Format:  "`<` struct(params) `>`",
	Verify: func(p LimitParams) error {
		if p.Items <= 0 {
			return fmt.Errorf("expected room for an item, found a limit of %d", p.Items)
		}
		return nil
	},
}

// Mode says what a push onto a full queue does.
type Mode uint32

// The modes.
const (
	DropNewest Mode = iota
	DropOldest
)

var mode = dialect.EnumDef[Mode]{
	Name:    "toy.mode",
	Summary: "What a push onto a full queue does",
	Cases:   map[Mode]string{DropNewest: "drop_newest", DropOldest: "drop_oldest"},
}

var anyQueue = dialect.TypeIs[QueueType]()

func elemOf(t types.Type) types.Type { return t.(QueueType).Params().Elem }

var empty = dialect.OpDef{
	Name:    "toy.empty",
	Summary: "A queue with no items",
	Attrs:   dialect.Attrs{limit.Optional("limit")},
	Results: dialect.Values{anyQueue.Named("queue").Hinted("queue")},
	Traits:  dialect.Traits{dialect.Pure},
	Format:  "(`limit` `` $limit^)? attr-dict `:` qualified(type($queue))",
}

var push = dialect.OpDef{
	Name:     "toy.push",
	Summary:  "A queue with more items at its back",
	Operands: dialect.Values{anyQueue.Named("queue"), dialect.AnyType.Variadic("items")},
	Attrs:    dialect.Attrs{mode.Default("mode", DropNewest)},
	Results:  dialect.Values{anyQueue.Named("pushed")},
	Traits:   dialect.Traits{dialect.Pure, dialect.AllTypesMatch("queue", "pushed"), dialect.TypeFrom("items", "queue", elemOf)},
	Format:   "$queue `[` $items `]` (`mode` `` $mode^)? attr-dict `:` qualified(type($queue))",
}

var front = dialect.OpDef{
	Name:     "toy.front",
	Summary:  "The oldest item of a queue",
	Operands: dialect.Values{anyQueue.Named("queue")},
	Results:  dialect.Values{dialect.AnyType.Named("item")},
	Traits:   dialect.Traits{dialect.NoMemoryEffect, dialect.TypeFrom("item", "queue", elemOf)},
	Format:   "$queue attr-dict `:` qualified(type($queue))",
}
