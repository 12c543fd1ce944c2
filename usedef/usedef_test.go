package usedef_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/usedef"
)

type variable struct{ uses usedef.List[variable, string] }

func Example() {
	var x variable
	var read, write usedef.Use[variable, string]
	read.SetOwner(new("read"))
	write.SetOwner(new("write"))
	read.Set(&x, &x.uses)
	write.Set(&x, &x.uses)
	for use := range x.uses.All() {
		fmt.Println(*use.Owner())
		use.Drop()
	}
	fmt.Println(x.uses.First() == nil)
	// Output:
	// write
	// read
	// true
}

func TestRandomEditsKeepOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var defs [3]variable
	var uses [8]usedef.Use[variable, string]
	var model [3][]int // positions in uses, newest first
	forget := func(u int) {
		for d := range model {
			model[d] = slices.DeleteFunc(model[d], func(i int) bool { return i == u })
		}
	}
	for range 3000 {
		u, other, d := random.IntN(len(uses)), random.IntN(len(uses)), random.IntN(len(defs))
		switch random.IntN(4) {
		case 0:
			uses[u].Drop()
			forget(u)
			require.Nil(t, uses[u].Def())
		case 1:
			uses[u].MoveTo(&uses[other])
			if u != other {
				forget(other)
			}
			for _, list := range model {
				if i := slices.Index(list, u); i >= 0 {
					list[i] = other
				}
			}
		default:
			uses[u].Set(&defs[d], &defs[d].uses)
			forget(u)
			model[d] = slices.Insert(model[d], 0, u)
		}
		for d, list := range model {
			use := defs[d].uses.First()
			for _, i := range list {
				require.Same(t, &uses[i], use)
				require.Same(t, &defs[d], use.Def())
				use = use.Next()
			}
			require.Nil(t, use)
		}
	}
}
