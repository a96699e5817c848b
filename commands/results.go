package commands

import (
	"context"
	"errors"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
)

// results pages through a round's whole table, with each player's line once
// the round has ended.
func (h *Handlers) results(ctx context.Context, req *request, press control.Results) (chat.Reply, error) {
	s, err := h.game.AllStandings(ctx, req.caller.Ref(press.Round), req.caller.Time)
	switch {
	case err != nil && !errors.Is(err, game.ErrNoRound):
		return chat.Reply{}, err
	case s.Counting:
		return chat.Reply{}, view.Refuse("result.counting")
	case press.First >= len(s.Rows) || s.Round.Hidden(req.Time) || s.Round.Format().Sealed && !s.Round.Closed():
		return chat.Reply{}, view.Refuse("refuse.noResults")
	}
	page := game.Standings{Rows: s.Rows[press.First:min(press.First+score.PageSize, len(s.Rows))]}
	games, err := h.linesOf(ctx, req, s.Round, page.Users())
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Results(s, press.First, games)...), nil
}

// linesOf returns players' moves in a round, unless they would help in a live one.
func (h *Handlers) linesOf(ctx context.Context, req *request, r game.Round, users []string) (map[string]game.Line, error) {
	if !r.Closed() {
		return nil, nil
	}
	if err := h.guard.MayStudy(ctx, req.caller, r.Start.Position); err != nil {
		if _, refused := req.view.Refusal(err); refused {
			return nil, nil
		}
		return nil, err
	}
	return h.game.Lines(ctx, req.caller.Space, r, users)
}
