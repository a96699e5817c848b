package commands

import (
	"context"
	"slices"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach/coach"
	"leapfrog/internal/teach/reason"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// searchTime is what one hint or answer may take.
const searchTime = 10 * time.Second

func (h *Handlers) hint(ctx context.Context, req *request) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{})
	if err != nil {
		return chat.Reply{}, err
	}
	return h.giveHint(ctx, req, b, false)
}

func (h *Handlers) tapHint(ctx context.Context, req *request, press control.Hint) (chat.Reply, error) {
	b, err := h.pressedBoard(ctx, req, press.Board)
	if err != nil {
		return chat.Reply{}, err
	}
	if b.Stale {
		return replace(h.show(ctx, req, b)...), nil
	}
	return h.giveHint(ctx, req, b, false)
}

func (h *Handlers) confirmHint(ctx context.Context, req *request, press control.ConfirmHint) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: press.Round})
	if err != nil {
		return chat.Reply{}, err
	}
	return h.giveHint(ctx, req, b, true)
}

// giveHint asks first, unless the hint is free or its price has been agreed.
func (h *Handlers) giveHint(ctx context.Context, req *request, b game.Board, agreed bool) (chat.Reply, error) {
	if b.Position.Won() {
		return req.refuse(req.view.NothingToHint(b))
	}
	terms, err := h.guard.MayHelp(ctx, req.caller, b.Round)
	if err != nil {
		return chat.Reply{}, err
	}
	if !agreed && (!b.HintIsFree() || len(terms.Racing) > 0) {
		return say(req.view.AskHint(b, terms.Racing)), nil
	}
	hint, err := h.advise(ctx, b, terms)
	if err != nil {
		return chat.Reply{}, err
	}
	if hint.Status != solver.Unknown || hint.Safe > 0 {
		b, err = h.charge(ctx, req, b, terms, game.Assisted, promise(b, hint))
		if err != nil {
			return chat.Reply{}, err
		}
	}
	return req.inPlace(req.view.Hint(b, &view.Coaching{Hint: hint, Asked: true})), nil
}

// coached returns a board as the coach takes it, with the wins that are known without a search.
func coached(b game.Board) (coach.Game, []coach.Win) {
	return coach.Game{Start: b.Round.Start.Position, Line: b.Seat.Line},
		[]coach.Win{{Line: b.Seat.Promise}, {Line: b.Round.Answer, Proven: b.Round.Proven}, {Line: b.Seat.BestLine}}
}

func (h *Handlers) advise(ctx context.Context, b game.Board, terms spoiler.Help) (hint coach.Hint, err error) {
	search, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	g, wins := coached(b)
	if l, _, ok := supply.FindLesson(b.Round.Topic); ok {
		hint, err = coach.LessonHint(search, h.solver, g, l)
	} else {
		hint, err = coach.HintFor(search, h.solver, g, wins...)
	}
	if err != nil {
		return hint, err
	}
	return hint, terms.MayTell(ctx, b.Position, hint.Moves, false)
}

// promise is the whole win that a hint points to, which no later hint may make longer.
func promise(b game.Board, hint coach.Hint) game.Line {
	if hint.Status != solver.Solved {
		return nil
	}
	return slices.Concat(b.Seat.Line, game.Line(hint.Moves))
}

// charge records help before it is given, provided that the board it was
// worked out for still stands.
func (h *Handlers) charge(ctx context.Context, req *request, b game.Board, terms spoiler.Help, help game.Help, promised game.Line) (game.Board, error) {
	b, err := h.game.Act(ctx, req.caller, b.Target(), game.Assist(help, promised))
	switch {
	case err != nil:
		return b, err
	case b.Stale:
		return b, view.Refuse("refuse.movedOn")
	}
	return b, h.markRacing(ctx, req, terms)
}

func (h *Handlers) markRacing(ctx context.Context, req *request, terms spoiler.Help) error {
	for _, contest := range terms.Racing {
		if err := h.game.MarkAssisted(ctx, req.caller, contest, game.Assisted); err != nil {
			return err
		}
	}
	return nil
}

// show draws a board, with the coach's word if it is a lesson or its hints are on.
func (h *Handlers) show(ctx context.Context, req *request, b game.Board) []chat.Message {
	return req.view.Coached(b, h.watchOver(ctx, req, b))
}

// watchOver never fails, as the move before it has been made.
func (h *Handlers) watchOver(ctx context.Context, req *request, b game.Board) *view.Coaching {
	watched := b.Round.Format().Watched && len(b.Seat.Line) > 0
	if b.Position.Won() || !watched && !b.Seat.Hinting {
		return nil
	}
	terms, err := h.guard.MayHelp(ctx, req.caller, b.Round)
	if err != nil || len(terms.Racing) > 0 {
		return &view.Coaching{Racing: terms.Racing, Blocked: err}
	}
	hint, err := h.advise(ctx, b, terms)
	if err != nil {
		return &view.Coaching{Blocked: err}
	}
	if win := promise(b, hint); b.Seat.Hinting && !hint.Optimal && !slices.Equal(win, b.Seat.Promise) {
		_, _ = h.charge(ctx, req, b, terms, game.Assisted, win) // the hint is free, and stands without its promise
	}
	return &view.Coaching{Hint: hint, Asked: b.Seat.Hinting}
}

func (h *Handlers) playHint(ctx context.Context, req *request, press control.PlayHint) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Move(string(press.Move)))
}

func (h *Handlers) keepHints(ctx context.Context, req *request, press control.KeepHints) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.KeepHints(press.On))
}

// showJam steps through the best try from a board that a hint has called lost.
func (h *Handlers) showJam(ctx context.Context, req *request, press control.ShowJam) (chat.Reply, error) {
	b, err := h.pressedBoard(ctx, req, press.Board)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case b.Stale || !b.HintIsFree():
		return replace(h.show(ctx, req, b)...), nil
	}
	terms, err := h.guard.MayHelp(ctx, req.caller, b.Round)
	if err == nil {
		err = terms.MayTell(ctx, b.Position, nil, false)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	id, from, err := h.keepBestTry(ctx, req, b.Round.Start, b.Seat.Line, b.Position)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.watchFrom(ctx, req, control.WatchFrom{Line: id, Moves: from})
}

// keepBestTry stores a lost line, which leads to p, carried on to its jam. It
// returns where to start watching, which leaves at least one move to see.
func (h *Handlers) keepBestTry(ctx context.Context, req *request, start game.Position, line game.Line, p puzzle.Position) (id string, from int, err error) {
	search, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	whole := slices.Concat(line, game.Line(reason.BestTry(search, p)))
	id, err = h.game.KeepAnswer(ctx, req.caller, game.Answer{Start: start, Line: whole})
	return id, max(0, min(len(line), len(whole)-1)), err
}
