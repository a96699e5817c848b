package spoiler

import (
	"context"
	"errors"

	"leapfrog/internal/game"
	"leapfrog/puzzle"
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
	Settled               // a training puzzle's win or loss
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
		if len(e.Seat.Game())+len(e.Seat.Tries) == 0 || e.Round.Origin == game.Practice {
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
	case r.Format().Private():
		return g.mayReviewOwn(ctx, c, e)
	case r.EndedBy(c.Time), r.HelpPrice() == game.Free:
	case r.Ranked() && r.Timed():
		return &WaitError{r, Deadline}
	case !e.Seat.Finished() && e.Seat.Help != game.Unranked:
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

// mayReviewOwn treats the review of a private board as the help that it is.
func (g Guard) mayReviewOwn(ctx context.Context, c game.Caller, e game.Entry) error {
	if e.Round.HelpPrice() == game.Loss && !e.Seat.Done {
		return &WaitError{e.Round, Settled}
	}
	help, err := g.MayHelp(ctx, c, e.Round)
	switch {
	case err != nil:
		return err
	case len(help.Racing) > 0:
		return &Error{Round: help.Racing[0].Round}
	case e.Seat.Finished():
		return nil
	}
	p, err := puzzle.Replay(e.Round.Start.Position, e.Seat.Line)
	if err != nil {
		return err
	}
	return help.MayTell(ctx, p, nil, false)
}
