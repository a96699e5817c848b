package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
)

// An Invitation asks one person to a duel.
type Invitation struct {
	contest.Invitation
	Opponent string
}

// Invite opens an invitation to a duel.
func (a *App) Invite(ctx context.Context, who Player, opponent string, kind supply.Kind, level supply.Level) (Invitation, error) {
	switch {
	case who.Unheard:
		return Invitation{}, Refuse("refuse.duelPrivate")
	case opponent == who.User || opponent == "":
		return Invitation{}, Refuse("refuse.duelSelf")
	case who.Alone:
		return Invitation{}, Refuse("refuse.duelAlone")
	}
	i, err := a.contests.Invite(ctx, who.Caller, opponent, string(kind), string(level))
	return Invitation{i, opponent}, err
}

// Accept takes up an invitation. A second tap finds the duel begun, and not by it.
func (a *App) Accept(ctx context.Context, who Player, challenger, round string) (s game.Standings, began bool, err error) {
	s, err = a.beginDuel(ctx, who, challenger, round)
	if errors.Is(err, contest.ErrNoInvitation) {
		if begun, findErr := a.Standings(ctx, who.Ref(round), who.Time); findErr == nil {
			return begun, false, nil
		}
	}
	return s, err == nil, err
}

// Decline turns an invitation down, or withdraws it.
func (a *App) Decline(ctx context.Context, who Player, challenger, round string) error {
	return a.contests.Decline(ctx, who.Caller, challenger, round)
}

// Rematch accepts, if the other player of a duel has asked first. If not, the
// round is zero, and they are invited.
func (a *App) Rematch(ctx context.Context, who Player, round string) (begun game.Round, i Invitation, err error) {
	s, err := a.game.Standings(ctx, who.Ref(round), who.Time)
	others := who.others(s.Users())
	switch {
	case err != nil:
		return begun, i, err
	case !s.Round.Format().Invited || !slices.Contains(s.Users(), who.User):
		return begun, i, game.ErrNotInvited
	case len(others) != 1:
		return begun, i, game.ErrNoResult
	}
	duel, err := a.beginDuel(ctx, who, others[0], "")
	if errors.Is(err, contest.ErrNoInvitation) || errors.Is(err, game.ErrNotInvited) {
		i, err = a.Invite(ctx, who, others[0], supply.KindOf(s.Round.Start.Position), supply.Level(s.Round.Level))
	}
	return duel.Round, i, err
}

// Lapse closes a challenger's invitations that have run out, once each has been told.
func (a *App) Lapse(ctx context.Context, space, challenger string, now time.Time, told func(contest.Invitation) error) error {
	return a.contests.Lapse(ctx, space, challenger, now, told)
}

// beginDuel takes up a challenger's invitation: with no id, whichever is open.
func (a *App) beginDuel(ctx context.Context, who Player, challenger, id string) (game.Standings, error) {
	invitation, err := a.contests.Invitation(ctx, who.Caller, challenger, id)
	if err != nil {
		return game.Standings{}, err
	}
	p, err := a.dealDuel(ctx, who, challenger, invitation)
	if err != nil {
		return game.Standings{}, err
	}
	elsewhere := id == "" // it was not accepted by its own button, whose reply would redraw it
	s, err := a.contests.Accept(ctx, who.Caller, challenger, invitation.Round, p, elsewhere)
	return public(s, who.Time), err
}

func (a *App) dealDuel(ctx context.Context, who Player, challenger string, i contest.Invitation) (game.Puzzle, error) {
	dealt, err := a.game.Dealt(ctx, who.Space)
	if err != nil {
		return game.Puzzle{}, err
	}
	var tests []func(puzzle.Position) bool
	for _, user := range []string{challenger, who.User} {
		player := who.Caller
		player.User = user
		isClear, err := a.guard.Dealer(ctx, player, "")
		if err != nil {
			return game.Puzzle{}, err
		}
		tests = append(tests, isClear)
	}
	isClear := func(p puzzle.Position) bool { return tests[0](p) && tests[1](p) }
	return a.supply.Fresh(supply.Kind(i.Kind), supply.Level(i.Level), dealt, isClear)
}
