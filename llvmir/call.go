package llvmir

import (
	"strings"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
)

func (w *writer) call(name string) string {
	args, t, space := w.op.OperandGroup(0).Slice(), w.resultType(), ""
	var callee string
	if a := w.attr("callee"); a != nil {
		callee = w.symbol(a)
	} else {
		space = addressSpace(int64(args[0].Type().(llvm.PointerType).AddressSpace()))
		callee, args = w.value(args[0]), args[1:]
	}
	if w.attr("var_callee_type") != nil {
		t = w.typ(w.typeAttr("var_callee_type"))
	}
	text := w.keyword("TailCallKind", "none") + " " + name + w.fastMath() + w.convention() +
		w.parameter("res_attrs", 0) +
		space + " " + t + " " + callee + w.arguments("arg_attrs", args) + w.functionAttrs() + w.bundles()
	if name == "invoke" {
		text += " to " + strings.Join(w.targets[w.op.Block()], " unwind ")
	}
	return text[1:]
}

func (w *writer) arguments(attributes string, args []*ir.Value) string {
	w.attr(attributes)
	list := make([]string, len(args))
	for i, v := range args {
		list[i] = w.typ(v.Type()) + w.parameter(attributes, i) + " " + w.value(v)
	}
	return "(" + commas(list) + ")"
}

// bundles spells the operand bundles, whose operands come last.
func (w *writer) bundles() string {
	sizes, tags := integers(w.attr("op_bundle_sizes")), elements(w.attr("op_bundle_tags"))
	if len(sizes) != len(tags) {
		w.failf("expected a tag for each of %d operand bundles", len(sizes))
	}
	list, end := make([]string, len(sizes)), w.op.NumOperands()
	for i := len(sizes) - 1; i >= 0; i-- {
		start := end - int(sizes[i])
		list[i] = quote(w.text(tags[i])) + "(" + w.operands(w.op.OperandRange().Sub(start, end).Slice()) + ")"
		end = start
	}
	return when(len(list) > 0, " ["+commas(list)+"]")
}

// variadicIntrinsics has the number of fixed arguments of the intrinsics that take any number.
var variadicIntrinsics = map[string]int{
	"llvm.localescape": 0, "llvm.fake.use": 0, "llvm.icall.branch.funnel": 0, "llvm.coro.end.results": 0,
	"llvm.coro.suspend.retcon": 0, "llvm.experimental.deoptimize": 0, "llvm.experimental.guard": 1,
	"llvm.experimental.stackmap": 2, "llvm.experimental.patchpoint": 4, "llvm.experimental.patchpoint.void": 4,
	"llvm.experimental.gc.statepoint": 5,
}

// callIntrinsic leaves it to LLVM to declare the intrinsic, and to add any types that its name lacks.
func (w *writer) callIntrinsic() string {
	name, t, args := w.text(w.attr("intrin")), w.resultType(), w.op.OperandGroup(0).Slice()
	if fixed, ok := variadicIntrinsics[name]; ok && fixed <= len(args) {
		t += " ("
		for _, v := range args[:fixed] {
			t += w.typ(v.Type()) + ", "
		}
		t += "...)"
	}
	return "call" + w.fastMath() + w.parameter("res_attrs", 0) + " " + t + " " + w.identifier("@", name) +
		w.arguments("arg_attrs", args) + w.bundles()
}

// checkConstraints compares the constraints of inline assembly with its operands and results.
func (w *writer) checkConstraints() {
	inputs, outputs, results := 0, 0, 0
	for _, c := range strings.Split(w.text(w.attr("constraints")), ",") {
		switch {
		case c == "" || c[0] == '~':
		case c[0] == '=' && !strings.HasPrefix(c, "=*"):
			outputs++
		default:
			inputs++
		}
	}
	if w.resultType() != "void" {
		results = 1
		if t, ok := w.op.Result(0).Type().(llvm.StructType); ok {
			results = t.NumFields()
		}
	}
	if inputs != w.op.NumOperands() || outputs != results {
		w.failf("expected constraints for %d inputs and %d outputs, found %d and %d",
			w.op.NumOperands(), results, inputs, outputs)
	}
}

func (w *writer) inlineAsm() string {
	w.checkConstraints()
	return (w.keyword("tail_call_kind", "none") + " call " + w.resultType() + " asm" +
		w.flag("has_side_effects", " sideeffect") + w.flag("is_align_stack", " alignstack") +
		w.choice("asm_dialect", "- inteldialect") + w.quoted("asm_string", " ", ",") +
		w.quoted("constraints", " ", "") +
		w.arguments("operand_attrs", w.op.OperandRange().Slice()))[1:]
}
