package commands

import (
	"context"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// roundRoutes are a card's buttons, and the commands that go with them.
func roundRoutes() []route {
	return []route{
		button("play", join),
		button("rules", showRules),
		button("skip", startNow).inPlace(),
		button("results", showResults),
		command("stop", stop),
		command("daily", daily),
		button("daily", daily),
		button("share", share),
		button("ping", func(ctx context.Context, r *request, on bool) (chat.Reply, error) {
			role, pending, err := r.app.PingMe(ctx, r.who, on)
			return r.inPlace(r.view.Pinged(role, on, pending)), err
		}),
	}
}

// join also redraws a card that is behind the times, or that no job can reach.
func join(ctx context.Context, r *request, round string) (chat.Reply, error) {
	if !r.onCard() {
		b, err := r.app.Join(ctx, r.who, round)
		if err != nil {
			return refuse(err)
		}
		return say(r.seated(b)...), nil
	}
	b, card, err := r.app.JoinFromCard(ctx, r.who, round, r.CannotPost)
	switch {
	case err != nil && card != nil:
		ended, _ := r.view.Refusal(err)
		return replace(r.view.Card(*card), ended), nil
	case err != nil:
		return refuse(err)
	}
	r.pressedCard(round)
	reply := say(r.seated(b)...)
	if card != nil {
		reply.Messages, reply.Update, reply.Rescue = slices.Insert(reply.Messages, 0, r.view.Card(*card)), true, r.view.Rescue(b.Round)
	}
	return reply, nil
}

// seated shows a player their board, or has it sent when the countdown ends.
func (r *request) seated(b app.Board) []chat.Message {
	if !b.Waiting {
		return r.view.Board(b)
	}
	r.await(b.Round.ID, b.Round.Opens)
	return []chat.Message{r.view.Joined(b.Round)}
}

func showRules(ctx context.Context, r *request, round string) (chat.Reply, error) {
	b, err := r.app.Look(ctx, r.who, game.Target{Round: round})
	if err != nil {
		return refuse(err)
	}
	if r.onCard() && !r.CannotPost {
		r.pressedCard(round)
	}
	return say(r.view.Rules(b.Round)), nil
}

func startNow(ctx context.Context, r *request, round string) (chat.Reply, error) {
	card, b, err := r.app.StartNow(ctx, r.who, round)
	if err != nil {
		return refuse(err)
	}
	if r.CannotPost {
		r.pressedCard(round)
	}
	reply := replace(r.view.Card(card))
	if b == nil {
		r.await(round, card.Round.Opens) // the boards go out together
	} else {
		reply.Messages, reply.Rescue = append(reply.Messages, r.view.NewBoard(*b)...), r.view.Rescue(b.Round)
	}
	return reply, nil
}

func showResults(ctx context.Context, r *request, round string, first int) (chat.Reply, error) {
	s, lines, err := r.app.Results(ctx, r.who, round, first)
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Results(s, first, lines)...), nil
}

func stop(ctx context.Context, r *request) (chat.Reply, error) {
	o, err := r.app.Stop(ctx, r.who)
	if err != nil {
		return refuse(err)
	}
	return chat.Reply{Messages: []chat.Message{r.view.Outcome(ctx, o)}, Sent: r.cards.ResultsSent(o.Round.In(r.who.Space))}, nil
}

func daily(ctx context.Context, r *request) (chat.Reply, error) {
	b, news, err := r.app.Daily(ctx, r.who)
	if err != nil {
		return refuse(err)
	}
	return chat.Reply{Messages: r.view.DailyBoard(news, b), Rescue: r.view.Rescue(b.Round)}, nil
}

func share(ctx context.Context, r *request, round string) (chat.Reply, error) {
	b, err := r.app.Share(ctx, r.who, round)
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Shared(b)), nil
}
