package jobs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"leapfrog/internal/store"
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

const (
	readAtOnce = 256 // records in one round trip
	moveAtOnce = 16
	// idlePause follows a round that found nothing to do in a lane that is not empty.
	idlePause = 100 * time.Millisecond
)

// A queue runs the jobs of one lane.
type queue struct {
	*shift
	lane   store.Lane
	wake   signal
	busy   atomic.Bool // it finds its jobs without being woken
	slots  chan struct{}
	pace   *rate.Limiter
	movers chan struct{}

	mu sync.Mutex
	// moving holds the jobs on their way to other lanes. They stay due until they
	// get there, and the jobs behind them must not wait for that.
	moving  map[store.Key]bool
	moveErr error
}

func newQueue(s *shift, lane store.Lane) *queue {
	w := widthOf(lane)
	return &queue{
		shift: s, lane: lane, wake: newSignal(), moving: map[store.Key]bool{},
		slots: make(chan struct{}, w.slots), pace: rate.NewLimiter(w.pace, w.slots), movers: make(chan struct{}, moveAtOnce),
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
				sleep(ctx, retry)
			}
		}
		q.busy.Store(false)
		q.timer.advance(q.Now()) // the lane's next alarm was hidden behind these
	}
}

// round starts or moves the jobs at the front of the lane, and reports whether
// there may be more.
func (q *queue) round(ctx context.Context) (more bool, err error) {
	q.mu.Lock()
	moving, moveErr := maps.Clone(q.moving), q.moveErr
	q.moveErr = nil
	q.mu.Unlock()

	// Looking twice as deep each time gets past any backlog in a few rounds.
	limit := cap(q.slots) + 2*len(moving)
	keys, err := q.DB.Due(ctx, q.lane, q.Now(), limit)
	more = len(keys) == limit || len(moving) > 0
	keys = slices.DeleteFunc(keys, func(k store.Key) bool { return moving[k] })

	var claims errgroup.Group // awaited, or the next round would find the same jobs
	var moves []move
	idle := true
	for some := range slices.Chunk(keys, readAtOnce) {
		b, sortErr := q.sort(ctx, q.lane, some)
		if b.mended {
			q.damage.raise()
		}
		for _, c := range b.due {
			if q.admit(ctx) {
				claims.Go(func() error { return q.start(ctx, &c) })
			}
		}
		moves = append(moves, b.moves...)
		idle = idle && len(b.due)+len(b.moves) == 0
		if sortErr != nil {
			err = sortErr
			break
		}
	}
	q.startMoving(ctx, moves)
	if more && idle {
		sleep(ctx, idlePause)
	}
	return more, cmp.Or(claims.Wait(), err, moveErr)
}

// admit waits until another job may start, and takes a slot for it.
func (q *queue) admit(ctx context.Context) bool {
	// Behind the day's posts, a job would spend its time waiting for Discord.
	for bulk := q.queues[store.Bulk].slots; q.lane == store.Last && len(bulk) > cap(bulk)/2 && ctx.Err() == nil; {
		sleep(ctx, retry)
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

func (q *queue) startMoving(ctx context.Context, moves []move) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, m := range moves {
		q.moving[m.Key] = true
	}
	q.tasks.Go(func() {
		for _, m := range moves {
			q.movers <- struct{}{}
			q.tasks.Go(func() {
				err := q.move(ctx, m)
				<-q.movers
				q.mu.Lock()
				defer q.mu.Unlock()
				delete(q.moving, m.Key)
				q.moveErr = cmp.Or(q.moveErr, err)
			})
		}
	})
}
