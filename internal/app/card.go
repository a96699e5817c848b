package app

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
)

// A Card is what anyone may see of a round, with what its format adds.
type Card struct {
	game.Standings
	Match score.Match // of the event that it is part of

	// With an open daily:
	Yesterday   game.Standings // with no rows if nobody played
	WeekWinners []score.Placed // on the first day of a week
	Settings    game.Settings
}

// Head returns the round at a table, or a zero one if the table is free. It is
// the cheap way to see whether a [Card] is out of date.
func (a *App) Head(ctx context.Context, ref game.Ref, now time.Time) (game.Round, error) {
	r, err := a.game.Head(ctx, ref)
	return forAnyone(r, now), err
}

// Standings returns a round with its rows.
func (a *App) Standings(ctx context.Context, ref game.Ref, now time.Time) (game.Standings, error) {
	s, err := a.game.Standings(ctx, ref, now)
	return public(s, now), err
}

// Card returns a round as it stands.
func (a *App) Card(ctx context.Context, ref game.Ref, now time.Time) (Card, error) {
	head, err := a.game.Head(ctx, ref)
	s := game.Standings{Round: head}
	// An open match shows the totals of all its legs, and not this one's rows.
	if err == nil && (!head.Format().Summed || head.ID != ref.ID || head.EndedBy(now)) {
		s, err = a.game.Standings(ctx, ref, now)
	}
	if err != nil {
		return Card{}, err
	}
	return a.card(ctx, ref.Space, s, now)
}

func (a *App) card(ctx context.Context, space string, s game.Standings, now time.Time) (c Card, err error) {
	c.Standings = public(s, now)
	if s.Round.Format().Summed {
		c.Match, err = a.match(ctx, s.Round.In(space), now, "", 0)
	}
	if !s.Round.Format().Streak || s.Round.Closed() {
		return c, err
	}
	c.Yesterday, err = a.Standings(ctx, game.Yesterday(space, s.Round), now)
	if err != nil && !errors.Is(err, game.ErrNoRound) {
		return c, err
	}
	if c.Settings, err = a.Settings(ctx, space); err != nil {
		return c, err
	}
	c.WeekWinners, err = a.scores.WeekWinners(ctx, space, s.Round)
	return c, err
}

// SetShown keeps a note of where an ended round's card is, in place of its [game.CardRecord].
func (a *App) SetShown(ctx context.Context, ref game.Ref, note string) error {
	return a.game.SetShown(ctx, ref, note)
}

// An Outcome is how a round came out.
type Outcome struct {
	Card
	Lines map[string]game.Line // by player: a duel's two, or a timed round's winners
	Tally score.Tally          // a duel's first row against its second
}

// Outcome returns how an ended round came out.
func (a *App) Outcome(ctx context.Context, ref game.Ref, now time.Time) (Outcome, error) {
	s, err := a.game.Standings(ctx, ref, now)
	if err != nil {
		return Outcome{}, err
	}
	return a.outcome(ctx, ref.Space, s, now)
}

func (a *App) outcome(ctx context.Context, space string, s game.Standings, now time.Time) (o Outcome, err error) {
	if o.Card, err = a.card(ctx, space, s, now); err != nil {
		return o, err
	}
	leader, won := s.Leader()
	switch players := s.Users(); {
	case s.Round.Format().Tallied:
		if o.Lines, err = a.game.Lines(ctx, space, s.Round, players); err == nil && len(players) == 2 {
			o.Tally, err = a.scores.HeadToHead(ctx, space, players[0], players[1])
		}
	case won && s.Round.Timed():
		o.Lines, err = a.game.Lines(ctx, space, s.Round, leader.Users())
	}
	return o, err
}

// Results returns a round's table from a row on, and the lines of one page of it
// once the round has ended, unless they would help in a live one.
func (a *App) Results(ctx context.Context, who Player, round string, first int) (game.Standings, map[string]game.Line, error) {
	// With the row on either side, as a time is shown as finely as it takes to part it from theirs.
	s, err := a.game.Page(ctx, who.Ref(round), who.Time, max(0, first-1), score.PageSize+2)
	s.Round = forAnyone(s.Round, who.Time)
	if !who.Manager {
		s = withoutBarred(s, who.User)
	}
	first -= s.Skipped
	switch {
	case err != nil && !errors.Is(err, game.ErrNoRound):
		return game.Standings{}, nil, err
	case s.Counting:
		return game.Standings{}, nil, Refuse("result.counting")
	case first >= len(s.Rows) || s.Round.Hidden(who.Time) || s.Round.Format().Sealed && !s.Round.Closed():
		return game.Standings{}, nil, Refuse("refuse.noResults")
	}
	if !s.Round.Closed() {
		return s, nil, nil
	}
	if err := a.guard.MayStudy(ctx, who.Caller, s.Round.Start.Position); err != nil {
		if _, refused := RefusalOf(err, who.Time); refused {
			err = nil
		}
		return s, nil, err
	}
	page := game.Standings{Rows: s.Rows[first:min(first+score.PageSize, len(s.Rows))]}
	lines, err := a.game.Lines(ctx, who.Space, s.Round, page.Users())
	return s, lines, err
}
