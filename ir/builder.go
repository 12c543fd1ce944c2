package ir

import (
	"fmt"
	"github.com/go-mlir/mlir/internal/bundled"
	"runtime"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// A Builder makes operations at an insertion point. Dialects give it one
// function for each op, such as arith.AddI(b, x, y).
//
// A Builder keeps its first error. After that it makes nothing, skips bodies,
// and returns placeholders that are safe to pass on, so that one call to
// [Builder.Err] at the end is the only check needed.
type Builder struct {
	context *Context
	options BuilderOptions
	point   Point
	loc     attrs.Location
	err     error
	infos   [16]*OpInfo // recent ones, by a hash of the name
	spare   *OperationState
}

// BuilderOptions configures a [Builder].
type BuilderOptions struct {
	_ [0]func()
	// CallerLocations places each op at the Go line that built it, while the
	// builder has no location of its own. See [Builder.Helper].
	CallerLocations bool
	// SkipChecks lets through ops whose operands, results or attributes break
	// their declared constraints, for IR that is mended later.
	SkipChecks bool
	// OnCreate is called with each new op, once it is in place.
	OnCreate func(*Operation)
}

// NewBuilder returns a builder with no insertion point: its first op is
// detached, as a module is.
func NewBuilder(c *Context, options BuilderOptions) *Builder {
	return &Builder{context: c, options: options}
}

// Context returns the context in which b makes operations.
func (b *Builder) Context() *Context { return b.context }

// Err returns the first error, or nil.
func (b *Builder) Err() error { return b.err }

// TakeErr returns the first error, or nil, and lets b make ops again. It is for a
// library that returns an error for each op. The placeholders that b has handed out
// stay invalid, and an op whose body failed stays as far as it got.
func (b *Builder) TakeErr() error {
	err := b.err
	b.err = nil
	return err
}

// Fail records err as the builder's error, unless it has one or err is nil. An
// error without a position gets that of the next op. It returns a placeholder,
// for a handwritten builder to return.
func (b *Builder) Fail(err error) *Operation {
	if b.err == nil && err != nil {
		b.err = err
		var first *Diagnostic
		for d := range Diagnostics(err) {
			first = d
			break
		}
		if first.Loc.IsUnknown() {
			b.err = atCaller(&Diagnostic{Loc: b.nextLoc(1), Msg: first.Msg, Notes: first.Notes, cause: err})
		}
	}
	return newPlaceholder()
}

// Point returns where the next op goes.
func (b *Builder) Point() Point { return b.point }

// SetPoint sets where the next op goes.
func (b *Builder) SetPoint(p Point) { b.point = p }

// At calls build with the insertion point at p, and then puts the point back.
// It does nothing after an error.
func (b *Builder) At(p Point, build func()) {
	if b.err != nil {
		return
	}
	defer b.SetPoint(b.point)
	b.point = p
	build()
}

// Loc returns the location given to [Builder.SetLoc].
func (b *Builder) Loc() attrs.Location { return b.loc }

// SetLoc sets the location of the ops that follow.
func (b *Builder) SetLoc(loc attrs.Location) { b.loc = loc }

// Create makes the operation that s describes, at the builder's location unless
// s has one.
func (b *Builder) Create(s *OperationState) *Operation {
	if b.err != nil {
		return newPlaceholder()
	}
	if s.Loc == (attrs.Location{}) {
		s.Loc = b.nextLoc(0)
	}
	return b.create(s)
}

// Start returns a state for a dialect's builder function to fill and hand to
// [Builder.Finish]. The op is placed at the line that called that function.
func (b *Builder) Start(name string) *OperationState {
	s := b.spare
	if b.spare = nil; s == nil {
		s = new(OperationState)
	}
	recent := &b.infos[0]
	if name != "" {
		recent = &b.infos[(len(name)+int(name[len(name)-1])+3*int(name[len(name)*2/3]))%len(b.infos)]
	}
	if *recent == nil || (*recent).name != name {
		*recent = b.context.LookupOp(name)
	}
	info := *recent
	s.Name, s.Info, s.Loc = name, info, b.nextLoc(1)
	if info.IsNamesake() {
		b.refuseBundledCaller(s)
	}
	s.byBundled = !info.passesAsUnregistered()
	return s
}

// refuseBundledCaller stops a bundled builder from making a user's op of the same name.
func (b *Builder) refuseBundledCaller(s *OperationState) {
	var pc [1]uintptr
	if runtime.Callers(3, pc[:]); b.err == nil && bundled.Owns(siteAt(pc[0]).function) {
		b.err = Errorf(s.Loc,
			"cannot build the bundled '%s', as another dialect '%s' has taken its place in the context",
			s.Name, s.Info.DialectName())
	}
}

// Finish applies options to a state from [Builder.Start], and makes the
// operation. The state must not be used again.
func (b *Builder) Finish(s *OperationState, options ...BuildOption) (op *Operation) {
	if b.err == nil {
		for _, option := range options {
			option.Apply(s)
		}
		op = b.create(s)
	} else {
		op = newPlaceholder()
	}
	s.Reset()
	b.spare = s
	return op
}

func (b *Builder) create(s *OperationState) *Operation {
	b.point.mustBeLive(s.Name)
	op, err := NewOperation(b.context, s)
	if err != nil {
		b.err = atCaller(err)
		return newPlaceholder()
	}
	// A program that takes an op for unregistered may complete it later.
	skip := b.options.SkipChecks || op.info.adopts() && b.context.AllowsUnregistered() && !s.byBundled
	if spec := op.info.spec; spec != nil && spec.VerifySignature != nil && !skip {
		if err := spec.VerifySignature(op); err != nil {
			b.err = atCaller(locate(err, op.Name(), op.loc))
			destroy(op)
			return newPlaceholder()
		}
	}
	b.place(op)
	return op
}

func (b *Builder) place(op *Operation) {
	if block := b.point.Block(); block != nil {
		block.link(op, b.point.before)
	}
	if b.options.OnCreate != nil {
		b.options.OnCreate(op)
	}
}

// Clone puts a deep copy of op at the insertion point, as [Operation.Clone]
// makes it.
func (b *Builder) Clone(op *Operation, m *Mapping) *Operation {
	if b.err != nil {
		return newPlaceholder()
	}
	b.point.mustBeLive(op.Name())
	clone := op.Clone(m)
	b.place(clone)
	if b.options.OnCreate != nil {
		for _, r := range regionsOf(clone) {
			for top := range r.Ops() {
				for nested := range Preorder(top) {
					b.options.OnCreate(nested)
				}
			}
		}
	}
	return clone
}

// Body gives the empty region r an entry block with the arguments that its op
// declares, and calls build with the insertion point there. It then adds the
// op's implicit terminator, if that is missing. A nil build leaves r empty.
func (b *Builder) Body(r *Region, build func(args []*Value)) {
	if b.err != nil || build == nil {
		return
	}
	op := r.parent
	var args []types.Type
	if op != nil && op.info.spec != nil && op.info.spec.EntryTypes != nil && !op.info.passesAsUnregistered() {
		args = op.info.spec.EntryTypes(op, r.index)
	}
	entry := r.AddBlock(args...)
	b.At(AtEnd(entry), func() { build(entry.ArgumentRange().Slice()) })
	if op == nil || op.info.spec == nil || op.info.spec.Terminator == "" || r.last.last.Has(Terminator) {
		return
	}
	b.At(AtEnd(r.last), func() { b.Create(&OperationState{Name: op.info.spec.Terminator, Loc: op.loc}) })
}

// A BuildOption adjusts an operation before it is made. Each op with optional
// parts has an options struct that is one.
type BuildOption interface {
	Apply(*OperationState)
}

type buildOption func(*OperationState)

func (f buildOption) Apply(s *OperationState) { f(s) }

// WithLoc gives an op a location of its own.
func WithLoc(loc attrs.Location) BuildOption {
	return buildOption(func(s *OperationState) { s.Loc = loc })
}

// WithAttr gives an op an inherent or discardable attribute.
func WithAttr(name string, value types.Attribute) BuildOption {
	return buildOption(func(s *OperationState) { s.SetAttr(name, value) })
}

// WithResultTypes gives an op these result types in place of inferred ones.
func WithResultTypes(results ...types.Type) BuildOption {
	return buildOption(func(s *OperationState) {
		s.ResultTypes, s.InferResultTypes = append(s.ResultTypes[:0], results...), false
	})
}

// WithResultElem gives an op's inferred results, which must be ranked tensors,
// another element type. It is for an op that leaves the choice open, such as a
// product that may be summed in a wider type.
func WithResultElem(elem types.Type) BuildOption {
	return buildOption(func(s *OperationState) { s.resultElem = elem })
}

// Expect reports whether s is for the op of that name, and fails s if not. An
// op's options struct calls it, so that it is never applied to another op.
func (s *OperationState) Expect(name string) bool {
	if s.Name != name {
		s.Fail(fmt.Errorf("was given the options of '%s'", name))
	}
	return s.Name == name
}
