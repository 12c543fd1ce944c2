package bufferization

import (
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// A source is an operand whose buffer a value shares.
type source struct {
	*useNode
	Alias
}

const (
	manyOperands = 8
	manyAliases  = 64
)

// A wideOp spares asking all of an op's many operands about each of its values.
type wideOp struct {
	feeders map[*ir.Value][]*useNode
	// broad has the operands with so many aliases that they are taken to have all.
	broad []source
}

func (a *Analysis) wideOpOf(n *opNode) *wideOp {
	if n.wide != nil {
		return n.wide
	}
	w := &wideOp{feeders: map[*ir.Value][]*useNode{}}
	for u := range n.tensorUses() {
		aliases := a.aliases(u)
		if len(aliases) > manyAliases {
			w.broad = append(w.broad, source{u, Alias{Part: true, Maybe: true}})
			continue
		}
		for _, alias := range aliases {
			if list := w.feeders[alias.Value]; len(list) == 0 || list[len(list)-1] != u {
				w.feeders[alias.Value] = append(list, u)
			}
		}
	}
	n.wide = w
	return w
}

func (a *Analysis) sources(v *valueNode) (list []source) {
	if v.owner == nil {
		return nil
	}
	add := func(u *useNode) {
		for _, alias := range a.aliases(u) {
			if alias.Value == v.value {
				list = append(list, source{u, alias})
			}
		}
	}
	if len(v.owner.uses) > manyOperands {
		w := a.wideOpOf(v.owner)
		list = slices.Clip(w.broad)
		for _, u := range w.feeders[v.value] {
			add(u)
		}
	} else {
		for u := range v.owner.tensorUses() {
			add(u)
		}
	}
	if m := v.model(); m != nil && m.Sources != nil {
		for _, use := range m.Sources(v.value) {
			if u := a.useOf(use); u != nil {
				add(u)
			}
		}
	}
	return list
}
