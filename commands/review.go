package commands

import (
	"context"
	"errors"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach/coach"
)

const reviewTime = 2 * searchTime

func (h *Handlers) review(ctx context.Context, req *request) (chat.Reply, error) {
	e, later, err := h.guard.LastGame(ctx, req.caller)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.reviewGame(ctx, req, view.Review{Entry: e, Later: later})
}

func (h *Handlers) tapReview(ctx context.Context, req *request, press control.Review) (chat.Reply, error) {
	e, err := h.game.Entry(ctx, req.caller.Ref(press.Round), req.User)
	if errors.Is(err, game.ErrNoResult) || err == nil && len(e.Seat.Game())+len(e.Seat.Tries) == 0 {
		err = view.Refuse("refuse.nothingToReview")
	}
	if err == nil {
		err = h.guard.MayReview(ctx, req.caller, e)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return h.reviewGame(ctx, req, view.Review{Entry: e})
}

func (h *Handlers) reviewGame(ctx context.Context, req *request, r view.Review) (reply chat.Reply, err error) {
	line := r.Seat.Game()
	if len(line) == 0 { // every move was taken back
		line = r.Seat.Tries[len(r.Seat.Tries)-1]
	}
	r.Main, err = h.study(ctx, req, r.Round.Start, line)
	if err != nil {
		return reply, err
	}
	for _, line := range r.Seat.Tries {
		try, err := h.study(ctx, req, r.Round.Start, line)
		if err != nil {
			return reply, err
		}
		r.Tries = append(r.Tries, try)
	}
	return say(req.view.Review(r)...), nil
}

func (h *Handlers) study(ctx context.Context, req *request, start game.Position, line game.Line) (s view.Study, err error) {
	search, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	g := coach.Game{Start: start.Position, Line: line}
	s.Report, err = coach.Review(search, h.solver, g, coach.Win{Line: line})
	if err != nil {
		return s, err
	}
	s.Line = line
	s.Fall, s.Lost = s.Downfall(ctx, g)
	if s.Lost {
		s.Jam.Line, s.Jam.Moves, err = h.keepBestTry(ctx, req, start, line[:s.Fall.Slip.Number], s.Fall.Position)
		if err != nil {
			return s, err
		}
	}
	s.Stored, err = h.game.KeepAnswer(ctx, req.caller, game.Answer{Start: start, Line: line})
	return s, err
}

// practise opens an unranked board just before a slip.
func (h *Handlers) practise(ctx context.Context, req *request, press control.Practise) (chat.Reply, error) {
	a, from, err := h.storedLine(ctx, req, press.Line, press.Moves)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := h.guard.MayStudy(ctx, req.caller, a.Start.Position); err != nil {
		return chat.Reply{}, err
	}
	p, err := h.supply.Appraise(ctx, from)
	if err != nil {
		return chat.Reply{}, err
	}
	b, err := h.game.Practise(ctx, req.caller, p)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Practice(b, press.Moves+1)), nil
}
