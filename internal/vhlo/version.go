// Package vhlo holds the versions of StableHLO's portable artifacts, and the ops that each has.
package vhlo

import (
	"fmt"
	"io"

	"github.com/go-mlir/mlir/ir"
)

// A Version is 100 times the major number plus the minor one. No patch has changed the format.
type Version int

// The versions that can be written.
const (
	Oldest Version = 9
	Newest Version = 117

	lastBeforeOne Version = 20
)

func (v Version) String() string { return fmt.Sprintf("%d.%d.0", int(v/100), int(v%100)) }

// ParseVersion reads a version such as "1.13.0", which must be one that can be written.
func ParseVersion(text string) (Version, error) {
	var major, minor, patch uint8
	_, err := fmt.Sscanf(text, "%d.%d.%d", &major, &minor, &patch)
	v := Version(major)*100 + Version(minor)
	if err != nil || text != fmt.Sprintf("%d.%d.%d", major, minor, patch) || minor > 99 ||
		v < Oldest || v > Newest || major == 0 && v > lastBeforeOne {
		return 0, fmt.Errorf("expected a version of StableHLO from %v to %v, found '%s'", Oldest, Newest, text)
	}
	return v, nil
}

// Bytecode returns the version of MLIR's bytecode that v is stored in.
func (v Version) Bytecode() int {
	switch {
	case v < 10:
		return 0
	case v < 12:
		return 1
	case v < 14:
		return 3
	case v < 15:
		return 4
	}
	return 6
}

// A Writer writes an artifact. The stablehlo dialect has one as an extension, so
// that only programs with that dialect link it.
type Writer func(out io.Writer, module *ir.Operation, v Version) error
