package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Call is the op interface of an op that calls a [Callable].
type Call interface {
	// CallTarget returns the callee's symbol or, if it is not nil, its value.
	CallTarget() (attrs.SymbolRefAttr, *ir.Value)
	CallArguments() ir.Range
}

// Callable is the op interface of a function. A [FunctionLike] op whose
// function_type is a builtin function type has it without a hook.
type Callable interface {
	// CallableRegion returns the body, or nil for a declaration.
	CallableRegion() *ir.Region
	Signature() types.FunctionType
}

// FunctionAttrs returns the attributes that a [FunctionLike] op declares,
// followed by more. Without a Format or a [Syntax] hook, such an op is written as
// func.func is.
func FunctionAttrs(more ...Attr) Attrs {
	return append(Attrs{
		SymbolNameAttr.Named("sym_name"),
		TypeAttrOf[types.FunctionType]("a function type").Named("function_type"),
		VisibilityAttr.Optional("sym_visibility"),
		ArrayOf(DictionaryAttr).Optional("arg_attrs"),
		ArrayOf(DictionaryAttr).Optional("res_attrs"),
	}, more...)
}

type function struct{ op *ir.Operation }

func (f function) CallableRegion() *ir.Region {
	if r := f.op.Region(0); !r.IsEmpty() {
		return r
	}
	return nil
}

func (f function) Signature() types.FunctionType {
	t, ok := opformat.TypeOfAttr(f.op.Attr("function_type")).(types.FunctionType)
	if !ok {
		return types.Function(nil, nil)
	}
	return t
}

func signatureOf(op *ir.Operation) types.FunctionType {
	callable, _ := ir.Interface[Callable](op)
	return callable.Signature()
}

func (c *compiledOp) declareFunction() {
	for _, name := range []string{"sym_name", "function_type"} {
		if p, ok := c.Places[name]; !ok || p.Kind != opformat.AttrPlace || len(c.def.Regions) != 1 {
			c.Mistake("a FunctionLike op needs one region, and the attributes of FunctionAttrs")
			return
		}
	}
	c.verify = append(c.verify, verifyFunction)
	c.Spec.EntryTypes = func(op *ir.Operation, _ int) []types.Type { return slices.Collect(signatureOf(op).Inputs()) }
}

func verifyFunction(op *ir.Operation) error {
	signature := signatureOf(op)
	if err := errors.Join(verifyAttrList(op, "arg_attrs", signature.NumInputs()), verifyAttrList(op, "res_attrs", signature.NumResults())); err != nil {
		return err
	}
	if err := verifyEachAttr[argumentCheck](op, "arg_attrs", signature.NumInputs()); err != nil {
		return err
	}
	if err := verifyEachAttr[resultCheck](op, "res_attrs", signature.NumResults()); err != nil {
		return err
	}
	entry := op.Region(0).Entry()
	if entry == nil {
		if op.Info().PropertyIndex("sym_visibility") >= 0 && op.Info().PropertyIndex("linkage") < 0 && ir.SymbolVisibility(op) == ir.Public {
			return errors.New("has no body, so it cannot be public; mark it 'private'")
		}
		return nil
	}
	if found := entry.ArgumentRange().Types(); !slices.Equal(found, slices.Collect(signature.Inputs())) {
		return fmt.Errorf("expected the entry block to take the inputs of %v, found %v", signature, found)
	}
	return nil
}

type (
	argumentCheck func(function *ir.Operation, argument int, attr attrs.Named) error
	resultCheck   func(function *ir.Operation, result int, attr attrs.Named) error
)

// VerifyArgumentAttrs is like [VerifyAttrs], for the attributes of the arguments
// of [FunctionLike] ops.
//
//go:noinline
func VerifyArgumentAttrs(verify func(function *ir.Operation, argument int, attr attrs.Named) error) Hook {
	return Extension(argumentCheck(verify))
}

// VerifyResultAttrs is like [VerifyArgumentAttrs], for results.
//
//go:noinline
func VerifyResultAttrs(verify func(function *ir.Operation, result int, attr attrs.Named) error) Hook {
	return Extension(resultCheck(verify))
}

func verifyEachAttr[Check argumentCheck | resultCheck](op *ir.Operation, list string, n int) error {
	for i := range n {
		for name, value := range dictionaryAt(op, list, i).All() {
			prefix, _, _ := strings.Cut(name, ".")
			d := op.Context().Dialect(prefix)
			if d == nil {
				continue
			}
			for _, verify := range ir.DialectExtensions[Check](d) {
				if err := verify(op, i, attrs.Named{Name: name, Value: value}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func verifyAttrList(op *ir.Operation, name string, want int) error {
	list, ok := op.Attr(name).(attrs.ArrayAttr)
	if ok && list.Len() != want {
		return fmt.Errorf("expected %s in '%s', found %d", count(want, "element"), name, list.Len())
	}
	for i := range list.Len() {
		for key := range dictionaryAt(op, name, i).All() {
			if !strings.Contains(key, ".") {
				return fmt.Errorf("takes in '%s' only attributes whose names start with a dialect's, found '%s'", name, key)
			}
		}
	}
	return nil
}

func dictionaryAt(op *ir.Operation, name string, i int) (dict attrs.DictionaryAttr) {
	if list, _ := op.Attr(name).(attrs.ArrayAttr); i < list.Len() {
		dict, _ = list.At(i).(attrs.DictionaryAttr)
	}
	return dict
}

// ArgumentAttrs returns the attributes of a function's or a call's i'th argument.
func ArgumentAttrs(op *ir.Operation, i int) attrs.DictionaryAttr {
	return dictionaryAt(op, "arg_attrs", i)
}

// ResultAttrs returns the attributes of a function's or a call's i'th result.
func ResultAttrs(op *ir.Operation, i int) attrs.DictionaryAttr {
	return dictionaryAt(op, "res_attrs", i)
}

// attrList returns the value of arg_attrs or res_attrs, which is nil if all are empty.
func attrList(dicts []types.Attribute) types.Attribute {
	if slices.ContainsFunc(dicts, func(a types.Attribute) bool { return a != attrs.DictionaryAttr{} }) {
		return attrs.Array(dicts...)
	}
	return nil
}

// ParseSignature reads "(arguments) -> results" of a function, and sets arg_attrs
// and res_attrs in s. The arguments may end with "...", which makes it variadic.
func ParseSignature(p *parser.Parser, s *ir.OperationState) (args []parser.Argument, signature types.FunctionType, variadic bool) {
	var results []types.Type
	var resultAttrs []types.Attribute
	named := false
	p.List("()", func() {
		if variadic {
			p.Errorf("'...' must come last")
		}
		if variadic = p.Accept("..."); variadic {
			return
		}
		if len(args) > 0 && named != p.PeekOperand() {
			p.Errorf("either all arguments have names, or none does")
		}
		named = p.PeekOperand()
		if len(args) == cap(args) {
			args = slices.Grow(args, max(len(args), 6))
		}
		args = append(args, p.TypedArgument())
	})
	inputs, argAttrs := make([]types.Type, len(args)), make([]types.Attribute, len(args))
	for i := range args {
		inputs[i], argAttrs[i] = args[i].Type, args[i].Attrs
	}
	switch {
	case !p.Accept("->"):
	case !p.Peek("("):
		results = append(results, p.Type())
	default:
		p.List("()", func() {
			results, resultAttrs = append(results, p.Type()), append(resultAttrs, attrs.DictionaryAttr{})
			if p.Peek("{") {
				resultAttrs[len(resultAttrs)-1] = p.Attribute()
			}
		})
	}
	s.SetAttr("arg_attrs", attrList(argAttrs))
	s.SetAttr("res_attrs", attrList(resultAttrs))
	return args, types.Function(inputs, results), variadic
}

// PrintSignature writes what [ParseSignature] reads. It names the arguments if op
// has a body.
func PrintSignature(p *asmprinter.Printer, op *ir.Operation, signature types.FunctionType, variadic bool) {
	typed := func(t types.Type, dict attrs.DictionaryAttr) {
		if p.Type(t); dict.Len() > 0 {
			p.Text(" ")
			dict.Print(&p.Printer)
		}
	}
	p.Text("(")
	for i := range signature.NumInputs() {
		if p.Comma(i); op.Has(FunctionLike) && !op.Region(0).IsEmpty() {
			p.Argument(op.Region(0).Entry().Argument(i), ArgumentAttrs(op, i))
		} else {
			typed(signature.Input(i), ArgumentAttrs(op, i))
		}
	}
	if variadic {
		p.Comma(signature.NumInputs())
		p.Text("...")
	}
	p.Text(")")
	switch n := signature.NumResults(); {
	case n == 0:
	case n == 1 && ResultAttrs(op, 0).Len() == 0:
		p.Text(" -> ")
		p.ResultTypes([]types.Type{signature.Result(0)})
	default:
		p.Text(" -> (")
		for i := range n {
			p.Comma(i)
			typed(signature.Result(i), ResultAttrs(op, i))
		}
		p.Text(")")
	}
}

func parseFunction(p *parser.Parser, s *ir.OperationState) {
	if p.Peek("private") || p.Peek("public") || p.Peek("nested") {
		s.SetAttr("sym_visibility", attrs.String(p.Keyword()))
	}
	s.SetAttr("sym_name", attrs.String(p.SymbolName()))
	pos := p.Pos()
	args, signature, variadic := ParseSignature(p, s)
	if variadic {
		p.ErrorAt(pos, "'%s' cannot be variadic", s.Name)
	}
	s.SetAttr("function_type", attrs.Type(signature))
	pos, before := p.Pos(), len(s.Attrs)
	p.AttrDictWithKeyword(s)
	for _, a := range s.Attrs[before:] {
		if a.Name == "sym_name" || a.Name == "sym_visibility" || a.Name == "function_type" {
			p.ErrorAt(pos, "'%s' follows from the signature, and cannot be in the dictionary", a.Name)
		}
	}
	if body, pos := s.AddRegion(), p.Pos(); p.Peek("{") {
		if p.Region(body, args...); body.IsEmpty() {
			p.ErrorAt(pos, "the body of a function cannot be empty; leave out the braces to declare it")
		}
	}
}

func printFunction(p *asmprinter.Printer, op *ir.Operation) {
	if p.Text(" "); op.Attr("sym_visibility") != nil {
		p.Text(string(ir.SymbolVisibility(op)) + " ")
	}
	name, _ := ir.SymbolName(op)
	p.SymbolName(name)
	PrintSignature(p, op, signatureOf(op), false)
	p.AttrDictWithKeyword(op, "sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")
	if !op.Region(0).IsEmpty() {
		p.Text(" ")
		p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
	}
}
