package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// A signal stays raised until it has been awaited once.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// await returns false if ctx ended.
func (s signal) await(ctx context.Context) bool {
	select {
	case <-ctx.Done():
	case <-s:
	}
	return ctx.Err() == nil
}

// A timer rings at the earliest of the times that it was given. It counts on the
// host's clock, so a correction of the worker's cannot silence it.
type timer struct {
	now   func() time.Time
	moved signal

	mu    sync.Mutex
	rings time.Time
}

func newTimer(now func() time.Time) *timer { return &timer{now: now, moved: newSignal()} }

// reset forgets the times given so far.
func (t *timer) reset(after time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rings = time.Now().Add(after)
}

// advance has the timer ring no later than a time on the worker's clock.
func (t *timer) advance(at time.Time) {
	wait := max(0, at.Sub(t.now()))
	t.mu.Lock()
	defer t.mu.Unlock()
	if wait < time.Until(t.rings) {
		t.rings = time.Now().Add(wait)
		t.moved.raise()
	}
}

func (t *timer) wait(ctx context.Context) {
	for {
		t.mu.Lock()
		left := time.Until(t.rings)
		t.mu.Unlock()
		select {
		case <-t.moved:
		case <-time.After(left):
			return
		case <-ctx.Done():
			return
		}
	}
}

// An outage logs the first of a run of failures.
type outage struct {
	log *slog.Logger
	on  bool
}

// note reports whether err is a failure.
func (o *outage) note(ctx context.Context, err error) bool {
	if err != nil && !o.on && ctx.Err() == nil {
		o.log.Warn("jobs are waiting for the store", "err", err)
	}
	o.on = err != nil
	return o.on
}
