package rest

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// Sleep waits for d, or returns early with the error of ctx.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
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

// Persist calls f until it succeeds, fails with [ErrFatal], or ctx ends.
func (r *Client) Persist(ctx context.Context, what string, f func() error) error {
	for failures := 1; ; failures++ {
		err := f()
		if err == nil || errors.Is(err, ErrFatal) || ctx.Err() != nil {
			return err
		}
		pause := Backoff(time.Second, failures)
		r.log.Warn("could not "+what, "error", err, "retry_in", pause.Round(time.Millisecond))
		if err := Sleep(ctx, pause); err != nil {
			return err
		}
	}
}
