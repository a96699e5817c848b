package commands

import (
	"cmp"
	"context"

	"leapfrog/internal/game"
)

// lastGame returns the caller's last finished or ended game that is no longer
// being raced, with a word about a later one that still is.
func (h *Handlers) lastGame(ctx context.Context, req request) (e game.Entry, waiting string, err error) {
	entries, err := h.game.History(ctx, req.caller.Space, req.User, topTen)
	if err != nil {
		return e, "", err
	}
	for _, e := range entries {
		if len(e.Seat.Game()) == 0 || e.Round.Origin == game.Practice {
			continue
		}
		obstacle, err := h.notYet(ctx, req, e)
		switch {
		case err != nil:
			return e, "", err
		case obstacle != "":
			waiting = cmp.Or(waiting, obstacle)
		case waiting != "":
			return e, small(waiting), nil
		default:
			return e, "", nil
		}
	}
	return e, "", refusal(cmp.Or(waiting, "You have no game to review here yet. "+req.waysToStart()))
}

// notYet says why a game cannot be reviewed now, if it cannot.
func (h *Handlers) notYet(ctx context.Context, req request, e game.Entry) (string, error) {
	r, once := e.Round, "I can review "+bold(name(e.Round))+" once "
	switch {
	case r.Over(req.Time):
		return "", nil
	case r.Ranked() && r.Timed():
		return once + "it ends, " + when(r.Deadline) + ".", nil
	case !e.Seat.Finished():
		return once + "you have solved it, or its round has ended (" + req.command("stop") + " does that).", nil
	case !r.Ranked():
		return "", nil
	}
	rivals, err := h.hasRivals(ctx, req, game.Contest{Space: req.caller.Space, Round: r})
	if !rivals {
		return "", err
	}
	return once + "its round has ended, or been quiet for 15 minutes.", nil
}
