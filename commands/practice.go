package commands

import (
	"context"
	"fmt"

	"leapfrog/internal/chat"
)

// practise opens an unranked board just before a slip.
func (h *Handlers) practise(ctx context.Context, req request) (chat.Reply, error) {
	n, err := req.control.number(1)
	if err != nil {
		return chat.Reply{}, err
	}
	a, from, err := h.storedLine(ctx, req, n)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := h.mayStudy(ctx, req, a.Start.Position); err != nil {
		return chat.Reply{}, err
	}
	p, err := h.appraise(ctx, from)
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.Practise(ctx, req.caller, p)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.boardMessage(b, fmt.Sprintf("This is your game just before move %d. It is unranked, so hints are free.", n+1))), nil
}
