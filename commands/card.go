package commands

import (
	"context"
	"errors"
	"slices"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
)

// play answers Play and Join.
func (h *Handlers) play(ctx context.Context, req *request, press control.Play) (chat.Reply, error) {
	return h.enter(ctx, req, press.Round, req.onCard())
}

func (h *Handlers) enter(ctx context.Context, req *request, round string, fromCard bool) (chat.Reply, error) {
	b, err := h.game.Act(ctx, req.caller, game.Target{Round: round}, game.Open)
	_, waiting := errors.AsType[*game.CountdownError](err)
	_, ended := errors.AsType[*game.EndedError](err)
	var messages []chat.Message
	switch {
	case waiting:
		h.cards.Await(ctx, req.caller.Ref(round), req.Request, b.Round.Opens)
		messages = append(messages, req.view.Joined(b.Round))
	case ended && fromCard:
		m, _ := req.view.Refusal(err)
		messages = append(messages, m)
	case err != nil:
		return chat.Reply{}, err
	default:
		messages = h.show(ctx, req, b)
	}
	if !fromCard {
		return say(messages...), nil
	}

	// This press redraws a card that is behind the times, or that no job can reach.
	ref, redraws := req.caller.Ref(round).Lead(), ended || req.CannotPost
	if !ended {
		h.cards.Pressed(ctx, ref, req.Request, redraws)
	}
	if !redraws {
		return say(messages...), nil
	}
	s, err := h.game.Standings(ctx, ref, req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	card, err := h.cards.Card(ctx, req.view, ref.Space, s)
	reply := replace(append([]chat.Message{card}, messages...)...)
	if !ended {
		reply.Rescue = req.view.Rescue(b.Round)
	}
	return reply, err
}

func (h *Handlers) rules(ctx context.Context, req *request, press control.Rules) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: press.Round})
	if err != nil {
		return chat.Reply{}, err
	}
	if req.onCard() && !req.CannotPost {
		h.cards.Pressed(ctx, b.Round.In(req.caller.Space), req.Request, false)
	}
	return say(req.view.Rules(b.Round)), nil
}

func (h *Handlers) skip(ctx context.Context, req *request, press control.Skip) (chat.Reply, error) {
	// Someone racing alone gets their board in this reply, and must not get it twice.
	s, err := h.game.Standings(ctx, req.caller.Ref(press.Round), req.caller.Time)
	if err == nil && slices.Equal(s.Users(), []string{req.User}) {
		err = h.cards.Served(ctx, req.caller.Ref(press.Round), req.User)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	s, err = h.game.Skip(ctx, req.caller, press.Round)
	if err != nil {
		return chat.Reply{}, err
	}
	ref := s.Round.In(req.caller.Space)
	if req.CannotPost {
		h.cards.Pressed(ctx, ref, req.Request, true)
	}
	reply := replace(req.view.Card(s))
	if s.Round.Hidden(req.caller.Time) || !slices.Equal(s.Users(), []string{req.User}) {
		h.cards.Await(ctx, ref, req.Request, s.Round.Opens) // the boards go out together
		return reply, nil
	}
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: ref.ID})
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Messages, reply.Rescue = append(reply.Messages, req.view.NewBoard(b)...), req.view.Rescue(b.Round)
	return reply, nil
}

func (h *Handlers) stop(ctx context.Context, req *request) (chat.Reply, error) {
	s, err := h.game.End(ctx, req.caller, "", game.Stopped)
	if errors.Is(err, game.ErrNoRound) {
		err = view.Refuse("refuse.nothingToStop")
	}
	if err != nil {
		return chat.Reply{}, err
	}
	m, err := h.cards.Results(ctx, req.view, req.caller.Space, s, req.User)
	return say(m), err
}
