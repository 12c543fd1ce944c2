package parser

import (
	"context"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/adoption"
	"github.com/go-mlir/mlir/ir"
)

// parseAdopting reads a file, and if that fails tries without the adopted dialects.
// That can only succeed if all their ops are in generic form.
func parseAdopting(
	ctx context.Context, c *ir.Context, filename, source string, options Options,
) (*ir.Operation, error) {
	var resources attrs.FileResources
	if options.Resources != nil {
		resources = *options.Resources
	}
	op, err := parseFile(ctx, c, filename, source, options)
	if err == nil || !c.AllowsUnregistered() || !mentionsAdopted(c, source) {
		return op, err
	}
	if options.Resources != nil {
		*options.Resources = resources
	}
	op, again := parseFile(ctx, c.WithoutAdopted(), filename, source, options)
	switch {
	case again != nil:
		return nil, err
	case !startsWithCustomModule(source):
		adoption.Advise(err)
		return nil, err
	}
	// A printer that used custom forms, but none of these dialects', did not know them.
	adoption.Warn(ctx, err)
	return op, nil
}

func mentionsAdopted(c *ir.Context, source string) bool {
	for d := range c.Dialects() {
		for _, sigil := range []string{`"`, "#", "!"} {
			if d.IsAdopted() && strings.Contains(source, sigil+d.Name()) {
				return true
			}
		}
	}
	return false
}

// startsWithCustomModule looks at the first line that is no alias or comment.
func startsWithCustomModule(source string) bool {
	for line := range strings.Lines(strings.TrimPrefix(source, "\uFEFF")) {
		if line = strings.TrimSpace(line); line != "" && !strings.ContainsAny(line[:1], "#!/") {
			return strings.HasPrefix(line, "module ")
		}
	}
	return false
}
