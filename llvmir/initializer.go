package llvmir

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A tree is a value in an initializer: its text, or its parts once they have been asked for.
type tree struct {
	typ   types.Type
	text  string
	parts []tree
}

// initializer evaluates the current op's region to a constant expression.
func (w *writer) initializer() string {
	w.function = function{values: map[*ir.Value]string{}, trees: map[*ir.Value]tree{}}
	text := ""
	for op := range w.op.Region(0).Ops() {
		w.visit(op, func() {
			switch {
			case op.Name() == "llvm.return" && op.NumOperands() == 1:
				text = w.value(op.Operand(0))
			case op.NumResults() != 1:
				w.failf("an initializer must be a constant expression")
			default:
				result := w.evaluate()
				result.typ = op.Result(0).Type()
				w.trees[op.Result(0)] = result
			}
		})
	}
	return text
}

func (w *writer) evaluate() tree {
	op, name := w.op, strings.TrimPrefix(w.op.Name(), "llvm.")
	if isLiteral(op) {
		return tree{text: w.literal()}
	}
	if text := w.fold(name); text != "" {
		return tree{text: text}
	}
	switch name {
	case "insertvalue", "insertelement":
		whole := w.take(op.Operand(0))
		*w.part(&whole) = w.take(op.Operand(1))
		return whole
	case "extractvalue", "extractelement":
		whole := w.trees[op.Operand(0)]
		return w.part(&whole).clone()
	case "getelementptr":
		flags, operands := w.address()
		return tree{text: name + flags + " (" + operands + ")"}
	case "trunc", "ptrtoint", "inttoptr", "bitcast", "addrspacecast":
		w.overflow() // LLVM's constant trunc has no flags, which only add poison
		return tree{text: name + " (" + w.operand(0) + " to " + w.typ(op.Result(0).Type()) + ")"}
	case "add", "sub", "xor":
		return tree{text: name + w.overflow() + " (" + w.operand(0) + ", " + w.operand(1) + ")"}
	}
	w.failf("LLVM has no such constant expression for an initializer")
	return tree{}
}

// fold computes the integer ops that LLVM has no constant expressions for, or returns nothing.
func (w *writer) fold(name string) string {
	if !hasWord("mul and or shl sext zext", name) {
		return ""
	}
	var n [2]big.Int
	for i := range w.op.NumOperands() {
		text := strings.NewReplacer("true", "-1", "false", "0", zero, "0").Replace(w.value(w.op.Operand(i)))
		if _, ok := n[i].SetString(text, 10); !ok || !types.IsInteger(w.op.Operand(i).Type()) {
			return ""
		}
	}
	x, y, width := &n[0], &n[1], types.Width(w.op.Operand(0).Type())
	switch name {
	case "mul":
		x.Mul(x, y)
	case "and":
		x.And(x, y)
	case "or":
		x.Or(x, y)
	case "shl":
		if y.Sign() < 0 || y.Cmp(big.NewInt(int64(width))) >= 0 {
			return "poison"
		}
		x.Lsh(x, uint(y.Uint64()))
	case "zext":
		x.Mod(x, y.SetBit(y, width, 1))
	}
	w.read = append(w.read, "overflowFlags", "isDisjoint", "nonNeg") // any value refines poison
	return integer(x, types.Width(w.op.Result(0).Type()))
}

// take returns a value's tree for the caller to change. A chain of insertions copies nothing.
func (w *writer) take(v *ir.Value) tree {
	if v.HasOneUse() {
		return w.trees[v]
	}
	return w.trees[v].clone()
}

func (t tree) clone() tree {
	t.parts = slices.Clone(t.parts)
	for i, part := range t.parts {
		t.parts[i] = part.clone()
	}
	return t
}

// part returns the part of t at the position that the current op gives.
func (w *writer) part(t *tree) *tree {
	position := integers(w.attr("position"))
	if strings.HasSuffix(w.op.Name(), "element") {
		text := w.value(w.op.Operand(w.op.NumOperands() - 1))
		i, err := strconv.ParseInt(strings.Replace(text, zero, "0", 1), 10, 64)
		if err != nil {
			w.failf("expected a number as the position, found %s", text)
		}
		position = []int64{i}
	}
	for _, i := range position {
		if t.parts == nil {
			w.split(t)
		}
		if i < 0 || i >= int64(len(t.parts)) {
			w.failf("%v has no part %d", t.typ, i)
		}
		t = &t.parts[i]
	}
	return t
}

// split gives a tree its parts.
func (w *writer) split(t *tree) {
	if t.text != zero && t.text != "undef" && t.text != "poison" {
		w.failf("in an initializer, only what was built from undef, poison or zero can be taken apart")
	}
	for _, part := range w.partTypes(t.typ) {
		t.parts = append(t.parts, tree{typ: part, text: t.text})
	}
}

func (w *writer) treeText(t tree) string {
	if t.parts == nil {
		return t.text
	}
	parts := make([]string, len(t.parts))
	for i, part := range t.parts {
		parts[i] = w.typ(part.typ) + " " + w.treeText(part)
	}
	return enclose(t.typ, parts)
}

// typedConstant spells an integer or a float after its own type.
func (w *writer) typedConstant(a types.Attribute) string {
	t := a.(attrs.Typed).Type()
	return w.typ(t) + " " + w.constant(a, t)
}
