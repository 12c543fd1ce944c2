// Package load makes dialects at run time from their TableGen definitions, as
// "llvm-tblgen --dump-json" writes them, or from IRDL text.
//
// Ops, types, attributes and enums get their syntax, constraints, traits, effects
// and defaults. What a definition leaves to C++ is left out, and a [Report] lists
// it: such an op has only its generic form, such a type or attribute is opaque, and
// such a constraint accepts anything.
package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/format"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Options adjusts [Files].
type Options struct {
	_ [0]func()
	// Context has the dialects that the loaded ones will be used with. Definitions
	// may refer to their types and attributes. The files add to one that is partial
	// and gives way, such as the bundled transform, and leave any other as it is.
	Context *ir.Context
	// FS holds the files. The default is the operating system's.
	FS fs.FS
	// Hooks has, by the name of a dialect, Go code for what it leaves to C++, such
	// as a [dialect.Directive], or a [dialect.Verify] or [dialect.Syntax] for some op.
	Hooks map[string]dialect.Hooks
}

// An Omission is something in a definition that was left out.
type Omission struct {
	_    [0]func()
	Name string // of the op, the !type, the #attribute or the dialect
	What string
}

// A Report lists what was left out, sorted by name.
type Report []Omission

// String returns a line for each omission.
func (r Report) String() string {
	var b strings.Builder
	for _, o := range r {
		b.WriteString(o.Name + ": " + o.What + "\n")
	}
	return b.String()
}

// Files returns the dialects that the files define, sorted by name, to give to a
// new context. Several files may add to one dialect; of two definitions with one
// name, the first counts.
func Files(opts Options, paths ...string) ([]*dialect.Dialect, Report, error) {
	l := newLoader(opts)
	for _, path := range paths {
		if err := l.read(path); err != nil {
			return nil, nil, fmt.Errorf("cannot load dialects from %s: %w", path, err)
		}
	}
	l.declare()
	return l.finish()
}

func newLoader(opts Options) *loader {
	if opts.Context == nil {
		opts.Context = dialect.NewContext()
	}
	return &loader{
		Options: opts, dialects: map[string]*dialect.Dialect{}, known: map[string]*nodedef.Def{},
		indexed: map[string]bool{}, records: map[string]*tablegen.Record{}, classes: map[string][]class{},
		enums: map[string]*tablegen.Record{}, predicates: map[string]*formula{},
		values:   map[*tablegen.Record]valueKind{},
		outlines: map[string]*outline.Dialect{},
	}
}

// declare makes the definitions of the records that were read.
func (l *loader) declare() {
	for _, name := range slices.Sorted(maps.Keys(l.records)) {
		l.node(name)
	}
	for _, op := range l.ops {
		l.addOp(op)
	}
}

// bridge has what package dialect offers to this package alone.
var bridge = nodedef.Bridge.(interface {
	Def(*nodedef.Def) dialect.Def
	Core(dialect.Def) *nodedef.Def
	Stripped(*nodedef.Def) opformat.AttrSyntax
	Syntax(dialect.Attr) opformat.AttrSyntax
	Attr(opformat.Attr) dialect.Attr
	Constraint(dialect.TypeConstraint, types.Type, *nodedef.Def) dialect.TypeConstraint
	Directives(dialect.Hooks) []string
})

// A loader names an op "d.op", a type "!d.type" and an attribute "#d.attr".
type loader struct {
	Options
	ops      []tablegen.Op
	records  map[string]*tablegen.Record // of types and attributes
	classes  map[string][]class          // by the last part of the C++ name
	enums    map[string]*tablegen.Record // likewise
	dialects map[string]*dialect.Dialect // those to return; nil for one that stays as it is
	known    map[string]*nodedef.Def     // nil for an op, and for what is opaque
	indexed  map[string]bool             // the dialects of Context that are in known
	report   Report
	outlines map[string]*outline.Dialect

	predicates map[string]*formula
	values     map[*tablegen.Record]valueKind
}

// A class is the C++ name of a definition.
type class struct{ cpp, name, dialect string }

func (l *loader) omit(name, format string, args ...any) {
	l.report = append(l.report, Omission{Name: name, What: fmt.Sprintf(format, args...)})
}

const maxFileSize = 256 << 20

func (l *loader) contents(path string) (_ []byte, err error) {
	var f fs.File
	if l.FS != nil {
		f, err = l.FS.Open(path)
	} else {
		f, err = os.Open(path)
	}
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if info, err := f.Stat(); err == nil {
		data.Grow(int(min(max(0, info.Size()), maxFileSize)) + bytes.MinRead)
	}
	if _, err = data.ReadFrom(io.LimitReader(f, maxFileSize+1)); data.Len() > maxFileSize {
		err = fmt.Errorf("it is larger than %d MB", maxFileSize>>20)
	}
	return data.Bytes(), errors.Join(err, f.Close())
}

func (l *loader) read(path string) error {
	data, err := l.contents(path)
	if err != nil {
		return err
	}
	if head := bytes.TrimLeft(data, "\uFEFF \t\r\n"); !bytes.HasPrefix(head, []byte("{")) &&
		bytes.Contains(head, []byte("irdl.dialect")) {
		return l.readIRDL(path, string(data))
	}
	return l.readDump(data)
}

func (l *loader) readDump(data []byte) error {
	dump, err := tablegen.Open(data)
	if err != nil {
		return err
	}
	ops, err := dump.Ops()
	if err != nil {
		return err
	}
	nodes := dump.All("AttrOrTypeDef")
	if len(ops)+len(nodes) == 0 {
		return errors.New("it defines no op, type or attribute; dump the .td file that has the ops")
	}
	for _, op := range ops {
		short := op.Record.Name[strings.IndexByte(op.Record.Name, '_')+1:]
		err = cmp.Or(err, l.addClass(class{op.Text("cppNamespace") + "::" + short, op.Name, op.Dialect}, true))
	}
	l.ops = append(l.ops, ops...)
	for _, r := range nodes {
		if name := nodeName(r); name != "" && l.records[name] == nil {
			l.records[name] = r
			err = cmp.Or(err, l.addClass(class{r.Text("cppType"), name, r.Ref("dialect").Text("name")}, false))
		}
	}
	for _, r := range dump.All("EnumInfo") {
		l.enums[r.Text("cppNamespace")+"::"+r.Text("className")] = r
	}
	return err
}

func (l *loader) addClass(c class, isOp bool) error {
	if !format.IsKeyword(c.dialect) || strings.Contains(c.dialect, ".") {
		return fmt.Errorf("%q cannot name a dialect", c.dialect)
	}
	short := c.cpp[strings.LastIndexByte(c.cpp, ':')+1:]
	l.classes[short] = append(l.classes[short], c)
	base, d := l.base(c.dialect), l.dialects[c.dialect]
	switch {
	case d != nil:
	case base == nil:
		d = &dialect.Dialect{Name: c.dialect, Partial: true}
	case base.Partial && base.GivesWay && isOp:
		d = &dialect.Dialect{
			Name: base.Name, Defs: slices.Clone(base.Defs), Hooks: slices.Clone(base.Hooks), Needs: base.Needs,
			VerifyOnBuild: base.VerifyOnBuild, Partial: true, Adopted: base.Adopted,
		}
	case isOp:
		l.omit(c.dialect, "the context has this dialect, and keeps its own")
	}
	l.dialects[c.dialect] = d
	return nil
}

// base returns the dialect of that name in the context, or nil, and makes its definitions known.
func (l *loader) base(name string) *dialect.Dialect {
	info := l.Context.Dialect(name)
	if info == nil {
		return nil
	}
	d := ir.DialectExtension[*dialect.Dialect](info)
	if d == nil || l.indexed[name] {
		return d
	}
	l.indexed[name] = true
	for _, def := range d.Defs {
		core := bridge.Core(def)
		switch op, isOp := def.(*dialect.OpDef); {
		case isOp:
			l.known[op.Name] = nil
		case core.Codec != nil, core.Enum != nil && core.Enum.Storage != nil:
		case core.IsType():
			l.known["!"+core.Name] = core
		default:
			l.known["#"+core.Name] = core
		}
	}
	return d
}

// lookup returns the name of what a C++ class defines, or "". Among several
// candidates, that of the dialect from wins.
func (l *loader) lookup(cpp, from string) string {
	path := strings.Split(strings.Trim(cpp, ": "), "::")
	short, found := path[len(path)-1], ""
	for _, c := range l.classes[short] {
		if strings.HasSuffix("::"+c.cpp, "::"+strings.Join(path, "::")) &&
			(c.dialect == from || found == "" && len(path) > 1) {
			found = c.name
		}
	}
	if found != "" || len(path) < 2 {
		return found
	}
	// The files lack it, but a Go type of the context may be named as the class is.
	space := path[len(path)-2]
	if d := l.base(strings.ToLower(space)); d != nil {
		for _, def := range d.Defs {
			if core := bridge.Core(def); core != nil && core.Sample != nil &&
				core.GoType.Name() == strings.TrimPrefix(short, space) {
				if core.IsType() {
					return "!" + core.Name
				}
				return "#" + core.Name
			}
		}
	}
	return ""
}

func (l *loader) finish() (dialects []*dialect.Dialect, _ Report, _ error) {
	for _, name := range slices.Sorted(maps.Keys(l.Hooks)) {
		d := l.dialects[name]
		if d == nil {
			return nil, nil, fmt.Errorf("there are hooks for dialect '%s', which was not loaded", name)
		}
		d.Hooks = append(d.Hooks, l.Hooks[name]...)
		if err := d.Check(); err != nil {
			return nil, nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.dialects)) {
		if d := l.dialects[name]; d != nil {
			dialects = append(dialects, d)
		}
	}
	slices.SortStableFunc(l.report, func(a, b Omission) int { return strings.Compare(a.Name, b.Name) })
	return dialects, slices.CompactFunc(l.report,
		func(a, b Omission) bool { return a.Name == b.Name && a.What == b.What }), nil
}

// pattern compiles on first use, as every tool links this package and few runs need it.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
