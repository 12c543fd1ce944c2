// Package tablegen reads definitions from the output of llvm-tblgen --dump-json.
package tablegen

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/ir"
)

// A Record is one TableGen definition. The nil one has no classes or fields.
type Record struct {
	Name    string
	fields  map[string]json.RawMessage
	classes []string
	file    *file
}

type file struct {
	raw     map[string]json.RawMessage
	records map[string]*Record
}

func (f *file) record(name string) *Record {
	r, ok := f.records[name]
	if !ok {
		if r = (&Record{Name: name, file: f, fields: members(f.raw[name])}); r.fields != nil {
			r.classes = field[[]string](r, "!superclasses")
		} else {
			r = nil
		}
		f.records[name] = r
	}
	return r
}

// field returns zero for a field that is absent, unset or of another type.
func field[T any](r *Record, name string) (value T) {
	if r != nil && r.fields[name] != nil {
		_ = json.Unmarshal(r.fields[name], &value)
	}
	return value
}

type reference struct{ Def string }

// Is reports whether r derives from a class.
func (r *Record) Is(class string) bool { return r != nil && slices.Contains(r.classes, class) }

// Text returns a string field, on one line.
func (r *Record) Text(name string) string {
	return strings.Join(strings.Fields(r.Code(name)), " ")
}

// Code returns a string field as it is.
func (r *Record) Code(name string) string {
	if r == nil {
		return ""
	}
	return unquote(r.fields[name])
}

// Int returns an integer or bit field.
func (r *Record) Int(name string) int { return field[int](r, name) }

// Strings returns a field that lists strings.
func (r *Record) Strings(name string) []string { return field[[]string](r, name) }

// Ref returns the record that a field names, or nil.
func (r *Record) Ref(name string) *Record {
	if r == nil {
		return nil
	}
	return r.file.record(unquote(members(r.fields[name])["def"]))
}

// Refs returns the records that a field lists.
func (r *Record) Refs(name string) (list []*Record) {
	for _, ref := range field[[]reference](r, name) {
		if item := r.file.record(ref.Def); item != nil {
			list = append(list, item)
		}
	}
	return list
}

// String returns r's name or, if it has none, its class and what it says of itself.
func (r *Record) String() string {
	if r == nil {
		return "nothing"
	} else if !field[bool](r, "!anonymous") || len(r.classes) == 0 {
		return r.Name
	}
	name := r.classes[len(r.classes)-1]
	for _, detail := range []string{"cppInterfaceName", "summary", "trait"} {
		if text := r.Text(detail); text != "" {
			return name + " (" + text + ")"
		}
	}
	return name
}

// An Op is an op's definition.
type Op struct {
	*Record
	Dialect                                       string
	Name                                          string // with the dialect
	Operands, Results, Attrs, Regions, Successors []Part
	Traits                                        []*Record // with lists flattened
}

// A Part is an operand, result, attribute, property, region or successor.
type Part struct {
	Name       string // may be empty
	Arity      ir.Arity
	Constraint *Record   // without what gives the arity or the default
	Whole      *Record   // with it
	Default    string    // of an attribute, in C++
	Segments   string    // the attribute that divides a variadic of variadics
	Decorators []*Record // such as memory effects
}

// A Dump is the records of one file.
type Dump struct {
	file      *file
	instances map[string][]string
}

// Open reads a dump, which may start with a byte-order mark.
func Open(data []byte) (*Dump, error) {
	d := &Dump{file: &file{records: map[string]*Record{}}}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	valid := make(chan bool) // checking takes as long as splitting
	go func() { valid <- json.Valid(data) }()
	if d.file.raw = members(data); !<-valid {
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(struct{}))); ok {
			return nil, fmt.Errorf("expected the output of llvm-tblgen --dump-json: at byte %d: %w",
				syntax.Offset, syntax)
		}
		d.file.raw = nil
	}
	if d.file.raw == nil {
		return nil, errors.New("expected the output of llvm-tblgen --dump-json, which is a JSON object")
	} else if json.Unmarshal(d.file.raw["!instanceof"], &d.instances) != nil {
		return nil, errors.New(`expected the output of llvm-tblgen --dump-json, which has the key "!instanceof"`)
	}
	return d, nil
}

// All returns the records that derive from a class.
func (d *Dump) All(class string) (list []*Record) {
	for _, name := range d.instances[class] {
		if r := d.file.record(name); r != nil {
			list = append(list, r)
		}
	}
	return list
}

// Ops returns the ops of all dialects, sorted by name.
func (d *Dump) Ops() (ops []Op, err error) {
	for _, name := range d.instances["Op"] {
		r := d.file.record(name)
		owner := r.Ref("opDialect").Text("name")
		if owner == "" {
			return nil, fmt.Errorf("op %s has no dialect", name)
		}
		op, err := readOp(r, owner)
		if err != nil {
			return nil, fmt.Errorf("op %s: %w", name, err)
		}
		ops = append(ops, op)
	}
	slices.SortFunc(ops, func(a, b Op) int { return strings.Compare(a.Name, b.Name) })
	return ops, nil
}

// Read returns the ops of the named dialect, sorted by name. The name may be
// empty if all ops are of one dialect.
func Read(data []byte, dialectName string) ([]Op, error) {
	d, err := Open(data)
	if err != nil {
		return nil, err
	}
	ops, err := d.Ops()
	if err != nil {
		return nil, err
	}
	var found []string
	for _, op := range ops {
		if !slices.Contains(found, op.Dialect) {
			found = append(found, op.Dialect)
		}
	}
	ops = slices.DeleteFunc(ops, func(op Op) bool { return dialectName != "" && op.Dialect != dialectName })
	if len(ops) == 0 || dialectName == "" && len(found) > 1 {
		return nil, fmt.Errorf("expected the ops of one dialect; name one of those found: %q", found)
	}
	return ops, nil
}

// A Param is a parameter of a type or an attribute.
type Param struct {
	Name, CppType string
	Record        *Record // nil if only the C++ type is given
}

// Params returns the parameters of a type or an attribute.
func (r *Record) Params() (params []Param) {
	for _, arg := range field[struct{ Args [][2]json.RawMessage }](r, "parameters").Args {
		var p Param
		var ref reference
		if _ = json.Unmarshal(arg[1], &p.Name); json.Unmarshal(arg[0], &ref) == nil {
			p.Record = r.file.record(ref.Def)
			p.CppType = p.Record.Text("cppType")
		} else {
			_ = json.Unmarshal(arg[0], &p.CppType)
		}
		params = append(params, p)
	}
	return params
}

func readOp(r *Record, owner string) (Op, error) {
	op := Op{Record: r, Dialect: owner, Name: owner + "." + r.Text("opName")}
	var arguments []Part
	var errs [4]error
	arguments, errs[0] = r.parts("arguments")
	op.Results, errs[1] = r.parts("results")
	op.Regions, errs[2] = r.parts("regions")
	op.Successors, errs[3] = r.parts("successors")
	for _, p := range arguments {
		if p.Constraint.Is("TypeConstraint") {
			op.Operands = append(op.Operands, p)
		} else {
			op.Attrs = append(op.Attrs, p)
		}
	}
	seen := map[*Record]bool{}
	var add func(*Record)
	add = func(list *Record) {
		for _, t := range list.Refs("traits") {
			if seen[t] {
				continue
			}
			if seen[t] = true; t.Is("TraitList") {
				add(t)
			} else {
				op.Traits = append(op.Traits, t)
			}
		}
	}
	add(r)
	return op, errors.Join(errs[:]...)
}

func (r *Record) parts(name string) (parts []Part, err error) {
	for i, arg := range field[struct{ Args [][2]json.RawMessage }](r, name).Args {
		var ref reference
		var p Part
		err := errors.Join(json.Unmarshal(arg[0], &ref), json.Unmarshal(arg[1], &p.Name))
		if p.Constraint = r.file.record(ref.Def); p.Constraint.Is("OpVariable") {
			p.Constraint, p.Decorators = p.Constraint.Ref("constraint"), p.Constraint.Refs("decorators")
		}
		if err != nil || p.Constraint == nil {
			return nil, fmt.Errorf("entry %d of its %s names no record", i, name)
		}
		p.unwrap()
		parts = append(parts, p)
	}
	return parts, nil
}

func (p *Part) unwrap() {
	c := p.Constraint
	p.Whole = c
	var base *Record
	switch {
	case c.Is("VariadicOfVariadic"):
		p.Arity, p.Segments, base = ir.Variadic, c.Text("segmentAttrName"), c.Ref("baseType")
	case c.Is("Variadic"):
		p.Arity, base = ir.Variadic, c.Ref("baseType")
	case c.Is("Optional"):
		p.Arity, base = ir.Optional, c.Ref("baseType")
	case c.Is("VariadicRegion"), c.Is("VariadicSuccessor"):
		p.Arity = ir.Variadic
	default:
		if p.Default = c.Text("defaultValue"); c.Int("isOptional") != 0 {
			p.Arity = ir.Optional
		}
		if c.Is("OptionalAttr") || c.Is("DefaultValuedAttr") || c.Is("DefaultValuedOptionalAttr") {
			base = c.Ref("baseAttr")
		}
	}
	if base != nil {
		p.Constraint = base
	}
}
