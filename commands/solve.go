package commands

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/solver"
)

func readMethod(text string) (solver.Method, error) {
	return oneOf("method", text, solver.Best, methods()...)
}

func (h *Handlers) solve(ctx context.Context, req request) (chat.Reply, error) {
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
	if b.Round.Origin == game.Practice {
		return h.mine(ctx, req, b, method)
	}
	v, err := h.game.View(ctx, req.caller.Ref(b.Round.ID), req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	others := req.others(v.Playing())
	if v.MayEnd(req.caller) && len(others) == 0 {
		return h.reveal(ctx, req, b.Round, method)
	}
	if method != solver.Best { // better refused now than after two questions
		if _, err := h.answerFromStart(ctx, b.Round, method); err != nil {
			return chat.Reply{}, err
		}
	}
	return private(askWho(v, v.MayEnd(req.caller), others, method)), nil
}

func askWho(v game.View, mayEnd bool, others []string, method solver.Method) chat.Message {
	r := v.Round
	text := []string{bold(name(r)) + " · who should see the answer?"}
	buttons := []chat.Button{primary(button("Just me", doAskMine, r.ID, string(method))), button("Cancel", doCancel)}
	switch {
	case mayEnd:
		text = append(text, "**Reveal to all** ends the round for "+mentions(others)+" too.")
		buttons = slices.Insert(buttons, 0, danger(button("Reveal to all", doReveal, r.ID, string(method))))
	case r.Origin == game.Daily:
		text = append(text, "Nobody can reveal the daily to all before it ends.")
	default:
		text = append(text, "This round is not yours to end, so you cannot reveal it to all.")
	}
	return chat.Message{Text: lines(append(text, "**Just me** shows it to you alone, from where you stand.")...), Rows: row(buttons...)}
}

// pressedSolve reads a button of the question that /solve asks.
func (h *Handlers) pressedSolve(ctx context.Context, req request) (game.Board, solver.Method, error) {
	method, err := readMethod(req.control.args[1])
	if err != nil {
		return game.Board{}, "", err
	}
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: req.control.args[0]})
	return b, method, err
}

func (h *Handlers) tapReveal(ctx context.Context, req request) (chat.Reply, error) {
	b, method, err := h.pressedSolve(ctx, req)
	if e, ok := errors.AsType[*game.EndedError](err); ok && e.Round.Ended.Action == req.ID {
		b.Round, err = e.Round, nil // delivered again
	}
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := h.reveal(ctx, req, b.Round, method)
	return replace(slices.Insert(reply.Messages, 0, chat.Message{Text: "The round has ended.", Private: true})...), err
}

// reveal ends a round and shows its answer to all. The answer comes first, so
// that a method that does not apply ends nothing.
func (h *Handlers) reveal(ctx context.Context, req request, r game.Round, method solver.Method) (chat.Reply, error) {
	a, err := h.answerFromStart(ctx, r, method)
	if err != nil {
		return chat.Reply{}, err
	}
	if a.watch, err = h.keep(ctx, req, a); err != nil {
		return chat.Reply{}, err
	}
	v, err := h.game.End(ctx, req.caller, r.ID, game.Revealed)
	if err != nil {
		return chat.Reply{}, err
	}
	a.heading = dotted(bold(name(r)), "revealed by "+mention(req.User))
	if len(v.Standings) > 0 && v.Standings[0].Finished() {
		a.heading = lines(a.heading, standings(v, 3))
	}
	messages := a.messages(req.CanAttach, false)
	last := &messages[len(messages)-1]
	last.Rows = row(append(slices.Concat(last.Rows...), freshButton(r))...)
	return say(messages...), nil
}

func (h *Handlers) askMine(ctx context.Context, req request) (chat.Reply, error) {
	b, method, err := h.pressedSolve(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if b.Round.Ranked() && b.Seat.Help != game.Unranked {
		return replace(askForHelp(b, "Seeing the answer makes your later wins in this round **unranked**: they get no place",
			button("Confirm", doConfirmMine, b.Round.ID, string(method)))), nil
	}
	return h.mine(ctx, req, b, method)
}

func (h *Handlers) confirmMine(ctx context.Context, req request) (chat.Reply, error) {
	b, method, err := h.pressedSolve(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.mine(ctx, req, b, method)
}

// mine shows one player the answer from their own position.
func (h *Handlers) mine(ctx context.Context, req request, b game.Board, method solver.Method) (chat.Reply, error) {
	if err := h.mayHelp(ctx, req, b); err != nil {
		return chat.Reply{}, err
	}
	a, err := h.answerFromBoard(ctx, b, method)
	if err != nil {
		return chat.Reply{}, err
	}
	if a.watch, err = h.keep(ctx, req, a); err != nil {
		return chat.Reply{}, err
	}
	if _, err := h.charge(ctx, req, b, game.Unranked, nil); err != nil {
		return chat.Reply{}, err
	}
	a.words = b.Words
	return chat.Reply{Messages: a.messages(req.CanAttach, true), Update: req.Kind == chat.Press}, nil
}

func (h *Handlers) tapAnswer(ctx context.Context, req request) (chat.Reply, error) {
	v, err := h.game.View(ctx, req.caller.Ref(req.control.args[0]), req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	if !v.Round.Closed() {
		return chat.Reply{}, refusal("That round is still being played.")
	}
	return h.pastAnswer(ctx, req, v.Round, solver.Best)
}

// pastAnswer shows an ended round's answer to the caller alone, as others may
// still want to try it.
func (h *Handlers) pastAnswer(ctx context.Context, req request, r game.Round, method solver.Method) (chat.Reply, error) {
	if r.Hidden(r.Deadline) {
		return chat.Reply{}, refusal("That race was called off before it began, so there is no answer to show.")
	}
	if err := h.mayStudy(ctx, req, r.Start.Position); err != nil {
		return chat.Reply{}, err
	}
	a, err := h.answerFromStart(ctx, r, method)
	if err != nil {
		return chat.Reply{}, err
	}
	if a.watch, err = h.keep(ctx, req, a); err != nil {
		return chat.Reply{}, err
	}
	profile, err := h.game.Profile(ctx, req.User)
	a.words = profile.Words
	return say(a.messages(req.CanAttach, true)...), err
}
