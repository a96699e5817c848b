package commands

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach/coach"
	"leapfrog/internal/teach/explain"
	"leapfrog/solver"
)

func readMethod[T ~string](text T) (solver.Method, error) {
	return oneOf("method", string(text), solver.Best, methods()...)
}

func (h *Handlers) solve(ctx context.Context, req *request) (chat.Reply, error) {
	method, err := readMethod(req.Options["method"])
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.Look(ctx, req.caller, game.Target{})
	if e, ok := errors.AsType[*game.EndedError](err); ok {
		if e.Round.Ended.Action == req.ID { // delivered again
			return h.reveal(ctx, req, e.Round, method)
		}
		return h.pastAnswer(ctx, req, e.Round, method)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if b.Round.Format().Private() {
		return h.mine(ctx, req, b, method, false)
	}
	s, err := h.standingsToEnd(ctx, b.Round.In(req.caller.Space), b.Round, req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	others, mayEnd := req.others(s.Playing()), s.MayEnd(req.caller)
	// Anyone can look up a classic, but other puzzles may be waiting for players.
	if mayEnd && len(others) == 0 && b.Round.Format().Bests && !b.Round.Timed() {
		return h.reveal(ctx, req, b.Round, method)
	}
	if method != solver.Best { // better refused now than after two questions
		if _, err := h.answerFromStart(ctx, b.Round, method); err != nil {
			return chat.Reply{}, err
		}
	}
	return say(req.view.AskWho(b.Round, mayEnd, others, method)), nil
}

// standingsToEnd reads a round's seats only if they bear on who may end it.
func (h *Handlers) standingsToEnd(ctx context.Context, ref game.Ref, r game.Round, now time.Time) (game.Standings, error) {
	if !r.Format().InChannel() {
		return game.Standings{Round: r}, nil
	}
	return h.game.Standings(ctx, ref, now)
}

// pressedSolve reads a button of the question that /solve asks.
func (h *Handlers) pressedSolve(ctx context.Context, req *request, round string, method solver.Method) (game.Board, solver.Method, error) {
	method, err := readMethod(method)
	if err != nil {
		return game.Board{}, "", err
	}
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: round})
	return b, method, err
}

func (h *Handlers) tapReveal(ctx context.Context, req *request, press control.Reveal) (chat.Reply, error) {
	b, method, err := h.pressedSolve(ctx, req, press.Round, press.Method)
	if e, ok := errors.AsType[*game.EndedError](err); ok && e.Round.Ended.Action == req.ID {
		b.Round, err = e.Round, nil // delivered again
	}
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := h.reveal(ctx, req, b.Round, method)
	return replace(slices.Insert(reply.Messages, 0, req.view.RoundEnded())...), err
}

// reveal ends a round and shows its answer to all. The answer comes first, so
// that a method that does not apply ends nothing.
func (h *Handlers) reveal(ctx context.Context, req *request, r game.Round, method solver.Method) (chat.Reply, error) {
	a, err := h.wholeAnswer(ctx, req, r, method)
	if err != nil {
		return chat.Reply{}, err
	}
	s, err := h.game.End(ctx, req.caller, r.ID, game.Revealed)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Revealed(ctx, a, s)...), nil
}

func (h *Handlers) askMine(ctx context.Context, req *request, press control.AskMine) (chat.Reply, error) {
	b, method, err := h.pressedSolve(ctx, req, press.Round, press.Method)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.mine(ctx, req, b, method, false)
}

func (h *Handlers) confirmMine(ctx context.Context, req *request, press control.ConfirmMine) (chat.Reply, error) {
	b, method, err := h.pressedSolve(ctx, req, press.Round, press.Method)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.mine(ctx, req, b, method, true)
}

// mine shows one player the answer from their own position. It asks first,
// unless the answer is free or its price has been agreed.
func (h *Handlers) mine(ctx context.Context, req *request, b game.Board, method solver.Method, agreed bool) (chat.Reply, error) {
	terms, err := h.guard.MayHelp(ctx, req.caller, b.Round)
	if err != nil {
		return chat.Reply{}, err
	}
	costs := !b.HintIsFree() || b.Round.Ranked() && b.Seat.Help != game.Unranked || len(terms.Racing) > 0
	posed := terms.Posed && b.Round.Format().Private() && !b.Seat.Finished()
	if (costs || posed) && !agreed {
		return req.inPlace(req.view.AskMine(b, terms.Racing, method)), nil
	}
	found, err := h.answerFromBoard(ctx, b, method)
	if err == nil {
		err = terms.MayTell(ctx, found.From, found.Win(), true)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	a, err := h.keep(ctx, req, b.Round, found)
	if err != nil {
		return chat.Reply{}, err
	}
	a.Board, err = h.charge(ctx, req, b, terms, game.Unranked, nil)
	if err != nil {
		return chat.Reply{}, err
	}
	return req.inPlace(req.view.Answer(ctx, a)...), nil
}

func (h *Handlers) tapAnswer(ctx context.Context, req *request, press control.Answer) (chat.Reply, error) {
	s, err := h.game.Glance(ctx, req.caller.Ref(press.Round), req.caller.Time)
	if errors.Is(err, game.ErrNoRound) {
		err = game.ErrNoResult
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if !s.Round.Closed() {
		return chat.Reply{}, view.Refuse("refuse.stillPlayed")
	}
	return h.pastAnswer(ctx, req, s.Round, solver.Best)
}

// pastAnswer shows an ended round's answer to the caller alone, as others may
// still want to try it.
func (h *Handlers) pastAnswer(ctx context.Context, req *request, r game.Round, method solver.Method) (chat.Reply, error) {
	if r.Hidden(r.Deadline) {
		return chat.Reply{}, view.Refuse("refuse.calledOff")
	}
	if err := h.guard.MayStudy(ctx, req.caller, r.Start.Position); err != nil {
		return chat.Reply{}, err
	}
	a, err := h.wholeAnswer(ctx, req, r, method)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Answer(ctx, a)...), nil
}

// wholeAnswer answers a round from its start, unless that line runs through a live puzzle.
func (h *Handlers) wholeAnswer(ctx context.Context, req *request, r game.Round, method solver.Method) (view.Answer, error) {
	terms, err := h.guard.MayHelp(ctx, req.caller, r)
	if err != nil {
		return view.Answer{}, err
	}
	found, err := h.answerFromStart(ctx, r, method)
	if err == nil {
		err = terms.MayTell(ctx, found.From, found.Win(), true)
	}
	if err != nil {
		return view.Answer{}, err
	}
	return h.keep(ctx, req, r, found)
}

func (h *Handlers) answerFromStart(ctx context.Context, r game.Round, method solver.Method) (coach.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	inHand := coach.Win{Line: r.Answer, Proven: r.Proven}
	if known, ok := solver.Known(r.Start.Position); ok && len(r.Answer) == 0 {
		inHand = coach.Win{Line: known.Moves, Proven: known.Optimal}
	}
	return coach.Solve(ctx, h.solver, r.Start.Position, method, inHand)
}

// answerFromBoard goes on from the player's own moves. The books' methods, and
// a finished board, start from the start.
func (h *Handlers) answerFromBoard(ctx context.Context, b game.Board, method solver.Method) (coach.Answer, error) {
	if len(b.Seat.Line) == 0 || b.Position.Won() || method == solver.Direct || method == solver.Rotation {
		return h.answerFromStart(ctx, b.Round, method)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*searchTime)
	defer cancel()
	g, wins := coached(b)
	return coach.SolveGame(ctx, h.solver, g, method, wins...)
}

// keep stores an answer's line, so that it can be stepped through.
func (h *Handlers) keep(ctx context.Context, req *request, r game.Round, found coach.Answer) (a view.Answer, err error) {
	a = view.Answer{Answer: found, Round: r}
	if line := found.Win(); len(line) > 0 {
		a.Stored, err = h.game.KeepAnswer(ctx, req.caller, game.Answer{Start: game.Position{Position: explain.From(found.From, found.Result)}, Line: line})
	}
	return a, err
}
