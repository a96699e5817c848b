package commands

import (
	"cmp"
	"context"
	"errors"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/supply/generator"
)

// train goes on with the kind of puzzle that the player names, or else last trained on.
func (h *Handlers) train(ctx context.Context, req *request) (chat.Reply, error) {
	kind, latest := generator.Grid, game.Board{}
	for _, k := range supply.Kinds() {
		b, open, err := h.game.OpenTraining(ctx, req.caller, string(k))
		if err != nil {
			return chat.Reply{}, err
		}
		if open && b.Seat.Active.After(latest.Seat.Active) {
			kind, latest = k, b
		}
	}
	return h.tapTrain(ctx, req, control.Train{Kind: cmp.Or(req.Options["puzzle"], string(kind))})
}

func (h *Handlers) tapTrain(ctx context.Context, req *request, press control.Train) (chat.Reply, error) {
	kind, err := oneOf("puzzle", press.Kind, "", supply.Kinds()...)
	if err != nil {
		return chat.Reply{}, err
	}
	b, open, err := h.game.OpenTraining(ctx, req.caller, string(kind))
	if err != nil {
		return chat.Reply{}, err
	}
	if open && !b.Seat.Done { // leaving it would be a way round a loss
		return h.enter(ctx, req, b.Round.ID, false)
	}
	b, err = h.deal(ctx, req, kind, b.Round.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Board(b)...), nil
}

// next leaves a training puzzle, as a loss if it is unsolved, and deals another.
func (h *Handlers) next(ctx context.Context, req *request, press control.Next) (chat.Reply, error) {
	kind := game.TrainingKind(press.Round)
	b, open, err := h.game.OpenTraining(ctx, req.caller, kind)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case !open || b.Round.ID != press.Round: // a second tap, or an old message
		reply, err := h.tapTrain(ctx, req, control.Train{Kind: kind})
		reply.Update = req.MessagePrivate
		return reply, err
	}
	var skipped game.Board
	if !b.Seat.Done {
		skipped, err = h.game.Act(ctx, req.caller, game.Target{Round: b.Round.ID}, game.Assist(game.Unranked, nil))
		if err != nil {
			return chat.Reply{}, err
		}
	}
	b, err = h.deal(ctx, req, generator.Kind(kind), b.Round.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	return req.inPlace(req.view.NextTraining(b, skipped)), nil
}

// deal opens the training puzzle that follows a round.
func (h *Handlers) deal(ctx context.Context, req *request, kind generator.Kind, after string) (game.Board, error) {
	progress, err := h.game.Progress(ctx, req.User)
	if err != nil {
		return game.Board{}, err
	}
	seen, err := h.game.Seen(ctx, req.User, string(kind))
	if err != nil {
		return game.Board{}, err
	}
	isClear, err := h.guard.Dealer(ctx, req.caller)
	if err != nil {
		return game.Board{}, err
	}
	p, err := supply.Training(kind, progress.Skill(string(kind)), seen, isClear)
	if err != nil {
		return game.Board{}, err
	}
	b, err := h.game.Train(ctx, req.caller, p, after)
	if errors.Is(err, game.ErrOvertaken) { // another tap has just dealt one
		b, _, err = h.game.OpenTraining(ctx, req.caller, string(kind))
	}
	return b, err
}
