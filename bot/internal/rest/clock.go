package rest

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"leapfrog/internal/wait"
)

const (
	// drift bounds how fast this machine's timer gains on Discord's clock: one part in so many.
	drift = 2000

	clockLife  = 10 * time.Minute // how long the clock runs without a check
	clockCheck = 5 * time.Second  // how often it is asked whether one is due
)

// A Clock keeps Discord's time. It runs on the machine's monotonic timer, which
// no change of the machine's clock disturbs, and each Date header and
// interaction id bounds what it may read. Until then it reads as the machine does.
type Clock struct {
	started time.Time     // on this machine
	checks  *rate.Limiter // of calls made only for their Date header

	mu sync.Mutex
	// Each of these is a time by Discord's clock for the moment started.
	origin time.Time // the best guess
	proven time.Time // the earliest that the last interaction allows

	provenAt time.Time // on this machine
	dated    time.Time // on this machine: when the last Date header came
	held     time.Time // a reading not to go back on
}

func newClock() *Clock {
	now := time.Now()
	return &Clock{started: now, checks: rate.NewLimiter(rate.Every(clockCheck), 3), origin: now.Round(0)}
}

// Now returns the time. It goes back only to mend an error of over a second.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read()
}

func (c *Clock) read() time.Time {
	now := c.origin.Add(time.Since(c.started))
	if now.Before(c.held) {
		return c.held
	}
	return now
}

// Skew is how far the machine's clock is ahead.
func (c *Clock) Skew() time.Duration { return time.Now().Round(0).Sub(c.Now()) }

// Passed notes that Discord's clock has reached t, the time in an id. That only
// ever moves the clock forward, so a late or replayed event does no harm.
func (c *Clock) Passed(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.provenAt = time.Now()
	c.proven = t.Add(-c.provenAt.Sub(c.started))
	if c.proven.After(c.origin) {
		c.origin = c.proven
	}
}

// sawDate notes the Date header of the response, just in, to a request that
// left at sent. Somewhere between the two, Discord's clock was in that second.
func (c *Clock) sawDate(date, sent time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dated = time.Now()
	earliest := date.Add(-c.dated.Sub(c.started))
	latest := date.Add(time.Second - sent.Sub(c.started))
	proven := c.proven.Add(-time.Since(c.provenAt) / drift)
	switch {
	case latest.Before(proven): // a proxy with a slow clock wrote the header
	case c.origin.Before(earliest):
		c.origin = earliest
	case c.origin.Sub(latest) > time.Second:
		// Far out. Start again from behind, as only from there can ids correct it.
		c.origin, c.held = earliest, time.Time{}
		if proven.After(earliest) {
			c.origin = proven
		}
	case c.origin.After(latest):
		c.held, c.origin = c.read(), latest
	}
}

// doubtful reports whether the clock has long gone unchecked, or the machine's
// clock has jumped since. After a jump the machine may have slept, timer and all.
func (c *Clock) doubtful() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	byTimer, byClock := now.Sub(c.dated), now.Round(0).Sub(c.dated)
	return byTimer > clockLife || (byClock-byTimer).Abs() > time.Second
}

// CheckClock makes a call for the sake of its Date header.
func (r *Client) CheckClock(ctx context.Context) {
	if !r.Clock.checks.Allow() {
		return
	}
	if _, err := r.Do(ctx, &Call{Path: "/gateway"}); err != nil {
		r.log.Debug("could not check Discord's clock", "error", err)
	}
}

// KeepTime keeps an idle bot's clock right until ctx ends.
func (r *Client) KeepTime(ctx context.Context) {
	for wait.For(ctx, clockCheck) {
		if r.Clock.doubtful() {
			r.CheckClock(ctx)
		}
	}
}
