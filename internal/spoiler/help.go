package spoiler

import (
	"context"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
)

// Help is the guard's terms for helping on one board, at one moment.
type Help struct {
	// Racing lists the caller's unmarked seats on the board's own classic start.
	// Mark them before any help is given.
	Racing []game.Contest
	// Posed says that a player set the puzzle, so its answer is worth a question first.
	Posed bool

	guard   Guard
	caller  game.Caller
	secrets []game.Contest
}

// MayHelp returns the terms for help on a board, or refuses it outright.
func (g Guard) MayHelp(ctx context.Context, c game.Caller, r game.Round) (Help, error) {
	start, source := r.Start.Position, r.Format().Source
	stakes, err := g.stakes(ctx, c, r.ID)
	if err != nil {
		return Help{}, err
	}
	help := Help{Posed: source == game.Chosen && !supply.IsClassic(start), guard: g, caller: c}
	for _, live := range stakes {
		if !isWellKnown(live) {
			help.secrets = append(help.secrets, live)
		} else if live.Seated && live.Help == game.Unassisted && live.Round.Start.Position == start {
			help.Racing = append(help.Racing, live)
		}
	}
	if r.Format().Private() && (help.Posed || source == game.Replayed) { // it may have been opened before the round was
		err = g.refuse(ctx, c, stakes, start)
	}
	return help, err
}

// MayTell refuses to speak of a position that a player has steered into the
// first half of a puzzle at stake. win is the line from p, if there is one, and
// whole says that all of it would be shown.
func (h Help) MayTell(ctx context.Context, p puzzle.Position, win []puzzle.Move, whole bool) error {
	if supply.IsClassic(p) {
		return nil
	}
	return h.check(ctx, p, win, whole)
}

func (h Help) check(ctx context.Context, p puzzle.Position, win []puzzle.Move, whole bool) error {
	for i, live := range h.secrets {
		early := len(win) - live.Round.Par/2 - 1 // how many of its moves leave more than half to play
		if len(win) > 0 && early < 0 {
			continue
		}
		at := p
		if whole && early > 0 {
			var err error
			if at, err = puzzle.Replay(p, win[:early]); err != nil {
				continue // a method with rules of its own
			}
		}
		if err := h.guard.refuse(ctx, h.caller, h.secrets[i:i+1], at); err != nil {
			return err
		}
	}
	return nil
}
