package ir

// Source is how an operation was written, beyond its meaning. The parser and
// the printer use it only when asked to keep names and comments.
type Source struct {
	_           [0]func()
	ResultNames []string // without the '%'; "" for an unnamed result
	Comments    []string // the lines above the op, each with its "//"
	Trailing    string   // the comment at the end of the op's first line
}

// Source returns how op was written, for reading and editing, or nil.
//
//go:noinline
func (op *Operation) Source() *Source { return rarerOf(op).source }

// SetSource records how op was written.
//
//go:noinline
func (op *Operation) SetSource(s *Source) { ensureRarer(op).source = s }

// Name returns the name that the value was given, without its '%', or "".
func (v *Value) Name() string {
	if v.isArg {
		return textOf(v.argument().name)
	}
	if s := v.ownerOp().Source(); s != nil && v.Index() < len(s.ResultNames) {
		return s.ResultNames[v.index]
	}
	return ""
}

// SetName names the value, for a printer that keeps names.
func (v *Value) SetName(name string) {
	if v.isArg {
		v.argument().name = keepText(name)
		return
	}
	op := v.ownerOp()
	if op.Source() == nil {
		op.SetSource(new(Source))
	}
	s := op.Source()
	s.ResultNames = append(s.ResultNames, make([]string, max(op.NumResults()-len(s.ResultNames), 0))...)
	s.ResultNames[v.index] = name
}

// Label returns the label that the block was given, without its '^', or "".
func (b *Block) Label() string { return textOf(b.label) }

// SetLabel labels the block, for a printer that keeps names.
func (b *Block) SetLabel(label string) { b.label = keepText(label) }

// Names are kept behind a pointer, as most IR has none.
func keepText(text string) *string {
	if text == "" {
		return nil
	}
	return new(text)
}

func textOf(kept *string) string {
	if kept == nil {
		return ""
	}
	return *kept
}

// handNameTo gives what was kept of v's text to the result that replaces it.
func (v *Value) handNameTo(with *Value) {
	if v.isArg || with.isArg || rarerOf(v.ownerOp()).source == nil {
		return
	}
	if with.Name() == "" {
		with.SetName(v.Name())
	}
	if from, to := v.ownerOp().Source(), with.ownerOp().Source(); len(to.Comments) == 0 && to.Trailing == "" {
		to.Comments, to.Trailing, from.Comments, from.Trailing = from.Comments, from.Trailing, nil, ""
	}
}
