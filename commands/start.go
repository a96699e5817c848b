package commands

import (
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/supply/generator"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func (h *Handlers) startGrid(ctx context.Context, req *request) (chat.Reply, error) {
	size, err := req.number("size", 0, supply.MinSize, supply.MaxSize)
	if err != nil || size%2 == 0 {
		return chat.Reply{}, view.Refuse("refuse.size")
	}
	rules, err := oneOf("rules", req.Options["rules"], puzzle.Standard, gridRules()...)
	if err != nil {
		return chat.Reply{}, err
	}
	start, err := puzzle.NewGrid(size, size, rules)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.startAt(ctx, req, start, false)
}

func (h *Handlers) startCoins(ctx context.Context, req *request) (chat.Reply, error) {
	count, err := req.number("count", 10, supply.MinCoins, supply.MaxPlaces)
	if err != nil || count%2 != 0 {
		return chat.Reply{}, view.Refuse("refuse.coinCount", words.Int("Least", supply.MinCoins), words.Int("Most", supply.MaxPlaces))
	}
	start, err := puzzle.NewCoins(count)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.startAt(ctx, req, start, false)
}

func (h *Handlers) pose(ctx context.Context, req *request) (chat.Reply, error) {
	text, err := req.typed("which")
	if err != nil {
		return chat.Reply{}, err
	}
	start, err := supply.ReadPosition(text)
	if value, isLabel := view.Value(text); isLabel && err != nil {
		if suggested, err := supply.ReadPosition(value); err == nil {
			return h.startAt(ctx, req, suggested, true)
		}
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return h.startAt(ctx, req, start, true)
}

// startAt reads the options that every start shares. posed says that the player chose the position.
func (h *Handlers) startAt(ctx context.Context, req *request, start puzzle.Position, posed bool) (chat.Reply, error) {
	mode := game.Race
	if req.alone() {
		mode = game.Together
	}
	mode, err := oneOf("mode", req.Options["mode"], mode, modes()...)
	if err != nil {
		return chat.Reply{}, err
	}
	minutes, err := req.number("minutes", 0, 1, maxMinutes)
	switch {
	case err != nil:
	case mode == soloMode && minutes > 0:
		err = view.Refuse("refuse.soloMinutes")
	case mode == soloMode:
		return h.solo(ctx, req, control.Solo{Code: puzzle.Code(start)})
	case posed:
		err = h.guard.MayPose(ctx, req.caller, start, true)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return h.start(ctx, req, control.Start{Code: puzzle.Code(start), Together: mode == game.Together, Minutes: minutes})
}

func readKindAndLevel(kind, level string, fallback generator.Kind) (generator.Kind, generator.Level, error) {
	k, err := oneOf("puzzle", kind, fallback, supply.Kinds()...)
	if err != nil {
		return "", "", err
	}
	l, err := oneOf("level", level, generator.Medium, supply.Levels()...)
	return k, l, err
}

func (h *Handlers) race(ctx context.Context, req *request) (chat.Reply, error) {
	minutes, err := req.number("minutes", raceMinutes, 1, maxMinutes)
	if err != nil {
		return chat.Reply{}, err
	}
	kind, level, err := readKindAndLevel(req.Options["puzzle"], req.Options["level"], "")
	if err != nil {
		return chat.Reply{}, err
	}
	return h.start(ctx, req, control.Start{Kind: string(kind), Level: string(level), Minutes: minutes})
}

// tapRace starts a race, or joins the one that another tap has just started.
func (h *Handlers) tapRace(ctx context.Context, req *request, press control.Race) (chat.Reply, error) {
	r, err := h.game.Head(ctx, req.caller.Ref(""))
	if err != nil {
		return chat.Reply{}, err
	}
	if r.ID != req.ID && !r.Closed() && r.Hidden(req.Time) {
		return h.enter(ctx, req, r.ID, false)
	}
	return h.start(ctx, req, control.Start{Kind: press.Kind, Level: press.Level, Minutes: raceMinutes})
}

func (h *Handlers) confirmStart(ctx context.Context, req *request, asked control.Start) (chat.Reply, error) {
	if asked.Minutes > maxMinutes {
		return unknown(ctx, req)
	}
	if start, err := supply.ReadPosition(asked.Code); err == nil && !supply.IsClassic(start) {
		if err := h.guard.MayPose(ctx, req.caller, start, true); err != nil {
			return chat.Reply{}, err
		}
	}
	reply, err := h.start(ctx, req, asked)
	if !req.refused {
		reply.Messages, reply.Update = slices.Insert(reply.Messages, 0, req.view.Replaced()), true
	}
	return reply, err
}

func (h *Handlers) start(ctx context.Context, req *request, asked control.Start) (chat.Reply, error) {
	b, err := h.begin(ctx, req, asked)
	if e, ok := errors.AsType[*game.UnfinishedError](err); ok {
		asked.Replaces = e.Round.ID
		return say(req.view.AskToReplace(req.others(e.Players), asked)), nil
	}
	if e, ok := errors.AsType[*game.InUseError](err); ok {
		return req.refuse(req.view.Occupied(e.Standings, asked))
	}
	if err != nil {
		return chat.Reply{}, err
	}
	h.solver.Prepare(b.Round.Start.Position)
	if b.Round.Alone {
		return say(req.view.Board(b)...), nil
	}
	ref := b.Round.In(req.caller.Space)
	reply := say(req.view.Card(game.Standings{Round: b.Round, Rows: []game.Standing{b.Seat.Standing}}))
	if b.Round.Hidden(req.Time) {
		h.cards.Await(ctx, ref, req.Request, b.Round.Opens)
	} else {
		reply.Messages = append(reply.Messages, req.view.NewBoard(b)...)
	}
	reply.Sent, reply.Rescue = h.cards.Sent(ref), req.view.Rescue(b.Round)
	return reply, nil
}

func (h *Handlers) begin(ctx context.Context, req *request, asked control.Start) (game.Board, error) {
	if err := h.game.MayStart(ctx, req.caller, asked.Replaces); err != nil {
		return game.Board{}, err
	}
	began := h.now()
	plan, err := h.plan(ctx, asked)
	if err != nil {
		return game.Board{}, err
	}
	plan.Alone = req.alone()
	// The round's clocks do not run while the solver looks for its par.
	caller := req.caller
	caller.Time = caller.Time.Add(h.now().Sub(began)).Truncate(time.Millisecond)
	return h.game.Start(ctx, caller, plan)
}

func (h *Handlers) plan(ctx context.Context, asked control.Start) (game.Plan, error) {
	plan := game.Plan{Mode: game.Race, Limit: time.Duration(asked.Minutes) * time.Minute, Replaces: asked.Replaces}
	if asked.Code == "" {
		kind, level, err := readKindAndLevel(asked.Kind, asked.Level, "")
		if err != nil {
			return plan, err
		}
		plan.Pool, plan.Limit = new(h.supply.RacePool(kind, level)), max(plan.Limit, time.Minute)
		return plan, nil
	}
	if asked.Together {
		plan.Mode = game.Together
	}
	start, err := supply.ReadPosition(asked.Code)
	if err != nil {
		return plan, err
	}
	plan.Puzzle, err = h.supply.Appraise(ctx, start)
	return plan, err
}
