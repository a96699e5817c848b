package cards

import (
	"context"
	"errors"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

func (r run) postResults(ctx context.Context, ref game.Ref) error {
	s, err := r.Outcome(ctx, ref, r.Now().UTC())
	if err != nil {
		return err
	}
	m, err := r.write(ctx, func(v *view.View) chat.Message { return v.Outcome(ctx, s) })
	if err != nil {
		return err
	}
	channel := s.Round.Where()
	at, err := r.send(ctx, channel, nonce("results", channel, ref.ID, ""), m)
	if errors.Is(err, chat.ErrUnreachable) {
		r.Log.Warn("may not post a round's results; check the bot's permissions", "channel", channel)
	} else if !errors.Is(err, errNoToken) {
		return err
	}
	return r.owe(ctx, channel, at, r.job.ID)
}
