package asmprinter

import (
	"fmt"
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/ptrmap"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// names gives values and blocks their names. Sibling regions reuse numbers, so
// each function is numbered only when it is reached, and then forgotten.
type names struct {
	options *Options
	unique  bool // numbers go on across regions
	lazy    bool
	plain   bool // entry arguments are not in taken, as all below nextArgument are
	argLike bool // some hint could clash with an argument's name
	counters
	scope  *ir.Operation              // its isolated children are not numbered yet
	starts map[*ir.Operation]counters // where their numbers start, if unique
	outer  *names                     // has the names that were given before a fork

	values    ptrmap.Map[*ir.Value, name]
	blocks    ptrmap.Map[*ir.Block, name]
	taken     ptrmap.Map[string, struct{}]
	texts     []string
	firstText int32                   // how many texts come before these, in outer
	opIDs     map[*ir.Operation]int32 // of ops without results, to list them as users

	hints   []hint
	addHint func(*ir.Value, string)
}

type counters struct{ nextValue, nextArgument, nextConflict int32 }

type name struct {
	number int32
	text   int32 // index into texts, plus one; zero to use the number, or argumentText
	member int32 // position in a group of results, plus one; zero if alone
}

const argumentText = -1 // "arg" and the number

type hint struct {
	value *ir.Value
	text  string
}

// A checkpoint is what to go back to after a lazily numbered op.
type checkpoint struct {
	counters
	scope                        *ir.Operation
	values, blocks, taken, texts int
}

var nameSeed = maphash.MakeSeed()

func (n *names) init(options *Options, root *ir.Operation, lazy bool) {
	n.options, n.unique = options, options.Generic || options.UniqueIDs
	n.plain = !options.KeepNames && !options.NameLocPrefix && (options.Generic || !options.UniqueIDs)
	n.lazy = lazy && (!n.unique || n.plain && !options.ValueUsers)
	if n.lazy && n.unique {
		n.starts = map[*ir.Operation]counters{}
	}
	n.addHint = func(v *ir.Value, text string) { n.hints = append(n.hints, hint{v, text}) }
	if root.NumResults() > 0 {
		n.results(root)
	}
	n.enter(root)
}

// fork makes n go on from outer, which must not change while n is in use.
func (n *names) fork(outer *names) {
	*n = names{options: outer.options, unique: outer.unique, lazy: outer.lazy, plain: outer.plain, argLike: outer.argLike, counters: outer.counters,
		scope: outer.scope, starts: map[*ir.Operation]counters{}, outer: outer, firstText: int32(len(outer.texts))}
	n.addHint = func(v *ir.Value, text string) { n.hints = append(n.hints, hint{v, text}) }
}

func (n *names) value(v *ir.Value) *name {
	id, _ := ptrmap.Find(&n.values, v, ptrmap.Hash(v))
	if id == nil && n.outer != nil {
		return n.outer.value(v)
	}
	return id
}

// shadow gives each of args the name of the value in the same position.
func (n *names) shadow(args, values ir.Range) {
	for i := range min(args.Len(), values.Len()) {
		if to, from := n.value(args.At(i)), n.value(values.At(i)); to != nil && from != nil {
			*to = *from
		}
	}
}

func (n *names) isTaken(text string, hash uint32) bool {
	if used, _ := ptrmap.Find(&n.taken, text, hash); used != nil || n.outer != nil && n.outer.isTaken(text, hash) {
		return true
	}
	if digits, ok := strings.CutPrefix(text, "arg"); ok && n.plain {
		i, err := strconv.ParseUint(digits, 10, 31)
		return err == nil && int32(i) < n.nextArgument && strconv.FormatUint(i, 10) == digits
	}
	return false
}

// count advances the counters past all that op holds.
func (c *counters) count(op *ir.Operation) {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			if b.IsEntry() {
				c.nextArgument += int32(b.NumArguments())
			} else {
				c.nextValue += int32(b.NumArguments())
			}
			for inner := b.First(); inner != nil; inner = inner.Next() {
				if c.nextValue += int32(min(inner.NumResults(), 1)); inner.NumRegions() > 0 {
					c.count(inner)
				}
			}
		}
	}
}

func (n *names) isDeferred(op *ir.Operation) bool {
	return n.scope != nil && op.ParentOp() == n.scope && op.Has(ir.IsolatedFromAbove)
}

// enter numbers what op holds.
func (n *names) enter(op *ir.Operation) checkpoint {
	outer := checkpoint{
		n.counters, n.scope, ptrmap.Len(&n.values), ptrmap.Len(&n.blocks), ptrmap.Len(&n.taken), len(n.texts),
	}
	if start, ok := n.starts[op]; ok {
		n.counters = start
	} else if n.outer != nil && n.unique {
		n.counters = n.outer.starts[op]
	}
	if n.scope = nil; n.lazy && op.NumRegions() == 1 {
		n.scope = op
		n.region(op.Region(0))
	} else {
		n.regions(op)
	}
	return outer
}

func (n *names) leave(outer checkpoint) {
	n.counters, n.scope, n.texts = outer.counters, outer.scope, n.texts[:outer.texts]
	ptrmap.Truncate(&n.values, outer.values)
	ptrmap.Truncate(&n.blocks, outer.blocks)
	ptrmap.Truncate(&n.taken, outer.taken)
}

func (n *names) regions(op *ir.Operation) {
	for i := op.NumRegions() - 1; i >= 0; i-- {
		outer, taken := n.counters, ptrmap.Len(&n.taken)
		n.region(op.Region(i))
		if ptrmap.Truncate(&n.taken, taken); !n.unique {
			n.counters = outer
		}
	}
}

// region numbers r's own values, and then the nested regions from last to first.
func (n *names) region(r *ir.Region) {
	syntax := syntaxOf(r.ParentOp())
	if n.hints = n.hints[:0]; syntax != nil && syntax.ArgumentNames != nil && !n.options.Generic {
		syntax.ArgumentNames(r.ParentOp(), r, n.addHint)
	}
	for _, h := range n.hints {
		ptrmap.Add(&n.values, h.value, ptrmap.Hash(h.value), n.name(n.preferred(h.value, h.text)))
	}
	hinted := len(n.hints) > 0
	n.labels(r, syntax)
	parents := make([]*ir.Operation, 0, 8)
	for b := r.Entry(); b != nil; b = b.Next() {
		ptrmap.Reserve(&n.values, b.NumOps()+b.NumArguments())
		for i := range b.NumArguments() {
			n.argument(b.Argument(i), hinted)
		}
		for op := b.First(); op != nil; op = op.Next() {
			if n.results(op); op.NumRegions() > 0 && (n.unique || !n.isDeferred(op)) {
				parents = append(parents, op)
			}
		}
	}
	for i := len(parents) - 1; i >= 0; i-- {
		op := parents[i]
		if n.unique && n.isDeferred(op) {
			n.starts[op] = n.counters
			n.count(op)
		} else {
			n.regions(op)
		}
	}
}

func (n *names) argument(arg *ir.Value, maybeNamed bool) {
	if maybeNamed {
		if known, _ := ptrmap.Find(&n.values, arg, ptrmap.Hash(arg)); known != nil {
			return
		}
	}
	text := ""
	if arg.Block().IsEntry() {
		if n.plain && !n.argLike {
			ptrmap.Add(&n.values, arg, ptrmap.Hash(arg), name{number: n.nextArgument, text: argumentText})
			n.nextArgument++
			return
		}
		text = "arg" + strconv.Itoa(int(n.nextArgument))
		defer func() { n.nextArgument++ }()
	}
	ptrmap.Add(&n.values, arg, ptrmap.Hash(arg), n.name(n.preferred(arg, text)))
}

func (n *names) labels(r *ir.Region, syntax *OpSyntax) {
	var given map[*ir.Block]string
	if syntax != nil && syntax.BlockNames != nil && !n.options.Generic || n.options.KeepNames {
		given = map[*ir.Block]string{}
		if syntax != nil && syntax.BlockNames != nil && !n.options.Generic {
			syntax.BlockNames(r.ParentOp(), func(b *ir.Block, text string) { given[b] = text })
		}
	}
	var taken map[string]bool
	for b, i := r.Entry(), int32(0); b != nil; b, i = b.Next(), i+1 {
		label, text := name{number: i}, given[b]
		if n.options.KeepNames && b.Label() != "" {
			text = b.Label()
		}
		if text != "" && !isNumbered(text) {
			if taken == nil {
				taken = map[string]bool{}
			}
			for text = sanitize(text); taken[text]; {
				text += "_" + strconv.Itoa(int(i))
			}
			taken[text], n.texts = true, append(n.texts, text)
			label.text = n.firstText + int32(len(n.texts))
		}
		ptrmap.Add(&n.blocks, b, ptrmap.Hash(b), label)
	}
}

// preferred returns the name that the options ask for, or else text.
func (n *names) preferred(v *ir.Value, text string) string {
	if n.options.KeepNames && v.Name() != "" {
		return v.Name()
	}
	if n.options.NameLocPrefix {
		return firstName(v.Loc(), text)
	}
	return text
}

func firstName(in attrs.Location, otherwise string) string {
	for node := range types.Preorder(in) {
		if loc, ok := node.(attrs.Location); ok {
			if name, _, ok := loc.Name(); ok {
				return name
			}
		}
	}
	return otherwise
}

func (n *names) results(op *ir.Operation) {
	count := op.NumResults()
	if count == 0 {
		if n.options.ValueUsers {
			if n.opIDs == nil {
				n.opIDs = map[*ir.Operation]int32{}
			}
			n.opIDs[op] = n.name("").number
		}
		return
	}
	n.hints = n.hints[:0]
	n.resultHints(op)
	if count == 1 {
		v, text := op.Result(0), ""
		if len(n.hints) > 0 {
			text = n.hints[0].text
		}
		ptrmap.Add(&n.values, v, ptrmap.Hash(v), n.name(text))
		return
	}
	heads := make([]*name, count)
	for _, h := range n.hints {
		heads[h.value.Index()] = new(n.name(h.text))
	}
	if heads[0] == nil {
		heads[0] = new(n.name(""))
	}
	var current name
	for i, head := range heads {
		if current.member++; head != nil {
			if current = *head; i+1 < count && heads[i+1] == nil {
				current.member = 1
			}
		}
		ptrmap.Add(&n.values, op.Result(i), ptrmap.Hash(op.Result(i)), current)
	}
}

func (n *names) resultHints(op *ir.Operation) {
	if n.options.KeepNames && op.Source() != nil {
		for v := range op.Results() {
			if v.Name() != "" {
				n.addHint(v, v.Name())
			}
		}
	}
	if syntax := syntaxOf(op); syntax != nil && syntax.ResultNames != nil && !n.options.Generic && len(n.hints) == 0 {
		syntax.ResultNames(op, n.addHint)
	}
	if !n.options.NameLocPrefix {
		return
	}
	for i, h := range n.hints {
		n.hints[i].text = n.preferred(h.value, h.text)
	}
	if text, _, ok := op.Loc().Name(); ok && len(n.hints) == 0 {
		n.addHint(op.Result(0), text)
	}
}

// name returns the next number for "", or else text made valid and unique.
func (n *names) name(text string) name {
	if text == "" {
		n.nextValue++
		return name{number: n.nextValue - 1}
	}
	text = sanitize(text)
	for stem := text; ; n.nextConflict++ {
		hash := uint32(maphash.String(nameSeed, text))
		if !n.isTaken(text, hash) {
			n.argLike = n.argLike || strings.HasPrefix(text, "arg")
			ptrmap.Add(&n.taken, text, hash, struct{}{})
			n.texts = append(n.texts, text)
			return name{text: n.firstText + int32(len(n.texts))}
		}
		var digits [12]byte
		text = stem + "_" + string(strconv.AppendInt(digits[:0], int64(n.nextConflict), 10))
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func fitsName(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c == '.' || c == '-'
}

// sanitize makes text into what may follow '%', '^', '#' or '!'.
func sanitize(text string) string {
	clean := 0
	for clean < len(text) && fitsName(text[clean]) {
		clean++
	}
	if clean == len(text) && !isDigit(text[0]) {
		return text
	}
	var out []byte
	for _, c := range []byte(text) {
		switch {
		case fitsName(c):
			out = append(out, c)
		case c == ' ':
			out = append(out, '_')
		default:
			out = fmt.Appendf(out, "%X", c)
		}
	}
	if isDigit(out[0]) {
		return "_" + string(out)
	}
	return string(out)
}

func (n *names) appendStem(dst []byte, id *name) []byte {
	switch {
	case id.text > n.firstText:
		return append(dst, n.texts[id.text-n.firstText-1]...)
	case id.text > 0:
		return n.outer.appendStem(dst, id)
	case id.text == argumentText:
		dst = append(dst, "arg"...)
	}
	return strconv.AppendUint(dst, uint64(id.number), 10)
}

func (n *names) append(dst []byte, v *ir.Value) []byte {
	id := n.value(v)
	switch {
	case v == nil:
		return append(dst, "<<NULL VALUE>>"...)
	case id == nil:
		return append(dst, "<<UNKNOWN SSA VALUE>>"...)
	}
	if dst = n.appendStem(append(dst, '%'), id); id.member > 0 {
		dst = strconv.AppendInt(append(dst, '#'), int64(id.member-1), 10)
	}
	return dst
}

func (n *names) block(b *ir.Block) name {
	if id, _ := ptrmap.Find(&n.blocks, b, ptrmap.Hash(b)); id != nil {
		return *id
	} else if n.outer != nil {
		return n.outer.block(b)
	}
	return name{number: -1}
}

// Value writes the value's name.
func (p *Printer) Value(v *ir.Value) {
	if !p.out.Dry {
		p.out.Buf = p.names.append(p.out.Buf, v)
	}
}

// Successor writes the block's label.
func (p *Printer) Successor(b *ir.Block) {
	id := p.names.block(b)
	switch p.char('^'); {
	case id.number < 0:
		p.Text("INVALIDBLOCK")
		return
	case id.text == 0:
		p.Text("bb")
	}
	p.out.Buf = p.names.appendStem(p.out.Buf, &id)
}

// resultNames writes "%a, %b:2 = ".
func (p *Printer) resultNames(op *ir.Operation) {
	count := op.NumResults()
	for i := range count {
		id := p.names.value(op.Result(i))
		if id.member > 0 && i+1 < count {
			if next := p.names.value(op.Result(i + 1)); next.member > 1 {
				continue
			}
		}
		p.out.Buf = p.names.appendStem(append(p.out.Buf, '%'), id)
		if id.member > 0 {
			p.char(':')
			p.Int(int64(id.member))
		}
		p.Comma(count - 1 - i)
	}
	p.Text(" = ")
}

// isNumbered reports whether a label looks like one that the printer makes up.
func isNumbered(label string) bool {
	return len(label) > 2 && label[:2] == "bb" && strings.Trim(label[2:], "0123456789") == ""
}
