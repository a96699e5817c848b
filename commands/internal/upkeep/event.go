package upkeep

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/jobs"
	"leapfrog/internal/supply"
	"leapfrog/internal/supply/generator"
	"leapfrog/puzzle"
)

// deal draws a match's puzzles, none of which a live round gives away.
func (u *Upkeep) deal(ctx context.Context, space string, e contest.Event, now time.Time) ([]game.Puzzle, error) {
	dealt, err := u.Game.Dealt(ctx, space)
	if err != nil {
		return nil, err
	}
	isClear, err := u.Guard.Dealer(ctx, game.Caller{Space: space, Time: now})
	if err != nil {
		return nil, err
	}
	var puzzles []game.Puzzle
	isNew := func(p puzzle.Position) bool {
		return !slices.ContainsFunc(puzzles, func(old game.Puzzle) bool { return old.Start.Position == p }) && isClear(p)
	}
	for i := range e.Legs {
		kind := generator.Kind(e.Kind)
		if kind == "" {
			kind = supply.Kinds()[i%len(supply.Kinds())]
		}
		p, err := u.Supply.Fresh(kind, generator.Level(e.Level), dealt, isNew)
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, nil
}

// passTrophy moves a role to an event's winner. A role that may not be given is
// not tried again: the event's channel is told why.
func (u *Upkeep) passTrophy(ctx context.Context, poster chat.Poster, j jobs.Job) error {
	server, _ := game.Server(j.Space)
	return u.Contests.PassTrophy(ctx, j.Space, j.Subject, func(t contest.Trophy) error {
		var refusal error
		for _, user := range t.Take {
			err := u.Roles.TakeRole(ctx, server, t.Role, user)
			if err != nil && !view.IsRoleRefusal(err) {
				return err
			}
			refusal = errors.Join(refusal, err)
		}
		switch {
		case !t.Give:
		case t.Manager == "":
			refusal = chat.ErrRoleAboveManager
		default:
			err := u.Roles.GiveRole(ctx, server, t.Role, t.Manager, t.Holder)
			if err != nil && !view.IsRoleRefusal(err) {
				return err
			}
			refusal = errors.Join(refusal, err)
		}
		if refusal == nil {
			return nil
		}
		u.Log.Warn("could not pass on an event's role", "server", server, "role", t.Role, "err", refusal)
		return u.Cards.RoleRefused(ctx, poster, j, t, refusal)
	})
}
