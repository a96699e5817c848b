package commands

import (
	"context"
	"errors"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach/reason"
	"leapfrog/puzzle"
)

// watch opens a viewer of one's own, so that nobody turns another's pages.
func (h *Handlers) watch(ctx context.Context, req *request, press control.Watch) (chat.Reply, error) {
	return h.watchFrom(ctx, req, control.WatchFrom{Line: press.Line})
}

func (h *Handlers) watchFrom(ctx context.Context, req *request, press control.WatchFrom) (chat.Reply, error) {
	m, err := h.viewer(ctx, req, press.Line, press.Moves)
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
	var jam reason.Reason
	if !p.Won() && len(p.Moves()) == 0 { // which anyone can see, so it is no help
		jam, _ = reason.Of(ctx, p)
	}
	return req.view.Viewer(id, a, n, jam), nil
}

// compare steps through a finisher's line beside the caller's, once their round has ended.
func (h *Handlers) compare(ctx context.Context, req *request, press control.Compare) (chat.Reply, error) {
	ref := req.caller.Ref(press.Round)
	theirs, err := h.game.Entry(ctx, ref, press.Player)
	switch {
	case err != nil:
	case !theirs.Round.Closed():
		err = view.Refuse("refuse.stillPlayed")
	default:
		err = h.guard.MayStudy(ctx, req.caller, theirs.Round.Start.Position)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	own, err := h.game.Entry(ctx, ref, req.User)
	if err != nil && !errors.Is(err, game.ErrNoResult) {
		return chat.Reply{}, err
	}
	reply := say(req.view.Compare(theirs.Round, press.Player, theirs.Seat.Game(), own.Seat.Game(), press.Moves))
	reply.Update = press.Key > 0
	return reply, nil
}
