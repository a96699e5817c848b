package cards

import (
	"context"
	"errors"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// cooling is how long a channel that refused the bot is left alone.
const cooling = time.Hour

// refresh redraws a round's card. If the round ends or opens during the edit,
// that edit might land after the newer one, so it draws the card once more.
func (r run) refresh(ctx context.Context, ref game.Ref) (again time.Time, err error) {
	head, err := r.Head(ctx, ref, r.Now())
	if ref.ID == "" {
		ref.ID = head.ID
		if head.ID == "" || head.EndedBy(r.Now()) { // an ended round has a job of its own
			return again, err
		}
	}
	for err == nil {
		now := r.Now().UTC()
		a, err := r.address(ctx, ref.Space, game.CardRecord(ref.ID))
		open := head.ID == ref.ID && !head.EndedBy(now)
		if err != nil || open && !needsDrawing(head, a, now) {
			return again, err
		}
		if wait := head.Started.Add(game.CardWait); open && a.Message == "" && !head.Format().Summed && now.Before(wait) {
			return wait, nil // the reply that carries the card is still on its way
		}
		s, err := r.Card(ctx, ref, now)
		if err != nil {
			return again, err
		}
		if s.Round.Closed() {
			return again, r.drawEnded(ctx, ref, s, a)
		}
		if err := r.drawOpen(ctx, ref, s, a); err != nil {
			return again, err
		}
		head, err = r.Head(ctx, ref, r.Now())
		if err != nil || head.ID == ref.ID && head.Hidden(r.Now()) == s.Round.Hidden(now) {
			return again, err
		}
	}
	return again, err
}

// needsDrawing reports whether an open round has a card to edit, or a channel to post one in.
func needsDrawing(r game.Round, a address, now time.Time) bool {
	return !r.Alone && !now.Before(a.Refused.Add(cooling)) && (a.Message != "" || r.Where() != "")
}

func (r run) card(ctx context.Context, s app.Card) (chat.Message, error) {
	return r.write(ctx, func(v *view.View) chat.Message { return v.Card(s) })
}

func (r run) drawOpen(ctx context.Context, ref game.Ref, s app.Card, a address) error {
	m, err := r.card(ctx, s)
	if err != nil {
		return err
	}
	err = chat.ErrGone
	if a.Message != "" {
		err = r.edit(ctx, a, m)
	}
	switch channel := s.Round.Where(); {
	case (errors.Is(err, chat.ErrGone) || errors.Is(err, chat.ErrNoChannel) && s.Round.Format().Summed) && channel != "":
		at, err := r.sendAbout(ctx, s.Round, "card", a.Message, m)
		// An event's card is the only way into it, so a refusal is not the end.
		if errors.Is(err, errNoToken) || errors.Is(err, chat.ErrUnreachable) && s.Round.Format().Summed {
			return r.owe(ctx, channel, at, ref.Job(game.CardJob))
		}
		return r.posted(ctx, ref, channel, at, err)
	case errors.Is(err, chat.ErrGone):
		return r.setAddress(ctx, ref, address{Channel: a.Channel, CardState: game.CardState{Refused: r.Now().UTC()}})
	case errors.Is(err, chat.ErrUnreachable):
		a.Refused = r.Now().UTC()
		return r.setAddress(ctx, ref, a)
	}
	return err
}

// posted records how the posting of a card went.
func (r run) posted(ctx context.Context, ref game.Ref, channel string, at chat.Address, err error) error {
	switch {
	case errors.Is(err, chat.ErrUnreachable):
		r.Log.Warn("may not post a card; check the bot's permissions", "channel", channel)
		return r.setAddress(ctx, ref, address{Channel: channel, CardState: game.CardState{Refused: r.Now().UTC()}})
	case err != nil:
		return err
	}
	return r.setAddress(ctx, ref, addressOf(at))
}

// drawEnded gives a card its last form, and then drops its token. Only an
// erasure or a strike will need its address again.
func (r run) drawEnded(ctx context.Context, ref game.Ref, s app.Card, a address) error {
	recorded := a != address{}
	if !recorded {
		a = noted(s.Standings)
	}
	if a.Message != "" {
		m, err := r.card(ctx, s)
		if err == nil {
			err = r.edit(ctx, a, m)
		}
		switch {
		case errors.Is(err, chat.ErrGone):
			a.Message = ""
		case err != nil && !errors.Is(err, chat.ErrUnreachable):
			return err
		}
	}
	if !recorded {
		return nil
	}
	return r.SetShown(ctx, ref, a.note(s.Round))
}
