package opt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBytecode(t *testing.T) {
	written := run(t, declaration, "--emit-bytecode", "--emit-bytecode-version=3").stdout
	assert.Equal(t, "ML\xefR\x07", written[:5])
	assert.Equal(t, result{0, printed, ""}, run(t, written))
	assert.Equal(t, result{0, printed, ""}, run(t, "", write(t, written), "--split-input-file"))
	assert.Contains(t, run(t, written[:20]).stderr, "cut short")
	assert.Contains(t, run(t, declaration, "--emit-bytecode-version=3").stderr, "needs --emit-bytecode")
	assert.Contains(t, run(t, declaration, "--emit-bytecode", "--emit-bytecode-version=7").stderr, "from 0 to 6")

	lossy := run(t, `"my.op"() <{x}> : () -> ()`, "--allow-unregistered-dialect", "--emit-bytecode", "--emit-bytecode-version=4")
	assert.Zero(t, lossy.status)
	assert.Contains(t, lossy.stderr, "warning: 'my.op' op is unregistered")
}
