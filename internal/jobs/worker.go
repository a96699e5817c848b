package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/wait"
)

const (
	// poll is how soon a worker learns of a job that another replica scheduled.
	// With the lease, it bounds how long a dead replica's job waits.
	poll = 2 * time.Second
	// rest keeps a stream of jobs from becoming a stream of questions to the store.
	rest = 25 * time.Millisecond
	// retry is the pause after the store has failed.
	retry = 500 * time.Millisecond
)

// A Worker claims due jobs and runs them.
type Worker struct {
	DB  *record.DB
	Now func() time.Time
	Log *slog.Logger
	// Do runs a job, and returns when to run it again, or zero for never. After
	// an error it is tried again, later each time. It has 12 seconds; a job with
	// more to do returns the present time.
	Do func(context.Context, Job) (again time.Time, err error)
	// Metrics, if set, is given the lanes' lateness while the worker runs.
	Metrics prometheus.Registerer
}

// A shift is one [Worker.Run].
type shift struct {
	*Worker
	queues  [store.Lanes]*queue
	timer   *timer
	metrics *metrics
	damage  signal // the lanes disagreed with a record
	tasks   sync.WaitGroup
}

// Run works until ctx ends and the running jobs have been handed back.
func (w *Worker) Run(ctx context.Context) {
	s := &shift{Worker: w, timer: newTimer(w.Now), metrics: newMetrics(), damage: newSignal()}
	defer s.metrics.register(w.Metrics, w.Log)()
	for lane := range store.Lanes {
		s.queues[lane] = newQueue(s, lane)
	}
	defer w.DB.OnAlarm(s.expect)()
	for _, q := range s.queues {
		s.tasks.Go(func() { q.serve(ctx) })
	}
	s.tasks.Go(func() { s.keepAuditing(ctx) })
	s.watch(ctx)
	s.tasks.Wait()
}

// watch wakes each lane's queue when it has work. It sleeps until the first
// alarm that the store holds or this process sets, so an idle worker asks little.
func (s *shift) watch(ctx context.Context) {
	trouble := outage{log: s.Log}
	for ctx.Err() == nil {
		s.timer.reset(poll)
		next, err := s.DB.Next(ctx)
		if trouble.note(ctx, err) {
			wait.For(ctx, retry)
			continue
		}
		now := s.Now()
		for lane, at := range next {
			s.metrics.waiting(store.Lane(lane), Overdue(at, now))
			if at.After(now) {
				s.expect(store.Alarm{At: at, Lane: store.Lane(lane)})
			} else if !at.IsZero() {
				s.queues[lane].wake.raise()
			}
		}
		wait.For(ctx, rest)
		s.timer.wait(ctx)
	}
}

// expect has the watch look again when an alarm falls due.
func (s *shift) expect(a store.Alarm) {
	if a.Lane < store.Lanes && !s.queues[a.Lane].busy.Load() {
		s.timer.advance(a.At)
	}
}

// Overdue is how late an alarm is. One that is zero or still ahead gives 0.
func Overdue(alarm, now time.Time) time.Duration {
	if alarm.IsZero() {
		return 0
	}
	return max(0, now.Sub(alarm))
}

// Drain runs jobs one at a time, the most urgent lane first, until none is due.
func (w *Worker) Drain(ctx context.Context) error {
	for {
		worked, err := w.step(ctx)
		if err != nil || !worked {
			return err
		}
	}
}

// step deals with the most urgent job that is due, if there is one.
func (w *Worker) step(ctx context.Context) (worked bool, err error) {
	for lane := range store.Lanes {
		keys, err := w.DB.Due(ctx, lane, w.Now(), 1)
		if err != nil {
			return false, err
		}
		if len(keys) > 0 {
			return true, w.handle(ctx, lane, keys[0])
		}
	}
	return false, nil
}

func (w *Worker) handle(ctx context.Context, lane store.Lane, k store.Key) error {
	due, _, err := w.read(ctx, lane, []store.Key{k})
	if len(due) == 0 {
		return err
	}
	ours, err := w.claim(ctx, &due[0])
	if ours {
		w.run(ctx, &due[0])
	}
	return err
}
