package contest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// The limits of events.
const (
	MaxEvents    = 5
	MaxEventTime = 7 * 24 * time.Hour
)

// Refusals of events.
var (
	ErrNoEvent       = errors.New("there is no such event")
	ErrTooManyEvents = fmt.Errorf("a server holds at most %d events", MaxEvents)
)

// An Event is a match of a few puzzles, held once or every week. Each puzzle
// is a round, called a leg, and [score.Match] ranks them together.
type Event struct {
	ID      string        `json:"id"`
	Title   string        `json:"title,omitempty"`
	Channel string        `json:"channel"`
	Kind    string        `json:"kind,omitempty"` // empty for each kind in turn
	Level   string        `json:"level"`
	Legs    int           `json:"legs"`
	Starts  time.Time     `json:"starts"` // of the match that is live or next
	Lasts   time.Duration `json:"lasts"`
	Late    time.Duration `json:"late,omitempty"` // how much longer that match is open, for an outage at its start
	Wall    time.Time     `json:"wall,omitzero"`  // see [Start]
	Zone    string        `json:"zone,omitempty"`
	Weekly  bool          `json:"weekly,omitempty"`
	Role    string        `json:"role,omitempty"` // passes to each winner

	Number    int  `json:"number"` // of that match, from 1
	Live      bool `json:"live,omitempty"`
	Cancelled bool `json:"cancelled,omitempty"` // and its legs are still being filed
}

// Ends returns the deadline of the match that is live or next.
func (e Event) Ends() time.Time { return e.Starts.Add(e.Late + e.Lasts) }

// Lead finds the first leg of the match that is live or next.
func (e Event) Lead(space string) game.Ref {
	return game.Caller{Space: space}.NewRef(game.EventLeg, fmt.Sprintf("%s.%d.1", e.ID, e.Number))
}

func (e Event) liveLegs(space string) []game.Ref {
	if !e.Live {
		return nil
	}
	return e.Lead(space).Legs(e.Legs)
}

type events []Event

const eventsName = "events"

func (all *events) Check() error {
	if slices.ContainsFunc(*all, func(e Event) bool { return e.ID == "" || e.Legs < 1 || e.Legs > game.MaxLegs || e.Lasts <= 0 }) {
		return errors.New("an event needs an id, puzzles and a length")
	}
	return nil
}

func loadEvents(in *record.View) (all events) {
	in.Load(eventsName, &all)
	return all
}

func (all events) index(id string) int {
	return slices.IndexFunc(all, func(e Event) bool { return e.ID == id })
}

func (all events) save(tx *record.Tx) {
	if len(all) == 0 {
		tx.Delete(eventsName)
		return
	}
	tx.Put(eventsName, &all)
}

func eventJob(id string) jobs.ID { return jobs.ID{Kind: game.EventJob, Subject: id} }

// Events lists a server's events, live or to come.
func (h *Host) Events(ctx context.Context, space string) ([]Event, error) {
	return record.Read(ctx, h.db, space, func(in *record.View) ([]Event, error) {
		return slices.DeleteFunc(loadEvents(in), func(e Event) bool { return e.Cancelled }), nil
	})
}

// CreateEvent has an event start at its time, in the caller's channel.
func (h *Host) CreateEvent(ctx context.Context, c game.Caller, e Event) (Event, error) {
	e.ID, e.Channel, e.Number = c.ID, c.Channel, 1
	return e, h.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all := loadEvents(tx.View)
		_, held := game.Find(tx.View, e.Lead(c.Space))
		switch {
		case held || all.index(e.ID) >= 0: // delivered again
			return nil
		case len(all) >= MaxEvents:
			return ErrTooManyEvents
		}
		h.game.NoteSpace(tx, c)
		append(all, e).save(tx)
		game.Schedule(tx, eventJob(e.ID), e.Starts)
		return nil
	})
}

// CancelEvent calls an event off, with its live match if it has one.
func (h *Host) CancelEvent(ctx context.Context, c game.Caller, id string) (e Event, err error) {
	err = h.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all := loadEvents(tx.View)
		i := all.index(id)
		if i < 0 {
			return ErrNoEvent
		}
		e = all[i]
		all[i].Weekly = false
		all[i].Cancelled = e.Cancelled || !e.Live || c.Time.Before(e.Ends()) // a match that has run its course keeps its results
		all.save(tx)
		for _, leg := range e.liveLegs(c.Space) {
			game.Stop(tx, leg.Table, c.Time)
		}
		game.Schedule(tx, eventJob(id), c.Time)
		return nil
	})
	return e, err
}

// RunEvent starts or ends an event's match, whichever is due. Each happens in
// one commit, which also schedules what comes next. deal gives a match its puzzles.
func (h *Host) RunEvent(ctx context.Context, space, id string, now time.Time, deal func(Event) ([]game.Puzzle, error)) error {
	all, err := record.Get[events](ctx, h.db, space, eventsName)
	i := all.index(id)
	if err != nil || i < 0 {
		return err
	}
	e := all[i]
	closes := e.Ends().Add(game.Grace)
	var step func(*record.Tx, *Event) (next time.Time)
	switch {
	case e.Live && (e.Cancelled || !now.Before(closes)):
		for _, leg := range e.liveLegs(space) {
			if err := h.game.Settle(ctx, leg, now); err != nil {
				return err
			}
		}
		step = func(tx *record.Tx, e *Event) time.Time { return endMatch(tx, e, now) }
	case e.Live:
		step = func(*record.Tx, *Event) time.Time { return closes }
	case e.Cancelled:
		step = nextMatch
	case e.Weekly && !now.Before(e.Starts.Add(week-time.Hour)) && !now.Before(e.Ends()): // too late to run before the next
		step = func(tx *record.Tx, e *Event) time.Time {
			game.Schedule(tx, jobs.ID{Kind: game.MissedJob, Subject: id}, now)
			return nextMatch(tx, e)
		}
	case now.Before(e.Starts):
		step = func(*record.Tx, *Event) time.Time { return e.Starts }
	default:
		puzzles, err := deal(e)
		if err != nil {
			return err
		}
		step = func(tx *record.Tx, e *Event) time.Time { return h.startMatch(tx, e, puzzles, now) }
	}
	return h.db.Update(ctx, space, func(tx *record.Tx) error {
		all := loadEvents(tx.View)
		i := all.index(id)
		if i < 0 || all[i].Number != e.Number || all[i].Live != e.Live || all[i].Cancelled != e.Cancelled || !all[i].Starts.Equal(e.Starts) || all[i].Lasts != e.Lasts {
			return nil // whoever changed it has scheduled the next step
		}
		if next := step(tx, &all[i]); next.IsZero() {
			all = slices.Delete(all, i, i+1)
		} else {
			game.Schedule(tx, eventJob(id), next)
		}
		all.save(tx)
		return nil
	})
}

func (h *Host) startMatch(tx *record.Tx, e *Event, puzzles []game.Puzzle, now time.Time) (next time.Time) {
	e.Live = true
	e.delay(tx.View, now)
	for i, leg := range e.liveLegs("") {
		r := game.Round{
			ID: leg.ID, Table: leg.Table, Puzzle: puzzles[i], Mode: game.Race, Channel: e.Channel, Title: e.Title, Legs: e.Legs,
			Started: e.Starts, Opens: e.Starts.Add(e.Late), Deadline: e.Ends(),
		}
		r.Origin = game.EventLeg
		h.game.Begin(tx, r, now)
	}
	game.Schedule(tx, e.Lead("").Job(game.CardJob), now)
	return e.Ends().Add(game.Grace)
}

func endMatch(tx *record.Tx, e *Event, now time.Time) (next time.Time) {
	game.Schedule(tx, e.Lead("").Job(game.CardJob), now)
	if !e.Cancelled {
		game.Schedule(tx, e.Lead("").Job(game.ResultsJob), now)
		// The commit must not name a winner who is being erased.
		if winner := score.Winner(tx.View, e.Lead("").ID); e.Role != "" && game.IsMember(tx.View, winner) {
			passTrophy(tx, *e, winner, now)
		}
	}
	return nextMatch(tx, e)
}

// nextMatch moves a weekly event on, and returns zero for any other.
func nextMatch(tx *record.Tx, e *Event) (next time.Time) {
	if !e.Weekly {
		return next
	}
	e.advance(game.LoadSettings(tx.View))
	return e.Starts
}
