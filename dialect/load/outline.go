package load

import "github.com/go-mlir/mlir/internal/outline"

func init() {
	outline.Read = func(path string) (map[string]*outline.Dialect, error) {
		l := newLoader(Options{})
		data, err := l.contents(path)
		if err == nil {
			err = l.readDump(data)
		}
		if err != nil {
			return nil, err
		}
		l.declare()
		return l.outlines, nil
	}
}

func (l *loader) outlineOf(name string) *outline.Dialect {
	if l.outlines[name] == nil {
		l.outlines[name] = &outline.Dialect{}
	}
	return l.outlines[name]
}
