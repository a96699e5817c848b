package app

import (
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
	settings, err := a.Settings(ctx, who.Space)
	if err != nil {
		return e, err
	}
	if e.Role != "" && e.Role == settings.Role {
		return e, Refuse("refuse.roleInUse")
	}
	return a.contests.CreateEvent(ctx, who.Caller, e)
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

// Match returns the standings of the event that a round belongs to.
func (a *App) Match(ctx context.Context, who Player, round string) (score.Match, error) {
	m, err := a.match(ctx, who.Ref(round), who.Time)
	switch {
	case err != nil && !errors.Is(err, game.ErrNoRound):
		return m, err
	case m.Round.Legs == 0:
		return m, game.ErrNoResult
	case m.Counting:
		return m, Refuse("result.counting")
	}
	return m, nil
}

func (a *App) match(ctx context.Context, ref game.Ref, now time.Time) (score.Match, error) {
	m, err := a.scores.Match(ctx, ref, now)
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
