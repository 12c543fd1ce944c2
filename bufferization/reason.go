package bufferization

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Copy is one that bufferization added.
type Copy struct {
	_      [0]func()
	Loc    attrs.Location // of the op that needs it
	Op     string         // that op's name
	Type   types.Type     // of the tensor
	Bytes  int64          // its size, or -1 if that is not static
	Reason Reason
}

// A Reason says why a tensor cannot be used in place.
type Reason struct {
	_     [0]func()
	Cause Cause
	// Write is the op that writes, Read the later one that needs the old
	// contents, and Origin the op that makes the tensor or has it as an argument.
	// Those that play no part in the cause have no name.
	Write, Read, Origin Site
}

// A Site is an op, as it was before bufferization.
type Site struct {
	_   [0]func()
	Op  string
	Loc attrs.Location
}

// A Cause is a kind of reason for a copy.
type Cause uint8

// The causes.
const (
	Clobber         Cause = iota // a write would destroy what a later read needs
	Constant                     // the buffer is a constant
	NotWritable                  // the buffer is marked as, or may be, one that must not be written
	LeftOut                      // the tensor comes from an op that is filtered out or has no model
	SharedByThreads              // the threads of a parallel loop would write one buffer
	Yielded                      // a loop would yield a buffer that is also known by another name
	WrongLayout                  // the buffer's layout is not one that the op can take
	Unanalyzed                   // the options ask for a copy before each write
)

var causeNames = [...]string{"Clobber", "Constant", "NotWritable", "LeftOut", "SharedByThreads", "Yielded", "WrongLayout", "Unanalyzed"}

// String returns the name of the cause's constant, such as "Clobber".
func (c Cause) String() string {
	if int(c) >= len(causeNames) {
		return fmt.Sprintf("Cause(%d)", uint8(c))
	}
	return causeNames[c]
}

func siteOf(op *ir.Operation) Site {
	if op == nil {
		return Site{Op: "?"}
	}
	return Site{Op: op.Name(), Loc: op.Loc()}
}

// String returns the op's name and position.
func (s Site) String() string {
	if _, line, col, ok := s.Loc.Position(); ok {
		return fmt.Sprintf("'%s' at %d:%d", s.Op, line, col)
	}
	return "'" + s.Op + "'"
}

// String returns the reason as a clause.
func (r Reason) String() string {
	switch r.Cause {
	case Clobber:
		return fmt.Sprintf("%v would overwrite the tensor from %v, which %v still reads", r.Write, r.Origin, r.Read)
	case Constant:
		return fmt.Sprintf("%v would write to the constant from %v", r.Write, r.Origin)
	case NotWritable:
		return fmt.Sprintf("%v would write to the tensor from %v, which is not writable", r.Write, r.Origin)
	case LeftOut:
		return fmt.Sprintf("%v would write to the tensor from %v, which is not being bufferized", r.Write, r.Origin)
	case SharedByThreads:
		return fmt.Sprintf("%v would write to one buffer from every thread of a parallel loop", r.Write)
	case Yielded:
		return "the loop would yield a buffer that is also known by another name"
	case WrongLayout:
		return "the buffer's layout is not one that the op can take"
	}
	return "every write gets a copy where the analysis is skipped"
}

// explain adds a note at each op that plays a part.
func (r Reason) explain(err error) error {
	for i, site := range [...]Site{r.Origin, r.Write, r.Read} {
		if site.Op != "" {
			err = ir.WithNote(err, site.Loc, "the %s is here", [...]string{"tensor's origin", "write", "read"}[i])
		}
	}
	return err
}

func (a *Analysis) whyReadOnly(v *valueNode) Cause {
	switch {
	case v.value.DefiningOp().Has(dialect.ConstantLike):
		return Constant
	case v.model() == nil:
		return LeftOut
	}
	return NotWritable
}

func (a *Analysis) reasonOf(c *conflict) Reason {
	r := Reason{Cause: c.cause, Write: siteOf(c.write.op.op)}
	if c.read != nil {
		r.Read = siteOf(c.read.op.op)
	}
	if c.value != nil {
		r.Origin = siteOf(ownerOf(c.value.value))
	}
	return r
}

// Why returns the reason that a tensor operand is not in place, if it is not.
func (a *Analysis) Why(use *ir.OpOperand) (Reason, bool) {
	if u := a.useOf(use); u != nil && u.conflict != nil {
		return a.reasonOf(u.conflict), true
	}
	return Reason{}, false
}

// bytesOf returns the size of a buffer, or -1.
func bytesOf(t types.Type) int64 {
	var size int64
	switch t := t.(type) {
	case types.Shaped:
		if elem := bytesOf(t.Elem()); t.HasStaticShape() && elem >= 0 {
			size = types.MulSizes(t.NumElements(), elem)
		} else {
			return -1
		}
	case types.ComplexType:
		size = 2 * bytesOf(t.Elem())
	default:
		if size = int64(types.Width(t)+7) / 8; size == 0 {
			return -1
		}
	}
	return max(size, -1)
}
