package game

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// grace lets a move made just before the deadline arrive before the round closes.
const grace = 2 * time.Second

// Closes returns when the clock closes a timed round.
func (r Round) Closes() time.Time { return r.Deadline.Add(grace) }

func (r Round) timeUp() Ending { return Ending{At: r.Deadline, Cause: TimeUp} }

// Active returns the time of the round's last start, join or move.
func (v View) Active() time.Time {
	last := v.Round.Opens
	for _, s := range v.Standings {
		if s.Active.After(last) {
			last = s.Active
		}
	}
	return last
}

// Guarded reports whether only a moderator may end the round: it is timed, and
// someone besides its starter has joined.
func (v View) Guarded() bool {
	return v.Round.Timed() && slices.ContainsFunc(v.Users(), func(u string) bool { return u != v.Round.Starter })
}

// MayEnd reports whether the caller may end the round.
func (v View) MayEnd(c Caller) bool {
	switch {
	case v.Round.Origin == Daily:
		return false
	case c.Moderator:
		return true
	case v.Guarded():
		return false
	}
	return c.User == v.Round.Starter || c.Time.Sub(v.Active()) >= Quiet
}

// End ends a round, if the caller may, and returns its results.
func (g *Game) End(ctx context.Context, c Caller, id string, cause Cause) (View, error) {
	ref := c.Ref(id)
	err := g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		r, err := openRound(tx, ref, c.Time)
		if ended, ok := errors.AsType[*EndedError](err); ok && ended.Round.Ended.Action == c.ID {
			ref.ID = ended.Round.ID // delivered again
			return nil
		}
		if err != nil {
			return err
		}
		if v := liveView(tx, r); !v.MayEnd(c) {
			return &InUseError{v}
		}
		ref.ID = r.ID
		closeRound(tx, r, Ending{At: c.Time, Cause: cause, Action: c.ID})
		return nil
	})
	if err != nil {
		return View{}, err
	}
	return g.View(ctx, ref, c.Time)
}

// Tick does what the clock asks of a table: it has the card show a race whose
// countdown is over, and ends a round that is out of time or long idle.
func (g *Game) Tick(ctx context.Context, ref Ref, now time.Time) error {
	err := g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		var r Round
		switch {
		case !tx.Load(headName(ref.Table), &r) || r.Over(now):
		case r.Timed():
			jobs.Schedule(tx, roundJob(CardJob, r), now)
			windClock(tx, r, now)
		default:
			if expires := liveView(tx, r).Active().Add(Keep); now.Before(expires) {
				jobs.Schedule(tx, tableJob(ClockJob, r.Table), expires)
			} else {
				closeRound(tx, r, Ending{At: now, Cause: Idle})
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return g.settle(ctx, ref.Space, ref.Table, now)
}

// closeRound stops play. Every move depends on the head, so the seats cannot
// change after this commit, and can be gathered at leisure.
func closeRound(tx *record.Tx, r Round, e Ending) {
	r.Ended = e
	putHead(tx, r, e.At)
}

func putHead(tx *record.Tx, r Round, now time.Time) {
	tx.Put(headName(r.Table), &r)
	windClock(tx, r, now)
}

// windClock schedules the next moment at which a round needs attention.
func windClock(tx *record.Tx, r Round, now time.Time) {
	at := now.Add(Keep)
	switch {
	case r.Closed():
		at = now
	case r.Hidden(now):
		at = r.Opens
	case r.Timed():
		at = r.Closes()
	}
	jobs.Schedule(tx, tableJob(ClockJob, r.Table), at)
}
