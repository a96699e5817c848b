package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

const (
	lease      = 15 * time.Second // how long the job of a dead replica waits
	timeout    = 12 * time.Second // within the lease, so that no job runs twice at once
	maxBackoff = 5 * time.Minute
)

// A claim is a job with the version that its record had when this worker last
// read or wrote it.
type claim struct {
	Job
	version store.Version
}

// read returns the jobs of a lane's due keys, and whether some keys had lost their records.
func (w *Worker) read(ctx context.Context, lane store.Lane, keys []store.Key) (due []claim, mended bool, err error) {
	records, err := w.DB.Get(ctx, keys...)
	if err != nil {
		return nil, false, err
	}
	var stale []store.Key // mostly, another replica got there first
	var unreadable errgroup.Group
	now := w.Now()
	for _, r := range records {
		if r.Alarm.At.IsZero() || r.Alarm.At.After(now) || r.Alarm.Lane != lane {
			stale = append(stale, r.Key)
		} else if job, err := readJob(r); err == nil {
			due = append(due, claim{job, r.Version})
		} else {
			w.Log.Error("put off a job", "err", err)
			unreadable.Go(func() error { return w.putOff(ctx, r, now.Add(maxBackoff)) })
		}
	}
	mended, err = w.mend(ctx, stale)
	return due, mended, cmp.Or(unreadable.Wait(), err)
}

// putOff moves a record's alarm, unless it has changed since it was read.
func (w *Worker) putOff(ctx context.Context, r store.Record, until time.Time) error {
	_, err := w.DB.Commit(ctx, store.Commit{
		Space:  r.Space,
		Expect: map[string]store.Version{r.Name: r.Version},
		Puts:   []store.Put{{Name: r.Name, Value: r.Value, Alarm: store.Alarm{At: until, Lane: r.Alarm.Lane}}},
	})
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

// claim pushes a job's alarm back by the lease, and reports whether the job is
// now this worker's to run.
func (w *Worker) claim(ctx context.Context, c *claim) (bool, error) {
	err := w.write(ctx, c, state{Failures: c.Failures, Claimed: true}, w.Now().Add(lease))
	if errors.Is(err, store.ErrConflict) {
		return false, nil
	}
	return err == nil, err
}

// write replaces a job that has not changed, or deletes it if at is zero.
func (w *Worker) write(ctx context.Context, c *claim, s state, at time.Time) error {
	value, err := record.Encode(&s)
	if err != nil {
		return err
	}
	commit := store.Commit{Space: c.Space, Expect: map[string]store.Version{c.Name(): c.version}}
	if at.IsZero() {
		commit.Deletes = []string{c.Name()}
	} else {
		commit.Puts = []store.Put{{Name: c.Name(), Value: value, Alarm: store.Alarm{At: at, Lane: c.Lane}}}
	}
	c.version, err = w.DB.Commit(ctx, commit)
	return err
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
	for {
		if err := w.write(ctx, c, s, again); !errors.Is(err, store.ErrConflict) {
			return err
		}
		records, err := w.DB.Get(ctx, store.Key{Space: c.Space, Name: c.Name()})
		if err != nil {
			return err
		}
		var found state
		r := records[0]
		if r.Version == store.Absent || record.Decode(r, &found) != nil || !found.Nudged {
			return nil
		}
		if soon := w.Now().Add(Gap); again.IsZero() || s.Failures == 0 && again.After(soon) {
			again = soon
		}
		c.version, c.Lane = r.Version, r.Alarm.Lane
	}
}
