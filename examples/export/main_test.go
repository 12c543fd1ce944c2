package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The scores are those that model.py prints.
func TestScoresAreXLAs(t *testing.T) {
	var out strings.Builder
	require.NoError(t, report(t.Context(), &out, "model.jax"))
	assert.Regexp(t, `^scores: \[0.1826 0.5212 0.2962 0.4563 0.3803 0.1634\]\ncopies: \d+\n`, out.String())
}
