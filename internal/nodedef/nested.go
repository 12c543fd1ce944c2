package nodedef

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/internal/lists"
	"github.com/go-mlir/mlir/types"
)

// nodeIn returns the type or attribute that v is, if any.
func nodeIn(v reflect.Value) (types.Node, bool) {
	node, ok := v.Interface().(types.Node)
	return node, ok && (v.Kind() == reflect.Interface || !v.IsZero())
}

// isMissing reports whether v should hold a type or an attribute, and has none.
func isMissing(v reflect.Value) bool {
	if v.Kind() == reflect.Interface {
		return v.IsNil()
	}
	_, declared := v.Interface().(types.DialectNode)
	return declared && v.IsZero()
}

// nestedIn appends the types and attributes among some parameters.
func nestedIn(dst []types.Node, v reflect.Value) []types.Node {
	if !v.CanInterface() {
		return dst
	}
	if node, ok := nodeIn(v); ok {
		return append(dst, node)
	}
	if elems, ok := lists.Elems(v); ok {
		for i := range elems.Len() {
			dst = nestedIn(dst, elems.Index(i))
		}
	} else if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			dst = nestedIn(dst, v.Field(i))
		}
	}
	return dst
}

// replaceIn stores nodes where nestedIn found some, and returns those left over.
func replaceIn(v reflect.Value, nodes []types.Node) (_ []types.Node, err error) {
	if !v.CanInterface() {
		return nodes, nil
	}
	if old, ok := nodeIn(v); ok {
		if !reflect.TypeOf(nodes[0]).AssignableTo(v.Type()) {
			return nil, fmt.Errorf("cannot replace %v with %v, which is not a %v", old, nodes[0], v.Type())
		}
		v.Set(reflect.ValueOf(nodes[0]))
		return nodes[1:], nil
	}
	if elems, ok := lists.Elems(v); ok {
		elems = reflect.AppendSlice(reflect.Zero(elems.Type()), elems)
		for i := 0; i < elems.Len() && err == nil; i++ {
			nodes, err = replaceIn(elems.Index(i), nodes)
		}
		lists.SetElems(v, elems)
	} else if v.Kind() == reflect.Struct {
		for i := 0; i < v.NumField() && err == nil; i++ {
			nodes, err = replaceIn(v.Field(i), nodes)
		}
	}
	return nodes, err
}
