package web

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A verb is a kind of call. One that has the name of a button in chat is offered
// wherever that button is, and is given the button's first argument.
type verb struct {
	onRound bool // that is a round, and not [call.Which]
	do      func(context.Context, *request) (reply, error)
}

// verbs declares every call. The use cases that manage, export or erase have none.
func verbs() map[string]verb {
	return map[string]verb{
		"home":    {false, showHome},
		"lessons": {false, showHome},
		"resume":  {false, resume},
		"solo":    {false, solo},
		"daily": {false, drawn(func(ctx context.Context, r *request) (app.Board, error) {
			b, _, err := r.app.Daily(ctx, r.who)
			return b, err
		})},
		"learn": {false, drawn(func(ctx context.Context, r *request) (app.Board, error) { return r.app.Learn(ctx, r.who, r.Which) })},
		"train": {false, drawn(func(ctx context.Context, r *request) (app.Board, error) {
			return r.app.Train(ctx, r.who, supply.Kind(r.Which))
		})},
		"practise": {false, drawn(func(ctx context.Context, r *request) (app.Board, error) {
			return r.app.Practise(ctx, r.who, app.Bookmark{Stored: r.Which, Moves: r.Moves})
		})},

		"look":  {true, look},
		"next":  {true, nextTraining},
		"jam":   {true, bestTry},
		"steps": {true, drawn(takeSteps)},
		"play":  {true, drawn(func(ctx context.Context, r *request) (app.Board, error) { return r.app.Join(ctx, r.who, r.Round) })},
		"hint": {true, drawn(func(ctx context.Context, r *request) (app.Board, error) {
			return r.app.Hint(ctx, r.who, r.at(), r.Agreed)
		})},
		"hints": {true, drawn(func(ctx context.Context, r *request) (app.Board, error) {
			return r.app.KeepHints(ctx, r.who, r.at(), false)
		})},
		"restore": {true, drawn(func(ctx context.Context, r *request) (app.Board, error) { return r.app.Restore(ctx, r.who, r.at()) })},
		"done":    {true, drawn(func(ctx context.Context, r *request) (app.Board, error) { return r.app.Retire(ctx, r.who, r.at()) })},
		"review": {true, func(ctx context.Context, r *request) (reply, error) {
			played, err := r.app.Review(ctx, r.who, r.Round)
			return filmOf(ctx, r, r.view.ReviewFilm, played, err)
		}},
		"mine": {true, func(ctx context.Context, r *request) (reply, error) {
			answer, err := r.app.OwnAnswer(ctx, r.who, r.Round, solver.Best, r.Agreed)
			return filmOf(ctx, r, r.view.AnswerFilm, answer, err)
		}},
		"answer": {true, func(ctx context.Context, r *request) (reply, error) {
			answer, err := r.app.PastAnswer(ctx, r.who, r.Round)
			return filmOf(ctx, r, r.view.AnswerFilm, answer, err)
		}},
	}
}

// drawn answers with the board that a use case returns.
func drawn(use func(context.Context, *request) (app.Board, error)) func(context.Context, *request) (reply, error) {
	return func(ctx context.Context, r *request) (reply, error) {
		b, err := use(ctx, r)
		return r.board(ctx, b, err)
	}
}

// roundID is what a round's id may look like, as it becomes part of a key.
var roundID = regexp.MustCompile(`^[\w.-]{1,80}$`)

func (r *request) do(ctx context.Context) (reply, error) {
	v, known := r.verbs[r.Verb]
	if !known || v.onRound && !roundID.MatchString(r.Round) {
		return reply{}, app.Refuse("refuse.unknown")
	}
	return v.do(ctx, r)
}

// offers turns chat's buttons into calls, and leaves out those that have no verb.
func (r *request) offers(buttons []chat.Button) (offers []offer) {
	for _, b := range buttons {
		name, args := control.Split(b.ID)
		first, last := "", ""
		if len(args) > 0 {
			first, last = args[0], args[len(args)-1]
		}
		count, _ := strconv.Atoi(last)
		var c call
		switch v, known := r.verbs[name]; {
		case name == "move": // the page makes its own moves, without waiting
			c = call{Verb: "steps", Steps: []step{{Move: puzzle.Move(last)}}}
		case name == "rewind":
			c = call{Verb: "steps", Steps: []step{{Undo: count}}}
		case !known:
			continue
		case v.onRound:
			c = call{Verb: name, Round: first}
		default:
			c = call{Verb: name, Which: first, Moves: count}
		}
		offers = append(offers, offer{b.Label, c, b.Style == chat.Primary})
	}
	return offers
}

// at returns the board that the page shows.
func (r *request) at() game.Target {
	return game.Target{Round: r.Round, Pinned: true, Revision: r.Revision}
}

// takeSteps takes steps in order, each pinned to the board that the one before left. So
// a call that is repeated, or that another tab has overtaken, does nothing.
func takeSteps(ctx context.Context, r *request) (b app.Board, err error) {
	if len(r.Steps) == 0 {
		return b, game.ErrNoMoves
	}
	at := r.at()
	for _, s := range r.Steps {
		if s.Undo > 0 {
			b, err = r.app.Undo(ctx, r.who, at, s.Undo)
		} else {
			b, err = r.app.Move(ctx, r.who, at, string(s.Move))
		}
		if err != nil || b.Stale {
			break
		}
		at = b.Target()
	}
	return b, err
}

func solo(ctx context.Context, r *request) (reply, error) {
	start, err := supply.ReadPosition(r.Which)
	if err != nil {
		return reply{}, err
	}
	b, err := r.app.Solo(ctx, r.who, start, r.Agreed)
	if q, ok := app.Question(err); ok {
		m := r.view.AskToReplaceSolo(q.Round, puzzle.Code(start))
		return r.ask(m.Text, slices.Concat(m.Rows...)...), nil
	}
	return r.board(ctx, b, err)
}

func nextTraining(ctx context.Context, r *request) (reply, error) {
	b, err := r.app.NextTraining(ctx, r.who, r.Round, r.Agreed)
	out, err := r.board(ctx, b, err)
	if cost := r.view.Skipped(b.Skipped); out.Board != nil && cost != "" {
		out.Board.Note.Text = cost
	}
	return out, err
}

func resume(ctx context.Context, r *request) (reply, error) {
	b, passed, err := r.app.ResumeLessons(ctx, r.who)
	if passed != nil {
		return showHome(ctx, r)
	}
	return r.board(ctx, b, err)
}

func bestTry(ctx context.Context, r *request) (reply, error) {
	try, b, err := r.app.BestTry(ctx, r.who, r.at())
	if try.Stored == "" {
		return r.board(ctx, b, err)
	}
	return filmOf(ctx, r, r.view.TryFilm, try, err)
}
