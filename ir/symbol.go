package ir

import (
	"iter"
	"strconv"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

const (
	symbolNameAttr = "sym_name"
	visibilityAttr = "sym_visibility"
)

// SymbolName returns the name that op defines, without its '@'.
func SymbolName(op *Operation) (string, bool) {
	name, ok := op.Attr(symbolNameAttr).(attrs.StringAttr)
	if !ok {
		return "", false
	}
	return name.Value(), true
}

// Visibility says from where a symbol may be referred to.
type Visibility string

// The visibilities.
const (
	Public  Visibility = "public"  // from anywhere, even outside the IR
	Private Visibility = "private" // from its own table
	Nested  Visibility = "nested"  // from the tables that enclose it too
)

// SymbolVisibility returns the visibility of a symbol.
func SymbolVisibility(op *Operation) Visibility {
	if v, ok := op.Attr(visibilityAttr).(attrs.StringAttr); ok {
		return Visibility(v.Value())
	}
	return Public
}

// SetSymbolVisibility sets the visibility of a symbol.
func SetSymbolVisibility(op *Operation, v Visibility) {
	if v == Public {
		op.SetAttr(visibilityAttr, nil)
	} else {
		op.SetAttr(visibilityAttr, attrs.String(string(v)))
	}
}

// A SymbolTable finds the symbols directly in one [SymbolScope] op by name. It
// stays right as long as symbols are added, renamed and erased through it.
type SymbolTable struct {
	scope   *Operation
	symbols map[string]*Operation
	counter int
}

// NewSymbolTable indexes the symbols in scope. Of two with one name, the first wins.
func NewSymbolTable(scope *Operation) *SymbolTable {
	t := &SymbolTable{scope: scope, symbols: map[string]*Operation{}}
	for _, r := range regionsOf(scope) {
		for op := range r.Ops() {
			if name, ok := SymbolName(op); ok && t.symbols[name] == nil {
				t.symbols[name] = op
			}
		}
	}
	return t
}

// Lookup returns the symbol of that name, or nil.
func (t *SymbolTable) Lookup(name string) *Operation { return t.symbols[name] }

// Insert adds op to the table, and to the end of the scope unless it is already
// there. If the name is taken, op gets a new one. Insert returns the name, and
// panics if op has none.
func (t *SymbolTable) Insert(op *Operation) string {
	base, ok := SymbolName(op)
	if !ok {
		panic("ir: cannot put '" + op.Name() + "' in a symbol table: it has no " + symbolNameAttr)
	}
	if op.ParentOp() != t.scope {
		body := t.scope.Region(0).Entry()
		if body.last.Has(Terminator) {
			op.MoveTo(Before(body.last))
		} else {
			op.MoveTo(AtEnd(body))
		}
	}
	name := base
	for ; t.symbols[name] != nil && t.symbols[name] != op; t.counter++ {
		name = base + "_" + strconv.Itoa(t.counter)
	}
	t.symbols[name] = op
	op.SetAttr(symbolNameAttr, attrs.String(name))
	return name
}

// Erase removes a symbol from the table and erases it. References to it remain.
func (t *SymbolTable) Erase(op *Operation) {
	op.Erase()
	if name, _ := SymbolName(op); t.symbols[name] == op {
		delete(t.symbols, name)
	}
}

// Rename gives symbols of the table new names, all at once, and updates the
// references to them in the whole IR with one walk. Nothing changes on an error.
func (t *SymbolTable) Rename(names map[*Operation]string) error {
	taken, matched := make(map[string]bool, len(names)), 0
	for op := range t.scope.Region(0).Ops() {
		name, ok := names[op]
		if !ok {
			continue
		}
		holder := t.symbols[name]
		if _, leaves := names[holder]; taken[name] || holder != nil && !leaves {
			return op.Errorf("cannot be renamed to @%s, which is taken", name)
		}
		taken[name] = true
		matched++
	}
	if matched != len(names) {
		return t.scope.Errorf("does not hold all the symbols to be renamed")
	}
	root := t.scope
	for root.ParentOp() != nil {
		root = root.ParentOp()
	}
	if err := renameReferences(root, names); err != nil {
		return err
	}
	for op := range names {
		old, _ := SymbolName(op)
		delete(t.symbols, old)
	}
	for op, name := range names {
		t.symbols[name] = op
		op.SetAttr(symbolNameAttr, attrs.String(name))
	}
	return nil
}

func renameReferences(root *Operation, names map[*Operation]string) error {
	var symbols Symbols
	var edits []func()
	for op := range Preorder(root) {
		rename := func(ref attrs.SymbolRefAttr) attrs.SymbolRefAttr {
			path, scope := symbolPath(ref), NearestSymbolScope(op.ParentOp())
			for i := 0; i < len(path) && scope != nil; i++ {
				scope = symbols.Table(scope).Lookup(path[i])
				if name, ok := names[scope]; ok {
					path[i] = name
				}
			}
			return attrs.SymbolRef(path[0], path[1:]...)
		}
		for name, old := range referringAttrs(op) {
			renamed, err := replaceReferences(old, rename)
			switch {
			case err != nil:
				return op.Errorf("%w", err)
			case renamed == old:
			case name == "":
				edits = append(edits, func() { ensureRarer(op).properties = renamed })
			default:
				edits = append(edits, func() { op.SetAttr(name, renamed) })
			}
		}
	}
	for _, edit := range edits {
		edit()
	}
	return nil
}

// referringAttrs ranges over op's attributes, and under the name "" the
// properties of an unregistered op.
func referringAttrs(op *Operation) iter.Seq2[string, types.Attribute] {
	return func(yield func(string, types.Attribute) bool) {
		if properties := rarerOf(op).properties; properties == nil || yield("", properties) {
			op.Attrs()(yield)
		}
	}
}

func symbolPath(ref attrs.SymbolRefAttr) []string {
	path := []string{ref.Root()}
	for i := range ref.NumNested() {
		path = append(path, ref.NestedName(i))
	}
	return path
}

// NearestSymbolScope returns op, or the nearest op around it, that is a
// [SymbolScope]. It returns nil if there is none, or if an op of an unknown
// dialect that might be one comes first.
func NearestSymbolScope(op *Operation) *Operation {
	for ; op != nil && !op.Has(SymbolScope); op = op.ParentOp() {
		if op.info.dialect == nil && op.NumRegions() == 1 {
			return nil
		}
	}
	return op
}

// Symbols resolves references, and keeps each table that it builds. The zero
// value is ready to use. Several goroutines may look up symbols at once.
type Symbols struct {
	mu     sync.Mutex
	tables map[*Operation]*SymbolTable
}

// Table returns the table of a [SymbolScope] op.
func (s *Symbols) Table(scope *Operation) *SymbolTable {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.tables[scope]
	if t == nil {
		if s.tables == nil {
			s.tables = map[*Operation]*SymbolTable{}
		}
		t = NewSymbolTable(scope)
		s.tables[scope] = t
	}
	return t
}

// Resolve returns the symbol that ref names as seen from an op, or nil.
func (s *Symbols) Resolve(from *Operation, ref attrs.SymbolRefAttr) *Operation {
	op := s.Lookup(from, ref.Root())
	for i := range ref.NumNested() {
		if !op.Has(SymbolScope) {
			return nil
		}
		op = s.Table(op).Lookup(ref.NestedName(i))
	}
	return op
}

// Lookup returns the symbol of that name in the table nearest to an op, or nil.
func (s *Symbols) Lookup(from *Operation, name string) *Operation {
	if scope := NearestSymbolScope(from); scope != nil {
		return s.Table(scope).Lookup(name)
	}
	return nil
}

// SymbolRefs ranges over the symbol references in op's own attributes, at any depth.
func SymbolRefs(op *Operation) iter.Seq[attrs.SymbolRefAttr] {
	return func(yield func(attrs.SymbolRefAttr) bool) {
		for _, a := range referringAttrs(op) {
			for node := range types.Preorder(a) {
				if ref, ok := node.(attrs.SymbolRefAttr); ok && !yield(ref) {
					return
				}
			}
		}
	}
}

// SymbolUses ranges over each symbol reference made inside root, with the op
// that makes it. It stays out of nested scopes, where names mean other symbols.
func SymbolUses(root *Operation) iter.Seq2[*Operation, attrs.SymbolRefAttr] {
	return func(yield func(*Operation, attrs.SymbolRefAttr) bool) {
		more := true
		Inspect(root, func(op *Operation) bool {
			if op == root {
				return true
			}
			for ref := range SymbolRefs(op) {
				more = more && yield(op, ref)
			}
			return more && !op.Has(SymbolScope)
		})
	}
}

func replaceReferences(a types.Attribute, rename func(attrs.SymbolRefAttr) attrs.SymbolRefAttr) (types.Attribute, error) {
	return types.Replace(a, func(node types.Node) types.Node {
		if ref, ok := node.(attrs.SymbolRefAttr); ok {
			return rename(ref)
		}
		return nil
	})
}
