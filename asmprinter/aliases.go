package asmprinter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// aliases finds the nodes that are printed by name. They are numbered in the
// order in which the text mentions them, which a dry run of the printer finds.
type aliases struct {
	index    map[types.Node]*alias // the nodes that are, or hold, an aliased one
	holds    map[types.Node]bool
	list     []*alias
	mentions []types.Node // the outermost new nodes that a forked printer has met
	parent   *alias
	deferred bool // the node in hand is the location of an op
	lastType types.Type
	lastAttr [2]types.Attribute
	recent   [4]types.Node // known to have no alias in them, and quicker to compare than to look up
	turn     int
}

type alias struct {
	node     types.Node
	name     string // "" for a node that only holds aliased ones
	depth    int
	deferred bool // defined after the ops
	children []*alias
}

func aliasName(n types.Node) string {
	if named, ok := n.(types.Aliased); ok {
		return named.AliasName()
	}
	return ""
}

// matters reports whether n is or holds a node with an alias.
func (a *aliases) matters(n types.Node) bool {
	switch n := n.(type) {
	case nil, types.IntegerType, types.FloatType, types.IndexType, attrs.IntegerAttr, attrs.FloatAttr,
		attrs.SymbolRefAttr, attrs.DenseArrayAttr, attrs.UnitAttr:
		return false
	case attrs.StringAttr:
		return a.matters(n.Type())
	case attrs.Location:
		return true
	}
	if slices.Contains(a.recent[:], n) {
		return false
	}
	holds, known := a.holds[n]
	if known {
		if !holds {
			a.recent[a.turn%len(a.recent)] = n
			a.turn++
		}
		return holds
	}
	holds = aliasName(n) != ""
	a.holds[n] = holds // a recursive type meets itself
	if c, ok := n.(types.Composite); ok && !holds {
		for nested := range c.Nested() {
			holds = holds || a.matters(nested)
		}
		a.holds[n] = holds
	}
	return holds
}

func (a *aliases) isNew(n types.Node) bool {
	if !a.matters(n) {
		return false
	}
	known := a.index[n]
	return known == nil || known.deferred
}

func (a *aliases) isNewType(t types.Type) bool {
	switch t.(type) {
	case types.IntegerType, types.FloatType, types.IndexType:
		return false
	}
	if handle.Same(t, a.lastType) {
		return false
	}
	if a.isNew(t) {
		return true
	}
	a.lastType = t
	return false
}

// hasNew reports whether printing op, which has no regions, could find an alias.
func (a *aliases) hasNew(op *ir.Operation) bool {
	for i := range op.NumResults() {
		if a.isNewType(op.Result(i).Type()) {
			return true
		}
	}
	for i := range op.NumOperands() {
		if a.isNewType(op.OpOperand(i).Get().Type()) {
			return true
		}
	}
	for i := range op.Info().NumProperties() {
		if property := op.Property(i); property != nil && !handle.Same(property, a.lastAttr[i%2]) {
			if a.isNew(property) {
				return true
			}
			a.lastAttr[i%2] = property
		}
	}
	for _, value := range op.DiscardableAttrs() {
		if a.isNew(value) {
			return true
		}
	}
	return !op.Info().IsRegistered() && op.Properties() != nil || derivedOf(op).Value != nil
}

func (p *Printer) startDryRun() {
	p.aliases.index, p.aliases.holds = map[types.Node]*alias{}, map[types.Node]bool{}
	p.out.Dry, p.out.Alias = true, p.visit
}

func (p *Printer) collectAliases(op *ir.Operation) {
	a := &p.aliases
	p.startDryRun()
	p.collectOp(op)
	p.out.Dry, p.out.Alias, p.out.Buf = false, nil, p.out.Buf[:0]
	a.holds = nil
	if len(a.list) == 0 {
		return
	}
	sigil := func(n types.Node) string {
		if _, ok := n.(types.Type); ok {
			return "!"
		}
		return "#"
	}
	for _, x := range a.list {
		x.name = sigil(x.node) + strings.ReplaceAll(sanitize(x.name), ".", "2E")
		if isDigit(x.name[len(x.name)-1]) {
			x.name += "_"
		}
	}
	slices.SortStableFunc(a.list, func(x, y *alias) int { return cmp.Or(x.depth-y.depth, strings.Compare(x.name, y.name)) })
	counts := map[string]int{}
	for _, x := range a.list {
		if counts[x.name]++; counts[x.name] > 1 {
			x.name += strconv.Itoa(counts[x.name] - 1)
		}
	}
	p.out.Alias = p.printAlias
}

func (p *Printer) collectOps(first, end *ir.Operation) {
	for op := first; op != end; op = op.Next() {
		p.collectOp(op)
	}
}

func (p *Printer) collectOp(op *ir.Operation) {
	if p.options.DebugInfo {
		p.aliases.deferred = true
		p.visit(op.Loc())
		p.aliases.deferred = false
	}
	if op.NumRegions() > 0 || p.aliases.hasNew(op) {
		start := len(p.out.Buf)
		p.body(op)
		p.out.Buf = p.out.Buf[:start]
	}
}

func (p *Printer) collectGeneric(op *ir.Operation) {
	for r := range op.Regions() {
		p.Region(r, RegionOptions{})
	}
	p.FunctionalType(op.OperandRange(), op.ResultRange())
	if derived := derivedOf(op); derived.Value != nil {
		p.Attribute(derived.Value)
		p.AttrDict(op, derived.Name)
	} else {
		p.AttrDict(op)
	}
}

// visit is the dry run's view of each node that would be printed.
func (p *Printer) visit(printed printing.Node) bool {
	a, n := &p.aliases, printed.(types.Node)
	if !a.matters(n) {
		p.char('.') // custom syntax may look at whether anything was written
		return true
	}
	x := a.index[n]
	if x == nil {
		x = &alias{node: n, name: aliasName(n), deferred: a.deferred}
		if a.index[n] = x; x.name != "" {
			x.depth, a.list = 1, append(a.list, x)
		}
		if p.forked && a.parent == nil {
			a.mentions = append(a.mentions, n)
		}
		parent, start := a.parent, len(p.out.Buf)
		a.parent = x
		p.definition(n)
		a.parent, p.out.Buf = parent, p.out.Buf[:start]
	} else if !a.deferred {
		x.hoist()
	}
	if parent := a.parent; parent != nil && x.depth > 0 {
		parent.depth, parent.children = max(parent.depth, x.depth+1), append(parent.children, x)
	}
	p.char('.')
	return true
}

// hoist moves the definitions of x and of what it holds to the top of the file.
func (x *alias) hoist() {
	if x.deferred {
		x.deferred = false
		for _, child := range x.children {
			child.hoist()
		}
	}
}

// definition writes n in full, with aliases for what it holds.
func (p *Printer) definition(n types.Node) {
	inner := p.out.Alias
	p.out.Alias = func(printing.Node) bool {
		p.out.Alias = inner
		return false
	}
	if t, ok := n.(types.Type); ok {
		p.Type(t)
	} else {
		p.Attribute(n.(types.Attribute))
	}
}

func (p *Printer) printAlias(n printing.Node) bool {
	if _, ok := n.(types.Aliased); !ok {
		return false
	}
	x := p.aliases.index[n.(types.Node)]
	if x == nil || x.name == "" {
		return false
	}
	p.Text(x.name)
	return true
}

func (p *Printer) printAliases(deferred bool) {
	for _, x := range p.aliases.list {
		if x.deferred == deferred {
			p.Text(x.name)
			p.Text(" = ")
			p.definition(x.node)
			p.endLine()
			p.out.MaySpill()
		}
	}
}
