package opt

import (
	"context"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// roundtrip checks that op reads back the same from both of its printed forms.
func roundtrip(ctx context.Context, op *ir.Operation) error {
	for _, form := range []string{"generic", "custom"} {
		// Custom forms have no place for some locations.
		generic := form == "generic"
		text := asmprinter.String(op, asmprinter.Options{Generic: generic, DebugInfo: generic, AssumeVerified: true})
		reread, err := parser.Parse(ctx, op.Context(), "<"+form+" form>", text, parser.Options{NoImplicitModule: true})
		if err != nil {
			failure := &ir.Diagnostic{Loc: op.Loc(), Msg: "the " + form + " form does not read back"}
			for d := range ir.Diagnostics(err) {
				failure.Notes = append(failure.Notes, &ir.Diagnostic{Severity: ir.Note, Loc: d.Loc, Msg: d.Msg, SourceLine: d.SourceLine})
			}
			return failure
		}
		// Text has the last word: a sum in an affine map may be regrouped unseen.
		plain := asmprinter.Options{Generic: true, DebugInfo: generic}
		was, is := ir.Equivalence{Locations: generic}.Difference(op, reread)
		if was != nil && asmprinter.String(op, plain) != asmprinter.String(reread, plain) {
			shown := asmprinter.String(is, asmprinter.Options{Generic: true, LocalScope: true, SkipRegions: true})
			return was.Errorf("reads back from its %s form as something else: %s", form, trimNewlines(shown))
		}
	}
	return nil
}
