package jobs

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"leapfrog/internal/store"
	"leapfrog/internal/wait"
)

// A width says how hard a lane is worked.
type width struct {
	slots int        // jobs running at once
	pace  rate.Limit // jobs started a second
}

func widthOf(lane store.Lane) width {
	switch lane {
	case store.Prompt:
		return width{256, rate.Inf}
	case store.Bulk:
		// Enough for 36 posts a second that take 2.5 s each. More would only wait
		// for Discord's limit, until their time ran out.
		return width{96, rate.Inf}
	}
	// Under load these fall behind and coalesce, and leave the processor and
	// Discord's limits to the rest.
	return width{16, 25}
}

// idlePause follows a round that found nothing to do in a lane that is not empty.
const idlePause = 100 * time.Millisecond

// A queue runs the jobs of one lane.
type queue struct {
	*shift
	lane  store.Lane
	wake  signal
	busy  atomic.Bool // it finds its jobs without being woken
	slots chan struct{}
	pace  *rate.Limiter
}

func newQueue(s *shift, lane store.Lane) *queue {
	w := widthOf(lane)
	return &queue{
		shift: s, lane: lane, wake: newSignal(),
		slots: make(chan struct{}, w.slots), pace: rate.NewLimiter(w.pace, w.slots),
	}
}

func (q *queue) serve(ctx context.Context) {
	trouble := outage{log: q.Log.With("lane", q.lane.String())}
	for q.wake.await(ctx) {
		q.busy.Store(true)
		for more := true; more && ctx.Err() == nil; {
			var err error
			more, err = q.round(ctx)
			if trouble.note(ctx, err) {
				wait.For(ctx, retry)
			}
		}
		q.busy.Store(false)
		q.timer.advance(q.Now()) // the lane's next alarm was hidden behind these
	}
}

// round starts the jobs at the front of the lane, and reports whether there may be more.
func (q *queue) round(ctx context.Context) (more bool, err error) {
	keys, err := q.DB.Due(ctx, q.lane, q.Now(), cap(q.slots))
	if len(keys) == 0 {
		return false, err
	}
	due, mended, err := q.read(ctx, q.lane, keys)
	if mended {
		q.damage.raise()
	}
	var claims errgroup.Group // awaited, or the next round would find the same jobs
	for _, c := range due {
		if q.admit(ctx) {
			claims.Go(func() error { return q.start(ctx, &c) })
		}
	}
	more = len(keys) == cap(q.slots)
	if more && len(due) == 0 {
		wait.For(ctx, idlePause)
	}
	return more, cmp.Or(claims.Wait(), err)
}

// admit waits until another job may start, and takes a slot for it.
func (q *queue) admit(ctx context.Context) bool {
	// Behind the day's posts, a job would spend its time waiting for Discord.
	for bulk := q.queues[store.Bulk].slots; q.lane == store.Last && len(bulk) > cap(bulk)/2 && ctx.Err() == nil; {
		wait.For(ctx, retry)
	}
	if q.pace.Wait(ctx) != nil {
		return false
	}
	q.slots <- struct{}{}
	return true
}

// start claims a job and has it run. Either way, it sees to the job's slot.
func (q *queue) start(ctx context.Context, c *claim) error {
	ours, err := q.claim(ctx, c)
	if !ours {
		<-q.slots
		return err
	}
	q.metrics.started(q.lane, Overdue(c.Due, q.Now()))
	q.tasks.Go(func() {
		defer func() { <-q.slots }()
		q.run(ctx, c)
	})
	return nil
}
