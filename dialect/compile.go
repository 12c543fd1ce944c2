package dialect

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A compiledOp is a declaration with its traits and hooks applied.
type compiledOp struct {
	def               *OpDef
	dialect           *Dialect
	spec              ir.OpSpec
	parser            parser.OpSyntax
	printer           asmprinter.OpSyntax
	operands, results side
	attrs             []Attr // the declared ones, then segment sizes
	defaults          []types.Attribute
	places            map[string]place
	interfaces        []reflect.Type
	errs              []error

	sameTypes      [][]place
	derivations    []derivation
	inferredByHook bool
	infer          func(*ir.Adaptor) ([]types.Type, error)
	compatible     func(inferred, written types.Type) bool

	relations, verify, verifyRegions checks

	singleBlock bool
	hasEffects  bool
	effects     []EffectKind
}

// A side is the operands or the results.
type side struct {
	kind     placeKind
	groups   Values
	variable int  // how many groups are optional or variadic
	sizes    int  // the attribute with the groups' sizes, or -1
	equal    bool // variable groups have one size
}

// A place is a named part of an op.
type place struct {
	kind  placeKind
	index int
}

type placeKind uint8

const (
	operandPlace placeKind = iota
	resultPlace
	attrPlace
	regionPlace
	successorPlace
)

func (k placeKind) String() string {
	return [...]string{"operand", "result", "attribute", "region", "successor"}[k]
}

func (s *side) places() []place {
	places := make([]place, len(s.groups))
	for i := range places {
		places[i] = place{s.kind, i}
	}
	return places
}

func (s *side) all(op *ir.Operation) ir.Range {
	if s.kind == operandPlace {
		return op.OperandRange()
	}
	return op.ResultRange()
}

func (s *side) group(op *ir.Operation, i int) ir.Range {
	if s.kind == operandPlace {
		return op.OperandGroup(i)
	}
	return op.ResultGroup(i)
}

type checks []func(*ir.Operation) error

func (list checks) run(op *ir.Operation) error {
	for _, check := range list {
		if err := check(op); err != nil {
			return err
		}
	}
	return nil
}

func compileOp(d *Dialect, def *OpDef) (*ir.OpSpec, error) {
	c := declare(def)
	c.dialect = d
	if len(c.errs) == 0 {
		c.bind(d.index.hooks[def.Name])
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	return &c.spec, nil
}

func (c *compiledOp) mistake(format string, args ...any) {
	c.errs = append(c.errs, fmt.Errorf("bad declaration of '%s': %w", c.def.Name, fmt.Errorf(format, args...)))
}

func (c *compiledOp) err() error { return errors.Join(c.errs...) }

// declare compiles what does not depend on hooks.
func declare(def *OpDef) *compiledOp {
	c := &compiledOp{def: def, attrs: slices.Clone(def.Attrs), places: map[string]place{}}
	c.operands, c.spec.Operands = c.declareSide(operandPlace, def.Operands)
	c.results, c.spec.Results = c.declareSide(resultPlace, def.Results)
	for i, a := range def.Attrs {
		if c.addPlace(a.name, attrPlace, i); a.kind == nil {
			return c
		}
		if value := a.Default(); value != nil && !a.kind.allows(value) {
			c.mistake("the default of attribute '%s' is not %s", a.name, a.Summary())
		}
	}
	for i, r := range def.Regions {
		if c.addPlace(r.Name, regionPlace, i); r.Variadic && i < len(def.Regions)-1 {
			c.mistake("region '%s' is variadic, so it must be the last", r.Name)
		}
	}
	for i, s := range def.Successors {
		if c.addPlace(s.Name, successorPlace, i); s.Variadic && i < len(def.Successors)-1 {
			c.mistake("successor '%s' is variadic, so it must be the last", s.Name)
		}
	}
	for _, t := range def.Traits {
		c.addTrait(t)
	}
	c.checkGroups(&c.operands, "OperandSegments or EqualOperandGroups")
	c.checkGroups(&c.results, "ResultSegments or EqualResultGroups")
	for _, a := range c.attrs {
		property := ir.PropertySpec{Name: a.name}
		if c.defaults = append(c.defaults, a.Default()); !a.optional {
			property.Default = a.Default()
		}
		c.spec.Properties = append(c.spec.Properties, property)
	}
	return c
}

func (c *compiledOp) declareSide(kind placeKind, groups Values) (side, []ir.Arity) {
	s, arities := side{kind: kind, groups: groups, sizes: -1}, make([]ir.Arity, len(groups))
	for i := range groups {
		c.addPlace(groups[i].Name, kind, i)
		if arities[i] = groups[i].Arity; arities[i] != ir.Single {
			s.variable++
		}
		c.hasEffects = c.hasEffects || len(groups[i].Effects) > 0
	}
	return s, arities
}

func (c *compiledOp) addPlace(name string, kind placeKind, index int) {
	if name == "" {
		c.mistake("%v #%d has no name", kind, index)
	} else if other, ok := c.places[name]; ok {
		c.mistake("the name '%s' is used for both %v #%d and %v #%d", name, other.kind, other.index, kind, index)
	}
	c.places[name] = place{kind, index}
}

func (c *compiledOp) placeOf(name string) (place, bool) {
	p, ok := c.places[name]
	if !ok {
		c.mistake("it has no part named '%s'%s", name, suggest.Hint(name, maps.Keys(c.places)))
	}
	return p, ok
}

// placesOf looks up parts that have types.
func (c *compiledOp) placesOf(names []string) (places []place) {
	for _, name := range names {
		if p, ok := c.placeOf(name); ok && p.kind > attrPlace {
			c.mistake("%v '%s' has no type", p.kind, name)
		} else if ok {
			places = append(places, p)
		}
	}
	return places
}

func (c *compiledOp) side(kind placeKind) *side {
	if kind == operandPlace {
		return &c.operands
	}
	return &c.results
}

// value returns the declaration of an operand or result group.
func (c *compiledOp) value(p place) *Value { return &c.side(p.kind).groups[p.index] }

func (c *compiledOp) describe(p place) string {
	if p.kind == attrPlace {
		return "attribute '" + c.attrs[p.index].name + "'"
	}
	return fmt.Sprintf("%v '%s'", p.kind, c.value(p).Name)
}

func (c *compiledOp) addSizes(s *side, name string) {
	s.sizes = len(c.attrs)
	c.addPlace(name, attrPlace, s.sizes)
	c.attrs = append(c.attrs, DenseI32Array.Named(name))
}

func (c *compiledOp) checkGroups(s *side, remedy string) {
	if s.variable > 1 && s.sizes < 0 && !s.equal {
		c.mistake("more than one %v group is optional or variadic, so it needs the trait %s", s.kind, remedy)
	}
	for i := range s.groups {
		if name := s.groups[i].Segments; name != "" {
			if p, ok := c.placeOf(name); ok && (p.kind != attrPlace || c.attrs[p.index].GoType() != reflect.TypeFor[[]int32]()) {
				c.mistake("'%s' holds segment sizes, so it must be a DenseI32Array attribute", name)
			}
		}
	}
}

func (c *compiledOp) addTrait(t Trait) {
	switch t := t.(type) {
	case *rule:
		t.apply(c)
	case *ir.Trait:
		c.spec.Traits = append(c.spec.Traits, t)
		switch t {
		case SameOperandsAndResultType:
			c.addSameTypes(slices.Concat(c.operands.places(), c.results.places()))
		case Elementwise:
			c.relations = append(c.relations, verifyElementwise)
		case FunctionLike:
			c.declareFunction()
		}
	default:
		c.mistake("a %T is not a trait: use ir.NewTrait or dialect.Rule", t)
	}
}

func (c *compiledOp) bind(hooks []*Hook) {
	c.parser.DefaultDialect, c.printer.DefaultDialect = c.def.DefaultDialect, c.def.DefaultDialect
	c.printer.ResultNames = c.declaredResultNames()
	ownChecks := len(c.verify)
	for _, h := range hooks {
		h.onOp(c)
	}
	// An op's own hooks may rely on what its interfaces promise.
	for _, i := range c.interfaces {
		if check := interfaceChecks[i]; check != nil {
			c.verify = slices.Insert(c.verify, ownChecks, check)
		}
		if check := interfaceRegionChecks[i]; check != nil {
			c.verifyRegions = append(c.verifyRegions, check)
		}
	}
	if c.inferredByHook != (c.infer != nil) {
		c.mistake("the trait InferredResults and an Infer hook must go together")
	}
	c.spec.Infer = c.inference()
	if c.infer != nil {
		c.verifyRegions = append(c.verifyRegions, c.verifyInferred)
	}
	if c.def.Format != "" {
		if c.parser.Parse != nil {
			c.mistake("it has both a Format and a Syntax hook")
		}
		c.compileFormat()
	} else if c.parser.Parse == nil && slices.Contains(c.spec.Traits, FunctionLike) {
		c.parser.Parse, c.printer.Print = parseFunction, printFunction
	}
	if c.dialect != nil && c.dialect.VerifyOnBuild && len(c.def.Regions) == 0 {
		c.relations, c.verify, c.verifyRegions = slices.Concat(c.relations, c.verify, c.verifyRegions), nil, nil
	}
	c.spec.VerifySignature = c.verifySignature
	c.spec.Verify = c.verifyStructure
	if len(c.verifyRegions) > 0 {
		c.spec.VerifyRegions = c.verifyRegions.run
	}
	if slices.Contains(c.spec.Traits, FunctionLike) { // last, so that a hook's model wins
		implement(c, func(op *ir.Operation) Callable { return function{op} })
	}
	c.spec.Extensions = append([]ir.Extender{ir.Extend(&c.printer), ir.Extend(c), ir.Extend(&c.parser)}, c.spec.Extensions...)
	c.spec.Extensions = append(c.spec.Extensions, ir.Extend(c.bytecodeLayout()))
}

// declaredResultNames names results by their hints or, if there are several
// groups and no hints, by the groups' names.
func (c *compiledOp) declaredResultNames() func(*ir.Operation, func(*ir.Value, string)) {
	groups := c.results.groups
	hinted := slices.ContainsFunc(groups, func(v Value) bool { return v.Hint != "" })
	if !hinted && len(groups) < 2 {
		return nil
	}
	return func(op *ir.Operation, name func(*ir.Value, string)) {
		for i := range groups {
			hint := groups[i].Hint
			if !hinted {
				hint = groups[i].Name
			}
			if v := op.ResultGroup(i).First(); v != nil && hint != "" {
				name(v, hint)
			}
		}
	}
}

// Check reports the mistakes in the declaration that show without its hooks.
func (d *OpDef) Check() error {
	c := declare(d)
	if len(c.errs) == 0 && d.Format != "" {
		c.spec.Infer = c.inference()
		c.compileFormat()
	}
	return c.err()
}

// InfersResults reports whether the op's result types follow from its operands
// and attributes, so that a builder needs none.
func (d *OpDef) InfersResults() bool {
	c := declare(d)
	return len(c.errs) == 0 && len(d.Results) > 0 && c.inference() != nil
}
