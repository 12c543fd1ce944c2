package opformat

import (
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/ir"
)

// A Layout is the names of an op's parts, in the order on which generated code
// depends. Its text is in users' generated files, so it must not change.
type Layout [SuccessorPlace + 1][]string

// Add appends a part.
func (l *Layout) Add(kind PlaceKind, name string, arity ir.Arity) {
	quoted := strconv.QuoteToASCII(name)
	l[kind] = append(l[kind], quoted[1:len(quoted)-1]+[...]string{ir.Optional: "?", ir.Variadic: "*"}[arity])
}

// String returns a line such as "(lhs rhs) -> (sum) {flags}".
func (l *Layout) String() string {
	text := "(" + strings.Join(l[OperandPlace], " ") + ") -> (" + strings.Join(l[ResultPlace], " ") + ")"
	for i, brackets := range [...]string{"{}", "<>", "[]"} {
		if names := l[AttrPlace+PlaceKind(i)]; len(names) > 0 {
			text += " " + brackets[:1] + strings.Join(names, " ") + brackets[1:]
		}
	}
	return text
}
