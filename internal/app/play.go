package app

import (
	"context"
	"errors"

	"leapfrog/internal/game"
	"leapfrog/puzzle"
)

// Look returns a board, and changes nothing.
func (a *App) Look(ctx context.Context, who Player, at game.Target) (Board, error) {
	b, err := a.game.Look(ctx, who.Caller, at)
	if err != nil {
		return Board{}, err
	}
	return visible(b, who.Time), nil
}

// LookBack returns the player's game in a round that has ended.
func (a *App) LookBack(ctx context.Context, who Player, round string) (Board, error) {
	e, err := a.game.Entry(ctx, who.Ref(round), who.User)
	if err != nil {
		return Board{}, err
	}
	b := game.Board{Round: e.Round.AsOf(who.Time), Seat: e.Seat, Seated: true}
	b.Seat.Line = e.Seat.Game()
	b.Position, err = puzzle.Replay(e.Round.Start.Position, b.Seat.Line)
	return visible(b, who.Time), err
}

// Redraw is [App.Look] with what the coach says of the board.
func (a *App) Redraw(ctx context.Context, who Player, at game.Target) (Board, error) {
	b, err := a.game.Look(ctx, who.Caller, at)
	if err != nil {
		return Board{}, err
	}
	return a.shown(ctx, who, b), nil
}

// Open seats the player at a board, which their typed commands then mean.
func (a *App) Open(ctx context.Context, who Player, at game.Target) (Board, error) {
	return a.act(ctx, who, at, game.Open)
}

// Join is [App.Open] on a round that may still be counting down.
func (a *App) Join(ctx context.Context, who Player, round string) (Board, error) {
	b, err := a.game.Act(ctx, who.Caller, game.Target{Round: round}, game.Open)
	if _, waiting := errors.AsType[*game.CountdownError](err); err != nil && !waiting {
		return Board{}, err
	}
	return a.shown(ctx, who, b), nil
}

// JoinFromCard is [App.Join], with the round's card if that is wanted. If the
// round has ended, the card is out of date, and comes with the refusal.
func (a *App) JoinFromCard(ctx context.Context, who Player, round string, wanted bool) (Board, *Card, error) {
	b, refusal := a.Join(ctx, who, round)
	if _, ended := errors.AsType[*game.EndedError](refusal); !ended && (refusal != nil || !wanted) {
		return b, nil, refusal
	}
	card, err := a.Card(ctx, who.Ref(round).Lead(), who.Time)
	if err != nil {
		return b, nil, err
	}
	return b, &card, refusal
}

// Show opens the player's last board, and has its card checked. If the bot has
// been kept from posting that, it comes too.
func (a *App) Show(ctx context.Context, who Player) (Board, *Card, error) {
	b, err := a.Open(ctx, who, game.Target{})
	if err != nil || !b.Round.Format().InChannel() || b.Round.Alone {
		return b, nil, err
	}
	ref := b.Round.In(who.Space)
	if refused, err := a.game.CardRefused(ctx, ref); err != nil || !refused {
		return b, nil, err
	}
	card, err := a.Card(ctx, ref, who.Time)
	return b, &card, err
}

// Move plays a line as it was typed, all of it or none.
func (a *App) Move(ctx context.Context, who Player, at game.Target, line string) (Board, error) {
	return a.act(ctx, who, at, game.Move(line))
}

// PlayForced plays on for as long as there is only one legal move.
func (a *App) PlayForced(ctx context.Context, who Player, at game.Target) (Board, error) {
	return a.act(ctx, who, at, game.PlayForced)
}

// Undo takes back up to count moves.
func (a *App) Undo(ctx context.Context, who Player, at game.Target, count int) (Board, error) {
	return a.act(ctx, who, at, game.Undo(count))
}

// Restart takes back every move.
func (a *App) Restart(ctx context.Context, who Player, at game.Target) (Board, error) {
	return a.act(ctx, who, at, game.Restart)
}

// Restore takes back a restart or a long undo.
func (a *App) Restore(ctx context.Context, who Player, at game.Target) (Board, error) {
	return a.act(ctx, who, at, game.Restore)
}

// Retire says that a racer is done, until their next move.
func (a *App) Retire(ctx context.Context, who Player, at game.Target) (Board, error) {
	return a.act(ctx, who, at, game.Retire)
}

// Share returns a win that is to be posted, which it may be once.
func (a *App) Share(ctx context.Context, who Player, round string) (Board, error) {
	return a.act(ctx, who, game.Target{Round: round}, game.Share)
}

func (a *App) act(ctx context.Context, who Player, at game.Target, action game.Action) (Board, error) {
	b, err := a.game.Act(ctx, who.Caller, at, action)
	if illegal, ok := errors.AsType[*puzzle.MoveError](err); ok {
		err = &Refusal{Code: IllegalMove, Move: illegal, Round: b.Round}
	}
	if err != nil {
		return Board{}, err
	}
	return a.shown(ctx, who, b), nil
}

// opened passes on a board that has just been dealt.
func (who Player) opened(b game.Board, err error) (Board, error) {
	if err != nil {
		return Board{}, err
	}
	return visible(b, who.Time), nil
}
