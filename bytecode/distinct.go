package bytecode

import (
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// To upstream, the N of distinct[N] means something only within one entry that
// is stored as text, so a distinct attribute that two entries share comes apart.
// We store each as an entry of its own too, and write linkedDistinct plus the
// index of that entry as its N.
const linkedDistinct = 1 << 30

const distinctStart = "distinct["

func (w *writer) distinctNumber(n printing.Node) int {
	return linkedDistinct + nodeIndex[types.Attribute](&w.attrs, n.(attrs.DistinctAttr))
}

// distinctNumbers finds the number that each distinct attribute of n has in
// text, by printing n again in step with it. It gives nil if they part ways.
func distinctNumbers(n types.Node, text string) map[attrs.DistinctAttr]int {
	var p types.Printer
	state, numbers := printing.Of(&p), map[attrs.DistinctAttr]int{}
	state.Distinct = func(a printing.Node) int {
		digits, _, _ := strings.Cut(strings.TrimPrefix(text[min(len(state.Buf), len(text)):], distinctStart), "]")
		number, _ := strconv.Atoi(digits) // without a number, the texts will differ
		numbers[a.(attrs.DistinctAttr)] = number
		return number
	}
	if a, ok := n.(types.Attribute); ok {
		p.Attribute(a)
	} else {
		p.Type(n.(types.Type))
	}
	if string(state.Buf) != text {
		return nil
	}
	return numbers
}

// linkDistinct makes the distinct attributes of n, which was parsed from text,
// those of the whole file.
func (r *reader) linkDistinct(d *Decoder, n types.Node, text string) types.Node {
	if !strings.Contains(text, distinctStart) {
		return n
	}
	numbers, linked := distinctNumbers(n, text), map[attrs.DistinctAttr]types.Node{}
	var link func(types.Node) types.Node
	link = func(n types.Node) types.Node {
		a, ok := n.(attrs.DistinctAttr)
		// The first release numbered from zero, through the whole file.
		if !ok || numbers == nil || numbers[a] < linkedDistinct && !r.legacy {
			return nil
		}
		if linked[a] == nil {
			value, err := types.Replace(a.Value(), link)
			d.check(err)
			linked[a] = r.distinctAt(d, numbers[a], value)
		}
		return linked[a]
	}
	n, err := types.Replace(n, link)
	d.check(err)
	return n
}

type distinctKey struct {
	number int
	value  types.Attribute
}

// distinctAt does not trust number, which may have come from another file in
// the text of a dialect that the writer lacked.
func (r *reader) distinctAt(d *Decoder, number int, value types.Attribute) attrs.DistinctAttr {
	if i := number - linkedDistinct; i >= 0 && i < len(r.attrs) {
		if n := &r.attrs[i]; r.hasBuiltinCode(n, distinctCode) && !n.busy {
			if a := d.attributeAt(uint64(i)).(attrs.DistinctAttr); a.Value() == value {
				return a
			}
		}
	}
	key := distinctKey{number, value}
	if _, ok := r.distinct[key]; !ok {
		r.distinct[key] = attrs.Distinct(value)
	}
	return r.distinct[key]
}
