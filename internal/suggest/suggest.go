// Package suggest finds the known name that a mistyped one most likely meant.
package suggest

import (
	"fmt"
	"iter"
)

// Nearest returns the name closest to typed, or "" if none is close.
// Ties go to the name that sorts first.
func Nearest(typed string, names iter.Seq[string]) string {
	best, bestDistance := "", min(max(len(typed)/3, 1), 8)+1
	for name := range names {
		if gap := len(name) - len(typed); max(gap, -gap) > bestDistance {
			continue
		}
		if d := distance(typed, name); d < bestDistance || d == bestDistance && name < best {
			best, bestDistance = name, d
		}
	}
	return best
}

// Hint returns "; did you mean 'name'?" for the nearest name, or "".
func Hint(typed string, names iter.Seq[string]) string {
	if name := Nearest(typed, names); name != "" {
		return fmt.Sprintf("; did you mean '%s'?", name)
	}
	return ""
}

// distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(row[j]+1, old[j+1]+1, old[j]+cost)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
