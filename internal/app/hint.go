package app

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// searchTime is what one hint or answer may take.
const searchTime = 10 * time.Second

// Coaching is what the coach says of a board. Of a win it tells only the next
// move and the length, as that is all that a hint is charged for.
type Coaching struct {
	teach.Hint             // with no Moves
	Next       puzzle.Move // if it was asked for
	Left       int         // the moves of the win that Next begins
	Asked      bool        // for the next move, and not only to be stopped at a losing one
	Paused     *Refusal    // if set, the coach says nothing of the board
}

func coaching(h teach.Hint, asked bool) *Coaching {
	c := &Coaching{Hint: h, Asked: asked}
	if asked && len(h.Moves) > 0 {
		c.Next, c.Left = h.Moves[0], len(h.Moves)
	}
	if !asked {
		c.RuledOut = nil
	}
	c.Moves = nil
	return c
}

// Caught reports whether a lesson's player must go back before going on.
func (b Board) Caught() bool {
	return b.Coaching != nil && b.Round.Format().Watched && (b.Coaching.Lost() || b.Coaching.TooLong)
}

// Hint says whether a board can still be won, and how or why not. It asks
// first, unless the hint is free or its price has been agreed.
func (a *App) Hint(ctx context.Context, who Player, at game.Target, agreed bool) (Board, error) {
	b, err := a.game.Look(ctx, who.Caller, at)
	switch {
	case err != nil:
		return Board{}, err
	case b.Stale:
		return a.shown(ctx, who, b), nil
	case b.Position.Won():
		return Board{}, &Refusal{Code: Solved, Round: b.Round}
	}
	terms, err := a.guard.MayHelp(ctx, who.Caller, b.Round)
	if err != nil {
		return Board{}, err
	}
	if !agreed && (!b.HintIsFree() || len(terms.Racing) > 0) {
		return Board{}, askPrice(b, terms, "hint.price", "hint.priceWithPoints")
	}
	hint, err := a.advise(ctx, b, terms)
	if err == nil && (hint.Status != solver.Unknown || hint.Safe > 0) {
		b, err = a.charge(ctx, who, b, terms, game.Assisted, promise(b, hint))
	}
	if err != nil {
		return Board{}, err
	}
	seen := visible(b, who.Time)
	seen.Coaching = coaching(hint, true)
	return seen, nil
}

// KeepHints turns a hint with every board on or off.
func (a *App) KeepHints(ctx context.Context, who Player, at game.Target, on bool) (Board, error) {
	return a.act(ctx, who, at, game.KeepHints(on))
}

// askPrice names what help would cost. The two entries are for a plain round,
// and for one that earns points.
func askPrice(b game.Board, terms spoiler.Help, plain, withPoints words.ID) error {
	q := &Refusal{Code: plain, Round: b.Round, Asks: true}
	if b.Round.Format().Points {
		q.Code = withPoints
	}
	switch {
	case len(terms.Racing) > 0:
		q.Code = "hint.priceRacing"
	case b.Round.HelpPrice() == game.Loss:
		q.Code = "hint.priceLoss"
	case b.Round.HelpPrice() == game.Free:
		q.Code = "solve.sure"
	case b.Seat.Finished():
		q.More = "hint.winStays"
	case b.Round.Format().Summed:
		q.Code = "hint.priceEvent"
	}
	return q
}

// coached returns a board as the coach takes it, with the wins that are known without a search.
func coached(b game.Board) (teach.Game, []teach.Win) {
	return teach.Game{Start: b.Round.Start.Position, Line: b.Seat.Line},
		[]teach.Win{{Line: b.Seat.Promise}, {Line: b.Round.Answer, Proven: b.Round.Proven}, {Line: b.Seat.BestLine}}
}

func (a *App) advise(ctx context.Context, b game.Board, terms spoiler.Help) (hint teach.Hint, err error) {
	search, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	g, wins := coached(b)
	if l, _, ok := teach.FindLesson(b.Round.Topic); ok {
		hint, err = teach.LessonHint(search, a.solver, g, l)
	} else {
		hint, err = teach.HintFor(search, a.solver, g, wins...)
	}
	if err != nil {
		return hint, err
	}
	return hint, terms.MayTell(ctx, b.Position, hint.Moves, false)
}

// promise is the whole win that a hint points to, which no later hint may make longer.
func promise(b game.Board, hint teach.Hint) game.Line {
	if hint.Status != solver.Solved {
		return nil
	}
	return slices.Concat(b.Seat.Line, game.Line(hint.Moves))
}

// charge records help before it is given, provided that the board it was
// worked out for still stands.
func (a *App) charge(ctx context.Context, who Player, b game.Board, terms spoiler.Help, help game.Help, promised game.Line) (game.Board, error) {
	b, err := a.game.Act(ctx, who.Caller, b.Target(), game.Assist(help, promised))
	switch {
	case err != nil:
		return b, err
	case b.Stale:
		return b, Refuse("refuse.movedOn")
	}
	for _, contest := range terms.Racing {
		if err := a.game.MarkAssisted(ctx, who.Caller, contest, game.Assisted); err != nil {
			return b, err
		}
	}
	return b, nil
}

// watchOver never fails, as the move before it has been made.
func (a *App) watchOver(ctx context.Context, who Player, b game.Board) *Coaching {
	watched := b.Round.Format().Watched && len(b.Seat.Line) > 0
	if b.Position.Won() || !watched && !b.Seat.Hinting {
		return nil
	}
	terms, err := a.guard.MayHelp(ctx, who.Caller, b.Round)
	if err == nil && len(terms.Racing) > 0 {
		return &Coaching{Paused: &Refusal{Code: "hint.pausedRacing"}}
	}
	var hint teach.Hint
	if err == nil {
		hint, err = a.advise(ctx, b, terms)
	}
	if err != nil {
		paused := Refusal{Code: "hint.paused"}
		if why, ok := RefusalOf(err, who.Time); ok {
			paused.Then = why
		}
		return &Coaching{Paused: &paused}
	}
	if win := promise(b, hint); b.Seat.Hinting && !hint.Optimal && !slices.Equal(win, b.Seat.Promise) {
		_, _ = a.charge(ctx, who, b, terms, game.Assisted, win) // the hint is free, and stands without its promise
	}
	return coaching(hint, b.Seat.Hinting)
}
