package opt

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

// A timer adds up the time of each step. It does nothing until it is started.
type timer struct {
	began time.Time
	mu    sync.Mutex
	names []string // in order of first use
	steps map[string]*step
}

// A step's time is that in which it ran on at least one op.
type step struct {
	running int
	since   time.Time
	total   time.Duration
}

func (t *timer) start() { t.began, t.steps = time.Now(), map[string]*step{} }

func (t *timer) measure(name string, run func() error) error {
	if t.steps != nil {
		t.count(name, +1)
		defer t.count(name, -1)
	}
	return run()
}

func (t *timer) count(name string, change int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s, now := t.steps[name], time.Now()
	if s == nil {
		s = new(step)
		t.steps[name], t.names = s, append(t.names, name)
	}
	if s.running > 0 {
		s.total += now.Sub(s.since)
	}
	s.running, s.since = s.running+change, now
}

func (t *timer) report() string {
	total := max(time.Since(t.began), 1)
	var b strings.Builder
	b.WriteString("Wall time in seconds (nested and parallel passes overlap):\n")
	row := func(name string, d time.Duration) {
		fmt.Fprintf(&b, "%10.4f (%5.1f%%)  %s\n", d.Seconds(), 100*float64(d)/float64(total), name)
	}
	for _, name := range t.names {
		row(name, t.steps[name].total)
	}
	row("Total", total)
	return b.String()
}
