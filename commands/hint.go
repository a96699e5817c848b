package commands

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/coach"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/view"
	"leapfrog/solver"
)

// searchTime is what one hint or answer may take.
const searchTime = 10 * time.Second

func (h *Handlers) hint(ctx context.Context, req *request) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{})
	if err != nil {
		return chat.Reply{}, err
	}
	return h.offerHint(ctx, req, b)
}

func (h *Handlers) tapHint(ctx context.Context, req *request, press control.Hint) (chat.Reply, error) {
	b, err := h.pressedBoard(ctx, req, press.Board)
	if err != nil {
		return chat.Reply{}, err
	}
	if b.Stale {
		return replace(req.view.Board(b)...), nil
	}
	return h.offerHint(ctx, req, b)
}

func (h *Handlers) confirmHint(ctx context.Context, req *request, press control.ConfirmHint) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: press.Round})
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := h.giveHint(ctx, req, b)
	reply.Update = true
	return reply, err
}

func (h *Handlers) offerHint(ctx context.Context, req *request, b game.Board) (chat.Reply, error) {
	if !b.HintIsFree() && !b.Position.Won() {
		return say(req.view.AskHint(b)), nil
	}
	return h.giveHint(ctx, req, b)
}

// coached returns a board as the coach takes it, with the wins that are known without a search.
func coached(b game.Board) (coach.Game, []coach.Win) {
	return coach.Game{Start: b.Round.Start.Position, Line: b.Seat.Line},
		[]coach.Win{{Line: b.Seat.Promise}, {Line: b.Round.Answer, Proven: b.Round.Proven}, {Line: b.Seat.BestLine}}
}

// charge records help before it is given, provided that the board it was
// worked out for still stands.
func (h *Handlers) charge(ctx context.Context, req *request, b game.Board, help game.Help, promise game.Line) (game.Board, error) {
	b, err := h.game.Act(ctx, req.caller, b.Target(), game.Assist(help, promise))
	if err == nil && b.Stale {
		err = view.Refuse("refuse.movedOn")
	}
	return b, err
}

func (h *Handlers) mayHelp(ctx context.Context, req *request, b game.Board) error {
	if !b.Round.Format().Private() {
		return nil
	}
	return h.guard.MayStudy(ctx, req.caller, b.Round.Start.Position)
}

func (h *Handlers) giveHint(ctx context.Context, req *request, b game.Board) (chat.Reply, error) {
	if b.Position.Won() {
		return req.refuse(req.view.NothingToHint(b))
	}
	if err := h.mayHelp(ctx, req, b); err != nil {
		return chat.Reply{}, err
	}
	search, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	g, wins := coached(b)
	a, err := coach.Advise(search, h.solver, g, wins...)
	if err != nil {
		return chat.Reply{}, err
	}
	var promise game.Line
	if a.Status == solver.Solved {
		promise = slices.Concat(b.Seat.Line, game.Line(a.Moves))
	}
	if a.Status != solver.Unknown || a.Safe > 0 {
		if b, err = h.charge(ctx, req, b, game.Assisted, promise); err != nil {
			return chat.Reply{}, err
		}
	}
	return say(req.view.Hint(b, a)), nil
}
