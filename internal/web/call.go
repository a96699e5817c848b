package web

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/pass"
	"leapfrog/internal/record"
	"leapfrog/internal/words"
)

// A request is a call, with who makes it.
type request struct {
	call
	*server
	who  app.Player
	view *view.View
}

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
	r := &request{c, s, who, s.views.For(view.Audience{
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

// ask offers the same call again, as agreed.
func (r *request) ask(question string, others ...chat.Button) reply {
	yes := r.call
	yes.Agreed = true
	confirm := offer{r.view.Voice().Say("button.confirm"), yes, len(others) == 0}
	return reply{Ask: &note{Text: question, Offers: append(r.offers(others), confirm)}}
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
