package ssa

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A nesting says how deep a region is, and the least depth from which a variable
// can be read in it, or written.
type nesting struct{ depth, reads, writes int }

func (p *promoter) nestingOf(r *ir.Region) nesting {
	n, ok := p.nestings[r]
	if ok || r == nil {
		return n
	}
	op := r.ParentOp()
	n = p.nestingOf(op.ParentRegion())
	n.depth++
	if r.IsGraph() {
		n.reads, n.writes = n.depth+1, n.depth+1
	} else if carrierOf(op) == nil {
		n.writes = n.depth
		// Any other op might keep its region to run later, as a closure does.
		if _, ok := ir.Interface[dialect.RegionBranch](op); !ok && !op.Has(dialect.RecursiveMemoryEffects) {
			n.reads = n.depth
		}
	}
	p.nestings[r] = n
	return n
}

// add finds the blocks and ops where values of v meet, and reports whether it
// can be promoted.
func (p *promoter) add(v *variable) bool {
	home := v.home.Parent()
	n := p.nestingOf(home)
	if n.writes > n.depth {
		return false
	}
	for _, op := range v.loads {
		if p.nestingOf(op.ParentRegion()).reads > n.depth {
			return false
		}
	}
	work := []*ir.Block{v.home}
	for _, use := range v.stores {
		if p.nestingOf(use.Owner().ParentRegion()).writes > n.depth {
			return false
		}
		work = append(work, use.Owner().Block())
	}
	if len(v.loads) == 0 {
		work = nil
	}
	var joins []*join
	for len(work) > 0 {
		from := p.blockOf(work[len(work)-1])
		work = work[:len(work)-1]
		if from.written == v {
			continue
		}
		from.written = v
		for _, to := range from.frontier {
			if to.rigid {
				return false
			}
			if to.last != v {
				to.last, joins, work = v, append(joins, &to.join), append(work, to.block)
			}
		}
		if r := from.block.Parent(); r != home {
			op := r.ParentOp()
			if p.carriers[op] == nil {
				p.carriers[op] = &join{op: op}
			}
			if j := p.carriers[op]; j.last != v {
				j.last, joins, work = v, append(joins, j), append(work, op.Block())
			}
		}
	}
	for _, j := range joins {
		j.phis = append(j.phis, &phi{of: v, at: j})
	}
	p.variables = append(p.variables, v)
	return true
}

// blockOf first works out the dominance frontiers in b's region, if that is new.
func (p *promoter) blockOf(b *ir.Block) *blockInfo {
	if info := p.blocks[b]; info != nil {
		return info
	}
	entry := b.Parent().Entry()
	for to := entry; to != nil; to = to.Next() {
		p.blocks[to] = &blockInfo{join: join{block: to}}
	}
	for to := entry.Next(); to != nil; to = to.Next() {
		info, top := p.blocks[to], p.dominance.Parent(to)
		for use := range to.Uses() {
			if _, ok := ir.Interface[dialect.Branch](use.Owner()); !ok {
				info.rigid = true
			}
			from := use.Owner().Block()
			if !p.dominance.IsReachable(from) {
				continue
			}
			for ; from != top; from = p.dominance.Parent(from) {
				f := p.blocks[from]
				if n := len(f.frontier); n > 0 && f.frontier[n-1] == info {
					break
				}
				f.frontier = append(f.frontier, info)
			}
		}
	}
	return p.blocks[b]
}
