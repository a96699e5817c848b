// Package wait pauses, and tries again, for as long as a context lasts.
package wait

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"time"
)

// For waits for d, and reports whether ctx still lasts.
func For(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// Backoff is the pause after n failures in a row: it doubles from base up to
// 64 times that, less a random part that keeps replicas out of step.
func Backoff(base time.Duration, n int) time.Duration {
	if n == 0 {
		return 0
	}
	d := base << min(n-1, 6)
	return d - rand.N(d/4)
}

// Persist calls f until it succeeds, fails for good, or ctx ends. It logs each
// other failure as "could not" and what.
func Persist(ctx context.Context, log *slog.Logger, what string, forGood func(error) bool, f func() error) error {
	for failures := 1; ; failures++ {
		err := f()
		if err == nil || forGood(err) || ctx.Err() != nil {
			return err
		}
		pause := Backoff(time.Second, failures)
		log.Warn("could not "+what, "error", err, "retry_in", pause.Round(time.Millisecond))
		if !For(ctx, pause) {
			return ctx.Err()
		}
	}
}
