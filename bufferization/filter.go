package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// A Filter chooses ops by rules, such as linalg.Dialect.Contains,
// ir.Is[linalg.FillOp], [ir.Named] or any other predicate. With no allow rule, all
// that is not denied is allowed. With any, an op must match an allow rule and no
// deny rule. The zero value allows everything.
type Filter struct {
	allowed, denied []func(*ir.Operation) bool
}

// Allow adds rules for ops to allow.
func (f *Filter) Allow(rules ...func(*ir.Operation) bool) {
	f.allowed = slices.Concat(f.allowed, rules) // so that a copy of f is not affected
}

// Deny adds rules for ops to deny.
func (f *Filter) Deny(rules ...func(*ir.Operation) bool) { f.denied = slices.Concat(f.denied, rules) }

// Allows reports whether op passes.
func (f Filter) Allows(op *ir.Operation) bool {
	matches := func(rule func(*ir.Operation) bool) bool { return rule(op) }
	return (len(f.allowed) == 0 || slices.ContainsFunc(f.allowed, matches)) && !slices.ContainsFunc(f.denied, matches)
}
