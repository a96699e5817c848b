package commands

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/generator"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// searchTime is what one hint, answer or par may take.
const searchTime = 10 * time.Second

// A wish is a round that someone asked for. It fits in a button, so that
// nothing is stored while they are asked to confirm.
type wish struct {
	start   puzzle.Position // nil for a fresh race
	kind    generator.Kind
	level   generator.Level
	mode    game.Mode
	minutes int
	over    string // the round that they agreed to end
}

// wishFor reads the options that every start shares.
func (req request) wishFor(start puzzle.Position) (w wish, err error) {
	w.start, w.mode = start, game.Race
	if req.Server == "" {
		w.mode = game.Together
	}
	if w.mode, err = oneOf("mode", req.Options["mode"], w.mode, game.Race, game.Together); err != nil {
		return w, err
	}
	w.minutes, err = req.number("minutes", 0, 1, maxMinutes)
	return w, err
}

func raceWish(kind, level string, minutes int) (w wish, err error) {
	w.mode, w.minutes = game.Race, minutes
	if w.kind, err = oneOf("puzzle", kind, "", kinds()...); err != nil {
		return w, err
	}
	w.level, err = oneOf("level", level, generator.Medium, levels()...)
	return w, err
}

func (w wish) button(over string) chat.Button {
	what := string(w.kind) + "." + string(w.level)
	if w.start != nil {
		what = puzzle.Code(w.start)
	}
	return danger(button("Confirm", doNew, over, string(w.mode[:1])+strconv.Itoa(w.minutes), what))
}

func (c control) wish() (w wish, err error) {
	how, what := c.args[1], c.args[2]
	minutes, err := strconv.Atoi(how[1:])
	if err != nil || minutes < 0 || minutes > maxMinutes {
		return w, errUnknown
	}
	if kind, level, fresh := strings.Cut(what, "."); fresh {
		w, err = raceWish(kind, level, max(1, minutes))
	} else {
		if w.mode, w.minutes = game.Race, minutes; how[0] == game.Together[0] {
			w.mode = game.Together
		}
		w.start, err = readPosition(what)
	}
	w.over = c.args[0]
	return w, err
}

func (h *Handlers) startClassic(read func(request) (puzzle.Position, error)) handler {
	return func(ctx context.Context, req request) (chat.Reply, error) {
		start, err := read(req)
		if err != nil {
			return chat.Reply{}, err
		}
		w, err := req.wishFor(start)
		if err != nil {
			return chat.Reply{}, err
		}
		return h.start(ctx, req, w)
	}
}

func (h *Handlers) pose(ctx context.Context, req request) (chat.Reply, error) {
	return h.startClassic(func(req request) (puzzle.Position, error) {
		text, err := req.typed("which")
		if err != nil {
			return nil, err
		}
		start, err := readPosition(text)
		if err != nil {
			return nil, err
		}
		return start, h.mayPose(ctx, req, start)
	})(ctx, req)
}

func readPosition(text string) (puzzle.Position, error) {
	// A code is shown after its command, and is often copied with it.
	text = strings.TrimPrefix(strings.Trim(text, "` "), "/puzzle ")
	p, err := puzzle.Parse(text)
	switch {
	case err != nil:
		return nil, refusal(sentence(err.Error()))
	case p.Won():
		return nil, refusal("That position is already solved.")
	}
	return p, checkSize(p)
}

func (h *Handlers) race(ctx context.Context, req request) (chat.Reply, error) {
	minutes, err := req.number("minutes", raceMinutes, 1, maxMinutes)
	if err != nil {
		return chat.Reply{}, err
	}
	w, err := raceWish(req.Options["puzzle"], req.Options["level"], minutes)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.start(ctx, req, w)
}

// fresh starts a race, or joins the one that another tap has just started.
func (h *Handlers) fresh(ctx context.Context, req request) (chat.Reply, error) {
	w, err := raceWish(req.control.args[0], req.control.args[1], raceMinutes)
	if err != nil {
		return chat.Reply{}, err
	}
	r, err := h.game.Head(ctx, req.caller.Ref(""))
	if err != nil {
		return chat.Reply{}, err
	}
	if r.ID != req.ID && !r.Closed() && r.Hidden(req.Time) {
		return h.enter(ctx, req, r.ID)
	}
	return h.start(ctx, req, w)
}

func (h *Handlers) confirmStart(ctx context.Context, req request) (chat.Reply, error) {
	w, err := req.control.wish()
	if err == nil && w.start != nil && !isClassic(w.start) {
		err = h.mayPose(ctx, req, w.start)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := h.start(ctx, req, w)
	reply.Messages = slices.Insert(reply.Messages, 0, chat.Message{Text: "The old round has ended.", Private: true})
	reply.Update = true
	return reply, err
}

func (h *Handlers) start(ctx context.Context, req request, w wish) (chat.Reply, error) {
	b, err := h.begin(ctx, req, w)
	if e, ok := errors.AsType[*game.UnfinishedError](err); ok {
		return private(chat.Message{
			Text: req.unfinished(e.Players) + " End it and start a new one?",
			Rows: row(w.button(e.Round.ID), button("Cancel", doCancel)),
		}), nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	h.solver.Prepare(b.Round.Start.Position)
	reply := say(card(game.View{Round: b.Round, Standings: []game.Standing{b.Seat.Standing}}, req.Time))
	if !b.Round.Hidden(req.Time) {
		reply.Messages = append(reply.Messages, req.boardMessages(b, req.howToMove())...) // the rules are just above
	}
	reply.Sent = h.keepCard(req.caller.Ref(b.Round.ID))
	return reply, nil
}

func (req request) unfinished(players []string) string {
	if others := req.others(players); len(others) > 0 {
		return "The round here is still open for " + mentions(others) + "."
	}
	return "You have not finished the round here."
}

// others leaves the caller out of a list of users.
func (req request) others(users []string) []string {
	return slices.DeleteFunc(slices.Clone(users), func(u string) bool { return u == req.User })
}

func (h *Handlers) begin(ctx context.Context, req request, w wish) (b game.Board, err error) {
	if err := h.game.MayStart(ctx, req.caller, w.over); err != nil {
		return b, err
	}
	plan := game.Plan{Mode: w.mode, Limit: time.Duration(w.minutes) * time.Minute, Over: w.over}
	asked := h.now()
	if w.start == nil {
		pool := h.racePool(string(w.kind), string(w.level))
		plan.Pool = &pool
	} else if plan.Puzzle, err = h.appraise(ctx, w.start); err != nil {
		return b, err
	}
	// The round's clocks do not run while the solver looks for its par.
	req.caller.Time = req.caller.Time.Add(h.now().Sub(asked))
	return h.game.Start(ctx, req.caller, plan)
}

// appraise finds a start's par, and refuses one that cannot be won.
func (h *Handlers) appraise(ctx context.Context, start puzzle.Position) (game.Puzzle, error) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	r, known := solver.Known(start)
	if !known {
		var err error
		if r, err = h.solver.Solve(ctx, start, solver.Options{}); err != nil {
			return game.Puzzle{}, err
		}
	}
	if r.Status == solver.Impossible {
		return game.Puzzle{}, refusal("That position cannot be won: " + escape(r.Reason) + ".")
	}
	p := game.Puzzle{Start: game.Position{Position: start}, Origin: game.Posed, Par: len(r.Moves), Proven: r.Optimal, Answer: r.Moves}
	if isClassic(start) {
		p.Origin, p.Direct = game.Classic, h.booksFigure(ctx, start)
	}
	return p, nil
}
