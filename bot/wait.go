package bot

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"
)

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// backoff is the pause after n failures in a row: it doubles from base up to
// 64 times that, less a random part that keeps replicas out of step.
func backoff(base time.Duration, n int) time.Duration {
	if n == 0 {
		return 0
	}
	d := base << min(n-1, 6)
	return d - rand.N(d/4)
}

// persist calls f until it succeeds, fails with [ErrFatal], or ctx ends.
func (b *Bot) persist(ctx context.Context, what string, f func() error) error {
	for failures := 1; ; failures++ {
		err := f()
		if err == nil || errors.Is(err, ErrFatal) || ctx.Err() != nil {
			return err
		}
		pause := backoff(b.timing.backoff, failures)
		b.log.Warn("could not "+what, "error", err, "retry_in", pause.Round(time.Millisecond))
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// A budget paces what Discord limits for the whole bot, across its processes.
type budget struct {
	shared func(ctx context.Context, name string, n, limit int, window time.Duration) (time.Duration, error)
	log    *slog.Logger

	mu      sync.Mutex
	windows map[string]*window
}

type window struct {
	ends  time.Time
	spent int
}

// await blocks until it has spent one of the limit allowed in each period.
func (b *budget) await(ctx context.Context, name string, limit int, period time.Duration) error {
	for {
		wait := b.take(ctx, name, limit, period)
		if err := sleep(ctx, wait); err != nil || wait <= 0 {
			return err
		}
	}
}

func (b *budget) take(ctx context.Context, name string, limit int, period time.Duration) time.Duration {
	if b.shared != nil {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		wait, err := b.shared(ctx, name, 1, limit, period)
		if err == nil {
			return wait
		}
		b.log.Debug("the shared budget is unavailable; counting alone", "budget", name, "error", err)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	now, w := time.Now(), b.windows[name]
	if w == nil || !now.Before(w.ends) {
		w = &window{ends: now.Add(period)}
		b.windows[name] = w
	}
	if w.spent == limit {
		return w.ends.Sub(now)
	}
	w.spent++
	return 0
}
