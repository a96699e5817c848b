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
	}
}

func join(ctx context.Context, r *request, round string) (chat.Reply, error) {
	b, err := r.app.Join(ctx, r.who, round)
	refusal, _ := app.RefusalOf(err, r.who.Time)
	ended := refusal != nil && refusal.Code == app.Ended
	var messages []chat.Message
	switch {
	case ended && r.onCard():
		m, _ := r.view.Refusal(err)
		messages = append(messages, m)
	case err != nil:
		return refuse(err)
	default:
		messages = r.seated(ctx, b)
	}
	if !r.onCard() {
		return say(messages...), nil
	}

	// This press redraws a card that is behind the times, or that no job can reach.
	ref, redraws := r.who.Ref(round).Lead(), ended || r.CannotPost
	if !ended {
		r.cards.Pressed(ctx, ref, r.Request, redraws)
	}
	if !redraws {
		return say(messages...), nil
	}
	card, err := r.app.Card(ctx, ref, r.who.Time)
	if err != nil {
		return refuse(err)
	}
	reply := replace(append([]chat.Message{r.view.Card(card)}, messages...)...)
	if !ended {
		reply.Rescue = r.view.Rescue(b.Round)
	}
	return reply, nil
}

// seated shows a player their board, or has it sent when the countdown ends.
func (r *request) seated(ctx context.Context, b app.Board) []chat.Message {
	if !b.Waiting {
		return r.view.Board(b)
	}
	r.cards.Await(ctx, r.who.Ref(b.Round.ID), r.Request, b.Round.Opens)
	return []chat.Message{r.view.Joined(b.Round)}
}

func showRules(ctx context.Context, r *request, round string) (chat.Reply, error) {
	b, err := r.app.Look(ctx, r.who, game.Target{Round: round})
	if err != nil {
		return refuse(err)
	}
	if r.onCard() && !r.CannotPost {
		r.cards.Pressed(ctx, b.Round.In(r.who.Space), r.Request, false)
	}
	return say(r.view.Rules(b.Round)), nil
}

func startNow(ctx context.Context, r *request, round string) (chat.Reply, error) {
	// Someone racing alone gets their board in this reply, and must not get it twice.
	ref := r.who.Ref(round)
	s, err := r.app.Standings(ctx, ref, r.who.Time)
	if err == nil && slices.Equal(s.Users(), []string{r.User}) {
		err = r.cards.Served(ctx, ref, r.User)
	}
	if err == nil {
		s, err = r.app.StartNow(ctx, r.who, round)
	}
	if err != nil {
		return refuse(err)
	}
	if r.CannotPost {
		r.cards.Pressed(ctx, ref, r.Request, true)
	}
	reply := replace(r.view.Card(app.Card{Standings: s}))
	if s.Round.Hidden(r.who.Time) || !slices.Equal(s.Users(), []string{r.User}) {
		r.cards.Await(ctx, ref, r.Request, s.Round.Opens) // the boards go out together
		return reply, nil
	}
	b, err := r.app.Look(ctx, r.who, game.Target{Round: round})
	if err != nil {
		return refuse(err)
	}
	reply.Messages, reply.Rescue = append(reply.Messages, r.view.NewBoard(b)...), r.view.Rescue(b.Round)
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
