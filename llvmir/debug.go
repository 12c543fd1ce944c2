package llvmir

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/types"
)

// A unit is a compile unit, which must list its global variables.
type unit struct {
	node    int
	ref     string
	globals []string
}

// debugKinds has LLVM's name of each node, and the fields that it needs even if they are empty.
var debugKinds = map[string]string{
	"di_basic_type": "DIBasicType", "di_common_block": "DICommonBlock scope", "di_composite_type": "DICompositeType",
	"di_compile_unit": "DICompileUnit language", "di_derived_type": "DIDerivedType baseType",
	"di_file": "DIFile filename directory", "di_generic_subrange": "DIGenericSubrange",
	"di_global_variable":            "DIGlobalVariable isDefinition",
	"di_global_variable_expression": "DIGlobalVariableExpression expr",
	"di_imported_entity":            "DIImportedEntity", "di_label": "DILabel name file line",
	"di_lexical_block":      "DILexicalBlock",
	"di_lexical_block_file": "DILexicalBlockFile discriminator", "di_local_variable": "DILocalVariable",
	"di_module": "DIModule scope name", "di_namespace": "DINamespace scope", "di_string_type": "DIStringType",
	"di_subprogram": "DISubprogram spFlags", "di_subrange": "DISubrange",
	"di_subroutine_type": "DISubroutineType types",
}

// debugFields has the fields that LLVM names otherwise. A dash marks those that only tell nodes apart.
var debugFields = map[string]string{
	"SizeInBits": "size", "AlignInBits": "align", "OffsetInBits": "offset", "SourceLanguage": "language",
	"Decl": "declaration", "IsLocalToUnit": "isLocal", "IsDefined": "isDefinition", "CompileUnit": "unit",
	"SubprogramFlags": "spFlags", "CallingConvention": "cc", "StringLengthExp": "stringLengthExpression",
	"StringLocationExp": "stringLocationExpression", "_": "-", "ID": "-", "RecID": "-", "IsRecSelf": "-",
}

func (w *writer) debugNode(kind string, a types.Attribute) string {
	switch kind {
	case "di_null_type":
		return "null"
	case "di_expression":
		return "!DIExpression(" + expression(a) + ")"
	case "di_annotation":
		p := params(a)
		return w.tuple([]string{"!" + quote(p.FieldByName("Name").String()), "!" +
			quote(p.FieldByName("Value").String())})
	}
	name, required, _ := strings.Cut(debugKinds[kind], " ")
	if name == "" {
		w.failf("the metadata %v is not supported", a)
	}
	p, id := params(a), field(a, "RecID")
	if id != nil && p.FieldByName("IsRecSelf").Bool() {
		if w.nodeOf[id] == "" {
			w.failf("%v is outside the node that it refers to", a)
		}
		return w.nodeOf[id]
	}
	i, ref := w.reserve()
	w.hasDebugInfo = true
	if w.nodeOf[a] = ref; id != nil {
		w.nodeOf[id] = ref
	}
	var fields []string
	for j := range p.NumField() {
		key := p.Type().Field(j).Name
		key = cmp.Or(debugFields[key], when(kind == "di_file" && key == "Name", "filename"),
			strings.ToLower(key[:1])+key[1:])
		if key != "-" && (!p.Field(j).IsZero() || hasWord(required, key)) {
			fields = append(fields, key+": "+w.debugField(key, p.Field(j)))
		}
	}
	distinct := id != nil || isDefinition(a) || hasWord("di_compile_unit di_global_variable di_lexical_block", kind)
	w.nodes[i] = when(distinct, "distinct ") + "!" + name + "(" + commas(fields) + ")"
	switch kind {
	case "di_compile_unit":
		w.units = append(w.units, &unit{node: i, ref: ref})
	case "di_global_variable_expression":
		w.addGlobal(field(a, "Var"), ref)
	}
	return ref
}

func isDefinition(a types.Attribute) bool {
	const definition = 8
	return kindOf(a) == "di_subprogram" && params(a).FieldByName("SubprogramFlags").Uint()&definition != 0
}

func (w *writer) debugField(key string, v reflect.Value) string {
	switch {
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.Kind() == reflect.String:
		return quote(v.String())
	case v.IsZero():
		return cmp.Or(when(key == "name", `""`), when(key == "expr", "!DIExpression()"),
			when(key == "types", "!{}"), "null")
	}
	switch a := v.Interface().(type) {
	case llvm.OptionalInt:
		return strconv.FormatUint(a.Value, 10)
	case attrs.StringAttr:
		return quote(a.Value())
	case attrs.IntegerAttr:
		return a.Big().String()
	case types.Attribute:
		return w.meta(a)
	}
	return w.tuple(w.metas(v))
}

func expression(a types.Attribute) string {
	var list []string
	for _, item := range items(params(a).FieldByName("Operations")) {
		step := params(item.Interface().(types.Attribute))
		list = append(list, strconv.FormatUint(step.FieldByName("Opcode").Uint(), 10))
		for _, n := range items(step.FieldByName("Arguments")) {
			list = append(list, strconv.FormatUint(n.Uint(), 10))
		}
	}
	return commas(list)
}

// addGlobal lists a global variable in the unit that its scope belongs to.
func (w *writer) addGlobal(scope types.Attribute, ref string) {
	for scope != nil && kindOf(scope) != "di_compile_unit" {
		scope = cmp.Or(field(scope, "CompileUnit"), field(scope, "Scope"))
	}
	for _, u := range w.units {
		if u.ref == w.nodeOf[scope] {
			u.globals = append(u.globals, ref)
		}
	}
}

func (w *writer) finishUnits() {
	for _, u := range w.units {
		if w.list("llvm.dbg.cu", u.ref); u.globals != nil {
			globals := w.tuple(u.globals)
			w.nodes[u.node] = strings.TrimSuffix(w.nodes[u.node], ")") + ", globals: " + globals + ")"
		}
	}
	if (w.hasDebugInfo || w.units != nil) && w.refs["flag Debug Info Version"] == "" {
		w.moduleFlag(2, "Debug Info Version", "i32 3")
	}
}

// subprogramOf finds the subprogram that is fused with a location.
func subprogramOf(loc attrs.Location) types.Attribute {
	if _, child, ok := loc.Name(); ok {
		return subprogramOf(child)
	}
	a, parts, _ := loc.Fused()
	for i := 0; kindOf(a) != "di_subprogram"; i++ {
		if i == len(parts) {
			return nil
		}
		a = subprogramOf(parts[i])
	}
	return a
}

// startSubprogram gives the current function its own debug info, or else what line tables need.
func (w *writer) startSubprogram() {
	hasBody := !w.op.Region(0).IsEmpty()
	if a := subprogramOf(w.op.Loc()); a != nil {
		if w.subprogram = w.meta(a); hasBody != isDefinition(a) {
			w.failf("its subprogram must have the flag Definition if, and only if, it has a body")
		}
		return
	}
	if !w.options.LineTables || !hasBody {
		return
	}
	name, line, _, _ := w.op.Loc().Position()
	w.file = w.fileNode(cmp.Or(name, "<unknown>"))
	if w.refs["line tables"] == "" {
		i, ref := w.reserve()
		w.nodes[i] = `distinct !DICompileUnit(language: DW_LANG_C, file: ` + w.file +
			`, producer: "gomlir", emissionKind: LineTablesOnly)`
		w.refs["line tables"], w.units = ref, append(w.units, &unit{node: i, ref: ref})
	}
	w.subprogram = w.distinct(fmt.Sprintf(
		"!DISubprogram(name: %s, file: %s, line: %d, scopeLine: %[3]d, "+
			"type: %s, spFlags: DISPFlagDefinition, unit: %s)",
		w.quoted("sym_name", "", ""), w.file, line, w.node("!DISubroutineType(types: !{})"), w.refs["line tables"]))
}

func (w *writer) fileNode(name string) string {
	return w.node("!DIFile(filename: " + quote(name) + `, directory: "")`)
}

// place returns the node for where an instruction is from. Line 0 stands for nowhere.
func (w *writer) place(loc attrs.Location) string {
	if w.file == "" {
		if ref := w.location(loc, w.subprogram, ""); ref != "" {
			return ref
		}
		return w.locationNode(0, 0, w.subprogram, "")
	}
	name, line, column, ok := loc.Position()
	scope := w.subprogram
	if ok && w.fileNode(name) != w.file {
		scope = w.node("!DILexicalBlockFile(scope: " + scope + ", file: " + w.fileNode(name) + ", discriminator: 0)")
	}
	return w.locationNode(line, column, scope, "")
}

// location returns the node for loc, or nothing if it has no line or no scope.
func (w *writer) location(loc attrs.Location, scope, inlinedAt string) string {
	if _, child, ok := loc.Name(); ok {
		return w.location(child, scope, inlinedAt)
	}
	if callee, caller, ok := loc.CallSite(); ok {
		at := cmp.Or(w.location(caller, scope, inlinedAt), inlinedAt)
		if at == "" {
			return ""
		}
		return cmp.Or(w.location(callee, "", at), at)
	}
	if a, parts, ok := loc.Fused(); ok {
		if hasWord("di_subprogram di_lexical_block di_lexical_block_file", kindOf(a)) {
			scope = w.meta(a)
		}
		for _, part := range parts {
			if ref := w.location(part, scope, inlinedAt); ref != "" {
				return ref
			}
		}
		return ""
	}
	if _, line, column, ok := loc.Position(); ok && scope != "" {
		return w.locationNode(line, column, scope, inlinedAt)
	}
	return ""
}

func (w *writer) locationNode(line, column int, scope, inlinedAt string) string {
	if column >= 1<<16 { // more than LLVM can hold
		column = 0
	}
	return w.node(fmt.Sprintf("!DILocation(line: %d, column: %d, scope: %s%s)", line, column, scope,
		when(inlinedAt != "", ", inlinedAt: "+inlinedAt)))
}

// debugRecord writes the current op, which describes a variable or a label.
func (w *writer) debugRecord() {
	if w.subprogram == "" || w.file != "" {
		w.failf("its function needs a location with a #llvm.di_subprogram")
	}
	var what string
	if w.op.NumOperands() == 0 {
		what = w.meta(w.attr("label"))
	} else {
		what = w.operand(0) + ", " + w.meta(w.attr("varInfo")) + ", " +
			strings.Replace(w.meta(w.attr("locationExpr")), "null", "!DIExpression()", 1)
	}
	w.line("  #dbg_", strings.TrimPrefix(w.op.Name(), "llvm.intr.dbg."), "(", what, ", ", w.place(w.op.Loc()), ")")
}
