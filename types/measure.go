package types

import "github.com/go-mlir/mlir/internal/printing"

func init() { printing.Measure = measure }

// measure prints each distinct part of root once, to find the length of the whole.
func measure(root any, aliases bool) (full, distinct float64) {
	lengths := map[printing.Node]float64{}
	var p Printer
	s := p.own()
	s.Dry = true
	s.Alias = func(n printing.Node) bool {
		if named, ok := n.(Aliased); aliases && ok && n != root && named.AliasName() != "" {
			return true
		}
		if _, ok := n.(Composite); !ok {
			return false
		}
		length, known := lengths[n]
		if !known {
			lengths[n] = 0 // a recursive type meets itself
			before, start := full, len(s.Buf)
			p.spellOut(n.(Node))
			own := float64(len(s.Buf) - start)
			if bulk, ok := n.(interface{ Raw() string }); ok {
				own += float64(len(bulk.Raw()))
			}
			length, distinct = full-before+own, distinct+own
			lengths[n], full, s.Buf = length, before, s.Buf[:start]
		}
		full = min(full+length, 1e30)
		return true
	}
	p.node(root.(Node))
	return full, distinct
}

// spellOut writes n, and offers only its parts to the hook for aliases.
func (p *Printer) spellOut(n Node) {
	s := p.own()
	hook := s.Alias
	s.Alias = func(printing.Node) bool {
		s.Alias = hook
		return false
	}
	p.node(n)
	s.Alias = hook
}
