package parser

import (
	"context"
	"reflect"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Fragments reads types and attributes that are stored apart but belong to one
// file, so that a name of a resource or a recursive type means the same in all.
type Fragments struct {
	context   *ir.Context
	resources map[string]*attrs.Resource
	locals    map[reflect.Type]any
}

// NewFragments returns a reader for the fragments of one file.
func NewFragments(c *ir.Context) *Fragments {
	return &Fragments{c, map[string]*attrs.Resource{}, map[reflect.Type]any{}}
}

// Type is like [ParseType].
func (f *Fragments) Type(text string) (types.Type, error) {
	return parseWhole(f.parser(text), (*Parser).Type)
}

// Attribute is like [ParseAttribute].
func (f *Fragments) Attribute(text string) (types.Attribute, error) {
	return parseWhole(f.parser(text), (*Parser).Attribute)
}

// Resource returns the resource that the fragments know by that name.
func (f *Fragments) Resource(name string) *attrs.Resource {
	if f.resources[name] == nil {
		f.resources[name] = attrs.NewResource(name)
	}
	return f.resources[name]
}

func (f *Fragments) parser(text string) *Parser {
	p := newParser(context.Background(), f.context, "<string>", text, Options{})
	p.resources, p.locals = f.resources, f.locals
	return p
}
