package opt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// dumpFlags says when to print the IR between passes.
type dumpFlags struct {
	before, after       []string
	beforeAll, afterAll bool
	onChange, onFailure bool
	wholeModule         bool
}

func (d *dumpFlags) isOn() bool {
	return d.beforeAll || d.afterAll || d.onChange || d.onFailure || len(d.before)+len(d.after) > 0
}

// watchesAfter reports whether the pass may be followed by the IR. A condition
// with no list of passes goes for all of them.
func (d *dumpFlags) watchesAfter(name string) bool {
	return d.afterAll || slices.Contains(d.after, name) || len(d.after) == 0 && (d.onChange || d.onFailure)
}

func (s *session) aroundPass(p pass.Pass, op *ir.Operation, run func() error) error {
	d := &s.flags.dump
	if d.beforeAll || slices.Contains(d.before, p.Name) {
		s.dump("Before "+p.Name, op)
	}
	if !d.watchesAfter(p.Name) {
		return s.timer.measure(p.Name, run)
	}
	var before string
	if d.onChange {
		before = snapshot(op)
	}
	err := s.timer.measure(p.Name, run)
	switch {
	case op.IsErased():
	case err != nil:
		s.dump("After "+p.Name+" Failed", op)
	case d.onChange && snapshot(op) != before, !d.onChange && !d.onFailure:
		s.dump("After "+p.Name, op)
	}
	return err
}

func snapshot(op *ir.Operation) string {
	return asmprinter.String(op, asmprinter.Options{Generic: true, DebugInfo: true, LocalScope: op.ParentOp() != nil})
}

func (s *session) dump(title string, op *ir.Operation) {
	if s.flags.dump.wholeModule {
		symbol, named := ir.SymbolName(op)
		if named {
			symbol = ": @" + symbol
		}
		title += fmt.Sprintf(" ('%s' operation%s)", op.Name(), symbol)
		for op.ParentOp() != nil {
			op = op.ParentOp()
		}
	}
	options := s.flags.print
	options.LocalScope = options.LocalScope || op.ParentOp() != nil
	s.log(fmt.Sprintf("// -----// IR Dump %s //----- //\n%s\n\n", title, trimNewlines(asmprinter.String(op, options))))
}

func trimNewlines(text string) string { return strings.TrimRight(text, "\n") }
