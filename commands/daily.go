package commands

import (
	"context"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
)

func (h *Handlers) daily(ctx context.Context, req *request) (chat.Reply, error) {
	space, now := req.caller.Space, req.caller.Time
	r, err := h.game.Today(ctx, space, now, h.supply.DailyPool())
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.Act(ctx, req.caller, game.Target{Round: r.ID}, game.Open)
	if err != nil {
		return chat.Reply{}, err
	}
	today, err := h.game.Glance(ctx, r.In(space), now)
	if err != nil {
		return chat.Reply{}, err
	}
	news, err := h.cards.Daily(ctx, space, today, now)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := say(req.view.DailyBoard(news, b, h.watchOver(ctx, req, b))...)
	reply.Rescue = req.view.Rescue(r)
	return reply, nil
}

func (h *Handlers) share(ctx context.Context, req *request, press control.Share) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, game.Target{Round: press.Round}, game.Share)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Shared(b)), nil
}
