package ir

import (
	"fmt"
	"hash/maphash"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/advice"
	"github.com/go-mlir/mlir/internal/suggest"
)

// A Context is a fixed set of dialects. It holds no IR, is cheap to make, and
// is safe to share between goroutines. Get one from dialect.NewContext or
// mlir.NewContext.
type Context struct {
	config   ContextConfig
	dialects []DialectInfo // sorted by name
	attached map[string]extensions
	inUse    atomic.Bool
	ops      syncMap // registered name → *OpInfo
}

// A ContextConfig is what a [Context] is made from. The dialect package fills
// it in from declarations.
type ContextConfig struct {
	_                 [0]func()
	Dialects          []*DialectSpec
	AllowUnregistered bool                    // accept ops, types and attributes of other dialects
	Print             func(*Operation) string // serves [Operation.String]
	// VerifyAttached checks an op that has interfaces from [Attach], before the ops in
	// it and again after them. It may be nil.
	VerifyAttached func(op *Operation, afterRegions bool) error
}

// A syncMap hides a [sync.Map], whose generic insides every importer would compile anew.
type syncMap interface {
	Load(key any) (any, bool)
	LoadOrStore(key, value any) (any, bool)
}

// A DialectSpec tells a context about one dialect. Its functions are called on
// demand, from any goroutine, and should keep their results.
type DialectSpec struct {
	_       [0]func()
	Name    string
	Partial bool // what it lacks is treated as unregistered
	// Ops maps each op's full name to a function that gives its spec.
	Ops func() map[string]func() (*OpSpec, error)
	// Extensions gives what [DialectExtension] finds.
	Extensions func() []Extender
	// VerifyAttr checks a discardable attribute whose name starts with the
	// dialect's. It may be nil.
	VerifyAttr func(op *Operation, attr attrs.Named) error
	// Unadopted, if set, takes the dialect's place in [Context.WithoutAdopted].
	Unadopted *DialectSpec
}

// NewContext returns a context with exactly what config lists.
func NewContext(config ContextConfig) *Context {
	c := &Context{config: config, ops: new(sync.Map), dialects: make([]DialectInfo, len(config.Dialects))}
	for i, spec := range config.Dialects {
		c.dialects[i].spec = spec
	}
	slices.SortFunc(c.dialects, func(a, b DialectInfo) int { return strings.Compare(a.Name(), b.Name()) })
	return c
}

// AllowsUnregistered reports whether c accepts what its dialects do not define.
func (c *Context) AllowsUnregistered() bool { return c.config.AllowUnregistered }

// Dialect returns the dialect of that name, or nil.
func (c *Context) Dialect(name string) *DialectInfo {
	i, ok := slices.BinarySearchFunc(c.dialects, name, func(d DialectInfo, name string) int { return strings.Compare(d.Name(), name) })
	if !ok {
		return nil
	}
	return &c.dialects[i]
}

// Dialects ranges over the dialects, sorted by name.
func (c *Context) Dialects() iter.Seq[*DialectInfo] {
	return func(yield func(*DialectInfo) bool) {
		for i := range c.dialects {
			if !yield(&c.dialects[i]) {
				return
			}
		}
	}
}

// LookupOp describes the op of that full name. It never returns nil: see
// [OpInfo.IsRegistered] and [OpInfo.Err].
func (c *Context) LookupOp(name string) *OpInfo {
	if info, ok := c.ops.Load(name); ok {
		return info.(*OpInfo)
	}
	c.inUse.Store(true)
	name = strings.Clone(name)
	info := &OpInfo{context: c, name: name, operands: noGroups, results: noGroups, extensions: c.attached[name]}
	info.nameHash = maphash.String(hashSeed, name)
	info.dialect, info.hasAttached = c.Dialect(info.DialectName()), len(info.extensions) > 0
	if info.dialect == nil {
		return info
	}
	load, ok := info.dialect.spec.Ops()[name]
	if !ok {
		// Unknown names are not kept: they come from input, and have no bound.
		return info
	}
	spec, err := load()
	if info.broken = err; err == nil {
		info.register(spec)
	}
	kept, _ := c.ops.LoadOrStore(name, info)
	return kept.(*OpInfo)
}

// CheckOpName reports a name that no op can have in c, because its dialect is loaded,
// is not partial, and lacks it.
func (c *Context) CheckOpName(name string) error {
	prefix, _, _ := strings.Cut(name, ".")
	if d := c.Dialect(prefix); d != nil && !d.IsPartial() && d.spec.Ops()[name] == nil {
		return fmt.Errorf("dialect '%s' has no op '%s'%s", prefix, name, suggest.Hint(name, d.OpNames()))
	}
	return nil
}

// unknownOp explains why c refuses an unregistered op.
func (c *Context) unknownOp(info *OpInfo) error {
	if d := info.dialect; d != nil {
		if hint := suggest.Hint(info.name, d.OpNames()); hint != "" || !d.IsPartial() {
			return fmt.Errorf("dialect '%s' has no op '%s'%s", d.Name(), info.name, hint)
		}
		return fmt.Errorf("op '%s' is not among those known of dialect '%s'; to accept it, %s",
			info.name, d.Name(), allowHint)
	}
	hint := suggest.Hint(info.DialectName(), func(yield func(string) bool) {
		for d := range c.Dialects() {
			if !yield(d.Name()) {
				return
			}
		}
	})
	if add := advice.Bundled(info.DialectName()); add != "" {
		hint = "; " + add
	} else if hint == "" {
		hint = "; in Go, pass its Dialect to NewContext. To accept its ops in generic form, " + allowHint + "; or " + advice.Load
	}
	return fmt.Errorf("op '%s' is of dialect '%s', which is not loaded%s", info.name, info.DialectName(), hint)
}

const allowHint = "pass --allow-unregistered-dialect or add dialect.Unregistered to the context"

// A DialectInfo is a dialect in a context.
type DialectInfo struct {
	spec     *DialectSpec
	attached extensions
}

// Name returns the prefix of the dialect's ops, such as "arith".
func (d *DialectInfo) Name() string { return d.spec.Name }

// IsPartial reports whether what the dialect lacks is treated as unregistered.
func (d *DialectInfo) IsPartial() bool { return d.spec.Partial }

// OpNames ranges over the full names of the dialect's ops, sorted.
func (d *DialectInfo) OpNames() iter.Seq[string] {
	return slices.Values(slices.Sorted(maps.Keys(d.spec.Ops())))
}
