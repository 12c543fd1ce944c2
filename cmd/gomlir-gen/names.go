package main

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-mlir/mlir/ir"
)

// reserved is what a view or an adaptor has before any accessor. It is fixed:
// a longer list would rename accessors in users' packages.
var reserved = strings.Fields(`
	Adaptor Attr Attrs Block Clone Contains Context DiscardableAttrs Erase Errorf Has HasUses Info
	InherentAttrs IsBefore IsErased Loc MoveTo Name Next NumOperands NumRegions NumResults NumSuccessors
	OpName OpOperand OpOperands Operand OperandGroup OperandRange Operands Operation ParentOp ParentRegion
	Prev Properties Property Region Regions ReplaceAllUses ReplaceOperands Result ResultGroup ResultRange
	Results SetAttr SetLoc SetOperand SetOperandGroup SetProperties SetProperty SetSource SetSuccessor
	Source String Successor Successors`)

// spellings has the words that Go writes with more than one capital. Like
// reserved, it is fixed.
var spellings = map[string]string{
	"abi": "ABI", "api": "API", "cpu": "CPU", "dma": "DMA", "gpu": "GPU", "id": "ID", "ids": "IDs",
	"io": "IO", "ir": "IR", "json": "JSON", "lhs": "LHS", "llvm": "LLVM", "memref": "MemRef",
	"memrefs": "MemRefs", "rhs": "RHS", "url": "URL",
}

var (
	wordPattern = regexp.MustCompile(`\p{Lu}*[\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{Nd}]+|\p{Lu}+`)
	rankSuffix  = regexp.MustCompile(`[0-9]d$`)
)

// exported spells a name in snake or camel case as an exported Go name.
func exported(name string) string {
	var out string
	for _, word := range wordPattern.FindAllString(name, -1) {
		if spelling, ok := spellings[strings.ToLower(word)]; ok {
			out += spelling
			continue
		}
		first, size := utf8.DecodeRuneInString(word)
		out += rankSuffix.ReplaceAllStringFunc(string(unicode.ToUpper(first))+word[size:], strings.ToUpper)
	}
	if !token.IsExported(out) {
		return "X" + out
	}
	return out
}

// unexported is like exported, for a parameter.
func unexported(name string) string {
	out := exported(name)
	if word := wordPattern.FindString(name); word != "" && strings.HasPrefix(out, exported(word)) {
		return strings.ToLower(exported(word)) + out[len(exported(word)):]
	}
	return strings.ToLower(out)
}

// A suffix tells the kind of a part whose own name is taken.
type suffix struct{ one, many string }

var (
	valueSuffix     = suffix{"Value", "Values"}
	typeSuffix      = suffix{"Type", "Types"}
	attrSuffix      = suffix{"Attr", "Attrs"}
	regionSuffix    = suffix{"Body", "Bodies"}
	successorSuffix = suffix{"Block", "Blocks"}
)

func (s suffix) add(name string, arity ir.Arity) string {
	if arity != ir.Variadic {
		return name + s.one
	}
	if len(name) > 3 && !strings.HasSuffix(name, "ss") && !strings.HasSuffix(name, "es") {
		name = strings.TrimSuffix(name, "s")
	}
	return name + s.many
}

// accessor returns the name of a part's getter.
func accessor(name string, arity ir.Arity, s suffix) string {
	if name = exported(name); slices.Contains(reserved, name) {
		return s.add(name, arity)
	}
	return name
}

// oneLine makes any text fit for a line of a comment or of a table.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}), " ")
}

// sentence is like oneLine, and ends the text with a stop.
func sentence(text string) string {
	if text = oneLine(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
