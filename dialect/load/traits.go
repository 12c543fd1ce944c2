package load

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/cpp"
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// plainTraits has the traits without parameters, by the name of their record.
var plainTraits = map[string]dialect.Trait{
	"AffineScope": dialect.AffineScope, "AlwaysSpeculatableImplTrait": dialect.AlwaysSpeculatable,
	"AttrSizedOperandSegments": dialect.OperandSegments, "AttrSizedResultSegments": dialect.ResultSegments,
	"AutomaticAllocationScope": dialect.AutomaticAllocationScope, "Commutative": ir.Commutative,
	"Elementwise": dialect.Elementwise, "HasOnlyGraphRegion": ir.GraphRegions, "Idempotent": dialect.Idempotent,
	"Involution": dialect.Involution, "IsolatedFromAbove": ir.IsolatedFromAbove,
	"NoRegionArguments": dialect.NoRegionArguments, "NoTerminator": ir.NoTerminator,
	"RecursiveMemoryEffects": dialect.RecursiveMemoryEffects, "ReturnLike": dialect.ReturnLike,
	"RecursivelySpeculatableImplTrait": dialect.RecursivelySpeculatable,
	"SameOperandsAndResultElementType": dialect.SameOperandsAndResultElementType,
	"SameOperandsAndResultShape":       dialect.SameOperandsAndResultShape,
	"SameOperandsAndResultType":        dialect.SameOperandsAndResultType,
	"SameTypeOperands":                 dialect.SameTypeOperands,
	"SameVariadicOperandSize":          dialect.EqualOperandGroups, "SameVariadicResultSize": dialect.EqualResultGroups,
	"SingleBlock": dialect.SingleBlock, "SymbolTable": ir.SymbolScope, "Terminator": ir.Terminator,
}

var opsInTrait = pattern(`^(HasParent|SingleBlockImplicitTerminator)<(.*)>::Impl$`)

func (o *opLoader) addTraits() {
	for _, r := range o.op.Traits {
		if r.Is("MemoryEffects") || r.Name == "ConditionallySpeculatable" {
			continue
		}
		if t := o.trait(r); t.Trait == nil {
			o.note("the trait %v needs C++", r)
			o.out.Unknown = append(o.out.Unknown, r)
		} else if !slices.Contains(o.def.Traits, t.Trait) {
			o.add(t)
		}
	}
	o.addEffects()
}

func (o *opLoader) add(t outline.Trait) {
	o.def.Traits, o.out.Known = append(o.def.Traits, t.Trait), append(o.out.Known, t)
}

// part returns the required attribute of that name, or nil.
func (o *opLoader) part(name string) *tablegen.Record {
	for _, p := range o.op.Attrs {
		if p.Name == name && p.Arity == ir.Single {
			return p.Constraint
		}
	}
	return nil
}

// hasTypes reports whether all names are of operands, results or, if allowed, attributes.
func (o *opLoader) hasTypes(allowAttrs bool, names ...string) bool {
	parts := slices.Concat(o.op.Operands, o.op.Results)
	if allowAttrs {
		parts = append(parts, o.op.Attrs...)
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(parts, func(p tablegen.Part) bool { return p.Name == name })
	})
}

// trait returns zero for one that needs C++.
func (o *opLoader) trait(r *tablegen.Record) outline.Trait {
	names, face := r.Strings("values"), r.Text("cppInterfaceName")
	switch m := opsInTrait().FindStringSubmatch(r.Text("trait")); {
	case plainTraits[r.Name] != nil:
		return outline.Trait{Trait: plainTraits[r.Name]}
	case r.Is("AllTypesMatch") && o.hasTypes(true, names...):
		return outline.Trait{Trait: dialect.AllTypesMatch(names...), Func: "AllTypesMatch", Names: names}
	case r.Is("AllShapesMatch") && o.hasTypes(false, names...):
		return outline.Trait{Trait: dialect.AllShapesMatch(names...), Func: "AllShapesMatch", Names: names}
	case r.Is("AllElementTypesMatch") && o.hasTypes(false, names...):
		return outline.Trait{Trait: dialect.AllElementTypesMatch(names...), Func: "AllElementTypesMatch", Names: names}
	case r.Is("TypesMatchWith") && o.hasTypes(true, r.Text("lhs")) && o.hasTypes(false, r.Text("rhs")):
		if f := o.formula(r.Text("transformer"), o.op.Dialect); !f.partial {
			names = []string{r.Text("rhs"), r.Text("lhs")}
			derived := dialect.TypeFrom(names[0], names[1], func(source types.Type) types.Type {
				t, _ := f.of(source).node.(types.Type)
				return t
			})
			return outline.Trait{Trait: derived, Func: "TypeFrom", Names: names, Code: r.Text("transformer")}
		}
	case face == "SymbolOpInterface" && o.part("sym_name") != nil:
		return outline.Trait{Trait: ir.Symbol}
	case face == "SymbolOpInterface":
		return outline.Trait{Trait: ir.OptionalSymbol}
	case face == "FunctionOpInterface" && o.part("sym_name") != nil && len(o.op.Regions) == 1 &&
		o.part("function_type") != nil:
		if strings.Contains(condition(o.part("function_type").Ref("predicate"), new(100)), "::mlir::FunctionType>") {
			return outline.Trait{Trait: dialect.FunctionLike}
		}
	case m != nil:
		for class := range strings.SplitSeq(m[2], ",") {
			names = append(names, o.lookup(class, o.op.Dialect))
		}
		if slices.Contains(names, "") {
			break
		} else if m[1] == "HasParent" {
			return outline.Trait{Trait: dialect.HasParent(names...), Func: "HasParent", Names: names}
		}
		return outline.Trait{Trait: dialect.ImplicitTerminator(names[0]), Func: "ImplicitTerminator", Names: names[:1]}
	}
	return outline.Trait{}
}

var effectKinds = map[string]dialect.EffectKind{
	"Read": dialect.Read, "Write": dialect.Write, "Allocate": dialect.Allocate, "Free": dialect.Free,
}

// addEffects declares all of the op's effects, or none: it may then do anything.
// Every resource counts as the heap, which can only hold a pass back.
func (o *opLoader) addEffects() {
	complete, declared := true, false
	kinds := func(records []*tablegen.Record) (list []dialect.EffectKind) {
		for _, r := range records {
			kind, ok := effectKinds[cpp.Last(r.Text("effect"))]
			list, complete, declared = append(list, kind), complete && ok, true
		}
		return list
	}
	var own []dialect.EffectKind
	for _, r := range o.op.Traits {
		if r.Is("MemoryEffects") {
			own, declared = append(own, kinds(r.Refs("effects"))...), true
		} else if r.Text("cppInterfaceName") == "MemoryEffectOpInterface" {
			complete = false
		}
	}
	for _, p := range o.op.Attrs {
		own = append(own, kinds(p.Decorators)...)
	}
	var onValues [][]dialect.EffectKind
	for _, p := range slices.Concat(o.op.Operands, o.op.Results) {
		onValues = append(onValues, kinds(p.Decorators))
	}
	switch {
	case !declared:
		return
	case !complete:
		o.note("some of its effects are C++, so it may do anything")
		o.out.AnyEffect = true
		return
	case len(own) > 0:
		o.add(outline.Trait{Trait: dialect.Effects(own...), Func: "Effects", Effects: own})
	case len(slices.Concat(onValues...)) == 0 &&
		!slices.Contains(o.def.Traits, dialect.Trait(dialect.RecursiveMemoryEffects)):
		o.add(outline.Trait{Trait: dialect.NoMemoryEffect})
	}
	for i := range o.def.Operands {
		o.def.Operands[i].Effects = onValues[i]
	}
	for i := range o.def.Results {
		o.def.Results[i].Effects = onValues[len(o.def.Operands)+i]
	}
}
