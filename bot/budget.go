package bot

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"
)

// aloneFor is how long a process counts alone after the shared budget has failed,
// so that a dead store does not make every call wait for its timeout.
const aloneFor = 5 * time.Second

// A budget paces what Discord limits for the whole bot, across its processes.
type budget struct {
	shared func(ctx context.Context, name string, n, limit int, window time.Duration) (time.Duration, error)
	log    *slog.Logger

	mu     sync.Mutex
	failed time.Time
	grants map[string][]grant // this process's own count, oldest first
}

type grant struct {
	at time.Time
	n  int
}

// await blocks until it has spent one of the limit allowed in any window.
func (b *budget) await(ctx context.Context, name string, limit int, window time.Duration) error {
	for {
		wait := b.take(ctx, name, 1, limit, window)
		if err := sleep(ctx, wait); err != nil || wait <= 0 {
			return err
		}
	}
}

// take spends n and returns 0, or returns how long to wait before asking again.
func (b *budget) take(ctx context.Context, name string, n, limit int, window time.Duration) time.Duration {
	b.mu.Lock()
	alone := b.shared == nil || time.Since(b.failed) < aloneFor
	b.mu.Unlock()
	if alone {
		return b.takeAlone(name, n, limit, window)
	}
	quick, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	wait, err := b.shared(quick, name, n, limit, window)
	if err == nil || ctx.Err() != nil {
		return wait
	}
	b.log.Debug("the shared budget is unavailable; counting alone", "budget", name, "error", err)
	b.mu.Lock()
	b.failed = time.Now()
	b.mu.Unlock()
	return b.takeAlone(name, n, limit, window)
}

func (b *budget) takeAlone(name string, n, limit int, window time.Duration) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	now, room := time.Now(), limit-n
	grants := slices.DeleteFunc(b.grants[name], func(g grant) bool { return now.Sub(g.at) >= window })
	put(&b.grants, name, grants)
	for _, g := range slices.Backward(grants) {
		room -= g.n
		if room < 0 {
			return g.at.Add(window).Sub(now)
		}
	}
	b.grants[name] = append(grants, grant{now, n})
	return 0
}
