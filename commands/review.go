package commands

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
)

func reviewRoutes() []route {
	return []route{
		command("review", func(ctx context.Context, r *request) (chat.Reply, error) {
			return r.review(r.app.ReviewLast(ctx, r.who))
		}),
		button("review", func(ctx context.Context, r *request, round string) (chat.Reply, error) {
			return r.review(r.app.Review(ctx, r.who, round))
		}),
		button("practise", practise),
		// Watch and Compare open a viewer of one's own, so that nobody turns another's pages.
		button("watch", watch),
		button("step", func(ctx context.Context, r *request, to app.Bookmark) (chat.Reply, error) {
			reply, err := watch(ctx, r, to)
			return replace(reply.Messages...), err
		}).inPlace(),
		button("compare", func(ctx context.Context, r *request, round, player string) (chat.Reply, error) {
			return compare(ctx, r, round, player, 0)
		}),
		button("compare-at", func(ctx context.Context, r *request, round, player string, moves int) (chat.Reply, error) {
			reply, err := compare(ctx, r, round, player, moves)
			return replace(reply.Messages...), err
		}).inPlace(),
	}
}

func (r *request) review(game app.Review, err error) (chat.Reply, error) {
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Review(game)...), nil
}

func practise(ctx context.Context, r *request, from app.Bookmark) (chat.Reply, error) {
	b, err := r.app.Practise(ctx, r.who, from)
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Practice(b, from.Moves+1)), nil
}

func watch(ctx context.Context, r *request, from app.Bookmark) (chat.Reply, error) {
	replay, err := r.app.Watch(ctx, r.who, from)
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Viewer(replay)), nil
}

func compare(ctx context.Context, r *request, round, player string, moves int) (chat.Reply, error) {
	c, err := r.app.Compare(ctx, r.who, round, player)
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Compare(c, moves)), nil
}
