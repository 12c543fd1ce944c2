// Package describe turns a dialect's declarations into plain data, which passes
// from the program that runs them to the generator.
package describe

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A Dialect is all that a package declares.
type Dialect struct {
	Name         string
	Ops          []Op
	Types, Attrs []Node
	Enums        []Enum
	Packages     map[string]string // names by import path, where known
}

// An Op describes a dialect.OpDef.
type Op struct {
	Name, GoName, Summary, Format          string
	Operands, Results, Regions, Successors []Part
	Attrs                                  []Attr
	Traits                                 []string
	InfersResults                          bool
}

// A Part is a named group of operands, results, regions or successors.
type Part struct {
	Name, Summary string
	Arity         ir.Arity
	Segments      string
}

// An Attr is an inherent attribute.
type Attr struct {
	Name, Summary string
	Type          GoType
	Default       string // as printed; empty if there is none
	Optional      bool
	Unit          bool
	// Unset is the literal of the Go value that can stand for "not given": "{}"
	// for a composite, and empty if every value has a meaning.
	Unset string
}

// A GoType is a type expression with import paths in place of package names.
// The declaring package's path is "main".
type GoType string

// A Node describes a dialect.TypeDef or dialect.AttrDef.
type Node struct {
	Name, Summary, Format string
	Type                  GoType
	Params                []Param
}

// A Param is a field of a node's parameters.
type Param struct {
	Name string
	Type GoType
}

// An Enum describes a dialect.EnumDef.
type Enum struct {
	Name, Summary string
	Type          GoType
	Var           string // the package-level variable that holds it, if any
	Cases         []Case
	Separator     string // between flags; empty if cases do not combine
}

// A Case is one value of an enum.
type Case struct {
	Value uint64
	Text  string
}

// A Var is a package-level variable.
type Var struct {
	Name    string
	Address any
}

// Main writes the description of defs to the file that its argument names.
func Main(defs []dialect.Def, vars []Var) {
	var data bytes.Buffer
	d, err := Defs(defs, vars)
	if err == nil {
		err = gob.NewEncoder(&data).Encode(d)
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], data.Bytes(), 0o600)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Defs describes defs, or reports their mistakes.
func Defs(defs []dialect.Def, vars []Var) (*Dialect, error) {
	d := &Dialect{Packages: map[string]string{}}
	var errs []error
	for i, def := range defs {
		v := reflect.ValueOf(def)
		if !v.IsValid() || v.IsNil() {
			errs = append(errs, fmt.Errorf("defs[%d] is nil", i))
			continue
		}
		name := field(v, "Name")
		prefix, rest, _ := strings.Cut(name, ".")
		if d.Name = cmp.Or(d.Name, prefix); prefix == "" || prefix != d.Name || rest == "" {
			errs = append(errs, fmt.Errorf("the name '%s' must have the form '%s.name'", name, cmp.Or(d.Name, "dialect")))
		} else if kindOf(def) != "OpDef" {
			errs = append(errs, (&dialect.Dialect{Name: prefix, Defs: []dialect.Def{def}}).Check())
		}
		switch kindOf(def) {
		case "OpDef":
			errs = append(errs, d.addOp(def.(*dialect.OpDef)))
		case "TypeDef":
			d.Types = append(d.Types, d.node(v))
		case "AttrDef":
			d.Attrs = append(d.Attrs, d.node(v))
		case "EnumDef":
			d.Enums = append(d.Enums, d.enum(v, vars))
		}
	}
	// An enum that is no attribute of its own need not be in defs.
	for _, v := range vars {
		if def := v.def(); kindOf(def) == "EnumDef" && !slices.Contains(defs, def) {
			if e := d.enum(reflect.ValueOf(def), vars); e.Var == v.Name && strings.HasPrefix(string(e.Type), "main.") {
				d.Enums = append(d.Enums, e)
			}
		}
	}
	return d, errors.Join(errs...)
}

// def returns the definition that v holds or points to, or nil.
func (v Var) def() dialect.Def {
	address := reflect.ValueOf(v.Address)
	if value := address.Elem(); value.Kind() == reflect.Pointer && !value.IsNil() {
		address = value
	}
	def, _ := reflect.TypeAssert[dialect.Def](address)
	return def
}

// kindOf returns the name of def's type. Reflection is the one way into a
// generic type whose arguments are unknown.
func kindOf(def dialect.Def) string {
	if def == nil {
		return ""
	}
	kind, _, _ := strings.Cut(reflect.TypeOf(def).Elem().Name(), "[")
	return kind
}

func field(def reflect.Value, name string) string { return def.Elem().FieldByName(name).String() }

func (d *Dialect) addOp(def *dialect.OpDef) error {
	if err := def.Check(); err != nil {
		return err
	}
	op := Op{
		Name: def.Name, GoName: def.GoName, Summary: def.Summary, Format: def.Format,
		Operands: parts(def.Operands), Results: parts(def.Results), InfersResults: def.InfersResults(),
	}
	arity := map[bool]ir.Arity{false: ir.Single, true: ir.Variadic}
	for _, r := range def.Regions {
		op.Regions = append(op.Regions, Part{Name: r.Name, Summary: r.Kind.String(), Arity: arity[r.Variadic]})
	}
	for _, s := range def.Successors {
		op.Successors = append(op.Successors, Part{Name: s.Name, Arity: arity[s.Variadic]})
	}
	for _, a := range def.Attrs {
		op.Attrs = append(op.Attrs, d.attr(a))
	}
	for _, t := range def.Traits {
		op.Traits = append(op.Traits, t.TraitName())
	}
	d.Ops = append(d.Ops, op)
	return nil
}

var ownPackage = regexp.MustCompile(`\bmain\.(\pL)`)

// unqualified drops the name under which the declaring package is run.
func unqualified(summary string) string { return ownPackage.ReplaceAllString(summary, "$1") }

func parts(values dialect.Values) (list []Part) {
	for _, v := range values {
		list = append(list, Part{Name: v.Name, Summary: unqualified(v.Type.String()), Arity: v.Arity, Segments: v.Segments})
	}
	return list
}

func (d *Dialect) attr(a dialect.Attr) Attr {
	t := a.GoType()
	out := Attr{Name: a.Name(), Summary: unqualified(a.Summary()), Type: d.goType(t), Optional: a.IsOptional()}
	if value := a.Default(); value != nil {
		out.Default = value.String()
	}
	switch t.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		out.Unset = "nil"
	case reflect.Struct, reflect.Array:
		if t.Comparable() {
			out.Unset = "{}"
		}
	case reflect.String:
		if a.Default() == nil || a.Zero() == nil || a.Zero() == a.Default() {
			out.Unset = `""`
		}
	default:
		if zero := a.Zero(); zero == nil || zero == a.Default() {
			out.Unset = "0"
			if t.Kind() == reflect.Bool {
				out.Unset, out.Unit = "false", zero == nil && a.Default() == nil
			}
		}
	}
	return out
}

func (d *Dialect) goType(t reflect.Type) GoType {
	if t.PkgPath() != "" {
		d.Packages[t.PkgPath()], _, _ = strings.Cut(t.String(), ".")
		return GoType(t.PkgPath() + "." + t.Name())
	}
	switch t.Kind() {
	case reflect.Slice:
		return "[]" + d.goType(t.Elem())
	case reflect.Pointer:
		return "*" + d.goType(t.Elem())
	case reflect.Array:
		return GoType(fmt.Sprintf("[%d]%s", t.Len(), d.goType(t.Elem())))
	case reflect.Map:
		return "map[" + d.goType(t.Key()) + "]" + d.goType(t.Elem())
	}
	return GoType(t.String())
}

func (d *Dialect) node(def reflect.Value) Node {
	constructor := def.MethodByName("Must").Type()
	n := Node{Name: field(def, "Name"), Summary: field(def, "Summary"), Format: field(def, "Format"), Type: d.goType(constructor.Out(0))}
	if params := constructor.In(0); params.Kind() == reflect.Struct {
		for f := range params.Fields() {
			if f.IsExported() {
				n.Params = append(n.Params, Param{Name: f.Name, Type: d.goType(f.Type)})
			}
		}
	}
	return n
}

func (d *Dialect) enum(def reflect.Value, vars []Var) Enum {
	cases := def.Elem().FieldByName("Cases")
	e := Enum{Name: field(def, "Name"), Summary: field(def, "Summary"), Separator: field(def, "Separator"), Type: d.goType(cases.Type().Key())}
	for _, v := range vars {
		if reflect.ValueOf(v.def()).Equal(def) {
			e.Var = v.Name
			break
		}
	}
	for value, text := range cases.Seq2() {
		e.Cases = append(e.Cases, Case{Value: value.Convert(reflect.TypeFor[uint64]()).Uint(), Text: text.String()})
	}
	slices.SortFunc(e.Cases, func(a, b Case) int { return cmp.Compare(a.Value, b.Value) })
	return e
}
