package llvmir

import (
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// The attributes of parameters and results, by what they hold.
const (
	plainParams = "allocalign allocptr immarg inreg nest noalias nocapture nofree nonnull noundef readnone readonly " +
		"returned signext writeonly zeroext writable dead_on_unwind dead_on_return"
	typeParams   = "byval byref elementtype inalloca preallocated sret"
	numberParams = "alignstack dereferenceable dereferenceable_or_null nofpclass"
)

// parameter spells the i'th dictionary of a list such as arg_attrs.
func (w *writer) parameter(list string, i int) string {
	all, ok := w.attr(list).(attrs.ArrayAttr)
	if !ok || i >= all.Len() {
		return ""
	}
	dict, ok := all.At(i).(attrs.DictionaryAttr)
	if !ok {
		return ""
	}
	var text strings.Builder
	for j := range dict.Len() {
		entry := dict.At(j)
		name, ours := strings.CutPrefix(entry.Name, "llvm.")
		t, isType := entry.Value.(attrs.TypeAttr)
		n, isNumber := entry.Value.(attrs.IntegerAttr)
		switch {
		case !ours && list != "operand_attrs":
			w.foreign(entry.Name, entry.Value)
		case hasWord(plainParams, name):
			text.WriteString(" " + name)
		case isType && hasWord(typeParams, name):
			fmt.Fprintf(&text, " %s(%s)", name, w.typ(t.Value()))
		case isNumber && hasWord(numberParams, name):
			fmt.Fprintf(&text, " %s(%d)", name, n.Int64())
		case isNumber && name == "align":
			fmt.Fprintf(&text, " align %d", n.Int64())
		case name == "range" && kindOf(entry.Value) == "constant_range":
			lower, upper := field(entry.Value, "Lower").(attrs.IntegerAttr),
				field(entry.Value, "Upper").(attrs.IntegerAttr)
			fmt.Fprintf(&text, " range(%s %v, %v)", w.typ(lower.Type()), lower.Big(), upper.Big())
		default:
			w.failf("the attribute '%s' of a parameter or a result is not supported", entry.Name)
		}
	}
	return text.String()
}

var functionFlags = map[string]string{
	"convergent": "convergent", "no_inline": "noinline", "always_inline": "alwaysinline", "inline_hint": "inlinehint",
	"no_unwind": "nounwind", "will_return": "willreturn", "optimize_none": "optnone",
	"arm_streaming": `"aarch64_pstate_sm_enabled"`, "arm_locally_streaming": `"aarch64_pstate_sm_body"`,
	"arm_streaming_compatible": `"aarch64_pstate_sm_compatible"`, "arm_new_za": `"aarch64_new_za"`,
	"arm_in_za": `"aarch64_in_za"`, "arm_out_za": `"aarch64_out_za"`, "arm_inout_za": `"aarch64_inout_za"`,
	"arm_preserves_za": `"aarch64_preserves_za"`,
}

// LLVM has these as pairs of strings, with dashes in the name.
const functionPairs = "target_cpu tune_cpu reciprocal_estimates prefer_vector_width denormal_fp_math " +
	"denormal_fp_math_f32 fp_contract instrument_function_entry instrument_function_exit no_infs_fp_math " +
	"no_nans_fp_math no_signed_zeros_fp_math"

// functionAttrs spells the attributes of a function or a call.
func (w *writer) functionAttrs() string {
	var text strings.Builder
	for name, a := range w.op.InherentAttrs() {
		if word := w.functionAttr(name, a); word != "" {
			w.attr(name)
			text.WriteString(" " + word)
		}
	}
	if kind := w.keyword("uwtable_kind", "none"); kind != "" {
		text.WriteString(" uwtable(" + kind[1:] + ")")
	}
	return text.String() + w.passthrough("passthrough")
}

func (w *writer) functionAttr(name string, a types.Attribute) string {
	key := quote(strings.ReplaceAll(name, "_", "-")) + "="
	switch name {
	case "memory_effects":
		p, access := params(a), []string{"none", "read", "write", "readwrite"}
		other := p.FieldByName("Other").Uint()
		list := []string{access[other]}
		for _, place := range []string{"ArgMem", "InaccessibleMem", "ErrnoMem", "TargetMem0", "TargetMem1"} {
			if n := p.FieldByName(place).Uint(); n != other {
				list = append(list, strings.Replace(strings.ToLower(place), "target", "target_", 1)+": "+access[n])
			}
		}
		return "memory(" + commas(list) + ")"
	case "vscale_range":
		return "vscale_range(" + layoutValues(field(a, "MinRange")) + ", " + layoutValues(field(a, "MaxRange")) + ")"
	case "frame_pointer":
		return key + quote(w.keyword(name, "")[1:])
	case "target_features":
		var list []string
		for _, feature := range items(params(a).FieldByName("Features")) {
			list = append(list, feature.String())
		}
		return key + quote(strings.Join(list, ","))
	}
	if !hasWord(functionPairs, name) {
		return functionFlags[name]
	}
	if s, ok := a.(attrs.StringAttr); ok {
		return key + quote(s.Value())
	}
	return key + quote(types.Sprint(a))
}

// The attributes of functions that are keywords in LLVM. All others are strings.
const keywords = "alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete " +
	"disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize " +
	"mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree " +
	"noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds " +
	"nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize " +
	"presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token " +
	"sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime " +
	"sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable " +
	"speculative_load_hardening ssp sspreq sspstrong strictfp uwtable willreturn writeonly"

// passthrough spells a list of LLVM's own attributes: names, and pairs of a name and a value.
func (w *writer) passthrough(list string) string {
	var words []string
	for _, entry := range elements(w.attr(list)) {
		pair := elements(entry)
		if len(pair) != 1 && len(pair) != 2 {
			w.failf("expected a name or a name and a value in '%s', found %v", list, entry)
		}
		switch name := w.text(pair[0]); {
		case len(pair) == 1 && hasWord(keywords, name) && !strings.Contains(name, " "):
			words = append(words, " "+name)
		case len(pair) == 2 && name == "alignstack" && strings.Trim(w.text(pair[1]), "0123456789") == "":
			words = append(words, " alignstack("+w.text(pair[1])+")")
		case hasWord(keywords+" alignstack allockind allocsize memory vscale_range", name):
			w.failf("%v in '%s' is not supported", entry, list)
		case len(pair) == 1:
			words = append(words, " "+quote(name))
		default:
			words = append(words, " "+quote(name)+"="+quote(w.text(pair[1])))
		}
	}
	return strings.Join(words, "")
}
