package web

import (
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"strconv"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/pass"
	"leapfrog/internal/record"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A request is a call, with who makes it.
type request struct {
	call
	app  *app.App
	who  app.Player
	view *view.View
}

// roundID is what a round's id may look like, as it becomes part of a key.
var roundID = regexp.MustCompile(`^[\w.-]{1,80}$`)

// answer returns an error only for a session that has ended, or a store that is down.
func (s *server) answer(ctx context.Context, session string, voice *words.Voice, c call) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	if c.Verb == "enter" {
		session, err := s.app.Enter(ctx, c.Link)
		if errors.Is(err, pass.ErrUnknown) { // this browser may hold the session that it gave
			return reply{}, nil
		}
		return reply{Session: session}, err
	}
	who, err := s.holder(ctx, session)
	if err != nil {
		return reply{}, err
	}
	s.limits.trust(session)
	who.Time = s.app.Now().UTC().Truncate(time.Millisecond)
	who.ID = strconv.FormatInt(1e18+rand.Int64N(8e18), 10) // it names the action, and any round that it starts
	r := &request{c, s.app, who, s.views.For(view.Audience{
		User: who.User, Locale: voice.Language(), PublicLocale: voice.Language(), Pressed: true, Alone: who.Alone, Now: who.Time,
	})}

	out, err := r.do(ctx)
	if err == nil || ctx.Err() != nil || errors.Is(err, record.ErrStore) {
		return out, err
	}
	m, refused := r.view.Refusal(err)
	if !refused {
		id := who.ID[len(who.ID)-8:]
		s.app.Log.Error("a call from the page failed", "fault", id, "err", err)
		m = r.view.Apology(id, err)
	}
	return reply{Refusal: r.text(ctx, m.Text)}, nil
}

func (s *server) holder(ctx context.Context, session string) (app.Player, error) {
	if s.local {
		return app.Player{Alone: true, Caller: game.Caller{Space: game.Space("", "web"), Channel: "web", User: "you"}}, nil
	}
	return s.app.Holder(ctx, session)
}

// do runs a call's use case. Those that manage, export or erase have no verb.
func (r *request) do(ctx context.Context) (reply, error) {
	a, who := r.app, r.who
	switch r.Verb {
	case "home":
		return r.home(ctx)
	case "daily":
		b, _, err := a.Daily(ctx, who)
		return r.board(ctx, b, err)
	case "learn":
		b, err := a.Learn(ctx, who, r.Which)
		return r.board(ctx, b, err)
	case "resume":
		b, found, err := a.ResumeLessons(ctx, who)
		if err == nil && !found {
			return r.home(ctx)
		}
		return r.board(ctx, b, err)
	case "train":
		b, err := a.Train(ctx, who, supply.Kind(r.Which))
		return r.board(ctx, b, err)
	case "solo":
		return r.solo(ctx)
	case "practise":
		b, err := a.Practise(ctx, who, app.Bookmark{Stored: r.Which, Moves: r.Moves})
		return r.board(ctx, b, err)
	}
	if !roundID.MatchString(r.Round) {
		return reply{}, app.Refuse("refuse.unknown")
	}
	return r.onRound(ctx)
}

func (r *request) onRound(ctx context.Context) (reply, error) {
	a, who, at := r.app, r.who, game.Target{Round: r.Round, Pinned: true, Revision: r.Revision}
	var b app.Board
	var err error
	switch r.Verb {
	case "steps":
		b, err = r.play(ctx, at)
	case "look":
		return r.look(ctx)
	case "open":
		b, err = a.Join(ctx, who, r.Round)
	case "hint":
		b, err = a.Hint(ctx, who, at, r.Agreed)
	case "hints":
		b, err = a.KeepHints(ctx, who, at, false)
	case "restore":
		b, err = a.Restore(ctx, who, at)
	case "done":
		b, err = a.Retire(ctx, who, at)
	case "next":
		return r.nextTraining(ctx)
	case "mine", "answer", "jam", "review":
		return r.film(ctx, at)
	default:
		err = app.Refuse("refuse.unknown")
	}
	return r.board(ctx, b, err)
}

// play takes steps in order, each pinned to the board that the one before left. So
// a call that is repeated, or that another tab has overtaken, does nothing.
func (r *request) play(ctx context.Context, at game.Target) (b app.Board, err error) {
	if len(r.Steps) == 0 {
		return b, game.ErrNoMoves
	}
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

func (r *request) solo(ctx context.Context) (reply, error) {
	start, err := supply.ReadPosition(r.Which)
	if err != nil {
		return reply{}, err
	}
	b, err := r.app.Solo(ctx, r.who, start, r.Agreed)
	if q, ok := app.Question(err); ok {
		m := r.view.AskToReplaceSolo(q.Round, puzzle.Code(start))
		return r.ask(m.Text, m.Rows[0][1:]...), nil
	}
	return r.board(ctx, b, err)
}

func (r *request) nextTraining(ctx context.Context) (reply, error) {
	b, skipped, err := r.app.NextTraining(ctx, r.who, r.Round, r.Agreed)
	out, err := r.board(ctx, b, err)
	if cost := r.view.Skipped(skipped); out.Board != nil && cost != "" {
		out.Board.Note.Text = cost
	}
	return out, err
}

// ask offers the same call again, as agreed.
func (r *request) ask(question string, others ...chat.Button) reply {
	yes := r.call
	yes.Agreed = true
	confirm := offer{r.view.Voice().Say("button.confirm"), yes, len(others) == 0}
	return reply{Ask: &note{Text: question, Offers: append(offersOf(others), confirm)}}
}

// text puts names in place of mentions. Without the store, they stay as they are.
func (r *request) text(ctx context.Context, text string) string {
	m := []chat.Message{{Text: text}}
	if users := view.Mentioned(m); len(users) > 0 {
		known, _ := r.app.Names(ctx, r.who.Space, users)
		view.WithNames(m, known)
	}
	return m[0].Text
}
