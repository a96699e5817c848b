package rest

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"leapfrog/internal/wait"
)

// aloneFor is how long a process counts alone after the shared budget has failed,
// so that a dead store does not make every call wait for its timeout.
const aloneFor = 5 * time.Second

// Take spends n of a named budget if no more than limit is then spent within
// window. Otherwise it spends nothing, and returns how long to wait before asking
// again. Calls for one name may give different limits.
type Take = func(ctx context.Context, name string, n, limit int, window time.Duration) (pause time.Duration, err error)

// A Budget paces what Discord limits for the whole bot, across its processes.
type Budget struct {
	shared Take
	log    *slog.Logger

	mu     sync.Mutex
	failed time.Time
	grants map[string][]grant // this process's own count, oldest first
}

type grant struct {
	at time.Time
	n  int
}

// NewBudget returns a budget that counts with shared. Without that, or while it
// fails, the process counts alone.
func NewBudget(shared Take, log *slog.Logger) *Budget {
	return &Budget{shared: shared, log: log, grants: map[string][]grant{}}
}

// Await blocks until it has spent one of the limit allowed in any window.
func (b *Budget) Await(ctx context.Context, name string, limit int, window time.Duration) error {
	for {
		pause := b.Take(ctx, name, 1, limit, window)
		if !wait.For(ctx, pause) || pause <= 0 {
			return ctx.Err()
		}
	}
}

// Take spends n and returns 0, or returns how long to wait before asking again.
func (b *Budget) Take(ctx context.Context, name string, n, limit int, window time.Duration) time.Duration {
	b.mu.Lock()
	alone := b.shared == nil || time.Since(b.failed) < aloneFor
	b.mu.Unlock()
	if alone {
		return b.takeAlone(name, n, limit, window)
	}
	quick, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	pause, err := b.shared(quick, name, n, limit, window)
	if err == nil || ctx.Err() != nil {
		return pause
	}
	b.log.Debug("the shared budget is unavailable; counting alone", "budget", name, "error", err)
	b.mu.Lock()
	b.failed = time.Now()
	b.mu.Unlock()
	return b.takeAlone(name, n, limit, window)
}

func (b *Budget) takeAlone(name string, n, limit int, window time.Duration) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	now, room := time.Now(), limit-n
	grants := slices.DeleteFunc(b.grants[name], func(g grant) bool { return now.Sub(g.at) >= window })
	b.grants[name] = grants
	for _, g := range slices.Backward(grants) {
		room -= g.n
		if room < 0 {
			return g.at.Add(window).Sub(now)
		}
	}
	b.grants[name] = append(grants, grant{now, n})
	return 0
}
