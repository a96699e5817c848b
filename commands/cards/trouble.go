package cards

import (
	"context"
	"errors"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// noteChannel notes how a post of the daily or of an event went.
func (r run) noteChannel(ctx context.Context, channel string, err error) {
	t := game.Trouble{Channel: channel}
	switch {
	case errors.Is(err, chat.ErrNoChannel):
		t.Cause = "trouble.channelGone"
	case errors.Is(err, chat.ErrUnreachable):
		t.Cause = "trouble.channelClosed"
	case err != nil:
		return
	}
	r.NoteTrouble(ctx, r.job.Space, t)
}

// sendAbout is [run.send] for a round. An event whose channel has gone moves to the daily's.
func (r run) sendAbout(ctx context.Context, round game.Round, what, lost string, m chat.Message) (chat.Address, error) {
	channel := round.Where()
	at, err := r.send(ctx, channel, nonce(what, channel, round.ID, lost), m)
	if !round.Format().Summed {
		return at, err
	}
	r.noteChannel(ctx, channel, err)
	if errors.Is(err, chat.ErrNoChannel) {
		if s, _ := r.Settings(ctx, r.job.Space); s.Channel != "" && s.Channel != channel {
			return r.send(ctx, s.Channel, nonce(what, s.Channel, round.ID, lost), m)
		}
	}
	return at, err
}

// announce posts a note if it can. Its key is the same for every try at it.
func (r run) announce(ctx context.Context, channel, key string, compose func(*view.View) chat.Message) error {
	m, err := r.write(ctx, compose)
	if err == nil {
		_, err = r.send(ctx, channel, nonce("note", channel, key, ""), m)
	}
	if errors.Is(err, chat.ErrUnreachable) || errors.Is(err, errNoToken) {
		return nil
	}
	return err
}

func (r run) announceMissed(ctx context.Context) error {
	e, err := r.Event(ctx, r.job.Space, r.job.Subject)
	if err != nil {
		return err
	}
	return r.announce(ctx, e.Channel, e.Lead("").ID, func(v *view.View) chat.Message { return v.EventMissed(e) })
}
