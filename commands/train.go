package commands

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/supply"
)

func trainRoutes() []route {
	return []route{
		command("train", func(ctx context.Context, r *request) (chat.Reply, error) {
			return train(ctx, r, r.Options["puzzle"])
		}),
		button("train", train),
		button("next", func(ctx context.Context, r *request, round string) (chat.Reply, error) {
			return nextTraining(ctx, r, round, false)
		}).inPlace(),
		button("next-yes", func(ctx context.Context, r *request, round string) (chat.Reply, error) {
			return nextTraining(ctx, r, round, true)
		}).inPlace(),
	}
}

func train(ctx context.Context, r *request, typed string) (reply chat.Reply, err error) {
	var kind supply.Kind
	if typed != "" {
		if kind, err = oneOf("puzzle", typed, "", supply.Kinds()...); err != nil {
			return refuse(err)
		}
	}
	return r.deal(r.app.Train(ctx, r.who, kind))
}

func nextTraining(ctx context.Context, r *request, round string, agreed bool) (chat.Reply, error) {
	b, err := r.app.NextTraining(ctx, r.who, round, agreed)
	if q, ok := app.Question(err); ok {
		return r.inPlace(r.view.AskSkip(q)), nil
	}
	if err != nil {
		return refuse(err)
	}
	return r.inPlace(r.view.NextTraining(b)), nil
}
