package commands

import (
	"context"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/supply"
)

// solo opens a private board, beside whatever the channel is playing. It asks
// before it ends an unfinished one.
func (h *Handlers) solo(ctx context.Context, req *request, press control.Solo) (chat.Reply, error) {
	old, open, err := h.game.OpenSolo(ctx, req.caller)
	if err != nil {
		return chat.Reply{}, err
	}
	if open && len(old.Seat.Line) > 0 && !old.Seat.Finished() {
		return say(req.view.AskToReplaceSolo(old.Round, press.Code)), nil
	}
	return h.openSolo(ctx, req, press.Code)
}

func (h *Handlers) confirmSolo(ctx context.Context, req *request, press control.ConfirmSolo) (chat.Reply, error) {
	reply, err := h.openSolo(ctx, req, press.Code)
	reply.Update = true
	return reply, err
}

func (h *Handlers) openSolo(ctx context.Context, req *request, code string) (chat.Reply, error) {
	start, err := supply.ReadPosition(code)
	if err == nil && !supply.IsClassic(start) {
		err = h.guard.MayPose(ctx, req.caller, start, false)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	p, err := h.supply.Appraise(ctx, start)
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.PlaySolo(ctx, req.caller, p)
	if err != nil {
		return chat.Reply{}, err
	}
	h.solver.Prepare(start)
	return say(req.view.Board(b)...), nil
}
