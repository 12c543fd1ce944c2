package load_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
)

// A file gives an error that names it, or dialects that are sound and usable.
func FuzzLoad(f *testing.F) {
	for _, name := range []string{"shop.json", "pack.irdl"} {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(f, err)
		text := string(data)
		f.Add(text)
		f.Add(text[:len(text)/2])
		f.Add("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))
	}
	f.Add(`{"!instanceof":{"Op":["A"]},"D":{"name":"shop"},"A":{"opName":"a","opDialect":{"def":"D"}}}`)
	f.Add(`{"!instanceof":{"AttrOrTypeDef":["A"]},"D":{"name":"shop"},` +
		`"A":{"!superclasses":["EnumAttr"],"mnemonic":"a","dialect":{"def":"D"}}}`)
	f.Add(`irdl.dialect @d { irdl.type @a { %0 = irdl.any_of(%0) irdl.parameters(x: %0) } }`)
	f.Add(`irdl.dialect @d { irdl.type @a { %0 = irdl.base "!" } }`)
	f.Fuzz(func(t *testing.T, text string) {
		loaded, _, err := loadText(text)
		if err != nil {
			require.ErrorContains(t, err, "cannot load dialects from f: ")
			return
		}
		for _, d := range loaded {
			require.NoError(t, d.Check())
		}
		c := dialect.NewContext(append(loaded, dialect.Unregistered)...)
		for _, program := range []string{
			values + "shop.total %c times 2 : <f32>\nshop.pay %n by <card>\nshop.stack %v [%i, [4]] : vector<2xf32>",
			`%0 = "x.y"() : () -> !pack.box<i8> "pack.open"(%0) : (!pack.box<i8>) -> i8`,
			`"x.y"() {a = !d.a<i8>} : () -> ()`,
		} {
			if op, err := last(t, c, program); err == nil {
				require.NotEmpty(t, op.String())
			}
		}
	})
}
