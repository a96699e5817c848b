// Package spoiler keeps the solver's knowledge out of rounds that are still
// being played.
package spoiler

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// reachTime bounds the search for a way from a live round's start to a position.
const reachTime = 3 * time.Second

// A Guard decides what may be posed, studied and hinted at.
type Guard struct {
	Game   *game.Game
	Solver *solver.Solver
}

// An Error refuses something that would give away a live round.
type Error struct {
	Round  game.Round
	Posing bool // it was a position to play, and not an answer
}

func (*Error) Error() string { return "that would give away a live round" }

// MayPose refuses a position whose solving would help in a live round. replaces
// says that the position is for this channel's round, which it would end.
func (g Guard) MayPose(ctx context.Context, c game.Caller, p puzzle.Position, replaces bool) error {
	r, found, err := g.find(ctx, c, p, func(live game.Contest) (bool, error) {
		if live.Round.Timed() {
			return true, nil
		}
		// A classic's start is no secret, so a thread may hold a second round of it.
		if replaces && live.Round.Table == c.Channel || supply.IsClassic(p) {
			return false, nil
		}
		players, err := g.playersNow(ctx, c, live)
		return len(players) > 0, err
	})
	if found {
		return &Error{Round: r, Posing: true}
	}
	return err
}

// MayStudy refuses to show answers to a start that is being raced: against
// others in this channel, or anywhere against the clock.
func (g Guard) MayStudy(ctx context.Context, c game.Caller, start puzzle.Position) error {
	r, found, err := g.find(ctx, c, start, func(live game.Contest) (bool, error) { return g.raced(ctx, c, live) })
	if found {
		return &Error{Round: r}
	}
	return err
}

func (g Guard) raced(ctx context.Context, c game.Caller, live game.Contest) (bool, error) {
	if live.Round.Timed() || live.Round.Table != c.Channel {
		return live.Round.Timed(), nil
	}
	return g.hasRivals(ctx, c, live)
}

// playersNow lists who is in a round without a deadline. Such a round may lie
// open for weeks, so a quiet one has nobody.
func (g Guard) playersNow(ctx context.Context, c game.Caller, live game.Contest) ([]string, error) {
	s, err := g.Game.Standings(ctx, live.Round.In(live.Space), c.Time)
	if err != nil || c.Time.Sub(s.Active()) >= game.Quiet {
		return nil, err
	}
	return s.Users(), nil
}

func (g Guard) hasRivals(ctx context.Context, c game.Caller, live game.Contest) (bool, error) {
	players, err := g.playersNow(ctx, c, live)
	return slices.ContainsFunc(players, func(u string) bool { return u != c.User }), err
}

// find returns a live contest, among those that count, that p would give away.
func (g Guard) find(ctx context.Context, c game.Caller, p puzzle.Position, counts func(game.Contest) (bool, error)) (game.Round, bool, error) {
	contests, err := g.Game.Contests(ctx, c, contest.LiveLegs)
	if err != nil {
		return game.Round{}, false, err
	}
	for _, live := range contests {
		found, err := counts(live)
		if found {
			found, err = g.follows(ctx, live.Round.Start.Position, p)
		}
		if found || err != nil {
			return live.Round, found, err
		}
	}
	return game.Round{}, false, nil
}

// follows is [Follows] within a time limit. If that runs out, the solver counts as busy.
func (g Guard) follows(ctx context.Context, start, p puzzle.Position) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, reachTime)
	defer cancel()
	found, err := Follows(ctx, g.Solver, start, p)
	if err != nil {
		return false, solver.ErrBusy
	}
	return found, nil
}
