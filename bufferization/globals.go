package bufferization

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A globalTable has the constant globals of a module, by their value.
type globalTable struct {
	symbols *ir.SymbolTable
	byValue map[globalKey]memref.GlobalOp
}

type globalKey struct {
	value     types.Attribute
	alignment int64
	typ       types.MemRefType
}

// A constantUse is a memref.get_global that waits for its global.
type constantUse struct {
	get, scope *ir.Operation
	loc        attrs.Location
	key        globalKey
}

// Constant builds the buffer of a constant tensor, which is a global of the
// nearest module. Equal constants share one. It is made and named once the whole
// function has been rewritten.
func (r *Rewriter) Constant(value attrs.Typed) *ir.Value {
	scope := ir.NearestSymbolScope(r.current)
	t, err := r.ContiguousType(value.Type())
	if err == nil && (scope == nil || !t.HasStaticShape()) {
		err = r.current.Errorf("needs a static shape, and a module to keep its constant in")
	}
	if err != nil {
		return r.Fail(err).Result(0)
	}
	v := memref.GetGlobal(r.Builder, t, "pending")
	r.constants = append(r.constants, constantUse{v.DefiningOp(), scope, v.Loc(), globalKey{value, r.alignment(), t.(types.MemRefType)}})
	return v
}

// makeGlobals gives each constant that waits its global.
func (r *Rewriter) makeGlobals() error {
	r.SetPoint(ir.Point{})
	for _, use := range r.constants {
		table := r.globalsOf(use.scope)
		global, ok := table.byValue[use.key]
		if !ok {
			global = memref.Global(r.Builder, globalName(use.key.typ), use.key.typ, ir.WithLoc(use.loc),
				memref.GlobalOptions{SymVisibility: ir.Private, InitialValue: use.key.value, Constant: true, Alignment: use.key.alignment})
			if r.Err() != nil {
				break
			}
			table.symbols.Insert(global.Operation)
			global.MoveTo(ir.AtStart(use.scope.Region(0).Entry()))
			table.byValue[use.key] = global
		}
		use.get.SetAttr("name", attrs.SymbolRef(global.SymName()))
	}
	r.constants = r.constants[:0]
	return r.Err()
}

func globalName(t types.MemRefType) string {
	var shape []byte
	for _, n := range t.Shape() {
		shape = fmt.Appendf(shape, "%dx", n)
	}
	if len(shape) == 0 {
		shape = []byte("x")
	}
	return fmt.Sprintf("__constant_%s%v", shape, t.Elem())
}

func (r *Rewriter) globalsOf(scope *ir.Operation) *globalTable {
	if r.globals[scope] == nil {
		table := &globalTable{r.a.symbols.Table(scope), map[globalKey]memref.GlobalOp{}}
		for op := range scope.Region(0).Entry().Backward() {
			if global, ok := ir.As[memref.GlobalOp](op); ok && global.Constant() {
				value, _ := global.InitialValue()
				alignment, _ := global.Alignment()
				table.byValue[globalKey{value, alignment, global.Type()}] = global
			}
		}
		r.globals[scope] = table
	}
	return r.globals[scope]
}
