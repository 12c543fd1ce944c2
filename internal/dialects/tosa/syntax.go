package tosa

import (
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// enumCase returns the case that a bare word means as the value of an attribute, or nil.
func enumCase(attribute, word string) types.Attribute {
	if v, ok := nanDef.Lookup(word); ok && attribute == "nan_mode" {
		return nanDef.Attr(v)
	}
	if v, ok := resizeDef.Lookup(word); ok && attribute == "mode" {
		return resizeDef.Attr(v)
	}
	if v, ok := roundingDef.Lookup(word); ok && attribute == "rounding_mode" {
		return roundingDef.Attr(v)
	}
	if v, ok := blockDef.Lookup(word); ok && attribute == "block_size" {
		return blockDef.Attr(v)
	}
	return nil
}

// enumWord is the inverse of enumCase, and gives "" for any other attribute.
func enumWord(attribute string, a types.Attribute) (word string) {
	switch a := a.(type) {
	case dialect.EnumAttr[NaNMode]:
		word = nanDef.Text(a.Value())
	case dialect.EnumAttr[ResizeMode]:
		word = resizeDef.Text(a.Value())
	case dialect.EnumAttr[RoundingMode]:
		word = roundingDef.Text(a.Value())
	case dialect.EnumAttr[BlockSize]:
		word = blockDef.Text(a.Value())
	}
	if word == "" || enumCase(attribute, word) == nil {
		return ""
	}
	return word
}

// parseWithEnums reads the usual form, in which an enum's case may be a bare word.
func parseWithEnums(p *parser.Parser, s *ir.OperationState) {
	operands := p.Operands(nil)
	if p.Peek("{") {
		seen := map[string]bool{}
		p.List("{}", func() {
			pos, name := p.Pos(), p.KeywordOrString()
			if name == "" || seen[name] {
				p.ErrorAt(pos, "expected a new attribute name, found %q", name)
			}
			seen[name] = true
			if !p.Accept("=") {
				s.SetAttr(name, attrs.Unit)
			} else if a := enumCase(name, p.PeekKeyword()); a != nil {
				p.Keyword()
				s.SetAttr(name, a)
			} else {
				s.SetAttr(name, p.Attribute())
			}
		})
	}
	parseSignature(p, s, operands)
}

func parseSignature(p *parser.Parser, s *ir.OperationState, operands []parser.Operand) (inputs []types.Type) {
	p.Expect(":")
	pos := p.Pos()
	inputs, s.ResultTypes = p.FunctionalType(nil, nil)
	if len(inputs) != len(operands) {
		p.ErrorAt(pos, "expected the types of %d operands, found %d", len(operands), len(inputs))
	}
	s.Operands = p.ResolveAll(operands, inputs...)
	return inputs
}

func printWithEnums(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	p.Values(op.OperandRange())
	before := " {"
	for name, a := range op.Attrs() {
		word := enumWord(name, a)
		if word == "PROPAGATE" && isInherent(op, name) {
			continue
		}
		p.Text(before)
		before = ", "
		p.KeywordOrString(name)
		if p.Text(" = " + word); word == "" {
			p.Attribute(a)
		}
	}
	if before == ", " {
		p.Text("}")
	}
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
}

func isInherent(op *ir.Operation, name string) bool {
	for inherent := range op.InherentAttrs() {
		if inherent == name {
			return true
		}
	}
	return false
}

// parseBindings reads "(%argument = %operand, …)", if it is there.
func parseBindings(p *parser.Parser) (args []parser.Argument, operands []parser.Operand) {
	if p.Peek("(") {
		p.List("()", func() {
			args = append(args, p.Argument())
			p.Expect("=")
			operands = append(operands, p.Operand())
		})
	}
	return args, operands
}

func printBindings(p *asmprinter.Printer, op *ir.Operation) {
	inputs := inputList(op)
	if inputs.Len() == 0 {
		return
	}
	p.Text(" (")
	for i := range inputs.Len() {
		p.Comma(i)
		p.Value(op.Region(0).Entry().ArgumentRange().At(i))
		p.Text(" = ")
		p.Value(inputs.At(i))
	}
	p.Text(")")
}

func parseIf(p *parser.Parser, s *ir.OperationState) {
	condition := p.Operand()
	_, operands := parseBindings(p) // each region declares its arguments again
	p.Expect(":")
	s.Operands = append(s.Operands, p.Resolve(condition, p.Type()))
	if pos := p.Pos(); p.Peek("(") {
		var inputs []types.Type
		if inputs, s.ResultTypes = p.FunctionalType(nil, nil); len(inputs) != len(operands) {
			p.ErrorAt(pos, "expected the types of %d operands, found %d", len(operands), len(inputs))
		}
		s.Operands = append(s.Operands, p.ResolveAll(operands, inputs...)...)
	} else if len(operands) > 0 {
		p.Expected("the types of the operands in parentheses")
	} else if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(nil)
	}
	p.Region(s.AddRegion())
	if otherwise := s.AddRegion(); p.Accept("else") {
		p.Region(otherwise)
	}
	p.AttrDict(s)
}

func printIf(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	p.Value(op.Operand(0))
	printBindings(p, op)
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
	if inputs := inputList(op); inputs.Len() > 0 {
		p.Text(" (")
		p.TypesOf(inputs)
		p.Text(")")
	}
	p.Text(" -> ")
	p.ResultTypesOf(op.ResultRange())
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{})
	p.Text(" else ")
	p.Region(op.Region(1), asmprinter.RegionOptions{})
	p.AttrDict(op)
}

func parseWhile(p *parser.Parser, s *ir.OperationState) {
	args, operands := parseBindings(p)
	for i, t := range parseSignature(p, s, operands) {
		args[i].Type = t
	}
	p.Region(s.AddRegion(), args...)
	p.Expect("do")
	p.Region(s.AddRegion())
	p.AttrDictWithKeyword(s)
}

func printWhile(p *asmprinter.Printer, op *ir.Operation) {
	printBindings(p, op)
	p.Text(" : ")
	p.FunctionalType(op.OperandRange(), op.ResultRange())
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
	p.Text(" do ")
	p.Region(op.Region(1), asmprinter.RegionOptions{})
	p.AttrDictWithKeyword(op)
}

func parseVariable(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("sym_name", attrs.String(p.SymbolName()))
	p.AttrDict(s)
	var t types.Type
	pos := p.Pos()
	if p.Accept("=") {
		value := p.Attribute()
		s.SetAttr("initial_value", value)
		if typed, ok := value.(attrs.Typed); ok {
			t = typed.Type()
		}
	} else {
		p.Expect(":")
		t = p.Type()
	}
	shaped, ok := t.(types.Shaped)
	if !ok || !shaped.HasRank() {
		p.ErrorAt(pos, "expected a ranked tensor type, or a value of one")
	}
	dims := shaped.Shape()
	for i, n := range dims {
		dims[i] = max(n, -1)
	}
	s.SetAttr("var_shape", attrs.Dense(types.Tensor([]int64{int64(len(dims))}, types.Index), dims))
	s.SetAttr("type", attrs.Type(shaped.Elem()))
}

func printVariable(p *asmprinter.Printer, op *ir.Operation) {
	t, _ := variableType(op) // the verifier has passed it
	if value := op.Attr("initial_value"); value != nil {
		if typed, ok := value.(attrs.Typed); !ok || typed.Type() != t {
			p.Generic(op) // the syntax takes the type from the value
			return
		}
	}
	p.Text(" ")
	p.SymbolName(dialect.Get[string](op, 0))
	p.AttrDict(op, "sym_name", "var_shape", "type", "initial_value")
	if value := op.Attr("initial_value"); value != nil {
		p.Text(" = ")
		p.Attribute(value)
		return
	}
	p.Text(" : ")
	p.Type(t)
}
