package lists_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/lists"
)

func TestMakeCopiesAndInterns(t *testing.T) {
	elems := []int{1, 2}
	list := lists.Make(elems)
	elems[0] = 9
	assert.Equal(t, []int{1, 2}, lists.View(list))
	assert.Same(t, &lists.View(list)[0], &lists.View(lists.Make([]int{1, 2}))[0])
	assert.Equal(t, []uint{1, 2}, lists.View(lists.Make([]uint{1, 2})))
	assert.Zero(t, lists.Make([]int{}))
}

func TestReflection(t *testing.T) {
	var holder struct{ lists.Of[string] }
	lists.SetElems(reflect.ValueOf(&holder).Elem(), reflect.ValueOf([]string{"a"}))
	elems, ok := lists.Elems(reflect.ValueOf(holder))
	require.True(t, ok)
	assert.Equal(t, []string{"a"}, elems.Interface())
	_, ok = lists.Elems(reflect.ValueOf(1))
	assert.False(t, ok)
}
