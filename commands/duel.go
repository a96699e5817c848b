package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/supply/generator"
	"leapfrog/puzzle"
)

func (h *Handlers) duel(ctx context.Context, req *request) (chat.Reply, error) {
	kind, level, err := readKindAndLevel(req.Options["puzzle"], req.Options["level"], generator.Grid)
	opponent := req.Options["opponent"]
	switch {
	case err != nil:
		return chat.Reply{}, err
	case opponent == req.User || opponent == "":
		return chat.Reply{}, view.Refuse("refuse.duelSelf")
	case req.People[opponent].Bot:
		return chat.Reply{}, view.Refuse("refuse.duelBot")
	}
	return h.invite(ctx, req, opponent, kind, level)
}

func (h *Handlers) invite(ctx context.Context, req *request, opponent string, kind generator.Kind, level generator.Level) (chat.Reply, error) {
	switch {
	case req.alone():
		return chat.Reply{}, view.Refuse("refuse.duelAlone")
	case req.ForcedPrivate:
		return chat.Reply{}, view.Refuse("refuse.duelPrivate")
	}
	invitation, err := h.contests.Invite(ctx, req.caller, opponent, string(kind), string(level))
	if err != nil {
		return chat.Reply{}, err
	}
	ref := req.caller.Ref(invitation.Round)
	h.cards.Await(ctx, ref, req.Request, invitation.Until)
	reply := say(req.view.Invitation(opponent, invitation))
	reply.Sent = h.cards.Invited(ref)
	return reply, nil
}

func (h *Handlers) accept(ctx context.Context, req *request, press control.Accept) (chat.Reply, error) {
	ref := req.caller.Ref(press.Round)
	s, err := h.beginDuel(ctx, req, press.Challenger, press.Round)
	if errors.Is(err, contest.ErrNoInvitation) { // a second tap finds the duel begun
		if begun, findErr := h.game.Standings(ctx, ref, req.caller.Time); findErr == nil {
			return req.inPlace(req.view.Card(begun)), nil
		}
	}
	if err != nil {
		return chat.Reply{}, err
	}
	h.cards.Pressed(ctx, s.Round.In(ref.Space), req.Request, true)
	return req.inPlace(req.view.Card(s)), nil
}

// beginDuel takes up a challenger's invitation: with no id, whichever is open.
func (h *Handlers) beginDuel(ctx context.Context, req *request, challenger, id string) (game.Standings, error) {
	invitation, err := h.contests.Invitation(ctx, req.caller, challenger, id)
	if err != nil {
		return game.Standings{}, err
	}
	p, err := h.dealDuel(ctx, req, challenger, invitation)
	if err != nil {
		return game.Standings{}, err
	}
	s, err := h.contests.Accept(ctx, req.caller, challenger, invitation.Round, p)
	if err == nil {
		h.cards.Await(ctx, s.Round.In(req.caller.Space), req.Request, s.Round.Opens)
	}
	return s, err
}

func (h *Handlers) dealDuel(ctx context.Context, req *request, challenger string, i contest.Invitation) (game.Puzzle, error) {
	dealt, err := h.game.Dealt(ctx, req.caller.Space)
	if err != nil {
		return game.Puzzle{}, err
	}
	var seen []game.Seen
	var tests []func(puzzle.Position) bool
	for _, user := range []string{challenger, req.User} {
		player := req.caller
		player.User = user
		own, seenErr := h.game.Seen(ctx, user, i.Kind)
		isClear, err := h.guard.Dealer(ctx, player)
		if err = cmp.Or(seenErr, err); err != nil {
			return game.Puzzle{}, err
		}
		seen, tests = append(seen, own), append(tests, isClear)
	}
	isClear := func(p puzzle.Position) bool { return tests[0](p) && tests[1](p) }
	return h.supply.Fresh(generator.Kind(i.Kind), generator.Level(i.Level), dealt, isClear, seen...)
}

func (h *Handlers) decline(ctx context.Context, req *request, press control.Decline) (chat.Reply, error) {
	if err := h.contests.Decline(ctx, req.caller, press.Challenger, press.Round); err != nil {
		return chat.Reply{}, err
	}
	return replace(req.view.Declined(press.Challenger == req.User)), h.cards.DropInvitation(ctx, req.caller.Ref(press.Round))
}

// rematch invites the other player of a duel, or accepts if they have asked first.
func (h *Handlers) rematch(ctx context.Context, req *request, press control.Rematch) (chat.Reply, error) {
	s, err := h.game.Standings(ctx, req.caller.Ref(press.Round), req.caller.Time)
	others := req.others(s.Users())
	switch {
	case err != nil:
		return chat.Reply{}, err
	case !s.Round.Format().Invited || !slices.Contains(s.Users(), req.User):
		return chat.Reply{}, game.ErrNotInvited
	case len(others) != 1:
		return chat.Reply{}, game.ErrNoResult
	}
	begun, err := h.beginDuel(ctx, req, others[0], "")
	switch {
	case err == nil:
		return say(req.view.Joined(begun.Round)), h.cards.Redraw(ctx, begun.Round.In(req.caller.Space))
	case errors.Is(err, contest.ErrNoInvitation), errors.Is(err, game.ErrNotInvited):
		return h.invite(ctx, req, others[0], generator.KindOf(s.Round.Start.Position), generator.Level(s.Round.Level))
	}
	return chat.Reply{}, err
}

func (h *Handlers) tapDone(ctx context.Context, req *request, press control.Done) (chat.Reply, error) {
	return h.tap(ctx, req, press.Board, game.Retire)
}
