package ir

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/parallel"
)

// Verify checks op and all that it holds: each op's own rules, terminators,
// dominance, isolation and symbols. Long blocks, and ops that are isolated from
// above, are checked in parallel, and the first fault of each isolated op is reported, in order.
// After 100 faults, a last error gives the number of the others.
func Verify(ctx context.Context, op *Operation) error {
	if op.IsErased() {
		return op.Errorf("was erased")
	}
	v := verifier{ctx: ctx, root: op}
	return v.run()
}

// WithoutThreads returns a context under which verifying and passes stay on the
// calling goroutine.
func WithoutThreads(ctx context.Context) context.Context { return parallel.Disable(ctx) }

// A verifier checks one op, but for the isolated ops inside it. All is done in
// one walk; faults in the use of values wait until the structure has passed.
type verifier struct {
	ctx         context.Context
	root        *Operation
	dominance   Dominance
	notIsolated error
	notDominant error
	symbolUsers []*Operation                       // waiting for the scope around them
	checks      map[*OpSpec]func(*Operation) error // from NewVerifier
	visited     int
	hasSiblings bool // other goroutines are verifying too
}

func (v *verifier) run() error {
	if err := v.op(v.root); err != nil {
		return err
	}
	return v.notDominant
}

func (v *verifier) op(op *Operation) error {
	if v.visited++; v.visited%1024 == 1 {
		if err := v.ctx.Err(); err != nil {
			return err
		}
	}
	if err := v.enter(op); err != nil {
		return locate(err, op.Name(), op.loc)
	}
	spec := op.info.spec
	if spec != nil && spec.VerifySymbolUses != nil {
		v.symbolUsers = append(v.symbolUsers, op)
	}
	if op.NumRegions() == 0 {
		return leave(op)
	}
	mark := len(v.symbolUsers)
	var isolated []*Operation
	for _, r := range regionsOf(op) {
		for b := r.first; b != nil; b = b.next {
			if err := v.block(b, &isolated); err != nil {
				return err
			}
		}
	}
	if err := v.inParallel(isolated); err != nil {
		return err
	}
	if op == v.root && v.notIsolated != nil {
		return v.notIsolated
	}
	if spec == nil && op.NumRegions() == 1 {
		// It may be a symbol table or not, so there is no telling what a name in it means.
		v.symbolUsers = v.symbolUsers[:mark]
	}
	if op.Has(SymbolScope) {
		if err := verifyScope(op, v.symbolUsers[mark:]); err != nil {
			return err
		}
		v.symbolUsers = v.symbolUsers[:mark]
	}
	return leave(op)
}

// leave checks what depends on the ops inside op.
func leave(op *Operation) (err error) {
	if spec := op.info.spec; spec != nil && spec.VerifyRegions != nil {
		err = spec.VerifyRegions(op)
	}
	if err == nil && op.info.hasAttached {
		err = verifyAttached(op, true)
	}
	if err == nil {
		return nil
	}
	return locate(err, op.Name(), op.loc)
}

func verifyAttached(op *Operation, afterRegions bool) error {
	if verify := op.Context().config.VerifyAttached; verify != nil {
		return verify(op, afterRegions)
	}
	return nil
}

// enter checks what does not depend on the ops inside op.
func (v *verifier) enter(op *Operation) error {
	operands := operandsOf(op)
	for i := range operands {
		if operands[i].Get() == nil {
			return op.Errorf("has no value for operand #%d", i)
		}
	}
	if op.info == placeholderInfo {
		return errors.New("stands for an op that a builder failed to make")
	}
	for _, a := range discardableOf(op) {
		if prefix, _, ok := strings.Cut(a.Name, "."); ok {
			if d := op.Context().Dialect(prefix); d != nil && d.spec.VerifyAttr != nil {
				if err := d.spec.VerifyAttr(op, a); err != nil {
					return err
				}
			}
		}
	}
	if spec := op.info.spec; spec != nil {
		if err := verifyRegistered(op, spec); err != nil {
			return err
		}
		if spec.NewVerifier != nil {
			if err := v.checkFor(spec)(op); err != nil {
				return err
			}
		}
	}
	if op.info.hasAttached {
		if err := verifyAttached(op, false); err != nil {
			return err
		}
	}
	for i, r := range regionsOf(op) {
		if r.numBlocks > 1 && op.Has(GraphRegions) {
			return op.Errorf("expected at most one block in graph region #%d, found %d", i, r.numBlocks)
		}
		if r.first != nil && r.first.HasPredecessors() {
			return op.Errorf("has a branch to the entry block of region #%d", i)
		}
	}
	return nil
}

func (v *verifier) checkFor(spec *OpSpec) func(*Operation) error {
	if v.checks == nil {
		v.checks = map[*OpSpec]func(*Operation) error{}
	}
	if v.checks[spec] == nil {
		v.checks[spec] = spec.NewVerifier()
	}
	return v.checks[spec]
}

func verifyRegistered(op *Operation, spec *OpSpec) error {
	if spec.VerifySignature != nil {
		if err := spec.VerifySignature(op); err != nil {
			return err
		}
	}
	if op.info.Has(Terminator) && (op.block == nil || op.next != nil) {
		return op.Errorf("must be the last op of a block")
	}
	if op.info.Has(Symbol) {
		if err := verifySymbol(op); err != nil {
			return err
		}
	}
	if spec.Verify != nil {
		return spec.Verify(op)
	}
	return nil
}

func (v *verifier) block(b *Block, isolated *[]*Operation) error {
	owner := b.parent.parent
	needsTerminator := b.parent.numBlocks > 1 || !owner.info.MightHave(NoTerminator)
	if b.first == nil && needsTerminator {
		return owner.Errorf("has an empty block, which needs at least a terminator")
	}
	var err error
	if b.numOps >= 2*opsInRun && !v.hasSiblings && parallel.Workers(v.ctx) > 1 {
		err = v.runsInParallel(b, isolated)
	} else {
		err = v.ops(b.first, nil, v.dominance.IsReachable(b), isolated)
	}
	if err != nil {
		return err
	}
	for i := 0; b.last != nil && i < b.last.NumSuccessors(); i++ {
		if b.last.Successor(i).Parent() != b.parent {
			return b.last.Errorf("branches to a block of another region")
		}
	}
	if needsTerminator && b.Terminator() == nil {
		return b.last.Errorf("ends a block of '%s', but is not a terminator", owner.Name())
	}
	return nil
}

// ops checks the ops of one block from first up to end, and lists those that are isolated.
func (v *verifier) ops(first, end *Operation, reachable bool, isolated *[]*Operation) error {
	for op := first; op != end; op = op.next {
		b := op.block
		if op.NumSuccessors() > 0 && op.next != nil {
			return op.Errorf("has successors, so it must be the last op of its block")
		}
		operands := operandsOf(op)
		for i := range operands {
			// Most values come from earlier in the same block.
			switch value := operands[i].Get(); {
			case value == nil:
			case value.isArg && value.ownerBlock() == b:
			case !value.isArg && value.ownerOp().block == b && value.ownerOp().order < op.order:
			default:
				v.use(op, i, reachable)
			}
		}
		if op.NumRegions() > 0 && op.info.Has(IsolatedFromAbove) {
			*isolated = append(*isolated, op)
		} else if err := v.op(op); err != nil {
			return err
		}
	}
	return nil
}

// use checks that the i'th operand of op is in scope and dominates it.
func (v *verifier) use(op *Operation, i int, reachable bool) {
	value := op.Operand(i)
	if v.notIsolated == nil && v.root.Has(IsolatedFromAbove) && !v.root.Contains(value.Block().ParentOp()) {
		v.notIsolated = WithNote(op.Errorf("uses a value from outside '%s' as operand #%d", v.root.Name(), i),
			v.root.loc, "'%s' is isolated from above", v.root.Name())
	}
	if v.notDominant == nil && (reachable && !v.dominance.IsAvailable(value, op) || !reachable && !inScope(value, op)) {
		v.notDominant = WithNote(op.Errorf("uses operand #%d where its definition does not dominate it", i),
			value.Loc(), "it is %v, defined here", value)
	}
}

// inScope reports whether op can name value, which is all that is asked of it in an
// unreachable block.
func inScope(value *Value, op *Operation) bool {
	for home := value.Block(); op != nil && home != nil; op = op.ParentOp() {
		if op.ParentRegion() == home.parent {
			return true
		}
	}
	return false
}

func verifySymbol(op *Operation) error {
	if _, ok := SymbolName(op); !ok {
		if op.Has(OptionalSymbol) && op.Attr(symbolNameAttr) == nil {
			return nil
		}
		return op.Errorf("needs a string attribute '%s'", symbolNameAttr)
	}
	if a := op.Attr(visibilityAttr); a != nil {
		if _, ok := a.(attrs.StringAttr); !ok || !slices.Contains([]Visibility{Public, Private, Nested}, SymbolVisibility(op)) {
			return op.Errorf(`expected the visibility "public", "private" or "nested", found %v`, a)
		}
	}
	if parent := op.ParentOp(); parent != nil && !parent.info.MightHave(SymbolScope) {
		return op.Errorf("is a symbol, so it must be directly in a symbol table, not in '%s'", parent.Name())
	}
	return nil
}

func verifyScope(scope *Operation, users []*Operation) error {
	if scope.NumRegions() != 1 || scope.Region(0).numBlocks != 1 {
		return scope.Errorf("is a symbol table, so it needs one region of one block")
	}
	var symbols Symbols
	table := symbols.Table(scope)
	for op := range scope.Region(0).Ops() {
		if name, ok := SymbolName(op); ok && table.Lookup(name) != op {
			return WithNote(Errorf(op.loc, "symbol @%s is defined twice", name), table.Lookup(name).loc, "the first definition is here")
		}
	}
	for _, op := range users {
		if err := op.info.spec.VerifySymbolUses(op, &symbols); err != nil {
			return locate(err, op.Name(), op.loc)
		}
	}
	return nil
}
