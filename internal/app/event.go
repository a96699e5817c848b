package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
)

// CreateEvent schedules an event with the puzzles of e, and the rest as a form has it.
func (a *App) CreateEvent(ctx context.Context, who Player, e contest.Event, f EventForm) (contest.Event, error) {
	if err := who.MayManage(); err != nil {
		return e, err
	}
	asked, err := a.readForm(ctx, who, f)
	if err != nil {
		return e, err
	}
	e.Title, e.Lasts, e.Role = asked.Title, cmp.Or(asked.Lasts, 24*time.Hour), asked.Role
	if e.StartAt(asked.Start); e.Starts.IsZero() {
		e.Starts = who.Time
	}
	return a.contests.CreateEvent(ctx, who.Caller, e)
}

// EditEvent changes an event.
func (a *App) EditEvent(ctx context.Context, who Player, name EventName, f EventForm) (contest.Event, error) {
	e, err := a.findEvent(ctx, who, name)
	if err != nil {
		return e, err
	}
	edit, err := a.readForm(ctx, who, f)
	switch {
	case err != nil:
		return e, err
	case edit == contest.Edit{}:
		return e, Refuse("refuse.nothingToEdit")
	}
	return a.contests.EditEvent(ctx, who.Caller, e.ID, edit)
}

// Event returns one of a server's events, for a public message about it.
func (a *App) Event(ctx context.Context, space, id string) (contest.Event, error) {
	events, err := a.contests.Events(ctx, space)
	if i := slices.IndexFunc(events, func(e contest.Event) bool { return e.ID == id }); i >= 0 {
		return events[i], nil
	}
	return contest.Event{}, cmp.Or(err, game.ErrNoRound)
}

// Events lists a server's events.
func (a *App) Events(ctx context.Context, who Player) ([]contest.Event, error) {
	if err := who.MayManage(); err != nil {
		return nil, err
	}
	return a.contests.Events(ctx, who.Space)
}

// CancelEvent calls an event off.
func (a *App) CancelEvent(ctx context.Context, who Player, id string) (contest.Event, error) {
	if err := who.MayManage(); err != nil {
		return contest.Event{}, err
	}
	return a.contests.CancelEvent(ctx, who.Caller, id)
}

// CancelUnlessLive is [App.CancelEvent] for an event that nobody is playing yet.
func (a *App) CancelUnlessLive(ctx context.Context, who Player, name EventName) (e contest.Event, live bool, err error) {
	if e, err = a.findEvent(ctx, who, name); err != nil || e.Live {
		return e, e.Live, err
	}
	e, err = a.CancelEvent(ctx, who, e.ID)
	return e, false, err
}

// Match returns a page of the standings of the event that a round belongs to,
// with the player's own row.
func (a *App) Match(ctx context.Context, who Player, round string, first int) (score.Match, error) {
	m, err := a.match(ctx, who.Ref(round), who.Time, who.User, first)
	if errors.Is(err, game.ErrNoRound) || err == nil && !m.Round.Format().Summed {
		return m, game.ErrNoResult
	}
	return m, err
}

func (a *App) match(ctx context.Context, ref game.Ref, now time.Time, user string, first int) (score.Match, error) {
	m, err := a.scores.Match(ctx, ref, now, user, first, score.PageSize+1)
	m.Round = forAnyone(m.Round, now)
	return m, err
}

// dealMatch draws a match's puzzles, none of which a live round gives away.
func (a *App) dealMatch(ctx context.Context, space string, e contest.Event, now time.Time) ([]game.Puzzle, error) {
	dealt, err := a.game.Dealt(ctx, space)
	if err != nil {
		return nil, err
	}
	isClear, err := a.guard.Dealer(ctx, game.Caller{Space: space, Time: now}, "")
	if err != nil {
		return nil, err
	}
	var puzzles []game.Puzzle
	isNew := func(p puzzle.Position) bool {
		return !slices.ContainsFunc(puzzles, func(old game.Puzzle) bool { return old.Start.Position == p }) && isClear(p)
	}
	for i := range e.Legs {
		kind := supply.Kind(e.Kind)
		if kind == "" {
			kind = supply.Kinds()[i%len(supply.Kinds())]
		}
		p, err := a.supply.Fresh(kind, supply.Level(e.Level), dealt, isNew)
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, nil
}
