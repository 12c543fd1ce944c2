package llvmir

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// metadata holds the module's numbered nodes, and its named lists of them.
type metadata struct {
	nodes        []string
	nodeOf       map[types.Attribute]string
	refs         map[string]string // the node, label or flag that was made for some text
	lists        [][]string        // each starts with its name
	units        []*unit
	hasDebugInfo bool
}

// Attributes are read by reflection: naming their generic types would compile thousands of functions again.
func params(n types.Node) reflect.Value {
	return reflect.ValueOf(n).MethodByName("Params").Call(nil)[0]
}

// items returns the elements of a types.List.
func items(list reflect.Value) []reflect.Value {
	slice := list.MethodByName("Slice").Call(nil)[0]
	all := make([]reflect.Value, slice.Len())
	for i := range all {
		all[i] = slice.Index(i)
	}
	return all
}

// field returns a parameter that is an attribute, or nil.
func field(a types.Attribute, name string) types.Attribute {
	if v := params(a).FieldByName(name); v.IsValid() && !v.IsZero() {
		return v.Interface().(types.Attribute)
	}
	return nil
}

// kindOf returns the mnemonic of an attribute of the llvm dialect, or nothing.
func kindOf(a types.Attribute) string {
	if n, ok := a.(types.DialectNode); ok {
		kind, ours := strings.CutPrefix(n.FullName(), "llvm.")
		return when(ours, kind)
	}
	return ""
}

// reserve numbers a node whose text is not known yet.
func (w *writer) reserve() (int, string) {
	w.nodes = append(w.nodes, "")
	return len(w.nodes) - 1, "!" + strconv.Itoa(len(w.nodes)-1)
}

func (w *writer) distinct(text string) string {
	i, ref := w.reserve()
	w.nodes[i] = "distinct " + text
	return ref
}

func (w *writer) node(text string) string {
	if w.refs[text] == "" {
		i, ref := w.reserve()
		w.nodes[i], w.refs[text] = text, ref
	}
	return w.refs[text]
}

func (w *writer) tuple(list []string) string { return w.node("!{" + commas(list) + "}") }

func (w *writer) list(name, ref string) {
	for i, list := range w.lists {
		if list[0] == name {
			w.lists[i] = append(list, ref)
			return
		}
	}
	w.lists = append(w.lists, []string{name, ref})
}

func (w *writer) moduleFlag(behavior uint64, key, value string) {
	w.refs["flag "+key] = value
	w.list("llvm.module.flags", w.node(fmt.Sprintf("!{i32 %d, !%s, %s}", behavior, quote(key), value)))
}

func (w *writer) finishMetadata() {
	w.finishUnits()
	for _, list := range w.lists {
		fmt.Fprintf(&w.tail, "!%s = !{%s}\n", list[0], commas(list[1:]))
	}
	for i, text := range w.nodes {
		fmt.Fprintf(&w.tail, "!%d = %s\n", i, text)
	}
}

// attachments spells the metadata of the current instruction.
func (w *writer) attachments() string {
	var text strings.Builder
	for name, a := range w.op.InherentAttrs() {
		if attachment, ok := w.attachment(name, a); ok {
			w.attr(name)
			text.WriteString(when(attachment != "", ", !"+attachment))
		}
	}
	if a := w.attr("llvm.mmra"); a != nil {
		attachment, _ := w.attachment("llvm.mmra", a)
		text.WriteString(when(attachment != "", ", !"+attachment))
	}
	if w.subprogram != "" {
		text.WriteString(", !dbg " + w.place(w.op.Loc()))
	}
	return text.String()
}

var attachmentNames = map[string]string{
	"access_groups": "llvm.access.group", "alias_scopes": "alias.scope", "noalias_scopes": "noalias", "tbaa": "tbaa",
	"llvm.mmra": "mmra",
}

func (w *writer) attachment(name string, a types.Attribute) (string, bool) {
	switch name {
	case "nontemporal":
		return "nontemporal " + w.node("!{i32 1}"), true
	case "invariant":
		return "invariant.load " + w.tuple(nil), true
	case "invariantGroup":
		return "invariant.group " + w.tuple(nil), true
	case "branch_weights":
		return "prof " + w.tuple([]string{`!"branch_weights"`, w.meta(a)}), true
	case "loop_annotation":
		if w.loops[a] == "" {
			w.loops[a] = w.newNode(a)
		}
		return "llvm.loop " + w.loops[a], true
	case "dereferenceable":
		p := params(a)
		return name + when(p.FieldByName("MayBeNull").Bool(), "_or_null") + " " +
			w.node(fmt.Sprintf("!{i64 %d}", p.FieldByName("Bytes").Uint())), true
	}
	key, ok := attachmentNames[name]
	if !ok {
		return "", false
	}
	var list []string
	for _, each := range elements(a) {
		list = append(list, w.meta(each))
	}
	switch {
	case list == nil:
		return "", true
	case len(list) == 1 && !strings.HasSuffix(name, "scopes"):
		return key + " " + list[0], true
	case name == "tbaa":
		w.failf("LLVM allows one tbaa tag, found %d", len(list))
	}
	return key + " " + w.tuple(list), true
}

// meta spells an attribute as an operand of a metadata node.
func (w *writer) meta(a types.Attribute) string {
	switch a := a.(type) {
	case nil:
		return "null"
	case attrs.StringAttr:
		return "!" + quote(a.Value())
	case attrs.IntegerAttr:
		return w.typedConstant(a)
	case attrs.DenseArrayAttr:
		var list []string
		for _, n := range integers(a) {
			list = append(list, fmt.Sprint("i32 ", n))
		}
		return commas(list)
	}
	if w.nodeOf[a] == "" {
		w.nodeOf[a] = w.newNode(a)
	}
	return w.nodeOf[a]
}

func (w *writer) newNode(a types.Attribute) string {
	kind := kindOf(a)
	text := func(name string) string { return "!" + quote(params(a).FieldByName(name).String()) }
	switch kind {
	case "access_group":
		return w.distinct("!{}")
	case "alias_scope", "alias_scope_domain", "tbaa_root":
		i, ref := w.reserve()
		list := []string{ref}
		id, named := field(a, "ID").(attrs.StringAttr)
		if named {
			list[0] = w.meta(id)
		}
		for _, name := range []string{"Domain", "Description"} {
			if part := field(a, name); part != nil {
				list = append(list, w.meta(part))
			}
		}
		w.nodes[i] = when(!named, "distinct ") + "!{" + commas(list) + "}"
		return ref
	case "tbaa_type_desc":
		list := []string{text("ID")}
		for _, item := range items(params(a).FieldByName("Members")) {
			member := item.Interface().(types.Attribute)
			list = append(list, w.meta(field(member, "TypeDesc")), offset(member))
		}
		return w.tuple(list)
	case "tbaa_tag":
		return w.tuple([]string{
			w.meta(field(a, "BaseType")), w.meta(field(a, "AccessType")),
			offset(a) + when(params(a).FieldByName("Constant").Bool(), ", i64 1"),
		})
	case "mmra_tag":
		return w.tuple([]string{text("Prefix"), text("Suffix")})
	case "loop_annotation":
		i, ref := w.reserve()
		text := "distinct !{" + commas(slices.Insert(w.loopHints(a), 0, ref)) + "}"
		w.nodes[i] = text
		return ref
	}
	return w.debugNode(kind, a)
}

func offset(a types.Attribute) string {
	return fmt.Sprint("i64 ", params(a).FieldByName("Offset").Int())
}

// loopHintNames has the hints whose name is not their group's and their own in lower case.
var loopHintNames = map[string]string{
	"DisableNonforced": "disable_nonforced", "ParallelAccesses": "parallel_accesses",
	"PredicateEnable": "predicate.enable",
	"ScalableEnable":  "scalable.enable", "RuntimeDisable": "runtime.disable", "PartialDisable": "partial.disable",
	"FollowupRemainderOuter": "followup_remainder_outer", "FollowupRemainderInner": "followup_remainder_inner",
}

// loopHints returns the nodes for a loop annotation, or for one of the groups of hints in it.
func (w *writer) loopHints(a types.Attribute) []string {
	group, p := strings.TrimPrefix(kindOf(a), "loop_"), params(a)
	var places, list []string
	for i := range p.NumField() {
		name, v := p.Type().Field(i).Name, p.Field(i)
		if v.IsZero() {
			continue
		}
		key := when(group != "annotation", group+".") +
			cmp.Or(loopHintNames[name], strings.Replace(strings.ToLower(name), "followup", "followup_", 1))
		hint := func(key string, values ...string) {
			list = append(list, w.tuple(slices.Insert(values, 0, "!"+quote("llvm.loop."+key))))
		}
		switch value := v.Interface().(type) {
		case attrs.Location:
			if w.file != "" {
				places = append(places, w.place(value))
			} else if place := w.location(value, "", ""); place != "" {
				places = append(places, place)
			}
		case attrs.IntegerAttr:
			if key, operand := loopSetting(key, value); operand != "" {
				hint(key, operand)
			} else if key != "" {
				hint(key)
			}
		case types.Attribute:
			if group == "annotation" {
				list = append(list, w.loopHints(value)...)
			} else {
				hint(key, w.meta(value))
			}
		default:
			hint(key, w.metas(v)...)
		}
	}
	return append(places, list...)
}

// loopSetting returns the name and the operand of a hint, either of which may be missing.
func loopSetting(key string, value attrs.IntegerAttr) (name, operand string) {
	on := !value.IsZero()
	switch key {
	case "vectorize.disable", "distribute.disable":
		return strings.Replace(key, "disable", "enable", 1), fmt.Sprint("i1 ", !on)
	case "unroll.disable", "unroll_and_jam.disable":
		return cmp.Or(when(on, key), strings.Replace(key, "disable", "enable", 1)), ""
	case "vectorize.predicate.enable", "vectorize.scalable.enable", "pipeline.disable":
		return key, fmt.Sprint("i1 ", on)
	case "isvectorized":
		return key, cmp.Or(when(on, "i32 1"), "i32 0")
	case "licm.versioningdisable":
		key = "licm_versioning.disable"
	}
	if value.Type() == types.I1 {
		return when(on, key), ""
	}
	return key, fmt.Sprint("i32 ", value.Int64())
}

// metas spells each attribute of a types.List.
func (w *writer) metas(list reflect.Value) []string {
	var all []string
	for _, item := range items(list) {
		a, _ := item.Interface().(types.Attribute)
		all = append(all, w.meta(a))
	}
	return all
}
