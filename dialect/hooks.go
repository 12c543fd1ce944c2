package dialect

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Hooks lists a dialect's behaviour.
type Hooks []Hook

// A Hook binds handwritten behaviour to ops, or to the whole dialect. A hook
// that takes a view is for that view's op; one that takes an *ir.Operation
// names its ops with [Hook.For]. A plain error from a hook gets the op's
// location and name. All of an op's Verify hooks run, in order; it may have one [Fold].
type Hook struct {
	kind      string
	ops       []string
	onOp      func(*compiledOp)
	onDialect func(*index)
	err       error
}

// An Op is what a hook takes: a view, or the operation itself.
type Op interface {
	*ir.Operation | ~struct{ *ir.Operation }
}

// An Adaptor is what an inference hook takes: a generated adaptor, or the plain one.
type Adaptor interface {
	*ir.Adaptor | ~struct{ *ir.Adaptor }
}

// For returns h bound to the ops of these full names.
//
//go:noinline
func (h Hook) For(names ...string) Hook {
	if len(h.ops) > 0 || h.onOp == nil {
		h.err = fmt.Errorf("a %s hook that is already bound cannot be for %q too", h.kind, names)
	}
	h.ops = names
	return h
}

type named interface{ OpName() string }

//go:noinline
func opHook[V any](kind string, onOp func(*compiledOp)) Hook {
	h := Hook{kind: kind, onOp: onOp}
	var view V
	if view, ok := any(view).(named); ok {
		h.ops = []string{view.OpName()}
	}
	return h
}

// Verify binds a check that runs after the declared constraints have passed,
// and before nested ops are verified.
//
//go:noinline
func Verify[V Op](verify func(op V) error) Hook {
	return opHook[V]("Verify", func(c *compiledOp) {
		c.verify = append(c.verify, func(op *ir.Operation) error { return verify(handle.Of[V](op)) })
	})
}

// VerifyWith binds a check that runs after those of [Verify], and keeps notes
// from one op to the next, so as not to follow the same operands for each. Notes
// start as the zero N, and serve one goroutine for one run of the verifier.
//
//go:noinline
func VerifyWith[N any, V Op](verify func(notes *N, op V) error) Hook {
	return opHook[V]("VerifyWith", func(c *compiledOp) {
		c.addNoting(func() func(*ir.Operation) error {
			notes := new(N)
			return func(op *ir.Operation) error { return verify(notes, handle.Of[V](op)) }
		})
	})
}

func (c *compiledOp) addNoting(start func() func(*ir.Operation) error) {
	earlier := c.Spec.NewVerifier
	if c.Spec.NewVerifier = start; earlier != nil {
		c.Spec.NewVerifier = func() func(*ir.Operation) error { return checks{earlier(), start()}.run }
	}
}

// VerifyRegions binds a check that runs after nested ops have verified.
//
//go:noinline
func VerifyRegions[V Op](verify func(op V) error) Hook {
	return opHook[V]("VerifyRegions", func(c *compiledOp) {
		c.verifyRegions = append(c.verifyRegions, func(op *ir.Operation) error { return verify(handle.Of[V](op)) })
	})
}

// VerifySymbolUses binds a check of the symbols that an op refers to. It runs
// after all the ops of the enclosing symbol table have verified.
//
//go:noinline
func VerifySymbolUses[V Op](verify func(op V, symbols *ir.Symbols) error) Hook {
	return opHook[V]("VerifySymbolUses", func(c *compiledOp) {
		c.addSymbolCheck(func(op *ir.Operation, symbols *ir.Symbols) error { return verify(handle.Of[V](op), symbols) })
	})
}

func (c *compiledOp) addSymbolCheck(check func(*ir.Operation, *ir.Symbols) error) {
	earlier := c.Spec.VerifySymbolUses
	if c.Spec.VerifySymbolUses = check; earlier != nil {
		c.Spec.VerifySymbolUses = func(op *ir.Operation, symbols *ir.Symbols) error {
			if err := earlier(op, symbols); err != nil {
				return err
			}
			return check(op, symbols)
		}
	}
}

// Infer binds the result type inference of an op declared with [InferredResults].
// The operands and attributes that it sees meet their declared constraints.
//
//go:noinline
func Infer[A Adaptor](infer func(op A) ([]types.Type, error)) Hook {
	return opHook[A]("Infer", func(c *compiledOp) {
		c.infer = func(a *ir.Adaptor) ([]types.Type, error) { return infer(handle.Of[A](a)) }
	})
}

// A Shape is the parts of a tensor type, for [InferShapes].
type Shape struct {
	_        [0]func()
	Dims     []int64
	Unranked bool
	Elem     types.Type
	Encoding types.Attribute
}

// InferShapes is like [Infer], for tensor results that are given by their
// parts. A written type need only be compatible with the inferred one.
//
//go:noinline
func InferShapes[A Adaptor](infer func(op A) ([]Shape, error)) Hook {
	return opHook[A]("InferShapes", func(c *compiledOp) {
		if c.compatible == nil {
			c.compatible = func(inferred, written types.Type) bool {
				return types.ElemOrSelf(inferred) == types.ElemOrSelf(written) && types.CompatibleShapes(inferred, written)
			}
		}
		c.infer = func(a *ir.Adaptor) ([]types.Type, error) {
			shapes, err := infer(handle.Of[A](a))
			results := make([]types.Type, len(shapes))
			for i := 0; i < len(shapes) && err == nil; i++ {
				results[i], err = shapes[i].tensor()
			}
			return results, err
		}
	})
}

func (s Shape) tensor() (types.Type, error) {
	if s.Unranked {
		return types.NewUnrankedTensor(s.Elem)
	}
	t, err := types.NewTensor(s.Dims, s.Elem)
	if err != nil || s.Encoding == nil {
		return t, err
	}
	return t.WithEncoding(s.Encoding), nil
}

// CompatibleResults lets a written result type differ from the inferred one.
// Name its ops with [Hook.For].
//
//go:noinline
func CompatibleResults(compatible func(inferred, written types.Type) bool) Hook {
	return Hook{kind: "CompatibleResults", onOp: func(c *compiledOp) { c.compatible = compatible }}
}

// Syntax binds handwritten custom syntax, for what a format cannot say. Both
// functions start after the op's name. The op is valid when it is printed.
//
//go:noinline
func Syntax[V Op](parse func(*parser.Parser, *ir.OperationState), write func(*asmprinter.Printer, V)) Hook {
	return opHook[V]("Syntax", func(c *compiledOp) {
		c.parser.Parse = parse
		c.printer.Print = func(p *asmprinter.Printer, op *ir.Operation) { write(p, handle.Of[V](op)) }
	})
}

// ResultNames binds the names that an op's results are printed with, where
// [Value.Hinted] is not enough.
//
//go:noinline
func ResultNames[V Op](names func(op V, name func(*ir.Value, string))) Hook {
	return opHook[V]("ResultNames", func(c *compiledOp) {
		c.printer.ResultNames = func(op *ir.Operation, name func(*ir.Value, string)) { names(handle.Of[V](op), name) }
	})
}

// ArgumentNames binds the names that the block arguments in an op's regions
// are printed with.
//
//go:noinline
func ArgumentNames[V Op](names func(op V, r *ir.Region, name func(*ir.Value, string))) Hook {
	return opHook[V]("ArgumentNames", func(c *compiledOp) {
		c.printer.ArgumentNames = func(op *ir.Operation, r *ir.Region, name func(*ir.Value, string)) {
			names(handle.Of[V](op), r, name)
		}
	})
}

// BlockNames binds the labels that the blocks in an op's regions are printed with.
//
//go:noinline
func BlockNames[V Op](names func(op V, name func(*ir.Block, string))) Hook {
	return opHook[V]("BlockNames", func(c *compiledOp) {
		c.printer.BlockNames = func(op *ir.Operation, name func(*ir.Block, string)) { names(handle.Of[V](op), name) }
	})
}

// EntryTypes binds the types of the arguments that a builder gives to the body
// of each region. Without it a body has none.
//
//go:noinline
func EntryTypes[V Op](entry func(op V, region int) []types.Type) Hook {
	return opHook[V]("EntryTypes", func(c *compiledOp) {
		c.Spec.EntryTypes = func(op *ir.Operation, region int) []types.Type { return entry(handle.Of[V](op), region) }
	})
}

// Implements declares that the views' methods implement the op interface I:
//
//	dialect.Implements[dialect.Loop](ForOp{}, WhileOp{})
//
//go:noinline
func Implements[I any](views ...I) Hook {
	h := Hook{kind: "Implements[" + reflect.TypeFor[I]().Name() + "]"}
	for _, view := range views {
		v, ok := any(view).(named)
		if !ok || reflect.TypeFor[I]().Kind() != reflect.Interface ||
			!isView(reflect.TypeOf(view)) {
			h.err = fmt.Errorf("%s needs an interface and views, but got a %T", h.kind, view)
			return h
		}
		h.ops = append(h.ops, v.OpName())
	}
	h.onOp = func(c *compiledOp) {
		for i, view := range views {
			if h.ops[i] == c.def.Name {
				implement(c, func(op *ir.Operation) I { return handle.Rebind(view, op) })
			}
		}
	}
	return h
}

// Model implements the op interface I with a value made for each operation,
// which lets a family of ops share one implementation.
//
//go:noinline
func Model[I any, V Op](model func(op V) I) Hook {
	return opHook[V]("Model", func(c *compiledOp) {
		implement(c, func(op *ir.Operation) I { return model(handle.Of[V](op)) })
	})
}

func implement[I any](c *compiledOp, model func(*ir.Operation) I) {
	c.Spec.Extensions = append(c.Spec.Extensions, ir.Implement(model))
	c.interfaces = append(c.interfaces, reflect.TypeFor[I]())
}

// OpExtension keeps a value with the ops named by [Hook.For], for
// [ir.OpExtension] to find. Other packages build hooks of their own on it.
//
//go:noinline
func OpExtension[T any](value T) Hook {
	return Hook{kind: "OpExtension", onOp: func(c *compiledOp) {
		c.Spec.Extensions = append(c.Spec.Extensions, ir.Extend(value))
	}}
}

// Extension keeps a value with the dialect, for [ir.DialectExtension] to find.
//
//go:noinline
func Extension[T any](value T) Hook {
	return Hook{kind: "Extension", onDialect: func(x *index) { x.extensions = append(x.extensions, ir.Extend(value)) }}
}

// VerifyAttrs binds a check of the discardable attributes, on any op, whose
// names start with the dialect's.
//
//go:noinline
func VerifyAttrs(verify func(op *ir.Operation, attr attrs.Named) error) Hook {
	return Hook{kind: "VerifyAttrs", onDialect: func(x *index) { x.verifyAttrs = append(x.verifyAttrs, verify) }}
}

// A Slot is an argument of a custom directive. A parser fills the field that
// suits the argument, and a printer reads it:
//
//	Operands   []parser.Operand // $operand, when parsing
//	Values     ir.Range         // $operand, when printing
//	Segments   []int32          // the lengths of the lists of a variadic of variadics
//	Types      []types.Type     // type($x)
//	Attr       types.Attribute  // $attribute; nil if absent
//	Regions    []*ir.Region     // $region
//	Successors []*ir.Block      // $successor
//	Text       string           // "text"
type Slot = opformat.Slot

// Directive defines custom<name>(…) for the dialect's formats. The slots match
// its arguments, and must not be kept. Every dialect has
// custom<DynamicIndexList>($operands, $static), as [ParseIndexList] reads it.
func Directive(name string, parse func(p *parser.Parser, args []*Slot),
	write func(p *asmprinter.Printer, op *ir.Operation, args []*Slot),
) Hook {
	return Hook{kind: "Directive", onDialect: func(x *index) {
		x.directives[name] = &opformat.Directive{Parse: parse, Print: write}
	}}
}

//go:noinline
func isView(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == reflect.TypeFor[*ir.Operation]()
}
