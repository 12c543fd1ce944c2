package tablegen

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzMembers(f *testing.F) {
	for _, seed := range []string{
		`{}`, ` { "a" : [1, {"b": "]"}] , "\u00e9\"": "x\\", "": {"c": {}}, "a\\": ",:"} `, `[{"a": 1}]`, `null`, `"{"`,
		`{"a`, `{":1}`, `{"a":1}},,`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !json.Valid(data) {
			require.NotPanics(t, func() { members(data) })
			return
		}
		var want map[string]json.RawMessage
		_ = json.Unmarshal(data, &want) // it stays nil for what is no object
		require.Equal(t, want, members(data))
	})
}
