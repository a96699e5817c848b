package commands

import (
	"cmp"
	"context"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game/score"
)

func statsRoutes() []route {
	return []route{
		command("leaderboard", func(ctx context.Context, r *request) (chat.Reply, error) {
			return leaderboard(ctx, r, r.Options["period"], 0)
		}),
		button("top", leaderboard).inPlace(),
		command("stats", stats),
		button("sheets", func(_ context.Context, r *request) (chat.Reply, error) {
			return say(r.view.AskSheet()), nil
		}),
		button("season-sheet", func(ctx context.Context, r *request, period score.Period) (chat.Reply, error) {
			return r.sheet(r.app.SeasonSheet(ctx, r.who, period))
		}),
	}
}

func leaderboard(ctx context.Context, r *request, typed string, first int) (chat.Reply, error) {
	period, err := oneOf("period", typed, score.Week, view.Periods()...)
	if err != nil {
		return refuse(err)
	}
	l, err := r.app.Leaderboard(ctx, r.who, period, first)
	if err != nil {
		return refuse(err)
	}
	return chat.Reply{Messages: []chat.Message{r.view.Leaderboard(l)}, Update: r.Kind == chat.Press}, nil
}

func stats(ctx context.Context, r *request) (chat.Reply, error) {
	m, progress, err := r.app.Stats(ctx, r.who, cmp.Or(r.Options["player"], r.User))
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Stats(m, progress)...), nil
}

func (r *request) sheet(s app.Sheet, err error) (chat.Reply, error) {
	if err != nil {
		return refuse(err)
	}
	messages, err := r.view.Sheet(s, cmp.Or(r.FileLimit, chat.UsualFileLimit))
	return say(messages...), err
}
