package commands

import (
	"context"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/solver"
)

func solveRoutes() []route {
	return []route{
		command("solve", func(ctx context.Context, r *request) (chat.Reply, error) {
			return answer(ctx, r, r.Options["method"], func(m solver.Method) (app.Answer, error) { return r.app.Solve(ctx, r.who, m) })
		}),
		button("reveal", func(ctx context.Context, r *request, round, method string) (chat.Reply, error) {
			reply, err := answer(ctx, r, method, func(m solver.Method) (app.Answer, error) { return r.app.Reveal(ctx, r.who, round, m) })
			return replace(slices.Insert(reply.Messages, 0, r.view.RoundEnded())...), err
		}),
		button("mine", func(ctx context.Context, r *request, round, method string) (chat.Reply, error) {
			return answer(ctx, r, method, func(m solver.Method) (app.Answer, error) { return r.app.OwnAnswer(ctx, r.who, round, m, false) })
		}),
		button("mine-yes", func(ctx context.Context, r *request, round, method string) (chat.Reply, error) {
			return answer(ctx, r, method, func(m solver.Method) (app.Answer, error) { return r.app.OwnAnswer(ctx, r.who, round, m, true) })
		}),
		button("answer", func(ctx context.Context, r *request, round string) (chat.Reply, error) {
			a, err := r.app.PastAnswer(ctx, r.who, round)
			if err != nil {
				return refuse(err)
			}
			return say(r.view.Answer(ctx, a)...), nil
		}),
	}
}

// answer shows what a method finds, or the question that must come first.
func answer(ctx context.Context, r *request, typed string, find func(solver.Method) (app.Answer, error)) (chat.Reply, error) {
	method, err := oneOf("method", typed, solver.Best, methods()...)
	if err != nil {
		return refuse(err)
	}
	a, err := find(method)
	if q, ok := app.Question(err); ok {
		return r.inPlace(r.view.AskAnswer(q, method)), nil
	}
	if err != nil {
		return refuse(err)
	}
	return r.inPlace(r.view.Answer(ctx, a)...), nil
}
