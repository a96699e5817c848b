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
		if len(e.Seat.Game())+len(e.Seat.Tries) == 0 || e.Round.Format().Source == game.Replayed {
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

// MayReview returns why a game cannot be reviewed now, if it cannot. A review is
// help, so it is held to the same terms.
func (g Guard) MayReview(ctx context.Context, c game.Caller, e game.Entry) error {
	if err := g.mustWait(ctx, c, e); err != nil {
		return err
	}
	r := e.Round
	if !r.Format().Private() {
		if err := g.MayStudy(ctx, c, r.Start.Position); err != nil {
			return err
		}
	}
	help, err := g.MayHelp(ctx, c, r)
	switch {
	case err != nil:
		return err
	case len(help.Racing) > 0:
		return &Error{Round: help.Racing[0].Round}
	}
	for _, line := range append([]game.Line{e.Seat.Game()}, e.Seat.Tries...) {
		end, err := puzzle.Replay(r.Start.Position, line)
		switch {
		case err != nil:
		case end.Won():
			err = help.check(ctx, r.Start.Position, line, true)
		default:
			err = help.MayTell(ctx, end, nil, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g Guard) mustWait(ctx context.Context, c game.Caller, e game.Entry) error {
	r := e.Round
	switch {
	case r.HelpPrice() == game.Loss && !e.Seat.Done:
		return &WaitError{r, Settled}
	case r.EndedBy(c.Time) || !r.Ranked():
		return nil
	case r.Timed():
		return &WaitError{r, Deadline}
	case !e.Seat.Finished() && e.Seat.Help != game.Unranked:
		return &WaitError{r, Solved}
	}
	rivals, err := g.isPlayed(ctx, c, game.Contest{Space: c.Space, Round: r}, true)
	if rivals {
		return &WaitError{r, Quiet}
	}
	return err
}
