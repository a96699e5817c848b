package commands

import (
	"context"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
)

// managed refuses a button to anyone without Manage Server.
func managed[C comparable](handle func(context.Context, *request, C) (chat.Message, error)) func(context.Context, *request, C) (chat.Reply, error) {
	return func(ctx context.Context, req *request, press C) (chat.Reply, error) {
		if err := req.mayManage(); err != nil {
			return chat.Reply{}, err
		}
		m, err := handle(ctx, req, press)
		return replace(m), err
	}
}

func (h *Handlers) strikeList(ctx context.Context, req *request, press control.Strikes) (chat.Message, error) {
	entries, err := h.game.History(ctx, req.caller.Space, press.Player, 0)
	if err != nil {
		return chat.Message{}, err
	}
	entries = slices.DeleteFunc(entries, func(e game.Entry) bool { return !e.Round.Ranked() || !e.Seat.Finished() && !e.Seat.Struck })
	barred, err := h.scores.IsBarred(ctx, req.caller.Space, press.Player)
	return req.view.Strikes(press.Player, barred, entries, press.First), err
}

func (h *Handlers) strike(ctx context.Context, req *request, press control.Strike) (chat.Message, error) {
	return h.setStruck(ctx, req, press, true)
}

func (h *Handlers) unstrike(ctx context.Context, req *request, press control.Unstrike) (chat.Message, error) {
	return h.setStruck(ctx, req, control.Strike(press), false)
}

func (h *Handlers) setStruck(ctx context.Context, req *request, press control.Strike, struck bool) (chat.Message, error) {
	ref := game.Ref{Space: req.caller.Space, Table: press.Table, ID: press.Round}
	e, err := h.scores.Strike(ctx, req.caller, ref, press.Player, struck)
	if err != nil {
		return chat.Message{}, err
	}
	return req.view.Struck(press.Player, e), nil
}

func (h *Handlers) bar(ctx context.Context, req *request, press control.Bar) (chat.Message, error) {
	return req.view.Barred(press.Player, press.On), h.scores.Bar(ctx, req.caller, press.Player, press.On)
}

func (h *Handlers) rulings(ctx context.Context, req *request, press control.Rulings) (chat.Message, error) {
	all, err := h.scores.Rulings(ctx, req.caller.Space)
	return req.view.Rulings(all, press.First), err
}
