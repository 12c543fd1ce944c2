package dialect

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/internal/bundled"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A compiledOp is a declaration with its traits and hooks applied.
type compiledOp struct {
	opformat.Op
	def        *OpDef
	dialect    *Dialect
	parser     parser.OpSyntax
	printer    asmprinter.OpSyntax
	attrs      []Attr // the declared ones, then segment sizes
	interfaces []reflect.Type
	folder     folder

	inferredByHook bool
	infer          func(*ir.Adaptor) ([]types.Type, error)
	compatible     func(inferred, written types.Type) bool

	relations, verify, verifyRegions checks

	hasPlainGroups bool // no attribute gives their sizes
	hasEffects     bool
	effects        []EffectKind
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
	c.dialect, c.Spec.Namesake = d, bundled.HasDialect(d.Name) && !def.generated.isBundled()
	if d.Adopted {
		c.Spec.Adopt = adopt
	}
	c.checkGenerated()
	if len(c.Errs) == 0 {
		c.bind(d.index.hooks[def.Name])
	}
	if err := c.Err(); err != nil {
		return nil, err
	}
	return &c.Spec, nil
}

// declare compiles what does not depend on hooks.
func declare(def *OpDef) *compiledOp {
	c := &compiledOp{def: def, Op: opformat.Op{Name: def.Name, Places: map[string]opformat.Place{}}}
	c.Operands, c.Spec.Operands = c.declareSide(opformat.OperandPlace, def.Operands)
	c.Results, c.Spec.Results = c.declareSide(opformat.ResultPlace, def.Results)
	for _, a := range def.Attrs {
		if c.addAttr(a); a.kind == nil {
			return c
		}
	}
	for i, r := range def.Regions {
		c.Regions = append(c.Regions, opformat.Region{Variadic: r.Variadic, OneBlock: r.Kind == OneBlock})
		if c.addPlace(r.Name, opformat.RegionPlace, i); r.Variadic && i < len(def.Regions)-1 {
			c.Mistake("region '%s' is variadic, so it must be the last", r.Name)
		}
	}
	for i, s := range def.Successors {
		c.Successors = append(c.Successors, arityOf(s.Variadic))
		if c.addPlace(s.Name, opformat.SuccessorPlace, i); s.Variadic && i < len(def.Successors)-1 {
			c.Mistake("successor '%s' is variadic, so it must be the last", s.Name)
		}
	}
	for _, t := range def.Traits {
		c.addTrait(t)
	}
	c.checkGroups(&c.Operands, "OperandSegments or EqualOperandGroups")
	c.checkGroups(&c.Results, "ResultSegments or EqualResultGroups")
	return c
}

func (c *compiledOp) addAttr(a Attr) {
	if c.addPlace(a.name, opformat.AttrPlace, len(c.attrs)); a.kind == nil {
		return
	}
	kind, value := plain(a.kind), a.Default()
	if value != nil && !kind.allows(value) {
		c.Mistake("the default of attribute '%s' is not %s", a.name, kind.summary)
	}
	c.attrs, c.Attrs = append(c.attrs, a), append(c.Attrs, opformat.Attr{
		Name: a.name, Summary: kind.summary, Optional: a.optional, Default: value,
		Type: kind.typ, Allows: kind.allows, Syntax: kind.syntax,
	})
	if a.optional {
		value = nil
	}
	c.Spec.Properties = append(c.Spec.Properties, ir.PropertySpec{Name: a.name, Default: value})
}

func (c *compiledOp) declareSide(kind opformat.PlaceKind, groups Values) (opformat.Side, []ir.Arity) {
	s, arities := opformat.Side{Kind: kind, Sizes: -1}, make([]ir.Arity, len(groups))
	for i := range groups {
		v, allowed := &groups[i], groups[i].Type.parts()
		c.addPlace(v.Name, kind, i)
		s.Groups = append(s.Groups, opformat.Group{
			Name: v.Name, Segments: v.Segments, Arity: v.Arity, Allowed: &v.Type,
			Match: allowed.match, Exact: allowed.exact, Def: allowed.def,
		})
		if arities[i] = v.Arity; v.Arity != ir.Single {
			s.Variable++
		}
		c.hasEffects = c.hasEffects || len(v.Effects) > 0
	}
	return s, arities
}

func (c *compiledOp) addPlace(name string, kind opformat.PlaceKind, index int) {
	if name == "" {
		c.Mistake("%v #%d has no name", kind, index)
	} else if other, ok := c.Places[name]; ok {
		c.Mistake("the name '%s' is used for both %v #%d and %v #%d", name, other.Kind, other.Index, kind, index)
	}
	c.Places[name] = opformat.Place{Kind: kind, Index: index}
}

// placesOf looks up parts that have types.
func (c *compiledOp) placesOf(names []string) (places []opformat.Place) {
	for _, name := range names {
		if p, ok := c.PlaceOf(name); ok && p.Kind > opformat.AttrPlace {
			c.Mistake("%v '%s' has no type", p.Kind, name)
		} else if ok {
			places = append(places, p)
		}
	}
	return places
}

func (c *compiledOp) addSizes(s *opformat.Side, name string) {
	s.Sizes = len(c.attrs)
	c.addAttr(DenseI32Array.Named(name))
}

func (c *compiledOp) checkGroups(s *opformat.Side, remedy string) {
	if s.Variable > 1 && s.Sizes < 0 && !s.Equal {
		c.Mistake("more than one %v group is optional or variadic, so it needs the trait %s", s.Kind, remedy)
	}
	for i := range s.Groups {
		if name := s.Groups[i].Segments; name != "" {
			if p, ok := c.PlaceOf(name); ok &&
				(p.Kind != opformat.AttrPlace || c.attrs[p.Index].GoType() != reflect.TypeFor[[]int32]()) {
				c.Mistake("'%s' holds segment sizes, so it must be a DenseI32Array attribute", name)
			}
		}
	}
}

func (c *compiledOp) addTrait(t Trait) {
	switch t := t.(type) {
	case *rule:
		t.apply(c)
	case *ir.Trait:
		c.Spec.Traits = append(c.Spec.Traits, t)
		switch t {
		case SameOperandsAndResultType:
			c.addSameTypes(slices.Concat(c.Operands.Places(), c.Results.Places()))
		case Elementwise:
			c.relations = append(c.relations, verifyElementwise)
		case FunctionLike:
			c.declareFunction()
		}
	default:
		c.Mistake("a %T is not a trait: use ir.NewTrait or dialect.Rule", t)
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
		c.Mistake("the trait InferredResults and an Infer hook must go together")
	}
	c.Spec.Infer = c.inference()
	if c.infer != nil {
		c.verifyRegions = append(c.verifyRegions, c.verifyInferred)
	}
	if c.def.Format != "" {
		if c.parser.Parse != nil {
			c.Mistake("it has both a Format and a Syntax hook")
		}
		c.compileFormat()
	} else if c.parser.Parse == nil && slices.Contains(c.Spec.Traits, FunctionLike) {
		c.parser.Parse, c.printer.Print = parseFunction, printFunction
	}
	if c.dialect != nil && c.dialect.VerifyOnBuild && len(c.def.Regions) == 0 {
		c.relations, c.verify, c.verifyRegions = slices.Concat(c.relations, c.verify, c.verifyRegions), nil, nil
	}
	c.hasPlainGroups = c.Operands.Sizes < 0 && c.Results.Sizes < 0 &&
		!slices.ContainsFunc(slices.Concat(c.def.Operands, c.def.Results),
			func(v Value) bool { return v.Segments != "" })
	c.Spec.VerifySignature = c.verifySignature
	if len(c.verify)+len(c.def.Regions) > 0 {
		c.Spec.Verify = c.verifyStructure
	}
	if len(c.verifyRegions) > 0 {
		c.Spec.VerifyRegions = c.verifyRegions.run
	}
	if slices.Contains(c.Spec.Traits, FunctionLike) { // last, so that a hook's model wins
		implement(c, func(op *ir.Operation) Callable { return function{op} })
	}
	c.Spec.Extensions = append([]ir.Extender{ir.Extend(&c.printer), ir.Extend(c), ir.Extend(&c.parser)},
		c.Spec.Extensions...)
	c.Spec.Extensions = append(c.Spec.Extensions, ir.Extend(c.bytecodeLayout()))
}

func (c *compiledOp) compileFormat() {
	var directives map[string]*opformat.Directive
	if c.dialect != nil {
		directives = c.dialect.index.directives
		for i := range c.def.Operands {
			c.Operands.Groups[i].Def = cmp.Or(c.Operands.Groups[i].Def,
				c.dialect.typeDef(c.def.Operands[i].Type.parts().goType))
		}
		for i := range c.def.Results {
			c.Results.Groups[i].Def = cmp.Or(c.Results.Groups[i].Def,
				c.dialect.typeDef(c.def.Results[i].Type.parts().goType))
		}
	}
	c.parser.Parse, c.printer.Print = c.Compile(c.def.Format, directives)
}

// declaredResultNames names results by their hints or, if there are several
// groups and no hints, by the groups' names.
func (c *compiledOp) declaredResultNames() func(*ir.Operation, func(*ir.Value, string)) {
	groups := c.def.Results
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
	if len(c.Errs) == 0 && d.Format != "" {
		c.Spec.Infer = c.inference()
		c.compileFormat()
	}
	return c.Err()
}

// InfersResults reports whether the op's result types follow from its operands
// and attributes, so that a builder needs none.
func (d *OpDef) InfersResults() bool {
	c := declare(d)
	return len(c.Errs) == 0 && len(d.Results) > 0 && c.inference() != nil
}
