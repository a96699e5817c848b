package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// The limits of events.
const (
	MaxEvents    = 5
	MaxLegs      = 5
	MaxEventTime = 7 * 24 * time.Hour
)

// An Event is a match of a few puzzles, held once or every week. Each puzzle
// is a round, called a leg, and [Match] ranks them together.
type Event struct {
	ID      string        `json:"id"`
	Title   string        `json:"title,omitempty"`
	Channel string        `json:"channel"`
	Kind    string        `json:"kind,omitempty"` // empty for each kind in turn
	Level   string        `json:"level"`
	Legs    int           `json:"legs"`
	Starts  time.Time     `json:"starts"` // of the match that is live or next
	Lasts   time.Duration `json:"lasts"`
	Weekly  bool          `json:"weekly,omitempty"`
	Role    string        `json:"role,omitempty"`    // passes to each winner
	Manager string        `json:"manager,omitempty"` // on whose word it does

	Number    int  `json:"number"` // of that match, from 1
	Live      bool `json:"live,omitempty"`
	Cancelled bool `json:"cancelled,omitempty"` // and its legs are still being filed
}

// Ends returns the deadline of the match that is live or next.
func (e Event) Ends() time.Time { return e.Starts.Add(e.Lasts) }

// Lead finds the first leg of the match that is live or next.
func (e Event) Lead(space string) Ref {
	return Caller{Space: space}.newRef(EventLeg, fmt.Sprintf("%s.%d.1", e.ID, e.Number))
}

func (e Event) liveLegs(space string) []Ref {
	if !e.Live {
		return nil
	}
	return e.Lead(space).Legs(e.Legs)
}

// A leg's id and table end in its number, which is one digit.

// Legs lists the first n legs of the match that ref is a leg of.
func (ref Ref) Legs(n int) []Ref {
	legs := make([]Ref, n)
	for i := range legs {
		id := fmt.Sprint(ref.ID[:len(ref.ID)-1], i+1)
		legs[i] = Ref{ref.Space, ":" + id, id}
	}
	return legs
}

// Leg returns which of its event's puzzles a round is, from 1.
func (r Round) Leg() int { return int(r.ID[len(r.ID)-1] - '0') }

// Lead returns the round whose card shows this one: itself, or its match's first leg.
func (ref Ref) Lead() Ref {
	if table := firstLeg(ref.Table); table != ref.Table {
		return Ref{ref.Space, table, table[1:]}
	}
	return ref
}

func firstLeg(table string) string {
	if strings.HasPrefix(table, ":"+EventLeg.Format().prefix) {
		return table[:len(table)-1] + "1"
	}
	return table
}

type events []Event

func (all *events) Check() error {
	if slices.ContainsFunc(*all, func(e Event) bool { return e.ID == "" || e.Legs < 1 || e.Legs > MaxLegs || e.Lasts <= 0 }) {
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

func eventJob(id string) jobs.ID { return jobs.ID{Kind: EventJob, Subject: id} }

// Events lists a server's events, live or to come.
func (g *Game) Events(ctx context.Context, space string) ([]Event, error) {
	return record.Read(ctx, g.db, space, func(in *record.View) ([]Event, error) {
		return slices.DeleteFunc(loadEvents(in), func(e Event) bool { return e.Cancelled }), nil
	})
}

// CreateEvent has an event start at its time, in the caller's channel.
func (g *Game) CreateEvent(ctx context.Context, c Caller, e Event) (Event, error) {
	e.ID, e.Channel, e.Number = c.ID, c.Channel, 1
	if e.Role != "" {
		e.Manager = c.User
	}
	return e, g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all := loadEvents(tx.View)
		_, held := Find(tx.View, e.Lead(c.Space))
		switch {
		case held || all.index(e.ID) >= 0: // delivered again
			return nil
		case len(all) >= MaxEvents:
			return ErrTooManyEvents
		case e.Manager != "":
			g.enter(ctx, tx, c, "")
		}
		noteSpace(tx, c)
		append(all, e).save(tx)
		Schedule(tx, eventJob(e.ID), e.Starts)
		return nil
	})
}

// CancelEvent calls an event off, with its live match if it has one.
func (g *Game) CancelEvent(ctx context.Context, c Caller, id string) (e Event, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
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
			var r Round
			if tx.Load(headName(leg.Table), &r) {
				closeRound(tx, r, Ending{At: c.Time, Cause: Stopped}, c.Time)
			}
		}
		Schedule(tx, eventJob(id), c.Time)
		return nil
	})
	return e, err
}

// RunEvent starts or ends an event's match, whichever is due. Each happens in
// one commit, which also schedules what comes next. deal gives a match its puzzles.
func (g *Game) RunEvent(ctx context.Context, space, id string, now time.Time, deal func(Event) ([]Puzzle, error)) error {
	all, err := record.Read(ctx, g.db, space, func(in *record.View) (events, error) { return loadEvents(in), nil })
	i := all.index(id)
	if err != nil || i < 0 {
		return err
	}
	e := all[i]
	closes := e.Ends().Add(grace)
	var step func(*record.Tx, *Event) (next time.Time)
	switch {
	case e.Live && (e.Cancelled || !now.Before(closes)):
		winner, err := g.settleMatch(ctx, e.liveLegs(space), now)
		if err != nil {
			return err
		}
		step = func(tx *record.Tx, e *Event) time.Time { return endMatch(tx, e, winner, now) }
	case e.Live:
		step = func(*record.Tx, *Event) time.Time { return closes }
	case e.Cancelled || !now.Before(e.Ends()): // the second, if the bot was down for the whole match
		step = nextMatch
	case now.Before(e.Starts):
		step = func(*record.Tx, *Event) time.Time { return e.Starts }
	default:
		puzzles, err := deal(e)
		if err != nil {
			return err
		}
		step = func(tx *record.Tx, e *Event) time.Time { return g.startMatch(tx, e, puzzles, now) }
	}
	return g.db.Update(ctx, space, func(tx *record.Tx) error {
		all := loadEvents(tx.View)
		i := all.index(id)
		if i < 0 || all[i].Number != e.Number || all[i].Live != e.Live || all[i].Cancelled != e.Cancelled {
			return nil // whoever changed it has scheduled the next step
		}
		if next := step(tx, &all[i]); next.IsZero() {
			all = slices.Delete(all, i, i+1)
		} else {
			Schedule(tx, eventJob(id), next)
		}
		all.save(tx)
		return nil
	})
}

func (g *Game) startMatch(tx *record.Tx, e *Event, puzzles []Puzzle, now time.Time) (next time.Time) {
	e.Live = true
	for i, leg := range e.liveLegs("") {
		r := Round{
			ID: leg.ID, Table: leg.Table, Puzzle: puzzles[i], Mode: Race, Channel: e.Channel, Title: e.Title, Legs: e.Legs,
			Started: e.Starts, Opens: e.Starts, Deadline: e.Ends(),
		}
		r.Origin = EventLeg
		putHead(tx, r, now)
		g.noteDealt(tx, r.Puzzle)
	}
	Schedule(tx, e.Lead("").Job(CardJob), now)
	return e.Ends().Add(grace)
}

// settleMatch files every leg, and returns the winner if there is one.
func (g *Game) settleMatch(ctx context.Context, legs []Ref, now time.Time) (string, error) {
	for _, leg := range legs {
		if err := g.settle(ctx, leg, now); err != nil {
			return "", err
		}
	}
	m, err := g.Match(ctx, legs[0], now)
	if errors.Is(err, ErrNoRound) { // its records have been dropped
		return "", nil
	}
	return m.Winner(), err
}

func endMatch(tx *record.Tx, e *Event, winner string, now time.Time) (next time.Time) {
	Schedule(tx, e.Lead("").Job(CardJob), now)
	if !e.Cancelled {
		Schedule(tx, e.Lead("").Job(ResultsJob), now)
		// The winner may have been erased since the legs were read.
		if _, known := tx.Watch(memberName(winner)); known && e.Role != "" {
			passTrophy(tx, *e, winner, now)
		}
	}
	return nextMatch(tx, e)
}

// nextMatch moves a weekly event on to the same time by the server's clocks.
func nextMatch(tx *record.Tx, e *Event) (next time.Time) {
	if !e.Weekly {
		return next
	}
	e.Live, e.Number = false, e.Number+1
	e.Starts = e.Starts.In(loadSettings(tx.View).Location()).AddDate(0, 0, 7).UTC()
	return e.Starts
}
