package jobs

import (
	"context"
	"math"
	"slices"
	"time"

	"leapfrog/internal/store"
	"leapfrog/internal/wait"
)

const (
	mendAtOnce = 16
	// auditPace is the pause between spaces. There may be a million, and no hurry.
	auditPace = 5 * time.Millisecond
	// auditRest is the least time between audits, for a Redis that keeps evicting.
	auditRest = 10 * time.Minute
)

// mend makes the lanes agree with the records of keys, and reports whether any
// did not. An alarm that has lost its record would be due for ever, and a job
// that has lost its alarm would never run.
func (w *Worker) mend(ctx context.Context, keys []store.Key) (damaged bool, err error) {
	for some := range slices.Chunk(keys, mendAtOnce) {
		mended, err := w.DB.Mend(ctx, some...)
		if len(mended) > 0 {
			damaged = true
			w.Log.Error("mended alarms that disagreed with their records; the store has lost data, by eviction or by hand",
				"count", len(mended), "space", mended[0].Space, "job", mended[0].Name)
		}
		if err != nil {
			return damaged, err
		}
	}
	return damaged, nil
}

// keepAuditing audits once at the start, and again after any sign of damage.
func (s *shift) keepAuditing(ctx context.Context) {
	audit := func() {
		if err := s.audit(ctx); err != nil && ctx.Err() == nil {
			s.Log.Warn("could not check that every job has its alarm", "err", err)
		}
	}
	audit()
	for s.damage.await(ctx) {
		audit()
		wait.For(ctx, auditRest)
	}
}

// audit gives back its alarm to each job that has lost it.
func (w *Worker) audit(ctx context.Context) error {
	queued := map[store.Key]bool{}
	for lane := range store.Lanes {
		keys, err := w.DB.Due(ctx, lane, w.Now().AddDate(100, 0, 0), math.MaxInt32)
		if err != nil {
			return err
		}
		for _, k := range keys {
			queued[k] = true
		}
	}
	spaces, err := w.DB.Spaces(ctx)
	if err != nil {
		return err
	}
	for _, space := range spaces {
		wait.For(ctx, auditPace)
		records, err := w.DB.List(ctx, store.Range{Space: space, Prefix: prefix})
		if err != nil {
			return err
		}
		var missing []store.Key // or scheduled since
		for _, r := range records {
			if !queued[r.Key] {
				missing = append(missing, r.Key)
			}
		}
		if _, err := w.mend(ctx, missing); err != nil {
			return err
		}
	}
	return nil
}
