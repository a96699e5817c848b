package commands

import (
	"cmp"
	"context"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game/score"
)

func (h *Handlers) leaderboard(ctx context.Context, req *request) (chat.Reply, error) {
	m, err := h.top(ctx, req, score.Period(req.Options["period"]), 0)
	return say(m), err
}

func (h *Handlers) tapLeaderboard(ctx context.Context, req *request, press control.Top) (chat.Reply, error) {
	m, err := h.top(ctx, req, press.Period, 0)
	return replace(m), err
}

func (h *Handlers) pageLeaderboard(ctx context.Context, req *request, press control.TopPage) (chat.Reply, error) {
	m, err := h.top(ctx, req, press.Period, press.First)
	return replace(m), err
}

func (h *Handlers) top(ctx context.Context, req *request, period score.Period, first int) (chat.Message, error) {
	period, err := oneOf("period", string(period), score.Week, view.Periods()...)
	if err != nil {
		return chat.Message{}, err
	}
	l, err := h.scores.Leaderboard(ctx, req.caller, period, first)
	if err != nil {
		return chat.Message{}, err
	}
	return req.view.Leaderboard(l), nil
}

func (h *Handlers) stats(ctx context.Context, req *request) (chat.Reply, error) {
	m, err := h.scores.Stats(ctx, req.caller, cmp.Or(req.Options["player"], req.User))
	if err != nil {
		return chat.Reply{}, err
	}
	progress, err := h.game.Progress(ctx, m.Player)
	return say(req.view.Stats(m, progress)...), err
}
