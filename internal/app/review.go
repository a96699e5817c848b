package app

import (
	"context"
	"errors"

	"leapfrog/internal/game"
	"leapfrog/internal/teach"
)

const reviewTime = 2 * searchTime

// A Study is one line, judged, and stored so that the player can go back into it.
type Study struct {
	teach.Report
	Line   game.Line
	Stored string
	Lost   bool
	Fall   teach.Downfall // if it was lost
	Jam    Bookmark       // the best try from there
}

// A Review is a player's game, with the lines that they gave up on the way.
type Review struct {
	game.Entry
	Main  Study
	Tries []Study
	Later *Refusal // of a newer game that must wait
}

// ReviewLast goes through the player's last game that can be reviewed.
func (a *App) ReviewLast(ctx context.Context, who Player) (Review, error) {
	e, later, err := a.guard.LastGame(ctx, who.Caller)
	if err != nil {
		return Review{}, err
	}
	r, err := a.review(ctx, who, e)
	if later != nil {
		r.Later = notYet(later)
	}
	return r, err
}

// Review goes through the player's game in a round.
func (a *App) Review(ctx context.Context, who Player, round string) (Review, error) {
	e, err := a.game.Entry(ctx, who.Ref(round), who.User)
	if errors.Is(err, game.ErrNoResult) || err == nil && len(e.Seat.Game())+len(e.Seat.Tries) == 0 {
		err = Refuse("refuse.nothingToReview")
	}
	if err == nil {
		err = a.guard.MayReview(ctx, who.Caller, e)
	}
	if err != nil {
		return Review{}, err
	}
	return a.review(ctx, who, e)
}

func (a *App) review(ctx context.Context, who Player, e game.Entry) (r Review, err error) {
	r.Entry = e
	r.Round, r.Seat.Promise = forPlayers(e.Round, who.Time), nil
	line := e.Seat.Game()
	if len(line) == 0 { // every move was taken back
		line = e.Seat.Tries[len(e.Seat.Tries)-1]
	}
	if r.Main, err = a.study(ctx, who, e.Round.Start, line); err != nil {
		return r, err
	}
	for _, line := range e.Seat.Tries {
		try, err := a.study(ctx, who, e.Round.Start, line)
		if err != nil {
			return r, err
		}
		r.Tries = append(r.Tries, try)
	}
	return r, nil
}

func (a *App) study(ctx context.Context, who Player, start game.Position, line game.Line) (s Study, err error) {
	search, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	g := teach.Game{Start: start.Position, Line: line}
	s.Report, err = teach.Review(search, a.solver, g, teach.Win{Line: line})
	if err != nil {
		return s, err
	}
	s.Line = line
	s.Fall, s.Lost = s.Downfall(search, g)
	if s.Lost {
		s.Jam, err = a.keepTry(ctx, who, start, line[:s.Fall.Slip.Number], s.Fall.Reason)
		if err != nil {
			return s, err
		}
	}
	s.Stored, err = a.game.KeepAnswer(ctx, who.Caller, game.Answer{Start: start, Line: line})
	return s, err
}

// Practise opens an unranked board at a place in a stored line.
func (a *App) Practise(ctx context.Context, who Player, at Bookmark) (Board, error) {
	r, err := a.Watch(ctx, who, at)
	if err == nil {
		err = a.guard.MayStudy(ctx, who.Caller, r.Start.Position)
	}
	if err != nil {
		return Board{}, err
	}
	p, err := a.supply.Appraise(ctx, r.Position)
	if err != nil {
		return Board{}, err
	}
	return who.opened(a.game.Practise(ctx, who.Caller, p))
}
