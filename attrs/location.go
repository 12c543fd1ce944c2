package attrs

import (
	"cmp"
	"fmt"
	"github.com/go-mlir/mlir/internal/lists"
	"iter"
	"math"
	"slices"

	"github.com/go-mlir/mlir/internal/intern"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// A Location says where an operation came from: a place or a range in a file, a
// name, a call site, or several locations fused. The zero value is the unknown
// location. A place in a file is stored inline, so making one allocates nothing.
type Location struct {
	n         *locationNode
	line, col uint32
}

type locationKind uint8

const (
	unknownLoc locationKind = iota
	fileLoc
	rangeLoc
	nameLoc
	callSiteLoc
	fusedLoc
)

type locationNode struct {
	kind            locationKind
	text            string // the file or the name
	endLine, endCol uint32
	parts           lists.Ref // of Location
	metadata        Attribute
}

var locations intern.Table[locationNode]

func newLocation(n locationNode) Location { return Location{n: intern.Value(&locations, n)} }

func (l Location) kind() locationKind {
	if l.n == nil {
		return unknownLoc
	}
	return l.n.kind
}

func clamp(n int) uint32 { return uint32(min(int64(max(n, 0)), math.MaxUint32)) }

// FileLoc returns a place in a file. An empty name stands for "-".
func FileLoc(file string, line, col int) Location {
	return newLocation(locationNode{kind: fileLoc, text: cmp.Or(file, "-")}).At(line, col)
}

// At returns another place in the same file, faster than [FileLoc]. For any
// other kind of location it returns l.
func (l Location) At(line, col int) Location {
	if l.kind() == fileLoc {
		l.line, l.col = clamp(line), clamp(col)
	}
	return l
}

// A FileRange is a stretch of a file. For a single place its ends are equal.
type FileRange struct {
	File                       string
	Line, Col, EndLine, EndCol int
}

// FileRangeLoc returns a range in a file. An EndLine of zero stands for Line. An
// empty range prints as a place does, but is a location of its own.
func FileRangeLoc(r FileRange) Location {
	l := newLocation(locationNode{kind: rangeLoc, text: cmp.Or(r.File, "-"), endLine: clamp(r.EndLine), endCol: clamp(r.EndCol)})
	l.line, l.col = clamp(r.Line), clamp(r.Col)
	return l
}

// NameLoc returns a location with a name. Its child may be unknown.
func NameLoc(name string, child Location) Location {
	return newLocation(locationNode{kind: nameLoc, text: name, parts: lists.Intern(child)})
}

// CallSiteLoc returns the location callee, as reached from caller.
func CallSiteLoc(callee, caller Location) Location {
	return newLocation(locationNode{kind: callSiteLoc, parts: lists.Intern(callee, caller)})
}

// FusedLoc returns a location that stands for all the parts. The metadata may be
// nil. Repeats and unknown parts are dropped, and parts fused with the same
// metadata are flattened.
func FusedLoc(metadata Attribute, parts ...Location) Location {
	var kept []Location
	seen := map[Location]bool{}
	add := func(l Location) {
		if !seen[l] {
			seen[l], kept = true, append(kept, l)
		}
	}
	for _, l := range parts {
		if l.kind() == fusedLoc && l.n.metadata == metadata {
			for _, inner := range lists.As[Location](l.n.parts) {
				add(inner)
			}
		} else if l.n != nil {
			add(l)
		}
	}
	if len(kept) == 0 {
		add(Location{})
	}
	if len(kept) == 1 && metadata == nil {
		return kept[0]
	}
	return newLocation(locationNode{kind: fusedLoc, parts: lists.Intern(kept...), metadata: metadata})
}

// IsUnknown reports whether l is the zero value.
func (l Location) IsUnknown() bool { return l.n == nil }

// File returns the place or range, if l is in a file.
func (l Location) File() (FileRange, bool) {
	switch l.kind() {
	case fileLoc:
		return FileRange{l.n.text, int(l.line), int(l.col), int(l.line), int(l.col)}, true
	case rangeLoc:
		return FileRange{l.n.text, int(l.line), int(l.col), int(cmp.Or(l.n.endLine, l.line)), int(l.n.endCol)}, true
	}
	return FileRange{}, false
}

// Name returns the parts of a [NameLoc].
func (l Location) Name() (name string, child Location, ok bool) {
	if l.kind() != nameLoc {
		return "", child, false
	}
	return l.n.text, lists.As[Location](l.n.parts)[0], true
}

// CallSite returns the parts of a [CallSiteLoc].
func (l Location) CallSite() (callee, caller Location, ok bool) {
	if l.kind() != callSiteLoc {
		return callee, caller, false
	}
	return lists.As[Location](l.n.parts)[0], lists.As[Location](l.n.parts)[1], true
}

// Fused returns the parts of a [FusedLoc].
func (l Location) Fused() (metadata Attribute, parts []Location, ok bool) {
	if l.kind() != fusedLoc {
		return nil, nil, false
	}
	return l.n.metadata, slices.Clone(lists.As[Location](l.n.parts)), true
}

// Position returns the first place in a file that l is or holds.
func (l Location) Position() (file string, line, col int, ok bool) {
	r, ok := l.File()
	if !ok {
		for n := range types.Preorder(l) {
			if inner, isLoc := n.(Location); isLoc {
				if r, ok = inner.File(); ok {
					break
				}
			}
		}
	}
	return r.File, r.Line, r.Col, ok
}

// AliasName implements [types.Aliased].
func (Location) AliasName() string { return "loc" }

// IsAttribute implements [types.Attribute].
func (Location) IsAttribute() {}

// String implements [types.Node].
func (l Location) String() string { return types.Sprint(l) }

// Nested implements [types.Composite].
func (l Location) Nested() iter.Seq[types.Node] {
	return func(yield func(types.Node) bool) {
		if l.n == nil || l.n.metadata != nil && !yield(l.n.metadata) {
			return
		}
		for i := 0; i < len(lists.As[Location](l.n.parts)) && yield(lists.As[Location](l.n.parts)[i]); i++ {
		}
	}
}

// WithNested implements [types.Composite].
func (l Location) WithNested(nested []types.Node) (types.Node, error) {
	if l.kind() < nameLoc {
		return l, nil
	}
	n := *l.n
	if n.metadata != nil {
		n.metadata, nested = nested[0].(Attribute), nested[1:]
	}
	parts := make([]Location, len(nested))
	for i := range parts {
		var ok bool
		if parts[i], ok = nested[i].(Location); !ok {
			return nil, fmt.Errorf("%v is not a location", nested[i])
		}
	}
	n.parts = lists.Intern(parts...)
	return newLocation(n), nil
}

// Print implements [types.Node].
func (l Location) Print(p *types.Printer) {
	p.Text("loc(")
	l.printBare(p)
	p.Text(")")
}

func (l Location) printPart(p *types.Printer) {
	if s := printing.Of(p); l.kind() < nameLoc && s.Alias == nil {
		l.printBare(p)
	} else if (s.Alias == nil || !s.Alias(l)) && s.Enter(l) {
		l.printBare(p)
		s.Leave()
	}
}

func (l Location) printBare(p *types.Printer) {
	switch l.kind() {
	case unknownLoc:
		p.Text("unknown")
	case fileLoc, rangeLoc:
		p.Quoted(l.n.text)
		p.Text(":")
		p.Int(int64(l.line))
		p.Text(":")
		p.Int(int64(l.col))
		if r, _ := l.File(); r.EndLine != r.Line || r.EndCol != r.Col {
			if p.Text(" to "); r.EndLine != r.Line {
				p.Int(int64(l.n.endLine))
			}
			p.Text(":")
			p.Int(int64(l.n.endCol))
		}
	case nameLoc:
		if p.Quoted(l.n.text); !lists.As[Location](l.n.parts)[0].IsUnknown() {
			p.Text("(")
			lists.As[Location](l.n.parts)[0].printPart(p)
			p.Text(")")
		}
	case callSiteLoc:
		p.Text("callsite(")
		lists.As[Location](l.n.parts)[0].printPart(p)
		p.Text(" at ")
		lists.As[Location](l.n.parts)[1].printPart(p)
		p.Text(")")
	case fusedLoc:
		if p.Text("fused"); l.n.metadata != nil {
			p.Text("<")
			p.Attribute(l.n.metadata)
			p.Text(">")
		}
		p.Text("[")
		for i := range len(lists.As[Location](l.n.parts)) {
			p.Comma(i)
			lists.As[Location](l.n.parts)[i].printPart(p)
		}
		p.Text("]")
	}
}
