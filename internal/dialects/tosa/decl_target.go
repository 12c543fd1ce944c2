package tosa

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// TargetEnvAttr is #tosa.target_env: the parts of the specification that a target has.
type TargetEnvAttr struct {
	attrs.Interned[TargetEnvParams]
}

// TargetEnvParams are the parameters of [TargetEnvAttr].
type TargetEnvParams struct {
	Version    string             // "1.0" or "1.1.draft"
	Level      string             // "none" or "8k"
	Profiles   types.List[string] // such as "pro_fp"
	Extensions types.List[string] // such as "fft"
}

var targetDef = dialect.AttrDef[TargetEnvAttr, TargetEnvParams]{
	Name: "tosa.target_env", Summary: "The parts of the specification that a target has",
	Parse: parseTarget, Print: printTarget,
}

func parseTarget(p *parser.Parser) (t TargetEnvParams) {
	word := func(choices string) string {
		pos, w := p.Pos(), p.KeywordOrString()
		if !slices.Contains(strings.Split(choices, ", "), w) {
			p.ErrorAt(pos, "expected one of %s, found %q", choices, w)
		}
		return w
	}
	list := func(choices string) types.List[string] {
		var words []string
		p.List("[]", func() { words = append(words, word(choices)) })
		return types.ListOf(words...)
	}
	field := func(before, name string) {
		p.Expect(before)
		p.Expect(name)
		p.Expect("=")
	}
	field("<", "specification_version")
	t.Version = word("1.0, 1.1.draft")
	field(",", "level")
	t.Level = word("none, 8k")
	field(",", "profiles")
	t.Profiles = list("none, pro_int, pro_fp")
	field(",", "extensions")
	t.Extensions = list("none, int16, int4, bf16, fp8e4m3, fp8e5m2, fft, variable, controlflow, doubleround, " +
		"inexactround, dynamic, mxfp, int64, shape")
	p.Expect(">")
	return t
}

func printTarget(p *types.Printer, t TargetEnvParams) {
	p.Text("<specification_version = ")
	p.KeywordOrString(t.Version)
	p.Text(", level = ")
	p.KeywordOrString(t.Level)
	p.Text(", profiles = [" + strings.Join(t.Profiles.Slice(), ", "))
	p.Text("], extensions = [" + strings.Join(t.Extensions.Slice(), ", ") + "]>")
}
