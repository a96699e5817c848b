package commands

import (
	"context"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/view"
	"leapfrog/puzzle"
)

// watch opens a viewer of one's own, so that nobody turns another's pages.
func (h *Handlers) watch(ctx context.Context, req *request, press control.Watch) (chat.Reply, error) {
	m, err := h.viewer(ctx, req, press.Line, 0)
	return say(m), err
}

func (h *Handlers) step(ctx context.Context, req *request, press control.Step) (chat.Reply, error) {
	m, err := h.viewer(ctx, req, press.Line, press.Moves)
	return replace(m), err
}

// storedLine returns a stored line, and the position after its first n moves.
func (h *Handlers) storedLine(ctx context.Context, req *request, id string, n int) (game.Answer, puzzle.Position, error) {
	a, err := h.game.Answer(ctx, req.caller.Space, id)
	if err != nil {
		return a, nil, err
	}
	if n > len(a.Line) {
		return a, nil, view.Refuse("refuse.unknown")
	}
	p, err := puzzle.Replay(a.Start.Position, a.Line[:n])
	return a, p, err
}

func (h *Handlers) viewer(ctx context.Context, req *request, id string, n int) (chat.Message, error) {
	a, p, err := h.storedLine(ctx, req, id, n)
	if err != nil {
		return chat.Message{}, err
	}
	return req.view.Viewer(id, a, n, p), nil
}
