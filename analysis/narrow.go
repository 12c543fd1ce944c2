package analysis

import (
	"context"

	"github.com/go-mlir/mlir/ir"
)

// A source is one of the ways in which a value gets its fact.
type source struct {
	kind sourceKind
	from *ir.Value
	at   *ir.Operation
	when condition
}

type sourceKind uint8

const (
	passed      sourceKind = iota // from is handed over by at
	produced                      // Argument gives it
	transferred                   // Transfer gives it
	settled                       // it is not worked out again
)

// narrowings bounds the rounds of narrowing.
const narrowings = 4

// narrow takes back what widening gave away, by working each fact out again from
// its sources. Facts that hold give facts that hold, so it may stop at any time.
func (s *solver[T]) narrow(ctx context.Context) {
	s.sources = map[*ir.Value][]source{}
	s.enterAll(s.root)
	s.sweep(ctx, s.root, true)
	for range narrowings {
		if s.err != nil || !s.sweep(ctx, s.root, false) {
			break
		}
	}
}

// sweep goes through what holder holds, to note the sources or to use them. It
// reports whether a fact changed.
func (s *solver[T]) sweep(ctx context.Context, holder *ir.Operation, note bool) (changed bool) {
	for i := range holder.NumRegions() {
		for _, b := range s.order.of(holder.Region(i)) {
			if !s.facts.reachable.Get(b) {
				continue
			}
			changed = !note && s.rework(b.ArgumentRange()) || changed
			for op := b.First(); op != nil && s.err == nil; op = op.Next() {
				changed = s.sweep(ctx, op, note) || changed
				if s.current = op; note {
					s.visit(op)
				} else {
					changed = s.rework(op.ResultRange()) || changed
				}
				s.tick(ctx)
			}
		}
	}
	return changed
}

func (s *solver[T]) rework(values ir.Range) (changed bool) {
	for i := range values.Len() {
		v := values.At(i)
		old, ok := s.facts.values.Lookup(v)
		if !ok {
			continue
		}
		fact := old
		for j, from := range s.sources[v] {
			next := old
			switch s.current = from.at; from.kind {
			case passed:
				next, _ = s.handed(from.from, from.when)
			case produced:
				next = s.argument(v)
			case transferred:
				if i == 0 {
					s.compute(from.at)
				}
				next = s.results[i]
			case settled:
			}
			if j > 0 {
				next = s.join(v, fact, next)
			}
			fact = next
		}
		if fact != old {
			s.facts.values.Set(v, fact)
			changed = true
		}
	}
	return changed
}

// noted records a source of v, if that is what the solver is about.
func (s *solver[T]) noted(v *ir.Value, from source) bool {
	if s.sources != nil {
		from.at = s.current
		s.sources[v] = append(s.sources[v], from)
	}
	return s.sources != nil
}
