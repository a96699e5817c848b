package commands

import (
	"context"
	"errors"
	"slices"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
)

func (h *Handlers) move(ctx context.Context, req *request) (chat.Reply, error) {
	text, err := req.typed("moves")
	if err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, game.Target{}, game.Move(text))
}

func (h *Handlers) undo(ctx context.Context, req *request) (chat.Reply, error) {
	n, err := req.number("count", 1, 1, game.MaxLine)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, game.Target{}, game.Undo(n))
}

// board shows the caller's board. Opening it has the card checked, and posted
// again if it is gone; where the bot may not post, this reply carries it.
func (h *Handlers) board(ctx context.Context, req *request) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, game.Target{}, game.Open)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, ref := say(h.show(ctx, req, b)...), b.Round.In(req.caller.Space)
	if !b.Round.Format().InChannel() || b.Round.Alone {
		return reply, nil
	}
	if refused, err := h.cards.Refused(ctx, ref); err != nil || !refused {
		return reply, err
	}
	s, err := h.game.Standings(ctx, ref, req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Messages, reply.Sent = slices.Insert(reply.Messages, 0, req.view.Card(s)), h.cards.Sent(ref)
	return reply, nil
}

func (h *Handlers) tapMove(ctx context.Context, req *request, press control.Move) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Move(string(press.Move)))
}

func (h *Handlers) tapUndo(ctx context.Context, req *request, press control.Undo) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Undo(1))
}

func (h *Handlers) tapRewind(ctx context.Context, req *request, press control.Rewind) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Undo(press.Count))
}

func (h *Handlers) tapRestart(ctx context.Context, req *request, press control.Restart) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Restart)
}

func (h *Handlers) tapRestore(ctx context.Context, req *request, press control.Restore) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Restore)
}

// tapHold is the first tap of a move that takes two. Only the buttons change.
func (h *Handlers) tapHold(ctx context.Context, req *request, press control.Hold) (chat.Reply, error) {
	b, err := h.pressedBoard(ctx, req, press.Board)
	if err != nil {
		return chat.Reply{}, err
	}
	return replace(req.view.Holding(b, press.Piece, h.watchOver(ctx, req, b))), nil
}

// target returns the board that a button was drawn for.
func (req *request) target(pinned control.Board) (game.Target, error) {
	if pinned.Owner != req.User && pinned.Owner != game.Everyone {
		return game.Target{}, view.Refuse("refuse.notYourBoard")
	}
	return game.Target{Round: pinned.Round, Pinned: true, Revision: pinned.Revision}, nil
}

func (h *Handlers) pressedBoard(ctx context.Context, req *request, pinned control.Board) (game.Board, error) {
	t, err := req.target(pinned)
	if err != nil {
		return game.Board{}, err
	}
	b, err := h.game.Look(ctx, req.caller, t)
	if err == nil {
		req.adopt(b.Prefs)
	}
	return b, err
}

func (h *Handlers) tap(ctx context.Context, req *request, pinned control.Board, action game.Action) (chat.Reply, error) {
	t, err := req.target(pinned)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, t, action)
}

func (h *Handlers) act(ctx context.Context, req *request, t game.Target, action game.Action) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, t, action)
	illegal, isIllegal := errors.AsType[*puzzle.MoveError](err)
	if err != nil && !isIllegal {
		return chat.Reply{}, err
	}
	req.adopt(b.Prefs)
	if isIllegal {
		return req.refuse(req.view.BadMove(illegal, b.Round))
	}
	return req.inPlace(h.show(ctx, req, b)...), nil
}
