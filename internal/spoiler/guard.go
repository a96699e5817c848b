// Package spoiler keeps the solver's knowledge out of rounds that are still
// being played. It has one rule:
//
// While a puzzle is at stake, the solver says nothing of a position that it leads
// to, except as help on its own board, which marks the result.
//
// Two things are no secret, as every game of their kind has them: the classic
// starts, and the second half of a puzzle where another game runs into it.
package spoiler

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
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

// stakes lists the puzzles that are at stake for the caller, but for one round's.
func (g Guard) stakes(ctx context.Context, c game.Caller, but string) ([]game.Contest, error) {
	all, err := g.Game.Contests(ctx, c)
	return slices.DeleteFunc(all, func(live game.Contest) bool {
		return live.Round.ID == but || live.Round.HelpPrice() == game.Loss && live.Done
	}), err
}

// MayPose refuses a position to play, as its par would tell whether it can be
// won. replaces says that it is for this channel's round, which it would end.
func (g Guard) MayPose(ctx context.Context, c game.Caller, p puzzle.Position, replaces bool) error {
	if supply.IsClassic(p) {
		return nil
	}
	stakes, err := g.stakes(ctx, c, "")
	stakes = slices.DeleteFunc(stakes, func(live game.Contest) bool { return replaces && live.Round.Table == c.Channel && !live.Round.Timed() })
	err = cmp.Or(err, g.refuse(ctx, c, stakes, p))
	if e, ok := errors.AsType[*Error](err); ok {
		e.Posing = true
	}
	return err
}

// MayStudy refuses to show the answers or the games of a start.
func (g Guard) MayStudy(ctx context.Context, c game.Caller, start puzzle.Position) error {
	stakes, err := g.stakes(ctx, c, "")
	return cmp.Or(err, g.refuse(ctx, c, stakes, start))
}

// refuse returns an [*Error] if one of the stakes leads to p.
func (g Guard) refuse(ctx context.Context, c game.Caller, stakes []game.Contest, p puzzle.Position) error {
	for _, live := range stakes {
		found, err := g.follows(ctx, live.Round.Start.Position, p)
		if found && live.Round.Ranked() && !live.Round.Timed() {
			found, err = g.isPlayed(ctx, c, live, supply.IsClassic(p))
		}
		if found {
			return &Error{Round: live.Round}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isPlayed reports whether a round with no deadline is in use, as it may lie
// open for weeks. With byOthers, only rivals in the caller's channel count.
func (g Guard) isPlayed(ctx context.Context, c game.Caller, live game.Contest, byOthers bool) (bool, error) {
	s, err := g.Game.Standings(ctx, live.Round.In(live.Space), c.Time)
	counts := func(user string) bool { return !byOthers || user != c.User && live.Round.Table == c.Channel }
	return err == nil && !s.Quiet(c.Time) && slices.ContainsFunc(s.Users(), counts), err
}

// follows is [teach.Follows] within a time limit. If that runs out, the solver counts as busy.
func (g Guard) follows(ctx context.Context, start, p puzzle.Position) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, reachTime)
	defer cancel()
	found, err := teach.Follows(ctx, g.Solver, start, p)
	if err != nil {
		return false, solver.ErrBusy
	}
	return found, nil
}

// Dealer returns a test of whether a fresh puzzle is clear of those at stake,
// but for a round that it replaces. One that cannot be judged in time is not.
func (g Guard) Dealer(ctx context.Context, c game.Caller, replaces string) (func(puzzle.Position) bool, error) {
	stakes, err := g.stakes(ctx, c, replaces)
	stakes = slices.DeleteFunc(stakes, isWellKnown)
	return func(p puzzle.Position) bool { return g.refuse(ctx, c, stakes, p) == nil }, err
}

func isWellKnown(live game.Contest) bool { return supply.IsClassic(live.Round.Start.Position) }
