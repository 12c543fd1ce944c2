package llvmir

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func (w *writer) module(module *ir.Operation) {
	w.symbols = map[string]*ir.Operation{}
	for op := range module.Region(0).Ops() {
		if name, ok := op.Attr("sym_name").(attrs.StringAttr); ok {
			w.symbols[name.Value()] = op
		}
	}
	w.visit(module, func() {
		w.attr("sym_visibility")
		w.head.WriteString(w.quoted("sym_name", "source_filename = ", "\n") +
			cmp.Or(w.quoted("llvm.data_layout", "target datalayout = ", "\n"), w.dataLayout()) +
			w.quoted("llvm.target_triple", "target triple = ", "\n"))
		for _, a := range elements(w.attr("llvm.module_asm")) {
			fmt.Fprintf(&w.head, "module asm %s\n", quote(w.text(a)))
		}
		for _, name := range []string{"llvm.ident", "llvm.commandline"} {
			if text := w.quoted(name, "!{!", "}"); text != "" {
				w.list(name, w.node(text))
			}
		}
		if a := w.attr("llvm.dependent_libraries"); a != nil {
			libraries := elements(a)
			if kindOf(a) == "dependent_libraries" {
				libraries = nil
				for _, name := range items(params(a).FieldByName("Libs")) {
					libraries = append(libraries, attrs.String(name.String()))
				}
			}
			for _, library := range libraries {
				w.list("llvm.dependent-libraries", w.node("!{!"+quote(w.text(library))+"}"))
			}
		}
		structors := map[string][]string{}
		for op := range module.Region(0).Ops() {
			w.visit(op, func() { w.topLevel(structors) })
		}
		for _, kind := range []string{"ctors", "dtors"} {
			if list := structors[kind]; list != nil {
				fmt.Fprintf(&w.body, "@llvm.global_%s = appending global [%d x {i32, ptr, ptr}] [%s]\n",
					kind, len(list), commas(list))
			}
		}
		w.finishMetadata()
	})
}

func (w *writer) topLevel(structors map[string][]string) {
	switch name := w.op.Name(); name {
	case "llvm.func":
		w.define()
	case "llvm.mlir.global":
		w.global()
	case "llvm.mlir.alias":
		w.line(w.name(), " =", w.linking(), w.placement(), " alias ", w.typ(w.typeAttr("alias_type")), ", ",
			w.aliasee())
	case "llvm.mlir.ifunc":
		w.attr("address_space") // it is that of the resolver
		w.line(w.name(), " =", w.linking(), w.placement(), " ifunc ", w.typ(w.typeAttr("i_func_type")), ", ",
			w.typ(w.typeAttr("resolver_type")), " ", w.symbol(w.attr("resolver")))
	case "llvm.mlir.global_ctors", "llvm.mlir.global_dtors":
		kind := strings.TrimPrefix(name, "llvm.mlir.global_")
		priorities, data := elements(w.attr("priorities")), elements(w.attr("data"))
		for i, f := range elements(w.attr(kind)) {
			structors[kind] = append(structors[kind], fmt.Sprintf("{i32, ptr, ptr} {%s, ptr %s, ptr %s}",
				w.typedConstant(priorities[i]), w.symbol(f), w.constant(data[i], llvm.Pointer(0))))
		}
	case "llvm.comdat":
		w.name()
		for op := range w.op.Region(0).Ops() {
			w.visit(op, func() {
				name := w.identifier("$", w.text(w.attr("sym_name")))
				if w.taken[name]++; w.taken[name] > 1 {
					w.failf("another comdat is named %s", name)
				}
				fmt.Fprintf(&w.head, "%s = comdat%s\n", name,
					w.choice("comdat", "any exactmatch largest nodeduplicate samesize"))
			})
		}
	case "llvm.linker_options":
		var list []string
		for _, a := range elements(w.attr("options")) {
			list = append(list, "!"+quote(w.text(a)))
		}
		w.list("llvm.linker.options", w.tuple(list))
	case "llvm.module_flags":
		for _, a := range elements(w.attr("flags")) {
			p := params(a)
			w.moduleFlag(p.FieldByName("Behavior").Uint(), p.FieldByName("Key").String(), w.meta(field(a, "Value")))
		}
	default:
		w.unknown()
	}
}

func (w *writer) unknown() {
	if strings.HasPrefix(w.op.Name(), "llvm.") {
		w.failf("it is not supported here")
	}
	w.failf("lower it to the llvm dialect first")
}

func (w *writer) name() string {
	w.attr("sym_visibility") // it is for MLIR's passes; the linker goes by the linkage
	return w.identifier("@", w.text(w.attr("sym_name")))
}

func (w *writer) linking() string {
	linkage, visibility := w.keyword("linkage", "external"), w.choice("visibility_", "- hidden protected")
	if visibility != "" && (linkage == " private" || linkage == " internal") {
		w.failf("a symbol with%s linkage cannot be%s", linkage, visibility)
	}
	return linkage + w.flag("dso_local", " dso_local") + visibility
}

func (w *writer) placement() string {
	return w.flag("thread_local_", " thread_local") + w.choice("unnamed_addr", "- local_unnamed_addr unnamed_addr")
}

// storage spells a symbol's section, comdat and alignment, each after the separator.
func (w *writer) storage(separator string) string {
	text := w.quoted("section", separator+"section ", "")
	if comdat, ok := w.attr("comdat").(attrs.SymbolRefAttr); ok {
		text += separator + "comdat(" + w.identifier("$", comdat.Leaf()) + ")"
	}
	return text + w.alignment(separator)
}

func (w *writer) alignment(separator string) string {
	n := w.number("alignment")
	if n == 0 {
		return ""
	} else if n < 0 || n&(n-1) != 0 || n > 1<<32 {
		w.failf("expected a power of two up to 2^32 as the alignment, found %d", n)
	}
	return fmt.Sprint(separator, "align ", n)
}

func (w *writer) aliasee() string {
	text := w.initializer()
	// LLVM reads a cast or an address computation here without its type.
	return when(text[0] == '@', w.typ(w.op.Region(0).Entry().Last().Operand(0).Type())+" ") + text
}

func (w *writer) global() {
	t, linkage, value := w.typeAttr("global_type"), w.keyword("linkage", ""), ""
	switch a := w.attr("value"); {
	case a != nil:
		value = " " + w.constant(a, t)
	case !w.op.Region(0).IsEmpty():
		value = " " + w.initializer()
	case linkage == " common":
		value = " " + zero
	case linkage != " external" && linkage != " extern_weak":
		value = " undef"
	}
	if linkage == " extern_weak" && value != "" {
		w.failf("an extern_weak global cannot have a value")
	}
	rest := w.storage(", ")
	for _, a := range elements(w.attr("dbg_exprs")) {
		rest += ", !dbg " + w.meta(a)
	}
	w.line(w.name(), " =", when(value == "" && linkage == " external", linkage), w.linking(), w.placement(),
		addressSpace(w.number("addr_space")), w.flag("externally_initialized", " externally_initialized"),
		cmp.Or(w.flag("constant", " constant "), " global "), w.typ(t), value, rest,
		w.passthrough("target_specific_attrs"))
}

var layoutKeys = map[string]string{
	"dlti.stack_alignment": "S", "dlti.alloca_memory_space": "A", "dlti.global_memory_space": "G",
	"dlti.program_memory_space": "P", "dlti.mangling_mode": "m:", "dlti.legal_int_widths": "n", "dlti.endianness": "",
}

// dataLayout spells the module's dlti.dl_spec.
func (w *writer) dataLayout() string {
	spec := w.attr("dlti.dl_spec")
	if spec == nil || w.op.Attr("llvm.data_layout") != nil {
		return ""
	}
	n, ok := spec.(types.DialectNode)
	if _, opaque := spec.(attrs.OpaqueAttr); !ok || opaque || n.FullName() != "dlti.dl_spec" {
		w.failf("expected a #dlti.dl_spec of the bundled dlti dialect, found %v", spec)
	}
	var parts []string
	for _, entry := range items(params(spec).FieldByName("List")) {
		prefix, known := "", false
		switch key := entry.FieldByName("Key").Interface().(type) {
		case attrs.StringAttr:
			prefix, known = layoutKeys[key.Value()]
		case types.Type:
			prefix, known = w.layoutType(key)
			if key == types.Index { // it has been lowered
				continue
			}
		}
		values := layoutValues(entry.FieldByName("Value").Interface().(types.Attribute))
		if !known || values == "" {
			w.failf("the layout of %v is not supported; give llvm.data_layout", entry.FieldByName("Key"))
		}
		parts = append(parts, prefix+values)
	}
	return "target datalayout = " + quote(strings.Join(parts, "-")) + "\n"
}

func (w *writer) layoutType(t types.Type) (string, bool) {
	switch t.(type) {
	case types.FloatType:
		return fmt.Sprint("f", types.Width(t), ":"), true
	case types.IntegerType, llvm.PointerType:
		return w.mangle(t) + ":", true
	}
	return "", false
}

func layoutValues(a types.Attribute) string {
	var list []string
	switch a := a.(type) {
	case attrs.StringAttr:
		return strings.NewReplacer("little", "e", "big", "E").Replace(a.Value())
	case attrs.IntegerAttr:
		return a.Big().String()
	case attrs.DenseElementsAttr:
		for i := range int(a.Len()) {
			list = append(list, layoutValues(a.At(i)))
		}
	case attrs.DenseArrayAttr:
		for _, n := range integers(a) {
			list = append(list, fmt.Sprint(n))
		}
	}
	return strings.Join(list, ":")
}
