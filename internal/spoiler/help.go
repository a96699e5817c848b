package spoiler

import (
	"context"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
)

// Help is the guard's terms for helping on one board, at one moment.
type Help struct {
	// Racing lists the caller's unmarked seats on the board's own start. Mark
	// them before any help is given.
	Racing []game.Contest
	// Posed says that a player set the puzzle, so its answer is worth a question first.
	Posed bool

	guard   Guard
	secrets []game.Round // live rounds whose starts are not well known
	// Honest play of a channel's classic often crosses a live puzzle. So there
	// only those who stand to gain are refused, and only where their board stands.
	classic bool
}

// MayHelp returns the terms for help on a board, or refuses it outright.
//
// A round in the open on a drawn start has only its own price. Any other
// board can be steered into a live puzzle, which [Help.MayTell] catches.
// A private board is also checked by its start. Lessons and classic
// starts are no secret, so help on them is allowed, at the price of any seat
// where the caller is racing the same start.
func (g Guard) MayHelp(ctx context.Context, c game.Caller, r game.Round) (Help, error) {
	start, format := r.Start.Position, r.Format()
	help := Help{guard: g, Posed: format.Source == game.Chosen && !supply.IsClassic(start)}
	help.classic = format.Source == game.Known && !format.Private()
	if format.Source == game.Drawn && !format.Private() {
		return help, nil
	}
	contests, err := g.Game.Contests(ctx, c, contest.LiveLegs)
	if err != nil {
		return help, err
	}
	contests = slices.DeleteFunc(contests, func(live game.Contest) bool {
		return live.Round.ID == r.ID || format.Source == game.Drawn && othersDuel(live)
	})
	if help.classic {
		contests = slices.DeleteFunc(contests, func(live game.Contest) bool { return !live.Seated || live.Done })
	}
	for _, live := range contests {
		// No fresh puzzle has a lesson's position in its first half.
		if live.Round.Timed() && !format.Watched && !supply.IsClassic(live.Round.Start.Position) {
			help.secrets = append(help.secrets, live.Round)
		}
	}
	wellKnown := format.Source == game.Known || format.Source != game.Replayed && supply.IsClassic(start)
	if !wellKnown && format.Source != game.Drawn {
		training, err := g.unsettled(ctx, c)
		if err != nil {
			return help, err
		}
		help.secrets = append(help.secrets, training...)
	}
	if !format.Private() {
		return help, nil
	}
	for _, live := range contests {
		var affected bool
		if wellKnown {
			affected, err = g.racing(ctx, live, start)
		} else {
			affected, err = g.spoils(ctx, c, live, start)
		}
		switch {
		case err != nil:
			return help, err
		case affected && wellKnown:
			help.Racing = append(help.Racing, live)
		case affected:
			return help, &Error{Round: live.Round}
		}
	}
	return help, nil
}

// unsettled lists the caller's training puzzles that still count for their rating.
func (g Guard) unsettled(ctx context.Context, c game.Caller) ([]game.Round, error) {
	var rounds []game.Round
	for _, kind := range supply.Kinds() {
		b, open, err := g.Game.OpenTraining(ctx, c, string(kind))
		if err != nil {
			return nil, err
		}
		if open && !b.Seat.Done {
			rounds = append(rounds, b.Round)
		}
	}
	return rounds, nil
}

// othersDuel is true of a round that a dealt puzzle may resemble without harm:
// the caller is not in it, and did not choose the puzzle.
func othersDuel(live game.Contest) bool { return live.Round.Format().Invited && !live.Seated }

func (g Guard) racing(ctx context.Context, live game.Contest, start puzzle.Position) (bool, error) {
	if !live.Seated || live.Help != game.Unassisted {
		return false, nil
	}
	same, err := g.follows(ctx, live.Round.Start.Position, start)
	if !same {
		return false, err
	}
	return g.follows(ctx, start, live.Round.Start.Position)
}

func (g Guard) spoils(ctx context.Context, c game.Caller, live game.Contest, start puzzle.Position) (bool, error) {
	raced, err := g.raced(ctx, c, live)
	if !raced {
		return false, err
	}
	return g.follows(ctx, live.Round.Start.Position, start)
}

// MayTell refuses to speak of a position that a player has steered into the
// first half of a live round's puzzle. The endings of all puzzles are alike, so
// those stay open. win is the line from p, if there is one, and whole says that
// all of it would be shown.
func (h Help) MayTell(ctx context.Context, p puzzle.Position, win []puzzle.Move, whole bool) error {
	if supply.IsClassic(p) {
		return nil
	}
	return h.check(ctx, p, win, whole)
}

func (h Help) check(ctx context.Context, p puzzle.Position, win []puzzle.Move, whole bool) error {
	for _, r := range h.secrets {
		early := len(win) - r.Par/2 - 1 // how many of its moves leave more than half to play
		if len(win) > 0 && early < 0 {
			continue
		}
		at := p
		if whole && early > 0 && !h.classic {
			var err error
			at, err = puzzle.Replay(p, win[:early])
			if err != nil {
				continue // a method with rules of its own
			}
		}
		found, err := h.guard.follows(ctx, r.Start.Position, at)
		if err != nil {
			return err
		}
		if found {
			return &Error{Round: r}
		}
	}
	return nil
}

// Dealer returns a test of whether a fresh puzzle is clear of the caller's live
// rounds. One that cannot be judged in time is not.
func (g Guard) Dealer(ctx context.Context, c game.Caller) (func(puzzle.Position) bool, error) {
	contests, err := g.Game.Contests(ctx, c, contest.LiveLegs)
	contests = slices.DeleteFunc(contests, func(live game.Contest) bool { return !live.Round.Timed() })
	return func(p puzzle.Position) bool {
		return !slices.ContainsFunc(contests, func(live game.Contest) bool {
			if othersDuel(live) {
				return live.Round.Start.Position == p
			}
			found, err := g.follows(ctx, live.Round.Start.Position, p)
			return found || err != nil
		})
	}, err
}
