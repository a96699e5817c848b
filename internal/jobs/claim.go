package jobs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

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

// A move gives a record another alarm, and leaves its value alone.
type move struct {
	store.Record
	to store.Alarm
}

// A batch is what some due keys of a lane turned out to be.
type batch struct {
	due    []claim // to run
	moves  []move
	mended bool // some had lost their records
}

// sort reads the records of due keys, and decides what each needs.
func (w *Worker) sort(ctx context.Context, lane store.Lane, keys []store.Key) (batch, error) {
	records, err := w.DB.Get(ctx, keys...)
	if err != nil {
		return batch{}, err
	}
	var b batch
	var stale []store.Key // mostly, another replica got there first
	now := w.Now()
	for _, r := range records {
		if r.Alarm.At.IsZero() || r.Alarm.At.After(now) || r.Alarm.Lane != lane {
			stale = append(stale, r.Key)
			continue
		}
		job, err := readJob(r)
		if err != nil {
			w.Log.Error("put off a job", "err", err)
			b.moves = append(b.moves, move{r, store.Alarm{At: now.Add(maxBackoff), Lane: lane}})
			continue
		}
		b.due = append(b.due, claim{job, r.Version})
	}
	b.mended, err = w.mend(ctx, stale)
	return b, err
}

// move does nothing if the record has changed since it was read.
func (w *Worker) move(ctx context.Context, m move) error {
	_, err := w.DB.Commit(ctx, store.Commit{
		Space:  m.Space,
		Expect: map[string]store.Version{m.Name: m.Version},
		Puts:   []store.Put{{Name: m.Name, Value: m.Value, Alarm: m.to}},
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
