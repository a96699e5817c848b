package commands

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
)

func (h *Handlers) move(ctx context.Context, req request) (chat.Reply, error) {
	text, err := req.typed("moves")
	if err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, game.Target{}, game.Move(text))
}

func (h *Handlers) undo(ctx context.Context, req request) (chat.Reply, error) {
	n, err := req.number("count", 1, 1, game.MaxLine)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, game.Target{}, game.Undo(n))
}

// board shows the caller's board. Opening it has the card checked, and posted
// again if it is gone; where the bot may not post, this reply carries it.
func (h *Handlers) board(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, game.Target{}, game.Open)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := say(req.boardMessages(b, "")...)
	if !b.Round.InChannel() {
		return reply, nil
	}
	ref := req.caller.Ref(b.Round.ID)
	if at, err := h.game.Card(ctx, ref); err != nil || at.Refused.IsZero() {
		return reply, err
	}
	v, err := h.game.View(ctx, ref, req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Messages, reply.Sent = slices.Insert(reply.Messages, 0, card(v, req.Time)), h.keepCard(ref)
	return reply, nil
}

func (h *Handlers) tapMove(ctx context.Context, req request) (chat.Reply, error) {
	return h.tap(ctx, req, game.Move(req.control.args[3]))
}

func (h *Handlers) tapUndo(ctx context.Context, req request) (chat.Reply, error) {
	return h.tap(ctx, req, game.Undo(1))
}

func (h *Handlers) tapRewind(ctx context.Context, req request) (chat.Reply, error) {
	n, err := req.control.number(3)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.tap(ctx, req, game.Undo(n))
}

func (h *Handlers) tapRestart(ctx context.Context, req request) (chat.Reply, error) {
	return h.tap(ctx, req, game.Restart)
}

func (h *Handlers) tapRestore(ctx context.Context, req request) (chat.Reply, error) {
	return h.tap(ctx, req, game.Restore)
}

// tapHold is the first tap of a move that takes two. Only the buttons change.
func (h *Handlers) tapHold(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.look(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	m := req.boardMessage(b, "")
	if !b.Stale {
		m.Rows = boardButtons(b, req.control.args[3])
	}
	return replace(m), nil
}

// look returns the board of a pressed button.
func (h *Handlers) look(ctx context.Context, req request) (game.Board, error) {
	t, err := req.target()
	if err != nil {
		return game.Board{}, err
	}
	return h.game.Look(ctx, req.caller, t)
}

func (h *Handlers) tap(ctx context.Context, req request, action game.Action) (chat.Reply, error) {
	t, err := req.target()
	if err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, t, action)
}

func (h *Handlers) act(ctx context.Context, req request, t game.Target, action game.Action) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, t, action)
	if e, ok := errors.AsType[*puzzle.MoveError](err); ok {
		err = badMove(e, b.Round)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	messages := req.boardMessages(b, "")
	return chat.Reply{Messages: messages, Update: req.Kind == chat.Press && req.MessagePrivate == messages[0].Private}, nil
}

func (h *Handlers) stop(ctx context.Context, req request) (chat.Reply, error) {
	v, err := h.game.End(ctx, req.caller, "", game.Stopped)
	if errors.Is(err, game.ErrNoRound) {
		err = refusal("There is no round to stop in this channel. The daily cannot be stopped: it ends by itself.")
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if v.Round.Hidden(req.Time) {
		return say(chat.Message{Text: mention(req.User) + " called off the race.", Rows: endedButtons(v.Round)}), nil
	}
	how := "stopped by " + mention(req.User)
	if !v.Round.Timed() {
		return say(resultsMessage(v, how)), nil
	}
	m, err := h.finalResults(ctx, req.caller.Space, v, how)
	if !req.CanAttach {
		m.Files = nil
	}
	return say(m), err
}
