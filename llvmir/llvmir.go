// Package llvmir writes a module of the llvm dialect as LLVM IR text: a .ll file,
// which clang compiles and lli runs.
package llvmir

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/llvmhook"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Options adjust [Write].
type Options struct {
	_ [0]func()
	// LineTables turns the ops' locations into line tables, for debuggers and
	// profilers. A function that has debug info of its own keeps that.
	LineTables bool
}

// Write verifies a builtin.module of the llvm dialect, and writes it as LLVM IR.
// An op, type or attribute that it cannot write is an error, and then nothing is
// written. Attributes that mean nothing to LLVM become comments.
func Write(ctx context.Context, out io.Writer, module *ir.Operation, options Options) (err error) {
	if module.Name() != "builtin.module" {
		return module.Errorf("cannot be written as LLVM IR: expected a builtin.module")
	}
	if err := ir.Verify(ctx, module); err != nil {
		return err
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	w := &writer{
		options: options, interrupted: ctx.Err, spelled: map[types.Type]string{}, taken: map[string]int{},
		labels:   map[*ir.Block]string{},
		metadata: metadata{nodeOf: map[types.Attribute]string{}, refs: map[string]string{}},
	}
	w.module(module)
	_, err = out.Write(slices.Concat(w.head.Bytes(), w.body.Bytes(), w.tail.Bytes()))
	return err
}

// Attach makes --emit-llvm work in a tool of package opt that uses the context c.
// mlir.NewContext calls it.
func Attach(c *ir.Context) {
	ir.Attach(c, "builtin.module", func(op *ir.Operation) llvmhook.Writer { return hook{op} })
}

type hook struct{ module *ir.Operation }

func (h hook) WriteLLVM(ctx context.Context, out io.Writer, lineTables bool) error {
	return Write(ctx, out, h.module, Options{LineTables: lineTables})
}

type writer struct {
	options          Options
	interrupted      func() error
	head, body, tail bytes.Buffer // types and comdats; symbols; intrinsics and metadata
	symbols          map[string]*ir.Operation
	spelled          map[types.Type]string
	taken            map[string]int // how often each name of a struct, comdat or intrinsic was asked for
	openStructs      []string
	labels           map[*ir.Block]string
	metadata
	function

	op   *ir.Operation // the op that is being written
	read []string      // the attributes of op that were asked for
}

// A failure unwinds the writer.
type failure struct{ err error }

func (w *writer) failf(format string, args ...any) {
	panic(failure{w.op.Errorf("cannot be written as LLVM IR: %s", fmt.Sprintf(format, args...))})
}

// visit calls write with op as the current op, and accounts for the attributes that write did not ask for.
func (w *writer) visit(op *ir.Operation, write func()) {
	if err := w.interrupted(); err != nil {
		panic(failure{err})
	}
	outer, read := w.op, w.read
	w.op, w.read = op, read[len(read):]
	if op.Info().IsNamesake() || strings.HasPrefix(op.Name(), "llvm.") && !op.Info().IsRegistered() {
		w.failf("it is not of the bundled llvm dialect")
	}
	write()
	for name, a := range op.InherentAttrs() {
		if !slices.Contains(w.read, name) && !strings.Contains(strings.ToLower(name), "segment") {
			w.failf("the attribute '%s' is not supported, found %v", name, a)
		}
	}
	for name, a := range op.DiscardableAttrs() {
		if !slices.Contains(w.read, name) {
			w.foreign(name, a)
		}
	}
	w.op, w.read = outer, read
}

// foreign keeps an attribute as a comment, unless it is meant to change the code.
func (w *writer) foreign(name string, a types.Attribute) {
	prefix, _, dotted := strings.Cut(name, ".")
	if dotted && hasWord("llvm nvvm rocdl xevm omp acc", prefix) && name != "llvm.emit_c_interface" {
		w.failf("the attribute '%s' is not supported here", name)
	}
	w.line("; ", strings.NewReplacer("\n", " ", "\r", " ").Replace(name+" = "+types.Sprint(a)))
}

func (w *writer) line(parts ...string) {
	for _, part := range parts {
		w.body.WriteString(part)
	}
	w.body.WriteByte('\n')
}

// attr returns an attribute of the current op, which then counts as written.
// A discardable one that happens to have the name of one of LLVM's is not it.
func (w *writer) attr(name string) types.Attribute {
	for other := range w.op.DiscardableAttrs() {
		if other == name && !strings.Contains(name, ".") {
			return nil
		}
	}
	w.read = append(w.read, name)
	return w.op.Attr(name)
}

// flag returns text if the current op has the attribute.
func (w *writer) flag(name, text string) string { return when(w.attr(name) != nil, text) }

// number returns an integer attribute, or 0.
func (w *writer) number(name string) int64 {
	if n, ok := w.attr(name).(attrs.IntegerAttr); ok {
		return n.Int64()
	}
	return 0
}

// choice returns the word that an enum attribute counts to, after a space. A dash stands for no word.
func (w *writer) choice(name, words string) string {
	word := strings.Fields(words)[w.number(name)]
	return when(word != "-", " "+word)
}

// keyword returns the case of an enum attribute such as #llvm.linkage<weak>, after a space, unless it is the
// usual one.
func (w *writer) keyword(name, usual string) string {
	a := w.attr(name)
	if a == nil {
		return ""
	}
	_, word, _ := strings.Cut(types.Sprint(a), "<")
	word = strings.ReplaceAll(strings.Trim(word, `">`), ",", "")
	return when(word != usual, " "+word)
}

// quoted returns a string attribute in quotes between before and after, or nothing.
func (w *writer) quoted(name, before, after string) string {
	if a := w.attr(name); a != nil {
		return before + quote(w.text(a)) + after
	}
	return ""
}

func (w *writer) text(a types.Attribute) string {
	s, ok := a.(attrs.StringAttr)
	if !ok {
		w.failf("expected a string, found %v", a)
	}
	return s.Value()
}

func (w *writer) typeAttr(name string) types.Type { return w.attr(name).(attrs.TypeAttr).Value() }

// elements returns those of an array, and any other attribute by itself.
func elements(a types.Attribute) []types.Attribute {
	array, ok := a.(attrs.ArrayAttr)
	if a == nil {
		return nil
	} else if !ok {
		return []types.Attribute{a}
	}
	list := make([]types.Attribute, array.Len())
	for i := range list {
		list[i] = array.At(i)
	}
	return list
}

func integers(a types.Attribute) []int64 {
	array, ok := a.(attrs.DenseArrayAttr)
	if !ok {
		return nil
	}
	list := make([]int64, array.Len())
	for i := range list {
		list[i] = array.Int(i)
	}
	return list
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func hasWord(words, word string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

func commas(list []string) string { return strings.Join(list, ", ") }

func quote(s string) string {
	const digits = "0123456789ABCDEF"
	text := []byte{'"'}
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			text = append(text, '\\', digits[c>>4], digits[c&15])
		} else {
			text = append(text, c)
		}
	}
	return string(append(text, '"'))
}

// identifier spells a name after its sigil, in quotes if need be.
func (w *writer) identifier(sigil, name string) string {
	if name == "" || strings.Contains(name, "\x00") {
		w.failf("LLVM does not allow the name %q", name)
	}
	for i, c := range []byte(name) {
		if letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '.'; !letter &&
			(i == 0 || c < '0' || c > '9') {
			return sigil + quote(name)
		}
	}
	return sigil + name
}
