package commands

import (
	"context"
	"fmt"
	"strconv"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
)

// watch opens a viewer of one's own, so that nobody turns another's pages.
func (h *Handlers) watch(ctx context.Context, req request) (chat.Reply, error) {
	m, err := h.viewer(ctx, req, 0)
	return say(m), err
}

func (h *Handlers) step(ctx context.Context, req request) (chat.Reply, error) {
	n, err := req.control.number(1)
	if err != nil {
		return chat.Reply{}, err
	}
	m, err := h.viewer(ctx, req, n)
	return replace(m), err
}

// storedLine returns the line that a button names, and the position after its
// first n moves.
func (h *Handlers) storedLine(ctx context.Context, req request, n int) (game.Answer, puzzle.Position, error) {
	a, err := h.game.Answer(ctx, req.caller.Space, req.control.args[0])
	if err != nil {
		return a, nil, err
	}
	if n > len(a.Line) {
		return a, nil, errUnknown
	}
	p, err := puzzle.Replay(a.Start.Position, a.Line[:n])
	return a, p, err
}

func (h *Handlers) viewer(ctx context.Context, req request, n int) (chat.Message, error) {
	a, p, err := h.storedLine(ctx, req, n)
	if err != nil {
		return chat.Message{}, err
	}
	profile, err := h.game.Profile(ctx, req.User)
	if err != nil {
		return chat.Message{}, err
	}
	total := len(a.Line)
	at, next := "The start", "solved"
	if n > 0 {
		at = fmt.Sprintf("Move %d of %d: **%s**", n, total, a.Line[n-1])
	}
	if n < total {
		next = "next " + string(a.Line[n])
	}
	var buttons []chat.Button
	for i, b := range []struct {
		label string
		to    int
	}{{"Start", 0}, {"Back", n - 1}, {"Next", n + 1}, {"+10", n + 10}, {"End", total}} {
		to := min(max(b.to, 0), total)
		buttons = append(buttons, disabledIf(to == n, button(b.label, doStep, req.control.args[0], strconv.Itoa(to), strconv.Itoa(i))))
	}
	buttons[2] = primary(buttons[2])
	return chat.Message{Text: lines(bold(title(a.Start)), draw(p, profile.Words), dotted(at, next)), Rows: row(buttons...), Private: true}, nil
}
