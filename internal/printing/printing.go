// Package printing is the state behind types.Printer, which attrs and
// asmprinter reach and users do not.
package printing

import "fmt"

// A Node is a type or an attribute.
type Node = fmt.Stringer

// Suffix says when an attribute is followed by its type.
type Suffix uint8

// The cases.
const (
	SuffixAlways  Suffix = iota
	SuffixImplied        // i64 and f64, which an array's elements leave out
	SuffixNever          // true and false
)

// State is a printer's buffer and settings.
type State struct {
	Buf []byte
	// Alias, if set, is offered each node, and reports whether it has dealt with it.
	Alias func(Node) bool
	// Spill, if set, may empty Buf in the middle of a long attribute.
	Spill func()
	// Suffix is set by the attribute that was just printed.
	Suffix Suffix
	// Dry says that the text is thrown away, so bulk data may be left out.
	Dry bool
	// ElideAbove and HexAbove are counts of elements. Nil means the default.
	ElideAbove, HexAbove *int64
	// WideBools, if set, reports whether an i1 takes a whole byte in hexadecimal.
	WideBools func() bool
	// Distinct, if set, numbers the distinct attributes in place of this state.
	Distinct func(Node) int
	numbers  map[Node]int
	// Resource, if set, notes that a resource is used, and returns its name.
	Resource func(Node) string
	repeats
}

// A Carrier is embedded to hold a [State] without showing it.
type Carrier struct{ s State }

func (c *Carrier) state() *State { return &c.s }

// Own returns the state in c.
func Own(c *Carrier) *State { return &c.s }

// Of returns the state of a printer.
func Of(p interface{ state() *State }) *State { return p.state() }

// NumberOf numbers the distinct attributes, in order of printing.
func (s *State) NumberOf(distinct Node) int {
	if s.Distinct != nil {
		return s.Distinct(distinct)
	}
	id, ok := s.numbers[distinct]
	if !ok {
		if s.numbers == nil {
			s.numbers = map[Node]int{}
		}
		id = len(s.numbers)
		s.numbers[distinct] = id
	}
	return id
}

const hexDigits = "0123456789ABCDEF"

var hexPairs = func() (pairs [256][2]byte) {
	for c := range pairs {
		pairs[c] = [2]byte{hexDigits[c>>4], hexDigits[c&15]}
	}
	return pairs
}()

// Hex appends data in hexadecimal.
func (s *State) Hex(data string) {
	for len(data) > 0 && !s.Dry {
		n, start := min(len(data), 1<<15), len(s.Buf)
		s.Buf = append(s.Buf, make([]byte, 2*n)...)
		out := s.Buf[start:]
		for i, c := range []byte(data[:n]) {
			*(*[2]byte)(out[2*i:]) = hexPairs[c]
		}
		data = data[n:]
		s.MaySpill()
	}
}

// Quoted appends text as a string literal.
func (s *State) Quoted(text string) {
	s.Buf = append(s.Buf, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\\':
			s.Buf = append(s.Buf, c, c)
		case c < ' ' || c > '~' || c == '"':
			s.Buf = append(s.Buf, '\\', hexDigits[c>>4], hexDigits[c&15])
		default:
			s.Buf = append(s.Buf, c)
		}
	}
	s.Buf = append(s.Buf, '"')
}

// MaySpill hands a full buffer on.
func (s *State) MaySpill() {
	if len(s.Buf) >= 1<<16 && s.Spill != nil {
		s.spilled += int64(len(s.Buf))
		s.Spill()
		s.spilled -= int64(len(s.Buf))
	}
}
