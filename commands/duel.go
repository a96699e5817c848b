package commands

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/supply"
)

func duelRoutes() []route {
	return []route{
		command("duel", duel),
		button("accept", accept).inPlace(),
		button("decline", decline).inPlace(),
		button("rematch", rematch),
	}
}

func duel(ctx context.Context, r *request) (chat.Reply, error) {
	kind, level, err := readKindAndLevel(r.Options["puzzle"], r.Options["level"], supply.Grid)
	opponent := r.Options["opponent"]
	switch {
	case err != nil:
		return refuse(err)
	case r.People[opponent].Bot:
		return refuse(app.Refuse("refuse.duelBot"))
	case r.People[opponent].Absent:
		return refuse(app.Refuse("role.notMember"))
	}
	return invite(ctx, r, app.Challenge{Opponent: opponent, Kind: kind, Level: level})
}

func invite(ctx context.Context, r *request, c app.Challenge) (chat.Reply, error) {
	if r.ForcedPrivate {
		return refuse(app.Refuse("refuse.duelPrivate"))
	}
	invitation, err := r.app.Invite(ctx, r.who, c)
	if err != nil {
		return refuse(err)
	}
	ref := r.who.Ref(invitation.Round)
	r.cards.Await(ctx, ref, r.Request, invitation.Until)
	reply := say(r.view.Invitation(c.Opponent, invitation))
	reply.Sent = r.cards.Invited(ref)
	return reply, nil
}

func accept(ctx context.Context, r *request, challenger, round string) (chat.Reply, error) {
	s, began, err := r.app.Accept(ctx, r.who, challenger, round)
	if err != nil {
		return refuse(err)
	}
	if ref := s.Round.In(r.who.Space); began {
		r.cards.Await(ctx, ref, r.Request, s.Round.Opens)
		r.cards.Pressed(ctx, ref, r.Request, true)
	}
	return r.inPlace(r.view.Card(app.Card{Standings: s})), nil
}

func decline(ctx context.Context, r *request, challenger, round string) (chat.Reply, error) {
	if err := r.app.Decline(ctx, r.who, challenger, round); err != nil {
		return refuse(err)
	}
	return replace(r.view.Declined(challenger == r.User)), r.cards.DropInvitation(ctx, r.who.Ref(round))
}

func rematch(ctx context.Context, r *request, round string) (chat.Reply, error) {
	begun, challenge, err := r.app.Rematch(ctx, r.who, round)
	switch {
	case err != nil:
		return refuse(err)
	case begun.ID == "":
		return invite(ctx, r, challenge)
	}
	ref := begun.In(r.who.Space)
	r.cards.Await(ctx, ref, r.Request, begun.Opens)
	return say(r.view.Joined(begun)), r.cards.Redraw(ctx, ref)
}
