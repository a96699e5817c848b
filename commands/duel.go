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
	kind, level, err := readKindAndLevel(r.Options["puzzle"], r.Options["level"], supply.Kinds()[0])
	opponent := r.Options["opponent"]
	switch {
	case err != nil:
		return refuse(err)
	case r.People[opponent].Bot:
		return refuse(app.Refuse("refuse.duelBot"))
	case r.People[opponent].Absent:
		return refuse(app.Refuse("role.notMember"))
	}
	return r.invited(r.app.Invite(ctx, r.who, opponent, kind, level))
}

func (r *request) invited(i app.Invitation, err error) (chat.Reply, error) {
	if err != nil {
		return refuse(err)
	}
	r.await(i.Round, i.Until)
	reply := say(r.view.Invitation(i.Opponent, i.Invitation))
	reply.Sent = r.cards.Invited(r.who.Ref(i.Round))
	return reply, nil
}

func accept(ctx context.Context, r *request, challenger, round string) (chat.Reply, error) {
	s, began, err := r.app.Accept(ctx, r.who, challenger, round)
	if err != nil {
		return refuse(err)
	}
	if began {
		r.await(round, s.Round.Opens)
		r.pressedCard(round)
	}
	return r.inPlace(r.view.Card(app.Card{Standings: s})), nil
}

func decline(ctx context.Context, r *request, challenger, round string) (chat.Reply, error) {
	return replace(r.view.Declined(challenger == r.User)), r.app.Decline(ctx, r.who, challenger, round)
}

func rematch(ctx context.Context, r *request, round string) (chat.Reply, error) {
	begun, invitation, err := r.app.Rematch(ctx, r.who, round)
	if err != nil || begun.ID == "" {
		return r.invited(invitation, err)
	}
	r.await(begun.ID, begun.Opens)
	return say(r.view.Joined(begun)), nil
}
