package spoiler

import (
	"context"
	"errors"

	"leapfrog/internal/game"
)

// ErrNoGame means that a player has no game to review.
var ErrNoGame = errors.New("there is no game to review")

// Until says what a review waits for.
type Until int

// What a review can wait for.
const (
	Deadline Until = iota // the round's
	Solved                // the player's win, or the round's end
	Quiet                 // the round's end, or a rest in it
)

// A WaitError refuses to review a game yet.
type WaitError struct {
	Round game.Round
	Until Until
}

func (*WaitError) Error() string { return "the game cannot be reviewed yet" }

// LastGame returns the caller's last game that can be reviewed, and a later one
// that must wait, if there is one.
func (g Guard) LastGame(ctx context.Context, c game.Caller) (e game.Entry, later *WaitError, err error) {
	entries, err := g.Game.RecentGames(ctx, c)
	if err != nil {
		return e, nil, err
	}
	for _, e := range entries {
		if len(e.Seat.Game()) == 0 || e.Round.Origin == game.Practice {
			continue
		}
		err := g.MayReview(ctx, c, e)
		wait, waits := errors.AsType[*WaitError](err)
		if !waits {
			return e, later, err
		}
		if later == nil {
			later = wait
		}
	}
	if later != nil {
		return e, nil, later
	}
	return e, nil, ErrNoGame
}

// MayReview returns why a game cannot be reviewed now, if it cannot.
func (g Guard) MayReview(ctx context.Context, c game.Caller, e game.Entry) error {
	r := e.Round
	switch {
	case r.EndedBy(c.Time):
	case r.Ranked() && r.Timed():
		return &WaitError{r, Deadline}
	case !e.Seat.Finished():
		return &WaitError{r, Solved}
	case r.Ranked():
		rivals, err := g.hasRivals(ctx, c, game.Contest{Space: c.Space, Round: r})
		if err != nil {
			return err
		}
		if rivals {
			return &WaitError{r, Quiet}
		}
	}
	return g.MayStudy(ctx, c, r.Start.Position)
}
