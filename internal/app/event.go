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

// CreateEvent schedules an event.
func (a *App) CreateEvent(ctx context.Context, who Player, e contest.Event) (contest.Event, error) {
	if err := who.MayManage(); err != nil {
		return e, err
	}
	return a.contests.CreateEvent(ctx, who.Caller, e)
}

// EditEvent changes an event.
func (a *App) EditEvent(ctx context.Context, who Player, id string, edit contest.Edit) (contest.Event, error) {
	if err := who.MayManage(); err != nil {
		return contest.Event{}, err
	}
	return a.contests.EditEvent(ctx, who.Caller, id, edit)
}

// Prizes lists the roles that the bot has made for a server's events.
func (a *App) Prizes(ctx context.Context, who Player) ([]contest.Trophy, error) {
	return a.contests.Prizes(ctx, who.Space)
}

// AddPrize notes a role that the bot has just made.
func (a *App) AddPrize(ctx context.Context, who Player, role, name string) error {
	return a.contests.AddPrize(ctx, who.Space, role, name)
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

// PassTrophy has a front end move an event's role to its winner.
func (a *App) PassTrophy(ctx context.Context, space, role string, pass func(contest.Trophy) error) error {
	return a.contests.PassTrophy(ctx, space, role, pass)
}

// dealMatch draws a match's puzzles, none of which a live round gives away.
func (a *App) dealMatch(ctx context.Context, space string, e contest.Event, now time.Time) ([]game.Puzzle, error) {
	dealt, err := a.game.Dealt(ctx, space)
	if err != nil {
		return nil, err
	}
	isClear, err := a.guard.Dealer(ctx, game.Caller{Space: space, Time: now})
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
