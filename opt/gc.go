package opt

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// postponeCollection holds the first collection back until the heap is larger
// than input of that size usually needs. Nearly all that the parser allocates
// stays in use, so collecting any sooner would free nothing.
func postponeCollection(inputSize int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const base, perInputByte = 48 << 20, 10
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(base + perInputByte*inputSize)
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
