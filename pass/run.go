package pass

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/internal/errlist"
	"github.com/go-mlir/mlir/internal/parallel"
	"github.com/go-mlir/mlir/ir"
)

// check finds what would stop p from running in c, before anything changes.
func (p Pipeline) check(c *ir.Context) error {
	for i := range p {
		if err := p[i].check(c); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pass) check(c *ir.Context) error {
	if p.kind == single && p.Run == nil {
		return fmt.Errorf("pass '%s' has no Run function", p.Name)
	}
	for _, d := range p.Creates {
		if c.Dialect(d.Name) == nil {
			return fmt.Errorf("pass '%s' creates ops of dialect '%s', which the context lacks", p.Name, d.Name)
		}
	}
	if p.Op != "" && p.Op != anyOp {
		if err := c.LookupOp(p.Op).Err(); err != nil {
			return fmt.Errorf("cannot run passes on '%s': %w", p.Op, err)
		}
	}
	return p.members.check(c)
}

// isFor reports whether p can run on op itself.
func (p *Pass) isFor(op *ir.Operation) bool {
	return p.Op == "" || p.Op == anyOp || p.Op == op.Name()
}

// nestsOn reports whether p, from the op around op, runs on op.
func (p *Pass) nestsOn(op *ir.Operation) bool {
	if p.Op != anyOp {
		return p.Op == op.Name()
	}
	return op.Has(ir.IsolatedFromAbove) &&
		!slices.ContainsFunc(p.members, func(member Pass) bool { return member.kind != nest && !member.isFor(op) })
}

// A runner's methods report whether the IR may have changed.
type runner struct{ Options }

func (r runner) pipeline(ctx context.Context, passes Pipeline, op *ir.Operation, analyses *cache) (changed bool, err error) {
	for i := range passes {
		if err := ctx.Err(); err != nil {
			return changed, err
		}
		p, run := &passes[i], r.here
		if p.kind == nest || !p.isFor(op) {
			run = r.inside
		}
		edited, err := run(ctx, p, op, analyses)
		if changed = changed || edited; err != nil {
			return changed, err
		}
	}
	return changed, nil
}

// here runs p on op itself.
func (r runner) here(ctx context.Context, p *Pass, op *ir.Operation, analyses *cache) (changed bool, err error) {
	if p.kind != single {
		return r.pipeline(ctx, p.members, op, analyses)
	}
	current := &execution{analyses: analyses}
	run := func() error {
		err := call(context.WithValue(ctx, executionKey{}, current), p, op)
		if err != nil || current.unchanged {
			return err
		}
		analyses.keepOnly(current.preserved)
		return r.verify(ctx, op, "pass '"+p.Name+"'")
	}
	if r.Around != nil {
		err = r.Around(*p, op, run)
	} else {
		err = run()
	}
	return !current.unchanged, err
}

// call runs p's function, and gives a failure a position.
func call(ctx context.Context, p *Pass, op *ir.Operation) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = ir.Errorf(op.Loc(), "pass '%s' panicked on '%s': %v\n%s", p.Name, op.Name(), value, debug.Stack())
		}
	}()
	err = p.Run(ctx, op)
	if _, located := errors.AsType[*ir.Diagnostic](err); err == nil || located || errors.Is(err, ctx.Err()) {
		return err
	}
	return ir.Errorf(op.Loc(), "pass '%s' failed on '%s': %w", p.Name, op.Name(), err)
}

func (r runner) verify(ctx context.Context, op *ir.Operation, culprit string) error {
	if r.SkipVerify {
		return nil
	}
	err := ir.Verify(ctx, op)
	if err == nil || ctx.Err() != nil {
		return err
	}
	var faults []error
	for d := range ir.Diagnostics(err) {
		faults = append(faults, ir.WithNote(d, op.Loc(), "found after %s ran on this '%s'", culprit, op.Name()))
	}
	return errors.Join(faults...)
}

// A task is the work on one nested op.
type task struct {
	op       *ir.Operation
	analyses *cache
	changed  bool
	err      error
	mu       sync.Mutex
	emitted  []*ir.Diagnostic
}

func (t *task) emit(d *ir.Diagnostic) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.emitted = append(t.emitted, d)
}

// inside runs p on the ops directly in parent that it is for.
func (r runner) inside(ctx context.Context, p *Pass, parent *ir.Operation, analyses *cache) (changed bool, err error) {
	var tasks []*task
	for region := range parent.Regions() {
		for op := range region.Ops() {
			if !p.nestsOn(op) {
				continue
			}
			if !op.Has(ir.IsolatedFromAbove) {
				return false, op.Errorf("is not known to be isolated from above, so passes cannot be nested on it")
			}
			tasks = append(tasks, &task{op: op, analyses: analyses.of(op)})
		}
	}
	parallel.For(ctx, len(tasks), func(i int) {
		if t := tasks[i]; ctx.Err() == nil {
			t.changed, t.err = r.here(ir.WithHandler(ctx, t.emit), p, t.op, t.analyses)
		}
	})
	var failures []error
	for _, t := range tasks {
		for _, d := range t.emitted {
			ir.Emit(ctx, d)
		}
		if changed = changed || t.changed; t.err != nil {
			failures = append(failures, t.err)
		}
	}
	if err := ctx.Err(); err != nil {
		return changed, err
	}
	if len(failures) > 0 || !changed {
		return changed, errlist.Join(failures...)
	}
	clear(analyses.results)
	// Only from here can a call be checked against a function that has changed.
	return true, r.verify(ctx, parent, "passes nested on '"+p.Op+"'")
}
