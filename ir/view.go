package ir

import (
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/internal/bundled"
)

// A View is an operation of one kind, with accessors of its own. The gomlir-gen
// command writes one for each declared op:
//
//	type AddIOp struct{ *ir.Operation }
//	func (AddIOp) OpName() string { return "arith.addi" }
type View interface {
	~struct{ *Operation }
	OpName() string
}

// As returns op as the view V, and whether it is of that kind. A nil op is of
// no kind.
func As[V View](op *Operation) (V, bool) {
	var v V
	if op == nil || op.info.name != v.OpName() || op.info.spec == nil || op.info.spec.Namesake && isBundled(v) {
		return v, false
	}
	return V{op}, true
}

//go:noinline
func isBundled(view any) bool { return bundled.Owns(reflect.TypeOf(view).PkgPath()) }

// Is reports whether op is of the kind that V views.
func Is[V View](op *Operation) bool {
	_, ok := As[V](op)
	return ok
}

// Named returns a test, like [Is], for the ops that have one of these full names,
// such as "linalg.fill", or belong to one of these dialects, such as "linalg".
func Named(names ...string) func(*Operation) bool {
	names = slices.Clone(names)
	return func(op *Operation) bool {
		return op != nil && (slices.Contains(names, op.Name()) || slices.Contains(names, op.Info().DialectName()))
	}
}

// Enclosing returns the nearest operation of the kind V that holds op.
func Enclosing[V View](op *Operation) (V, bool) {
	for {
		op = op.ParentOp()
		if v, ok := As[V](op); ok || op == nil {
			return v, ok
		}
	}
}
