package commands

import (
	"context"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/draw"
	"leapfrog/internal/view"
)

func (*Handlers) profile(_ context.Context, req *request) (chat.Reply, error) {
	return say(req.view.Profile()), nil
}

func (h *Handlers) setWords(ctx context.Context, req *request, press control.Words) (chat.Reply, error) {
	req.view.Style = draw.ASCII
	if press.On {
		req.view.Style = draw.Words
	}
	return replace(req.view.Profile()), h.game.SetStyle(ctx, req.User, string(req.view.Style))
}

func (h *Handlers) export(ctx context.Context, req *request) (chat.Reply, error) {
	if !req.CanAttach {
		return chat.Reply{}, view.Refuse("refuse.cannotAttach")
	}
	all, err := h.game.Export(ctx, req.User, req.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	m, err := req.view.Export(all)
	return say(m), err
}

func askErase(_ context.Context, req *request) (chat.Reply, error) {
	return replace(req.view.AskErase()), nil
}

func (h *Handlers) erase(ctx context.Context, req *request) (chat.Reply, error) {
	spaces, err := h.game.SpacesOf(ctx, req.User)
	if err != nil {
		return chat.Reply{}, err
	}
	return replace(req.view.Erased()), h.game.Erase(ctx, req.User, spaces, req.caller.Time)
}
