// Package hlo has the passes that take a model from the ops that JAX writes to
// plain StableHLO with fixed sizes. Package tolinalg goes on from there.
package hlo

import "github.com/go-mlir/mlir/pass"

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{
		pass.Configurable(CHLOToStableHLO),
		pass.Configurable(CompositeToCall),
		pass.Configurable(RefineArguments),
		pass.Configurable(RefineShapes),
		pass.Configurable(Simplify),
	}
}
