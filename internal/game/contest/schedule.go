package contest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/zone"
)

const week = 7 * 24 * time.Hour

// Refusals of a change to a live event.
var (
	ErrEventBegun = errors.New("the event has begun")
	ErrEndsInPast = errors.New("the event would have ended already")
)

// A Start is when an event's match begins.
type Start struct {
	At time.Time
	// Wall is that date and time as typed, written in UTC. It differs from what
	// the clocks show if they skip it.
	Wall time.Time
	Zone string // whose clocks; empty for the server's
}

// StartAt sets when the next match begins, and the time that a weekly event keeps to.
func (e *Event) StartAt(s Start) { e.Starts, e.Wall, e.Zone = s.At, s.Wall, s.Zone }

// advance moves a weekly event on to its next match.
func (e *Event) advance(server game.Settings) {
	place := game.Settings{Zone: cmp.Or(e.Zone, server.Zone)}.Location()
	// Without a typed time, or after a change of the server's zone, it keeps the hour at which it has run.
	if e.Wall.IsZero() || !zone.Moment(e.Wall, place).Equal(e.Starts) {
		e.Wall = zone.Wall(e.Starts, place)
	}
	e.Wall = e.Wall.Add(week)
	e.Starts, e.Late, e.Live, e.Number = zone.Moment(e.Wall, place), 0, false, e.Number+1
}

// delay gives a match back the time that an outage took from its start, as far
// as next week's allows.
func (e *Event) delay(in *record.View, now time.Time) {
	if now.Before(e.Ends()) && game.Offline(in, e.Starts, now, now) == 0 {
		return
	}
	e.Late = now.Sub(e.Starts)
	if e.Weekly {
		e.Late = min(e.Late, week-e.Lasts)
	}
}

// An Edit is a change to an event. What is zero stays as it is.
type Edit struct {
	Title, Channel, Role string
	Start                Start
	Lasts                time.Duration
}

// EditEvent changes an event, with its live match if it has one.
func (h *Host) EditEvent(ctx context.Context, c game.Caller, id string, edit Edit) (e Event, err error) {
	err = h.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all := loadEvents(tx.View)
		i := all.index(id)
		if i < 0 || all[i].Cancelled {
			return ErrNoEvent
		}
		e = all[i]
		over := !c.Time.Before(e.Ends())
		e.Title, e.Lasts = cmp.Or(edit.Title, e.Title), cmp.Or(edit.Lasts, e.Lasts)
		if edit.Channel != "" {
			game.EndTrouble(tx, game.Trouble{Channel: e.Channel})
			e.Channel = edit.Channel
		}
		if edit.Role != "" {
			game.EndTrouble(tx, game.Trouble{Role: e.Role})
			e.Role = edit.Role
		}
		switch moved := !edit.Start.At.IsZero(); {
		case e.Live && over:
			return game.ErrOvertaken // its match is being counted
		case e.Live && moved:
			return ErrEventBegun
		case e.Live && !c.Time.Before(e.Ends()):
			return ErrEndsInPast
		case moved:
			e.StartAt(edit.Start)
		}
		for _, leg := range e.liveLegs(c.Space) {
			game.Reschedule(tx, leg.Table, e.Title, e.Channel, e.Ends(), c.Time)
		}
		all[i] = e
		all.save(tx)
		game.Schedule(tx, eventJob(id), c.Time)
		return nil
	})
	return e, err
}
