package commands

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// reachTime bounds the search for a way from a live race's start to a position.
const reachTime = 3 * time.Second

// mayPose refuses a position whose solving would help in a live race or daily.
func (h *Handlers) mayPose(ctx context.Context, req request, p puzzle.Position) error {
	r, found, err := h.spoils(ctx, req, p, func(c game.Contest) (bool, error) {
		if c.Round.Timed() {
			return true, nil
		}
		// A new start ends this channel's round anyway. A classic's start is no
		// secret, so a thread may hold a second round of it.
		if c.Round.Table == req.Channel || isClassic(p) {
			return false, nil
		}
		players, err := h.playersNow(ctx, req, c)
		return len(players) > 0, err
	})
	if found {
		return refusal("That position belongs to a race or daily that is still being played. " + comeBack(r))
	}
	return err
}

// mayStudy refuses to show answers to a start that is being raced: against
// others in this channel, or anywhere against the clock.
func (h *Handlers) mayStudy(ctx context.Context, req request, start puzzle.Position) error {
	r, found, err := h.spoils(ctx, req, start, func(c game.Contest) (bool, error) {
		if c.Round.Timed() || c.Round.Table != req.Channel {
			return c.Round.Timed(), nil
		}
		return h.hasRivals(ctx, req, c)
	})
	if found {
		return refusal("That would give away a race or daily that is still being played. " + comeBack(r))
	}
	return err
}

// mayHelp keeps the free help of a practice board out of a race that has since
// begun on the same position.
func (h *Handlers) mayHelp(ctx context.Context, req request, b game.Board) error {
	if b.Round.Origin != game.Practice {
		return nil
	}
	return h.mayStudy(ctx, req, b.Round.Start.Position)
}

// playersNow lists who is in a round without a deadline. Such a round may lie
// open for weeks, so a quiet one has nobody.
func (h *Handlers) playersNow(ctx context.Context, req request, c game.Contest) ([]string, error) {
	v, err := h.game.View(ctx, game.Ref{Space: c.Space, Table: c.Round.Table, ID: c.Round.ID}, req.Time)
	if err != nil || req.Time.Sub(v.Active()) >= game.Quiet {
		return nil, err
	}
	return v.Users(), nil
}

func (h *Handlers) hasRivals(ctx context.Context, req request, c game.Contest) (bool, error) {
	players, err := h.playersNow(ctx, req, c)
	return len(req.others(players)) > 0, err
}

func comeBack(r game.Round) string {
	if r.Timed() {
		return "It ends " + when(r.Deadline) + "."
	}
	return "Try again once that round has ended, or been quiet for 15 minutes."
}

// spoils finds a live contest, among those that count, that can reach p or its
// mirror image.
func (h *Handlers) spoils(ctx context.Context, req request, p puzzle.Position, counts func(game.Contest) (bool, error)) (game.Round, bool, error) {
	contests, err := h.game.Contests(ctx, req.caller)
	if err != nil {
		return game.Round{}, false, err
	}
	search, cancel := context.WithTimeout(ctx, reachTime)
	defer cancel()
	for _, c := range contests {
		live, err := counts(c)
		if err != nil {
			return game.Round{}, false, err
		}
		if !live {
			continue
		}
		var undecided error
		reached := slices.ContainsFunc([]puzzle.Position{p, p.Mirror()}, func(to puzzle.Position) bool {
			ok, err := h.solver.Reaches(search, c.Round.Start.Position, to)
			if err != nil {
				undecided = solver.ErrBusy
			}
			return ok
		})
		if reached {
			return c.Round, true, nil
		}
		if undecided != nil {
			return game.Round{}, false, undecided
		}
	}
	return game.Round{}, false, nil
}
