package ir

import (
	"cmp"
	"slices"

	"github.com/go-mlir/mlir/internal/errlist"
	"github.com/go-mlir/mlir/internal/parallel"
)

func (v *verifier) inParallel(ops []*Operation) error {
	if len(ops) == 0 {
		return nil
	}
	errs, users := make([]error, len(ops)), make([][]*Operation, len(ops))
	check := func(i int) {
		nested := verifier{ctx: v.ctx, root: ops[i], hasSiblings: v.hasSiblings || len(ops) >= 8}
		errs[i] = nested.run()
		users[i] = nested.symbolUsers
	}
	if worthThreads(ops) {
		parallel.For(v.ctx, len(ops), check)
	} else {
		for i := range ops {
			check(i)
		}
	}
	if err := v.ctx.Err(); err != nil {
		return err
	}
	if errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil }); len(errs) == 1 {
		return errs[0]
	}
	for _, list := range users {
		v.symbolUsers = append(v.symbolUsers, list...)
	}
	return errlist.Join(errs...)
}

// worthThreads reports whether ops hold enough to pay for starting goroutines.
func worthThreads(ops []*Operation) bool {
	size := 0
	for _, op := range ops {
		for _, r := range regionsOf(op) {
			if r.first != nil {
				size += r.numBlocks + r.first.numOps
			}
		}
	}
	return size > 256
}

// opsInRun is the fewest ops of one block that a goroutine takes at a time.
const opsInRun = 2048

// runsInParallel does for a long block what [verifier.ops] does.
func (v *verifier) runsInParallel(b *Block, isolated *[]*Operation) error {
	type run struct {
		verifier
		first    *Operation
		isolated []*Operation
		err      error
		panicked bool
	}
	var runs []run
	size := max(opsInRun, b.numOps/(2*parallel.Workers(v.ctx))+1)
	for op, i := b.first, 0; ; op, i = op.next, i+1 {
		if i%size == 0 {
			runs = append(runs, run{verifier: verifier{ctx: v.ctx, root: v.root, hasSiblings: true}, first: op})
			if i+size >= b.numOps {
				break
			}
		}
	}
	reachable := v.dominance.IsReachable(b)
	check := func(i int) {
		var end *Operation
		if i+1 < len(runs) {
			end = runs[i+1].first
		}
		runs[i].err = runs[i].ops(runs[i].first, end, reachable, &runs[i].isolated)
	}
	parallel.For(v.ctx, len(runs), func(i int) {
		// A check may count on the ops before its own, whose fault then comes first.
		defer func() { runs[i].panicked = recover() != nil }()
		check(i)
	})
	for i := range runs {
		r := &runs[i]
		if r.panicked {
			check(i)
		}
		if r.err != nil {
			return r.err
		}
		v.notIsolated, v.notDominant = cmp.Or(v.notIsolated, r.notIsolated), cmp.Or(v.notDominant, r.notDominant)
		v.symbolUsers, *isolated = append(v.symbolUsers, r.symbolUsers...), append(*isolated, r.isolated...)
	}
	return nil
}
