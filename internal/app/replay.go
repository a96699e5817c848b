package app

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

// A Bookmark is a place in a stored line.
type Bookmark struct {
	Stored string
	Moves  int
}

// A Replay is a stored line, stopped at a bookmark.
type Replay struct {
	game.Answer
	Bookmark
	Position puzzle.Position
	Jam      teach.Reason // at the end of a line that fails a check
}

// Watch returns a stored line.
func (a *App) Watch(ctx context.Context, who Player, at Bookmark) (r Replay, err error) {
	r.Bookmark = at
	if r.Answer, err = a.game.Answer(ctx, who.Space, at.Stored); err != nil {
		return r, err
	}
	if at.Moves < 0 || at.Moves > len(r.Line) {
		return r, Refuse("refuse.unknown")
	}
	r.Position, err = puzzle.Replay(r.Start.Position, r.Line[:at.Moves])
	if err == nil && at.Moves == len(r.Line) {
		r.Jam = teach.Flaw(r.Position)
	}
	return r, err
}

// BestTry plays a board that a hint has called lost on to the check that it fails. If the board
// has changed, or hints are not free on it, the replay is zero and the board is to be shown instead.
func (a *App) BestTry(ctx context.Context, who Player, at game.Target) (try Replay, instead Board, err error) {
	switch b, err := a.game.Look(ctx, who.Caller, at); {
	case err != nil:
		return try, instead, err
	case b.Stale || !b.HintIsFree():
		return try, a.shown(ctx, who, b), nil
	default:
		try, err = a.bestTry(ctx, who, b)
		return try, instead, err
	}
}

func (a *App) bestTry(ctx context.Context, who Player, b game.Board) (Replay, error) {
	terms, err := a.guard.MayHelp(ctx, who.Caller, b.Round)
	if err == nil {
		err = terms.MayTell(ctx, b.Position, nil, false)
	}
	if err != nil {
		return Replay{}, err
	}
	search, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	mark, err := a.keepTry(ctx, who, b.Round.Start, b.Seat.Line, teach.WhyLost(search, b.Position))
	if err != nil {
		return Replay{}, err
	}
	return a.Watch(ctx, who, mark)
}

// keepTry stores a lost line, carried on as far as its reason. Its bookmark
// leaves at least one move to see.
func (a *App) keepTry(ctx context.Context, who Player, start game.Position, line game.Line, why teach.Reason) (Bookmark, error) {
	whole := slices.Concat(line, game.Line(why.Line))
	id, err := a.game.KeepAnswer(ctx, who.Caller, game.Answer{Start: start, Line: whole})
	return Bookmark{id, max(0, min(len(line), len(whole)-1))}, err
}

// A Comparison is a finisher's line and the asker's own.
type Comparison struct {
	Round       game.Round
	Player      string
	Theirs, Own game.Line
}

// Compare returns both lines, once their round has ended.
func (a *App) Compare(ctx context.Context, who Player, round, player string) (Comparison, error) {
	theirs, err := a.game.Entry(ctx, who.Ref(round), player)
	switch {
	case err != nil:
	case !theirs.Round.Closed():
		err = Refuse("refuse.stillPlayed")
	default:
		err = a.guard.MayStudy(ctx, who.Caller, theirs.Round.Start.Position)
	}
	if err != nil {
		return Comparison{}, err
	}
	own, err := a.game.Entry(ctx, who.Ref(round), who.User)
	if err != nil && !errors.Is(err, game.ErrNoResult) {
		return Comparison{}, err
	}
	return Comparison{forPlayers(theirs.Round, who.Time), player, theirs.Seat.Game(), own.Seat.Game()}, nil
}
