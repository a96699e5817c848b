package jobs

import (
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"leapfrog/internal/store"
)

// moveAhead clears the prompt lane of jobs that belong elsewhere, without waiting
// for them to fall due. After an upgrade there are two for every server, all due
// at one instant, and a race must not wait while they are sorted out.
func (w *Worker) moveAhead(ctx context.Context) error {
	keys, err := w.DB.Due(ctx, store.Prompt, w.Now().AddDate(100, 0, 0), math.MaxInt32)
	if err != nil {
		return err
	}
	home := func(k store.Key) store.Lane {
		return w.home(Job{ID: parseName(k.Name), Space: k.Space, Lane: store.Prompt})
	}
	keys = slices.DeleteFunc(keys, func(k store.Key) bool { return home(k) == store.Prompt })
	for some := range slices.Chunk(keys, readAtOnce) {
		records, err := w.DB.Get(ctx, some...)
		if err != nil {
			return err
		}
		var moves errgroup.Group
		moves.SetLimit(moveAtOnce)
		for _, r := range records {
			if r.Alarm.Lane == store.Prompt && !r.Alarm.At.IsZero() {
				moves.Go(func() error { return w.move(ctx, move{r, store.Alarm{At: r.Alarm.At, Lane: home(r.Key)}}) })
			}
		}
		if err := moves.Wait(); err != nil {
			return err
		}
	}
	return nil
}
