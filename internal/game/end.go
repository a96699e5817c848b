package game

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

const (
	// Grace lets a move made just before the deadline arrive before the round closes.
	Grace = 2 * time.Second
	// Latecomers is how long a race waits for others once its only racer is done.
	Latecomers = 2 * time.Minute
)

// Closes returns when a timed round stops taking moves that were made in time.
// One that was ended early takes none.
func (r Round) Closes() time.Time {
	if r.Closed() && r.Ended.Cause != TimeUp {
		return r.Ended.At
	}
	return r.Deadline.Add(Grace)
}

func (r Round) timeUp() Ending { return Ending{At: r.Deadline, Cause: TimeUp} }

// AsOf returns the round as ended, if its time is up by now.
func (r Round) AsOf(now time.Time) Round {
	if r.EndedBy(now) && !r.Closed() {
		r.Ended = r.timeUp()
	}
	return r
}

// Guarded reports whether only a moderator may end the round: it is timed, and
// someone besides its starter has joined.
func (s Standings) Guarded() bool {
	return s.Round.Timed() && slices.ContainsFunc(s.Users(), func(u string) bool { return u != s.Round.Starter })
}

// MayEnd reports whether the caller may end the round.
func (s Standings) MayEnd(c Caller) bool {
	switch {
	case !s.Round.Format().InChannel():
		return false
	case c.Moderator:
		return true
	case s.Guarded():
		return false
	}
	return c.User == s.Round.Starter || s.Quiet(c.Time)
}

// Quiet reports whether nobody has played for a while. A crowd never is.
func (s Standings) Quiet(now time.Time) bool { return s.Unlisted == 0 && now.Sub(s.Active()) >= Quiet }

// End ends a round, if the caller may, and returns its results.
func (g *Game) End(ctx context.Context, c Caller, id string, cause Cause) (Standings, error) {
	ref := c.Ref(id)
	err := g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		r, err := openRound(tx.View, c.Ref(id), c.Time)
		if ended, ok := errors.AsType[*EndedError](err); ok && ended.Round.Ended.Action == c.ID {
			ref.ID = ended.Round.ID // delivered again
			return nil
		}
		if err != nil {
			return err
		}
		if s := liveStandings(tx.View, r); !s.MayEnd(c) {
			return &InUseError{s}
		}
		ref.ID = r.ID
		closeRound(tx, r, Ending{At: c.Time, Cause: cause, Action: c.ID}, c.Time)
		return nil
	})
	if err != nil {
		return Standings{}, err
	}
	return g.Standings(ctx, ref, c.Time)
}

// Tick does what the clock asks of a table: it has the card show a race whose
// countdown is over, and ends a round that is out of time or long idle.
func (g *Game) Tick(ctx context.Context, ref Ref, now time.Time) error {
	return g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		var r Round
		switch {
		case !tx.Load(headName(ref.Table), &r):
		case r.EndedBy(now):
			closeRound(tx, r, r.timeUp(), now)
		case r.Timed():
			Schedule(tx, r.job(CardJob), now)
			windClock(tx, r, now)
		default:
			active, _ := lastActive(tx.View, r)
			if expires := active.Add(Keep); now.Before(expires) {
				Schedule(tx, tableJob(ClockJob, r.Table), expires)
			} else {
				closeRound(tx, r, Ending{At: now, Cause: Idle}, now)
			}
		}
		return nil
	})
}

// EndIfDone ends a round in which everyone is done. If it must wait for
// latecomers first, it returns until when.
func (g *Game) EndIfDone(ctx context.Context, ref Ref, now time.Time) (again time.Time, err error) {
	err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		again = time.Time{}
		var r Round
		if !tx.Load(headName(ref.Table), &r) || r.ID != ref.ID || r.EndedBy(now) {
			return nil
		}
		// Each finisher brings this call, so it stops at the first racer who plays on.
		s := Standings{Round: r}
		for seat := range paged[Seat](tx.View, seatName(r.Table, ""), batch) {
			if seat.Value.Round != r.ID {
				continue
			}
			if !seat.Value.Done {
				return nil
			}
			s.Rows = append(s.Rows, seat.Value.Standing)
		}
		if len(s.Rows) == 0 {
			return nil
		}
		waits := len(s.Rows) == 1 && !r.Alone && !r.Format().Invited
		if until := s.Active().Add(Latecomers); waits && now.Before(until) {
			again = until
			return nil
		}
		closeRound(tx, r, Ending{At: now, Cause: AllDone}, now)
		return nil
	})
	return again, err
}

// closeRound frees a table at once, whatever the number of seats; [Game.File]
// gathers those later. A round that has ended already keeps its own ending.
func closeRound(tx *record.Tx, r Round, e Ending, now time.Time) {
	switch {
	case r.Closed():
	case r.EndedBy(now):
		r.Ended = r.timeUp()
		r.Ended.Outage = cutShort(tx.View, r, now)
	default:
		r.Ended = e
	}
	if name, listed := r.timedName(); listed {
		tx.Delete(name)
	}
	tx.Delete(headName(r.Table))
	jobs.Cancel(tx, tableJob(ClockJob, r.Table))
	if r.Format().Private() {
		tx.Delete(seatName(r.Table, r.Starter))
		return
	}
	c := closing{Round: r, Grace: r.Ended.Cause == TimeUp && now.Before(r.Closes())}
	tx.Put(closingName(r.ID), &c)
	Schedule(tx, r.job(FileJob), c.due(now))
	noteLast(tx, r)
}

func putHead(tx *record.Tx, r Round, now time.Time) {
	tx.Put(headName(r.Table), &r)
	ListRound(tx, r)
	if r.Format().Seating != WithPlayer { // those wait for their owner for ever
		windClock(tx, r, now)
	}
}

// windClock schedules the next moment at which a round needs attention.
func windClock(tx *record.Tx, r Round, now time.Time) {
	at := now.Add(Keep)
	switch {
	case r.Hidden(now):
		at = r.Opens
	case r.Timed():
		at = r.Closes()
	}
	Schedule(tx, tableJob(ClockJob, r.Table), at)
}

// Stop ends whichever round is at a table.
func Stop(tx *record.Tx, table string, now time.Time) {
	var r Round
	if tx.Load(headName(table), &r) {
		closeRound(tx, r, Ending{At: now, Cause: Stopped}, now)
	}
}

// Reschedule gives the round at a table a new title, channel and deadline.
func Reschedule(tx *record.Tx, table, title, channel string, deadline, now time.Time) {
	var r Round
	if tx.Load(headName(table), &r) {
		r.Title, r.Channel, r.Deadline = title, channel, deadline
		putHead(tx, r, now)
		nudgeCard(tx, table, now)
	}
}
