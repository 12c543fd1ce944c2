package ir

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/internal/suggest"
)

// An Extender is a value that another package keeps with a kind of op or with a
// dialect, to be found again by its type. [Extend] and [Implement] make one.
type Extender interface{ extender() }

type extension[T any] struct{ value T }

func (*extension[T]) extender() {}

type extensions []Extender

func find[T any](list extensions) (value T, ok bool) {
	for _, e := range list {
		if e, ok := e.(*extension[T]); ok {
			return e.value, true
		}
	}
	return value, false
}

// Extend wraps a value for [OpSpec.Extensions] or [DialectSpec.Extensions].
func Extend[T any](value T) Extender { return &extension[T]{value} }

// Implement wraps a model of the op interface I for [OpSpec.Extensions].
func Implement[I any](model func(*Operation) I) Extender { return Extend(model) }

// OpExtension returns the value of type T that is kept with a kind of op, or the
// zero value.
func OpExtension[T any](info *OpInfo) T {
	value, _ := find[T](info.extensions)
	return value
}

// DialectExtension returns the value of type T that is kept with a dialect, or
// the zero value. A nil dialect has none.
func DialectExtension[T any](d *DialectInfo) T {
	if d == nil {
		var none T
		return none
	}
	value, ok := find[T](d.attached)
	if !ok && d.spec.Extensions != nil {
		value, _ = find[T](d.spec.Extensions())
	}
	return value
}

// DialectExtensions is like [DialectExtension], and returns every value of type
// T: the dialect's own in order, and then those that were attached.
func DialectExtensions[T any](d *DialectInfo) (values []T) {
	if d == nil {
		return nil
	}
	var own extensions
	if d.spec.Extensions != nil {
		own = d.spec.Extensions()
	}
	for _, e := range slices.Concat(own, d.attached) {
		if e, ok := e.(*extension[T]); ok {
			values = append(values, e.value)
		}
	}
	return values
}

// Interface returns op's implementation of the op interface I, whether its
// dialect declared it or it was attached. A nil op implements nothing.
func Interface[I any](op *Operation) (impl I, ok bool) {
	if op == nil {
		return impl, false
	}
	model, ok := find[func(*Operation) I](op.info.extensions)
	if !ok {
		return impl, false
	}
	return model(op), true
}

// Attach makes the op of that name implement I in c, ahead of any
// implementation that it has. Unregistered ops can be given interfaces too.
//
// Attach panics once c is in use, or if the op's dialect is loaded, whole, and
// lacks the op.
func Attach[I any](c *Context, name string, model func(*Operation) I) {
	c.mustBeUnused(name)
	if d := c.Dialect((&OpInfo{name: name}).DialectName()); d != nil && !d.IsPartial() && d.spec.Ops()[name] == nil {
		panic(fmt.Sprintf("ir: cannot attach to unknown op '%s'%s", name, suggest.Hint(name, d.OpNames())))
	}
	if c.attached == nil {
		c.attached = map[string]extensions{}
	}
	c.attached[name] = append(extensions{Implement(model)}, c.attached[name]...)
}

// AttachToDialect keeps impl with the dialect of that name, for
// [DialectExtension] to find. It does nothing if c lacks the dialect, and
// panics once c is in use.
func AttachToDialect[I any](c *Context, name string, impl I) {
	c.mustBeUnused(name)
	if d := c.Dialect(name); d != nil {
		d.attached = append(extensions{Extend(impl)}, d.attached...)
	}
}

func (c *Context) mustBeUnused(name string) {
	if c.inUse.Load() {
		panic("ir: cannot attach to '" + name + "': the context is already in use")
	}
}
