package stablehlo

import (
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parseReduce(p *parser.Parser, s *ir.OperationState) {
	var inputs, inits []parser.Operand
	for p.Accept(","); p.Accept("("); p.Accept(",") {
		inputs = append(inputs, p.Operand())
		p.Expect("init")
		p.Expect(":")
		inits = append(inits, p.Operand())
		p.Expect(")")
	}
	pos, applied := p.Pos(), ""
	if p.Accept("applies") {
		pos, applied = p.Pos(), p.Keyword()
	}
	p.Expect("across")
	p.Expect("dimensions")
	p.Expect("=")
	s.SetAttr("dimensions", dimsKind.Encode(parseInts(p)))
	p.AttrDict(s)
	p.Expect(":")
	operandTypes, results := p.FunctionalType(nil, s.ResultTypes)
	if len(operandTypes) != 2*len(inputs) {
		p.Errorf("expected the types of %d operands, found %d", 2*len(inputs), len(operandTypes))
	}
	s.Operands, s.ResultTypes = p.ResolveAll(append(inputs, inits...), operandTypes...), results
	if applied != "" {
		applyInBody(p, pos, s, applied)
		return
	}
	var accumulators, elements []parser.Argument
	for p.Expect("reducer"); p.Accept("("); p.Expect(")") {
		accumulators = append(accumulators, p.TypedArgument())
		p.Expect(",")
		elements = append(elements, p.TypedArgument())
	}
	p.Region(s.AddRegion(), append(accumulators, elements...)...)
}

// applyInBody gives a reduction the body that is the one named op.
func applyInBody(p *parser.Parser, pos parser.Pos, s *ir.OperationState, name string) {
	if len(s.Operands) == 0 {
		p.ErrorAt(pos, "expected an input to apply '%s' to", name)
	}
	scalar, err := types.NewTensor(nil, elemOf(s.Operands[0]))
	p.Check(pos, err)
	b := ir.NewBuilder(p.Context(), ir.BuilderOptions{SkipChecks: true})
	b.SetLoc(s.Loc)
	entry := s.AddRegion().AddBlock()
	operands := []*ir.Value{entry.AddArgument(scalar, s.Loc), entry.AddArgument(scalar, s.Loc)}
	b.SetPoint(ir.AtEnd(entry))
	op := b.Create(&ir.OperationState{Name: name, Operands: operands, ResultTypes: []types.Type{scalar}})
	if !op.Has(commuting) {
		p.ErrorAt(pos, "expected a commutative StableHLO op of two operands, found '%s'", name)
	}
	Return(b, []*ir.Value{op.Result(0)})
	p.Check(pos, b.Err())
}

// appliedOp returns the op whose name alone says what op's body is, or nil.
func appliedOp(op ReduceOp) *ir.Operation {
	entry := op.Region(0).Entry()
	inner, end, args := entry.First(), entry.Last(), entry.ArgumentRange()
	if op.NumOperands() != 2 || !inner.Has(commuting) || inner.Next() != end || hasAttrs(inner) || hasAttrs(end) {
		return nil
	}
	scalar := types.Tensor(nil, elemOf(op.Operand(0)))
	if allOfType(args, scalar) && allOfType(inner.ResultRange(), scalar) &&
		slices.Equal(inner.OperandRange().Slice(), args.Slice()) && slices.Equal(end.OperandRange().Slice(), inner.ResultRange().Slice()) {
		return inner
	}
	return nil
}

func printReduce(p *asmprinter.Printer, op ReduceOp) {
	n, applied := op.NumOperands()/2, appliedOp(op)
	for i := range n {
		p.Comma(i)
		p.Text("(")
		p.Value(op.Operand(i))
		p.Text(" init: ")
		p.Value(op.Operand(n + i))
		p.Text(")")
	}
	if applied != nil {
		p.Text(" applies " + applied.Name())
	}
	p.Text(" across dimensions = ")
	printInts(&p.Printer, op.Dimensions())
	p.AttrDict(op.Operation, "dimensions")
	p.Text(" : ")
	if printSignature(p, op.Operation); applied != nil {
		return
	}
	p.Newline()
	p.Text(" reducer")
	args := op.Region(0).Entry().ArgumentRange()
	for i := range args.Len() / 2 {
		p.Text("(")
		p.Argument(args.At(i), attrs.DictionaryAttr{})
		p.Text(", ")
		p.Argument(args.At(args.Len()/2+i), attrs.DictionaryAttr{})
		p.Text(") ")
	}
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
}

func parseWhile(p *parser.Parser, s *ir.OperationState) {
	var args []parser.Argument
	var inits []parser.Operand
	p.List("()", func() {
		args = append(args, p.Argument())
		p.Expect("=")
		inits = append(inits, p.Operand())
	})
	if len(args) > 0 {
		p.Expect(":")
		pos := p.Pos()
		if s.ResultTypes = p.Types(s.ResultTypes); len(s.ResultTypes) != len(args) {
			p.ErrorAt(pos, "expected %d types, found %d", len(args), len(s.ResultTypes))
		}
		s.Operands = p.ResolveAll(inits, s.ResultTypes...)
	}
	for i := range args {
		args[i].Type = s.ResultTypes[i]
	}
	p.AttrDictWithKeyword(s)
	p.Expect("cond")
	p.Region(s.AddRegion(), args...)
	p.Expect("do")
	p.Region(s.AddRegion(), args...)
}

func printWhile(p *asmprinter.Printer, op WhileOp) {
	carried := op.OperandRange().Types()
	for _, other := range [...]ir.Range{op.ResultRange(), op.Region(0).Entry().ArgumentRange(), op.Region(1).Entry().ArgumentRange()} {
		if !slices.Equal(other.Types(), carried) {
			p.Generic(op.Operation) // the syntax has one list of types
			return
		}
	}
	p.Text("(")
	for i, arg := range op.Region(0).Entry().ArgumentRange().All() {
		p.Comma(i)
		p.Value(arg)
		p.Text(" = ")
		p.Value(op.Operand(i))
	}
	if p.Text(")"); op.NumOperands() > 0 {
		p.Text(" : ")
		p.TypesOf(op.OperandRange())
	}
	p.AttrDictWithKeyword(op.Operation)
	p.Newline()
	p.Text("cond ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
	p.Text(" do ")
	p.Region(op.Region(1), asmprinter.RegionOptions{HideArguments: true})
}

// nameCarried names both regions' arguments alike, as the syntax shows them once.
func nameCarried(_ WhileOp, r *ir.Region, name func(*ir.Value, string)) {
	for arg := range r.Entry().ArgumentRange().Values() {
		name(arg, "iterArg")
	}
}

func hasAttrs(op *ir.Operation) bool {
	for range op.Attrs() {
		return true
	}
	return false
}
