package commands

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
)

func hintRoutes() []route {
	return []route{
		command("hint", func(ctx context.Context, r *request) (chat.Reply, error) {
			return r.hint(r.app.Hint(ctx, r.who, game.Target{}, false))
		}),
		button("hint", func(ctx context.Context, r *request, on control.Pin) (chat.Reply, error) {
			return r.hint(r.app.Hint(ctx, r.who, at(on), false))
		}).inPlace(),
		button("hint-yes", func(ctx context.Context, r *request, round string) (chat.Reply, error) {
			return r.hint(r.app.Hint(ctx, r.who, game.Target{Round: round}, true))
		}).inPlace(),
		button("hints", func(ctx context.Context, r *request, on control.Pin, keep bool) (chat.Reply, error) {
			return r.redraw(r.app.KeepHints(ctx, r.who, at(on), keep))
		}).inPlace().onBoard(),
		button("jam", showJam),
	}
}

func (r *request) hint(b app.Board, err error) (chat.Reply, error) {
	if q, ok := app.Question(err); ok {
		return say(r.view.AskHint(q)), nil
	}
	if err != nil || b.Stale {
		return r.redraw(b, err)
	}
	return r.inPlace(r.view.Hint(b)), nil
}

// showJam steps through the best try from a board that a hint has called lost.
func showJam(ctx context.Context, r *request, on control.Pin) (chat.Reply, error) {
	try, b, err := r.app.BestTry(ctx, r.who, at(on))
	if err != nil || try.Stored == "" {
		return r.redraw(b, err)
	}
	return say(r.view.Viewer(try)), nil
}
