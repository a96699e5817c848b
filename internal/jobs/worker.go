package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

const (
	poll       = 200 * time.Millisecond
	lease      = 15 * time.Second // how long the job of a dead replica waits
	timeout    = 12 * time.Second // within the lease, so that no job runs twice at once
	maxBackoff = 5 * time.Minute
	slots      = 128 // jobs running at once, in each lane
	// lazyRate bounds lazy jobs a second, so that under load they fall behind
	// and coalesce, and leave the processor and Discord's limits to the rest.
	lazyRate = 25
)

// A Worker claims due jobs and runs them.
type Worker struct {
	DB  *record.DB
	Now func() time.Time
	Log *slog.Logger
	// Do runs a job, and returns when to run it again, or zero for never. After
	// an error it is tried again, later each time.
	Do func(context.Context, Job) (again time.Time, err error)
	// Lane, if set, says where a due job belongs. A job found in another lane is
	// moved there without being run. Its answer must not depend on Job.Lane,
	// except to return it.
	Lane func(Job) store.Lane
	// Metrics, if set, is given the lanes' lateness while the worker runs.
	Metrics prometheus.Registerer
}

// Run works until ctx ends and the running jobs have been handed back.
func (w *Worker) Run(ctx context.Context) {
	var lanes sync.WaitGroup
	lanes.Go(func() { w.runLane(ctx, store.Prompt, rate.Inf) })
	lanes.Go(func() { w.runLane(ctx, store.Lazy, lazyRate) })
	lanes.Go(func() { w.runLane(ctx, store.Bulk, rate.Inf) })
	lanes.Go(func() { w.runLane(ctx, store.Last, lazyRate) })
	lanes.Wait()
}

func (w *Worker) runLane(ctx context.Context, lane store.Lane, limit rate.Limit) {
	var running sync.WaitGroup
	defer running.Wait()
	busy, pace := make(chan struct{}, slots), rate.NewLimiter(limit, 16)
	for failing := false; ctx.Err() == nil; {
		keys, err := w.DB.Due(ctx, lane, w.Now(), slots)
		for i := 0; i < len(keys) && err == nil && pace.Wait(ctx) == nil; i++ {
			busy <- struct{}{}
			var c *claim
			if c, err = w.claim(ctx, keys[i]); c == nil {
				<-busy
				continue
			}
			running.Go(func() {
				defer func() { <-busy }()
				w.run(ctx, c)
			})
		}
		if err != nil && !failing && ctx.Err() == nil { // once for each outage
			w.Log.Warn("jobs are waiting for the store", "err", err)
		}
		if failing = err != nil; failing || len(keys) < slots {
			select {
			case <-ctx.Done():
			case <-time.After(poll):
			}
		}
	}
}

// Drain runs jobs one at a time, the most urgent lane first, until none is due.
func (w *Worker) Drain(ctx context.Context) error {
	for lane := store.Prompt; lane < store.Lanes; {
		keys, err := w.DB.Due(ctx, lane, w.Now(), 1)
		if err != nil {
			return err
		}
		if len(keys) == 0 {
			lane++
			continue
		}
		c, err := w.claim(ctx, keys[0])
		if err != nil {
			return err
		}
		if c != nil {
			w.run(ctx, c)
		}
		lane = store.Prompt // the job may have called for another
	}
	return nil
}

// A claim is a job whose alarm this worker has pushed back by the lease.
type claim struct {
	Job
	version store.Version
}

// claim returns nil if the job is not this worker's to run.
func (w *Worker) claim(ctx context.Context, k store.Key) (*claim, error) {
	records, err := w.DB.Get(ctx, k)
	if err != nil {
		return nil, err
	}
	r, now := records[0], w.Now()
	if r.Version == store.Absent || r.Alarm.At.After(now) {
		return nil, nil
	}
	var s state
	unreadable := record.Decode(r, &s)
	job := Job{ID: parseName(k.Name), Space: k.Space, Lane: r.Alarm.Lane, Due: r.Alarm.At, Failures: s.Failures}
	alarm := store.Alarm{At: now.Add(lease), Lane: job.Lane}
	if unreadable != nil {
		w.Log.Error("put off a job", "err", unreadable)
		alarm.At = now.Add(maxBackoff)
	} else if w.Lane != nil && w.Lane(job) != job.Lane {
		alarm = store.Alarm{At: job.Due, Lane: w.Lane(job)}
	} else if r.Value, err = record.Encode(&state{Failures: s.Failures, Claimed: true}); err != nil {
		return nil, err
	}
	version, err := w.DB.Commit(ctx, store.Commit{
		Space:  k.Space,
		Expect: map[string]store.Version{k.Name: r.Version},
		Puts:   []store.Put{{Name: k.Name, Value: r.Value, Alarm: alarm}},
	})
	if errors.Is(err, store.ErrConflict) {
		return nil, nil
	}
	if err != nil || unreadable != nil || alarm.Lane != job.Lane {
		return nil, err
	}
	return &claim{job, version}, nil
}

func (w *Worker) run(ctx context.Context, c *claim) {
	var s state
	again, err := w.do(ctx, c.Job)
	switch {
	case err != nil && ctx.Err() != nil: // shutting down: the next process takes it at once
		again, s.Failures = w.Now(), c.Failures
	case err != nil:
		s.Failures = c.Failures + 1
		again = w.Now().Add(min(time.Second<<min(c.Failures, 10), maxBackoff))
		w.Log.Warn("a job failed and will be tried again", "job", c.Name(), "space", c.Space, "failures", s.Failures, "err", err)
	}
	if err := w.release(context.WithoutCancel(ctx), c, s, again); err != nil {
		w.Log.Warn("a job will run again when its lease ends", "job", c.Name(), "space", c.Space, "err", err)
	}
}

func (w *Worker) do(ctx context.Context, j Job) (again time.Time, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	return w.Do(ctx, j)
}

// release deletes the job or sets its next alarm. If the job was scheduled or
// cancelled while it ran, that stands; if it was nudged, it runs once more.
func (w *Worker) release(ctx context.Context, c *claim, s state, again time.Time) error {
	value, err := record.Encode(&s)
	if err != nil {
		return err
	}
	put := func(at time.Time) []store.Put {
		return []store.Put{{Name: c.Name(), Value: value, Alarm: store.Alarm{At: at, Lane: c.Lane}}}
	}
	commit := store.Commit{Space: c.Space, Expect: map[string]store.Version{c.Name(): c.version}}
	if again.IsZero() {
		commit.Deletes = []string{c.Name()}
	} else {
		commit.Puts = put(again)
	}
	if _, err = w.DB.Commit(ctx, commit); !errors.Is(err, store.ErrConflict) {
		return err
	}
	records, err := w.DB.Get(ctx, store.Key{Space: c.Space, Name: c.Name()})
	if err != nil {
		return err
	}
	var now state
	if r := records[0]; r.Version == store.Absent || record.Decode(r, &now) != nil || !now.Nudged {
		return nil
	}
	if soon := w.Now().Add(Gap); again.IsZero() || s.Failures == 0 && again.After(soon) {
		again = soon
	}
	c.version, c.Lane = records[0].Version, records[0].Alarm.Lane
	return w.release(ctx, c, s, again)
}
