package load

import (
	"context"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func children(op *ir.Operation) (list []*ir.Operation) {
	if body := op.Region(0).Entry(); body != nil {
		list = slices.Collect(body.Ops())
	}
	return list
}

func text(op *ir.Operation, attr string) string {
	s, _ := dialect.StringAttr.Decode(op.Attr(attr))
	return s
}

// irdlName returns the loader's name of an irdl.operation, irdl.type or irdl.attribute.
func irdlName(op *ir.Operation) string {
	sigil := map[string]string{"irdl.type": "!", "irdl.attribute": "#"}[op.Name()]
	return sigil + text(op.ParentOp(), "sym_name") + "." + text(op, "sym_name")
}

func (l *loader) readIRDL(path, source string) error {
	dialects := []*dialect.Dialect{irdlDialect()}
	for info := range l.Context.Dialects() {
		if d := ir.DialectExtension[*dialect.Dialect](info); d != nil && d.Name != "irdl" {
			dialects = append(dialects, d)
		}
	}
	module, err := parser.Parse(context.Background(), dialect.NewContext(dialects...), path, source, parser.Options{})
	if err != nil {
		return err
	}
	var definitions []*ir.Operation
	for _, op := range children(module) {
		if op.Name() != "irdl.dialect" {
			return op.Errorf("is not an 'irdl.dialect'")
		}
		added, err := l.declareIRDL(op)
		if err != nil {
			return err
		}
		definitions = append(definitions, added...)
	}
	for _, op := range definitions { // now that they can refer to each other
		if err := l.defineIRDL(op); err != nil {
			return err
		}
	}
	return nil
}

// declareIRDL makes the names in an irdl.dialect known, and returns the definitions that are new.
func (l *loader) declareIRDL(owner *ir.Operation) (added []*ir.Operation, _ error) {
	name := text(owner, "sym_name")
	isNew := l.dialects[name] == nil && l.base(name) == nil
	if err := l.addClass(class{dialect: name}, true); err != nil {
		return nil, owner.Errorf("%v", err)
	}
	d, seen := l.dialects[name], map[string]bool{}
	if isNew {
		d.Partial = false
	}
	for _, op := range children(owner) {
		name := irdlName(op)
		if !slices.Contains([]string{"irdl.operation", "irdl.type", "irdl.attribute"}, op.Name()) ||
			text(op, "sym_name") == "" {
			return nil, op.Errorf("is no named definition of an op, a type or an attribute")
		} else if seen[text(op, "sym_name")] {
			return nil, op.Errorf("defines '%s' again", name)
		}
		seen[text(op, "sym_name")] = true
		if _, ok := l.known[name]; ok || d == nil {
			continue
		}
		switch added, l.known[name] = append(added, op), nil; name[0] {
		case '!':
			l.known[name] = irdlNode(name[1:], loadedType{})
		case '#':
			l.known[name] = irdlNode(name[1:], loadedAttr{})
		}
	}
	return added, nil
}

func (l *loader) defineIRDL(op *ir.Operation) error {
	name, d := irdlName(op), l.dialects[text(op.ParentOp(), "sym_name")]
	variables, lists := map[*ir.Value]*variable{}, map[string][]entry{}
	for _, child := range children(op) {
		var args []*variable
		for v := range child.Operands() {
			args = append(args, variables[v])
		}
		if child.NumResults() == 1 {
			v, err := l.variable(name, child, args)
			if variables[child.Result(0)] = v; err != nil {
				return err
			}
			continue
		}
		names, _ := dialect.ArrayOf(dialect.StringAttr).Decode(child.Attr("names"))
		arities, ok := dialect.DenseI64Array.Decode(child.Attr("arities"))
		if !ok || len(names) != len(args) || len(arities) != len(args) || lists[child.Name()] != nil {
			return child.Errorf("is out of place in the definition of '%s'", name)
		}
		for i, v := range args {
			lists[child.Name()] = append(lists[child.Name()], entry{names[i], ir.Arity(arities[i]), v})
		}
	}
	if def := l.known[name]; def != nil {
		def.Verify = func(params nodedef.Params) error {
			return verifyParams(lists["irdl.parameters"], params.(irdlParams).List)
		}
		d.Defs = append(d.Defs, bridge.Def(def))
		return nil
	}
	// As upstream, the op has no properties: one rule checks it all.
	d.Defs = append(d.Defs, &dialect.OpDef{
		Name: name, Operands: dialect.Values{dialect.AnyType.Variadic("inputs")},
		Results: dialect.Values{dialect.AnyType.Variadic("outputs")},
		Regions: dialect.Regions{dialect.AnyRegion.Variadic("bodies")},
		Traits:  dialect.Traits{dialect.Rule("IRDL", func(op *ir.Operation) error { return verifyIRDL(op, lists) })},
	})
	return nil
}

func (l *loader) variable(owner string, op *ir.Operation, args []*variable) (*variable, error) {
	v := &variable{args: args, summary: "anything", test: func(*matcher, types.Attribute) bool { return true }}
	switch op.Name() {
	case "irdl.any":
	case "irdl.c_pred":
		l.omit(owner, "an irdl.c_pred is C++, and accepts anything")
	case "irdl.region":
		blocks, isSized := dialect.I32Attr.Decode(op.Attr("blocks"))
		if v.blocks, v.constrained = int(blocks), op.Attr("constrained") != nil; isSized && blocks <= 0 {
			return nil, op.Errorf("expected a size of at least 1, found %d", blocks)
		}
	case "irdl.is":
		expected := op.Attr("expected")
		v.summary, v.test = expected.String(), func(_ *matcher, a types.Attribute) bool { return a == expected }
	case "irdl.any_of":
		v.summary, v.test = "what an irdl.any_of allows", func(m *matcher, a types.Attribute) bool {
			return slices.ContainsFunc(args, func(arg *variable) bool { return m.match(arg, a) })
		}
	case "irdl.all_of":
		v.summary, v.test = "what an irdl.all_of allows", func(m *matcher, a types.Attribute) bool {
			return !slices.ContainsFunc(args, func(arg *variable) bool { return !m.match(arg, a) })
		}
	case "irdl.base", "irdl.parametric":
		name, err := l.baseName(op)
		if err != nil {
			return nil, err
		}
		v.summary, v.test = "a "+name, func(_ *matcher, a types.Attribute) bool { return familyOf(a) == name }
		if op.Name() == "irdl.parametric" {
			v.summary, v.test = v.summary+" with the right parameters", func(m *matcher, a types.Attribute) bool {
				return familyOf(a) == name && m.matchParams(args, a)
			}
		}
	default:
		return nil, op.Errorf("is not a constraint")
	}
	return v, nil
}

// baseName returns the "!d.type" or "#d.attr" that op refers to.
func (l *loader) baseName(op *ir.Operation) (string, error) {
	name, ref := text(op, "base_name"), op.Attr("base_ref")
	if (name == "") == (ref == nil) {
		return "", op.Errorf("needs either a symbol or a name")
	}
	candidates := []string{name}
	if ref, ok := ref.(attrs.SymbolRefAttr); ok {
		if name = ref.Root() + "." + ref.Leaf(); ref.NumNested() == 0 {
			name = text(op.ParentOp().ParentOp(), "sym_name") + "." + ref.Root()
		}
		candidates = []string{"!" + name, "#" + name}
	}
	for _, c := range candidates {
		prefix, _, _ := strings.Cut(c[1:], ".")
		if l.base(prefix); l.node(c) != nil || slices.ContainsFunc(builtinFamilies,
			func(f family) bool { return f.name == c }) {
			return c, nil
		}
	}
	return "", op.Errorf("refers to '%s', which is no known type or attribute", name)
}

// A family is the builtin types or attributes of one name.
type family struct{ name, class string }

var builtinFamilies = func() []family {
	list := []family{
		{"!builtin.integer", "IntegerType"}, {"!builtin.index", "IndexType"}, {"!builtin.none", "NoneType"},
		{"!builtin.complex", "ComplexType"}, {"!builtin.function", "FunctionType"}, {"!builtin.tuple", "TupleType"},
		{"!builtin.vector", "VectorType"}, {"!builtin.tensor", "RankedTensorType"}, {"!builtin.memref", "MemRefType"},
		{"!builtin.unranked_tensor", "UnrankedTensorType"}, {"!builtin.unranked_memref", "UnrankedMemRefType"},
		{"#builtin.integer", "IntegerAttr"}, {"#builtin.float", "FloatAttr"}, {"#builtin.string", "StringAttr"},
		{"#builtin.unit", "UnitAttr"}, {"#builtin.array", "ArrayAttr"}, {"#builtin.dictionary", "DictionaryAttr"},
		{"#builtin.symbol_ref", "SymbolRefAttr"}, {"#builtin.affine_map", "AffineMapAttr"},
		{"#builtin.integer_set", "IntegerSetAttr"}, {"#builtin.dense_array", "DenseArrayAttr"},
		{"#builtin.dense_int_or_fp_elements", "DenseElementsAttr"},
	}
	for _, float := range []string{"f16", "bf16", "tf32", "f32", "f64", "f80", "f128"} {
		list = append(list, family{name: "!builtin." + float})
	}
	return list
}()

// nodeIn returns the type that a stands for, or else a.
func nodeIn(a types.Attribute) (n types.Node, sigil string) {
	if holder, ok := a.(attrs.TypeAttr); ok {
		return holder.Value(), "!"
	}
	return a, "#"
}

func familyOf(a types.Attribute) string {
	n, sigil := nodeIn(a)
	if named, ok := n.(interface{ FullName() string }); ok {
		return sigil + named.FullName()
	} else if is[types.FloatType](n) {
		return "!builtin." + n.String()
	}
	for _, f := range builtinFamilies {
		if test := builtinClasses[f.class]; test != nil && test(n) {
			return f.name
		}
	}
	return ""
}
