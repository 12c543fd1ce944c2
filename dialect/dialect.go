// Package dialect declares ops, types and attributes, and makes the contexts
// that hold them.
//
// A declaration is data: an [OpDef], [TypeDef], [AttrDef] or [EnumDef]. From it
// alone come parsing, printing, verification and type inference. Behaviour
// beyond that is bound by a [Hook]. The gomlir-gen command adds typed views and
// builders, but a small dialect works without it.
//
// The package also has the traits and op interfaces through which generic
// passes understand any dialect.
package dialect

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A Dialect is a named set of definitions. It must not change after its first
// use. Each definition is compiled when first needed, and shared by all
// contexts.
// In a context, [ir.DialectExtension] finds it by its type.
type Dialect struct {
	Name  string
	Defs  []Def
	Hooks Hooks
	// Needs lists the dialects whose ops, types or attributes this one creates.
	Needs []*Dialect
	// VerifyOnBuild makes a builder run all the checks of each op that has no
	// regions, and not only its declared constraints. They must then look at
	// nothing but the op.
	VerifyOnBuild bool
	// Partial says that Defs leave some of the dialect out. What is missing is
	// treated as unregistered.
	Partial bool
	// MissingTypes, if not nil, has the mnemonics of all the types that a partial
	// dialect leaves out. Any other unknown type is then an error. An adopted
	// dialect lists those that it left out before it was adopted.
	MissingTypes []string
	// GivesWay lets another dialect of the same name take this one's place in a
	// context. It is set for the bundled dialects.
	GivesWay bool
	// Adopted is for a dialect that programs and files used while it was
	// unregistered. Its ops read the opaque attributes and types that they are given
	// (see [Adopt]), and keep unknown properties as discardable attributes. Where
	// unregistered dialects are allowed, so is whatever it lacks, and an op built
	// by name is not checked until it is verified. See also [ir.Context.WithoutAdopted].
	Adopted bool

	specOnce, indexOnce sync.Once
	spec                *ir.DialectSpec
	index               index
}

// A Def is a pointer to an [OpDef], [TypeDef], [AttrDef] or [EnumDef].
type Def interface {
	defName() string
}

// index is a dialect's definitions and hooks, by name.
type index struct {
	ops         map[string]func() (*ir.OpSpec, error)
	hooks       map[string][]*Hook
	directives  map[string]*opformat.Directive
	types       map[string]*nodedef.Def // by mnemonic
	attrs       map[string]*nodedef.Def
	extensions  []ir.Extender
	verifyAttrs []func(*ir.Operation, attrs.Named) error
	errs        []error
}

// Unregistered, given to [NewContext], makes the context accept the ops, types
// and attributes of dialects that it lacks. Such ops use the generic form.
var Unregistered = &Dialect{}

// NewContext returns a context with [Builtin], the given dialects and those
// that they need. It panics if two different dialects have one name, unless one
// [Dialect.GivesWay].
func NewContext(dialects ...*Dialect) *ir.Context {
	config := ir.ContextConfig{Print: printOp, VerifyAttached: verifyAttached}
	loaded := make([]*Dialect, 0, 32)
	var load func(d *Dialect)
	load = func(d *Dialect) {
		if d == Unregistered {
			config.AllowUnregistered = true
		} else if !slices.Contains(loaded, d) {
			loaded = append(loaded, d)
			for _, needed := range d.Needs {
				load(needed)
			}
		}
	}
	load(Builtin)
	for _, d := range dialects {
		load(d)
	}
	for _, d := range loaded {
		i := slices.IndexFunc(loaded, func(other *Dialect) bool {
			return other != d && other.Name == d.Name && (d.GivesWay || !other.GivesWay)
		})
		switch {
		case i < 0:
			config.Dialects = append(config.Dialects, d.contextSpec())
		case d.GivesWay == loaded[i].GivesWay:
			panic("dialect: two different dialects are named '" + d.Name + "'")
		}
	}
	return ir.NewContext(config)
}

func printOp(op *ir.Operation) string {
	return strings.TrimSuffix(asmprinter.String(op, asmprinter.Options{}), "\n")
}

// Contains reports whether op's name has the dialect's prefix, and op is not of a
// dialect that d gave way to.
func (d *Dialect) Contains(op *ir.Operation) bool {
	return op.Info().DialectName() == d.Name && (!d.GivesWay || !op.Info().IsNamesake())
}

// Check compiles every definition, and reports each mistake with the name of
// its op, type or attribute. Call it from a test: otherwise a mistake shows as
// an error only when the definition is first used.
func (d *Dialect) Check() error {
	x := d.indexed()
	errs := slices.Clone(x.errs)
	for _, def := range d.Defs {
		switch def := def.(type) {
		case *OpDef:
			if load := x.ops[def.Name]; load != nil && len(x.errs) == 0 {
				_, err := load()
				errs = append(errs, err)
			}
		case nodeDef:
			errs = append(errs, def.node().Check())
		}
	}
	return errors.Join(errs...)
}

func (d *Dialect) contextSpec() *ir.DialectSpec {
	d.specOnce.Do(func() {
		d.spec = &ir.DialectSpec{
			Name:       d.Name,
			Partial:    d.Partial || d.Adopted,
			Ops:        func() map[string]func() (*ir.OpSpec, error) { return d.indexed().ops },
			Extensions: func() []ir.Extender { return d.indexed().extensions },
			VerifyAttr: func(op *ir.Operation, a attrs.Named) error {
				if d.Adopted {
					a.Value = Adopt(op.Context(), a.Value)
				}
				for _, verify := range d.indexed().verifyAttrs {
					if err := verify(op, a); err != nil {
						return err
					}
				}
				return nil
			},
		}
		if d.Adopted {
			d.spec.Unadopted = d.unadopted()
		}
	})
	return d.spec
}

func (d *Dialect) indexed() *index {
	d.indexOnce.Do(func() {
		x := &d.index
		x.ops = make(map[string]func() (*ir.OpSpec, error), len(d.Defs))
		x.hooks, x.directives = map[string][]*Hook{}, map[string]*opformat.Directive{"DynamicIndexList": &indexList}
		x.types, x.attrs = map[string]*nodedef.Def{}, map[string]*nodedef.Def{}
		for _, def := range d.Defs {
			d.addDef(def)
		}
		for i := range d.Hooks {
			d.addHook(&d.Hooks[i])
		}
		x.extensions = append(x.extensions, ir.Extend(d), ir.Extend(&parser.DialectSyntax{
			ParseType: func(p *parser.Parser, mnemonic string) types.Type {
				t, _ := d.parseNode(p, x.types, "type", mnemonic, nil).(types.Type)
				return t
			},
			ParseAttribute: func(p *parser.Parser, mnemonic string, t types.Type) types.Attribute {
				a, _ := d.parseNode(p, x.attrs, "attribute", mnemonic, t).(types.Attribute)
				return a
			},
		}))
	})
	return &d.index
}

func (d *Dialect) parseNode(
	p *parser.Parser, defs map[string]*nodedef.Def, what, mnemonic string, t types.Type,
) types.Node {
	if def := defs[mnemonic]; def != nil {
		return def.ParseBody(p, t)
	}
	lenient := d.Partial || d.Adopted && p.Context().AllowsUnregistered()
	if !lenient || what == "type" && d.MissingTypes != nil && !slices.Contains(d.MissingTypes, mnemonic) {
		p.Errorf("dialect '%s' has no %s '%s'%s", d.Name, what, mnemonic, suggest.Hint(mnemonic, maps.Keys(defs)))
	}
	return nil
}

// typeDef finds the definition of a Go type in d or the dialects that it needs. If
// several share it there is none, as only a type's name tells them apart.
func (d *Dialect) typeDef(t reflect.Type) (found *nodedef.Def) {
	if t == nil {
		return nil
	}
	for _, owner := range append([]*Dialect{d}, d.Needs...) {
		for _, def := range owner.indexed().types {
			if def.GoType == t && found != nil && found != def {
				return nil
			} else if def.GoType == t {
				found = def
			}
		}
	}
	return found
}

func (d *Dialect) mistake(format string, args ...any) {
	d.index.errs = append(d.index.errs, fmt.Errorf("dialect '%s': %w", d.Name, fmt.Errorf(format, args...)))
}

func (d *Dialect) addDef(def Def) {
	x := &d.index
	mnemonic, ok := strings.CutPrefix(def.defName(), d.Name+".")
	if !ok || mnemonic == "" {
		d.mistake("the name '%s' must start with '%s.'", def.defName(), d.Name)
	}
	twice := false
	switch def := def.(type) {
	case *OpDef:
		twice = x.ops[def.Name] != nil
		x.ops[def.Name] = sync.OnceValues(func() (*ir.OpSpec, error) {
			if len(x.errs) > 0 {
				return nil, x.errs[0]
			}
			return compileOp(d, def)
		})
	case nodeDef:
		core, table := def.node(), x.attrs
		if core.IsType() {
			table = x.types
		}
		if core.Codec == nil && (core.Enum == nil || core.Enum.Storage == nil) {
			twice, table[mnemonic] = table[mnemonic] != nil, core
		}
	}
	if twice {
		d.mistake("'%s' is declared twice", def.defName())
	}
}

func (d *Dialect) addHook(h *Hook) {
	x := &d.index
	switch {
	case h.err != nil:
		d.mistake("%w", h.err)
	case h.onDialect != nil:
		h.onDialect(x)
	case len(h.ops) == 0:
		d.mistake("a hook (%s) names no op: add .For(\"%s.NAME\") to it, or let its function take a view", h.kind, d.Name)
	}
	for _, name := range h.ops {
		if x.ops[name] == nil {
			d.mistake("a %s hook is for '%s', which is not declared%s", h.kind, name, suggest.Hint(name, maps.Keys(x.ops)))
		}
		x.hooks[name] = append(x.hooks[name], h)
	}
}
