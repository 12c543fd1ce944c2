package opt

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// postponeCollection holds collections back until the heap is larger than input
// of that size usually needs. Nearly all that the parser allocates stays in use,
// so collecting any sooner would free nothing.
func postponeCollection(inputSize int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const least, perInputByte = 64 << 20, 10
	limit := max(least, perInputByte*inputSize)
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(limit)
	var collected func(struct{})
	collected = func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); int64(live[0].Value.Uint64()) < limit/3 {
			runtime.AddCleanup(new(*byte), collected, struct{}{})
			return
		}
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}
	runtime.AddCleanup(new(*byte), collected, struct{}{})
}
