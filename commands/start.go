package commands

import (
	"cmp"
	"context"
	"slices"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func startRoutes() []route {
	return []route{
		command("grid start", startGrid),
		command("coins play", startCoins),
		command("puzzle", pose),
		command("race", race),
		button("fresh", joinOrRace),
		button("new", confirmStart),
		button("solo", func(ctx context.Context, r *request, code string) (chat.Reply, error) {
			return solo(ctx, r, code, false)
		}),
		button("solo-yes", func(ctx context.Context, r *request, code string) (chat.Reply, error) {
			return solo(ctx, r, code, true)
		}).inPlace(),
		button("cancel", func(_ context.Context, r *request) (chat.Reply, error) {
			return replace(r.view.Cancelled()), nil
		}).inPlace(),
	}
}

func startGrid(ctx context.Context, r *request) (chat.Reply, error) {
	size, err := r.number("size", 0, teach.MinGrid, teach.MaxGrid)
	if err != nil || size%2 == 0 {
		return refuse(app.Refuse("refuse.size"))
	}
	rules, err := oneOf("rules", r.Options["rules"], puzzle.Standard, gridRules()...)
	if err != nil {
		return refuse(err)
	}
	p, err := puzzle.NewGrid(size, size, rules)
	if err != nil {
		return refuse(err)
	}
	return startAt(ctx, r, p)
}

func startCoins(ctx context.Context, r *request) (chat.Reply, error) {
	count, err := r.number("count", 10, teach.MinCoins, teach.MaxPlaces)
	if err != nil || count%2 != 0 {
		return refuse(app.Refuse("refuse.coinCount", words.Int("Least", teach.MinCoins), words.Int("Most", teach.MaxPlaces)))
	}
	p, err := puzzle.NewCoins(count)
	if err != nil {
		return refuse(err)
	}
	return startAt(ctx, r, p)
}

func pose(ctx context.Context, r *request) (chat.Reply, error) {
	text, err := r.typed("which")
	if err != nil {
		return refuse(err)
	}
	p, err := supply.ReadPosition(text)
	if value, isLabel := view.Value(text); isLabel && err != nil {
		if suggested, labelErr := supply.ReadPosition(value); labelErr == nil {
			p, err = suggested, nil
		}
	}
	if err != nil {
		return refuse(err)
	}
	return startAt(ctx, r, p)
}

// startAt reads the options that every start shares.
func startAt(ctx context.Context, r *request, p puzzle.Position) (chat.Reply, error) {
	mode := game.Race
	if r.who.Alone {
		mode = game.Together
	}
	mode, err := oneOf("mode", r.Options["mode"], mode, modes()...)
	if err != nil {
		return refuse(err)
	}
	minutes, err := r.number("minutes", 0, 1, maxMinutes)
	switch {
	case err != nil:
		return refuse(err)
	case mode == soloMode && minutes > 0:
		return refuse(app.Refuse("refuse.soloMinutes"))
	case mode == soloMode:
		return solo(ctx, r, puzzle.Code(p), false)
	}
	return start(ctx, r, app.Plan{Start: p, Together: mode == game.Together, Minutes: minutes})
}

func readKindAndLevel(kind, level string, fallback supply.Kind) (supply.Kind, supply.Level, error) {
	k, err := oneOf("puzzle", kind, fallback, supply.Kinds()...)
	if err != nil {
		return "", "", err
	}
	l, err := oneOf("level", level, supply.Medium, supply.Levels()...)
	return k, l, err
}

func race(ctx context.Context, r *request) (chat.Reply, error) {
	minutes, minutesErr := r.number("minutes", raceMinutes, 1, maxMinutes)
	kind, level, err := readKindAndLevel(r.Options["puzzle"], r.Options["level"], "")
	if err = cmp.Or(minutesErr, err); err != nil {
		return refuse(err)
	}
	return start(ctx, r, app.Plan{Kind: kind, Level: level, Minutes: minutes})
}

// joinOrRace starts a race, or joins the one that another tap has just started.
func joinOrRace(ctx context.Context, r *request, kind, level string) (reply chat.Reply, err error) {
	plan := app.Plan{Minutes: raceMinutes}
	if plan.Kind, plan.Level, err = readKindAndLevel(kind, level, ""); err != nil {
		return refuse(err)
	}
	b, joined, err := r.app.JoinOrStart(ctx, r.who, plan)
	if joined && err == nil {
		return say(r.seated(b)...), nil
	}
	return r.started(plan, b, err)
}

func confirmStart(ctx context.Context, r *request, packed view.PackedPlan) (chat.Reply, error) {
	plan, ok := packed.Plan()
	if !ok || plan.Minutes > maxMinutes {
		return refuse(app.Refuse("refuse.unknown"))
	}
	reply, err := start(ctx, r, plan)
	if !r.refused {
		reply.Messages, reply.Update = slices.Insert(reply.Messages, 0, r.view.Replaced()), true
	}
	return reply, err
}

func start(ctx context.Context, r *request, plan app.Plan) (chat.Reply, error) {
	b, err := r.app.Start(ctx, r.who, plan)
	return r.started(plan, b, err)
}

// started answers with a new round's card and board, or with what stands in their way.
func (r *request) started(plan app.Plan, b app.Board, err error) (chat.Reply, error) {
	switch refusal, refused := app.RefusalOf(err, r.who.Time); {
	case refused && refusal.Asks:
		return say(r.view.AskToReplace(refusal, plan)), nil
	case refused && refusal.Code == app.InUse:
		r.refused = true
		return say(r.view.Occupied(refusal, plan)), nil
	case err != nil || b.Round.Alone:
		return r.deal(b, err)
	}
	ref := b.Round.In(r.who.Space)
	card := r.view.Card(b.Card())
	reply := chat.Reply{Messages: []chat.Message{card}, Sent: r.cards.Sent(ref), Rescue: r.view.Rescue(b.Round)}
	if b.Waiting {
		r.await(b.Round.ID, b.Round.Opens)
	} else {
		reply.Messages = append(reply.Messages, r.view.NewBoard(b)...)
	}
	return reply, nil
}

func solo(ctx context.Context, r *request, code string, agreed bool) (chat.Reply, error) {
	p, err := supply.ReadPosition(code)
	if err != nil {
		return refuse(err)
	}
	b, err := r.app.Solo(ctx, r.who, p, agreed)
	if q, ok := app.Question(err); ok {
		return say(r.view.AskToReplaceSolo(q.Round, code)), nil
	}
	reply, err := r.deal(b, err)
	reply.Update = agreed
	return reply, err
}
