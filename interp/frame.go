package interp

import (
	"context"
	"fmt"
	"io"
)

// A Slot is the place of one value in a [Frame].
type Slot uint32

// A Step runs one op.
type Step func(f *Frame)

// A Frame holds the values of one call of a function.
type Frame struct {
	slots    []Value
	m        *machine
	at       Origin // the op that is running
	next     *block // where a branch goes
	function *Function
	caller   *Frame
}

// At returns the value in a slot, to read or to set.
func (f *Frame) At(s Slot) *Value { return &f.slots[s] }

// Int returns an index that decides a size, an address or a branch, and so must not be poison.
func (f *Frame) Int(s Slot) int64 {
	v := &f.slots[s]
	if v.Poison != 0 {
		failPoison(v.Poison, "an index, a size or a bound")
	}
	return int64(v.Bits)
}

// Ints returns the [Frame.Int] of each slot, in a new slice.
func (f *Frame) Ints(slots []Slot) []int64 {
	list := make([]int64, len(slots))
	for i, s := range slots {
		list[i] = f.Int(s)
	}
	return list
}

// Bool returns an i1 that decides a branch, and so must not be poison.
func (f *Frame) Bool(s Slot) bool {
	v := &f.slots[s]
	if v.Poison != 0 {
		failPoison(v.Poison, "its condition")
	}
	return v.Bits != 0
}

// View returns a tensor, a vector, or a memref that must not be poison.
func (f *Frame) View(s Slot) *View {
	v := &f.slots[s]
	if v.Poison != 0 {
		failPoison(v.Poison, "a memref")
	}
	return v.Ref.(*View)
}

// SetView puts a tensor, a vector or a memref in a slot.
func (f *Frame) SetView(s Slot, v *View) { f.slots[s] = Value{Ref: v} }

// Position returns the position in v of the element whose index is in the slots.
func (f *Frame) Position(v *View, index []Slot) int64 {
	position := v.Offset
	for dim, s := range index {
		position += v.step(dim, f.Int(s))
	}
	return position
}

// Poison returns the origin for poison that the running op makes.
func (f *Frame) Poison() Origin { return f.at }

// Unwritten returns the origin for memory that the running op leaves unwritten.
func (f *Frame) Unwritten() Origin { return f.at | unwrittenBit }

// Spend counts n steps of work. An op that loops over elements calls it first, so that
// limits and cancellation hold.
func (f *Frame) Spend(n int64) { f.m.spend(n) }

// IsReference reports whether this is a run that another will be held to. There a meaning may
// treat as undefined what a plain run lets pass, if passes may assume that it never happens.
func (f *Frame) IsReference() bool { return f.m.observe != nil && f.m.observe.isReference }

// Context returns the context of the run.
func (f *Frame) Context() context.Context { return f.m.ctx }

// Print adds to the program's output.
func (f *Frame) Print(text []byte) {
	f.m.spend(int64(len(text)))
	if f.m.output == nil {
		return
	}
	if _, err := f.m.output.Write(text); err != nil {
		Fail(fmt.Errorf("cannot print: %w", err))
	}
}

// A machine is one run of a program.
type machine struct {
	program *Program
	ctx     context.Context
	output  io.Writer
	observe *observer // nil unless runs are being compared

	fuel, reserved int64 // the steps until the next look at ctx, and those after it
	maxSteps       int64
	top            *Frame
	depth, nesting int
	maxDepth       int
	spare          []*Frame // for each function, a list through Frame.caller

	allocated, maxMemory int64
	elements             int64 // of all the arrays so far
	stack, addressed     []*buffer
	heap                 map[*buffer]struct{} // nil unless leaks are wanted
	globals              []Value
	initialized          []bool
}

func (m *machine) spend(n int64) {
	if m.fuel -= n; m.fuel < 0 {
		m.refuel()
	}
}

func (m *machine) stepsTaken() int64 { return m.maxSteps - m.reserved - m.fuel }

//go:noinline
func (m *machine) refuel() {
	const portion = 1 << 18
	if err := m.ctx.Err(); err != nil {
		Fail(fmt.Errorf("was interrupted: %w", err))
	}
	left := m.reserved + m.fuel
	if left < 0 {
		Fail(fmt.Errorf("%w: the run takes more than %d steps", ErrLimit, m.maxSteps))
	}
	m.fuel = min(left, portion)
	m.reserved = left - m.fuel
}
