package ir

import (
	"errors"
	"runtime"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/bundled"
)

// callSite is a Go call, resolved once for each program counter.
type callSite struct {
	function string
	loc      attrs.Location
}

var (
	callSites sync.Map // uintptr → callSite
	helpers   sync.Map // function name → struct{}
)

func siteAt(pc uintptr) callSite {
	if site, ok := callSites.Load(pc); ok {
		return site.(callSite)
	}
	frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
	site := callSite{frame.Function, attrs.FileLoc(frame.File, frame.Line, 1)}
	callSites.Store(pc, site)
	return site
}

// Helper marks the calling function as a wrapper: its errors, and under
// CallerLocations its ops, are placed at its caller's line, as with testing.T.Helper.
func (b *Builder) Helper() {
	if !b.options.CallerLocations && b.loc != (attrs.Location{}) {
		return // errors have that position
	}
	var pc [1]uintptr
	runtime.Callers(2, pc[:])
	helpers.LoadOrStore(siteAt(pc[0]).function, struct{}{})
}

// nextLoc returns the location for a new op. Its caller is an exported method,
// and skip counts the frames to pass over beyond that method.
func (b *Builder) nextLoc(skip int) attrs.Location {
	if !b.options.CallerLocations || b.loc != (attrs.Location{}) {
		return b.loc
	}
	var pc [1]uintptr
	for skip += 3; runtime.Callers(skip, pc[:]) > 0; skip++ {
		site := siteAt(pc[0])
		if _, wrapper := helpers.Load(site.function); !wrapper {
			return site.loc
		}
	}
	return b.loc
}

// atCaller gives a builder's error that has no position the Go line which asked for
// the op. The line of a bundled pass would tell its user nothing, and is left out.
func atCaller(err error) error {
	d, ok := errors.AsType[*Diagnostic](err)
	if !ok || !d.Loc.IsUnknown() {
		return err
	}
	var pc [1]uintptr
	for skip := 2; runtime.Callers(skip, pc[:]) > 0; skip++ {
		site := siteAt(pc[0])
		file, _, _, _ := site.loc.Position()
		_, wrapper := helpers.Load(site.function)
		if wrapper || bundled.Builds(site.function) || strings.HasSuffix(file, "/ops.gen.go") {
			continue
		} else if bundled.Owns(site.function) {
			break
		}
		return &Diagnostic{Loc: site.loc, Msg: d.Msg, Notes: d.Notes, cause: d.cause}
	}
	return err
}
