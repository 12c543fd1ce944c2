// Package transforms has the passes that serve any dialect. They know ops only
// by their traits and interfaces, and leave alone those that they cannot judge.
package transforms

import "github.com/go-mlir/mlir/pass"

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{
		pass.Configurable(BufferHoisting),
		pass.Configurable(BufferLoopHoisting),
		pass.Configurable(Canonicalize),
		pass.Configurable(CSE),
		pass.Configurable(Inline),
		pass.Configurable(LICM),
		pass.Configurable(PrintOpStats),
		pass.Configurable(PromoteBuffersToStack),
		pass.Configurable(ReconcileCasts),
		pass.Configurable(RemoveDeadValues),
		pass.Configurable(SCCP),
		pass.Configurable(StripDebugInfo),
		pass.Configurable(SymbolDCE),
		pass.Configurable(SymbolPrivatize),
		pass.Configurable(ViewOpGraph),
	}
}
