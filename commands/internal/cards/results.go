package cards

import (
	"context"
	"errors"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// Results words how an ended round came out. stoppedBy names who ended it, if anyone did.
func (k *Keeper) Results(ctx context.Context, v *view.View, space string, s game.Standings, stoppedBy string) (chat.Message, error) {
	switch {
	case s.Round.Legs > 0:
		m, err := k.Scores.Match(ctx, s.Round.In(space), v.Now)
		return v.MatchResults(m), err
	case s.Round.Format().Invited:
		return k.duelResults(ctx, v, space, s)
	}
	o := view.Outcome{Standings: s, StoppedBy: stoppedBy}
	if leader, won := s.Leader(); won && s.Round.Timed() {
		games, err := k.Game.Lines(ctx, space, s.Round, leader.Users())
		if err != nil {
			return chat.Message{}, err
		}
		for _, line := range games { // a shared board's players all have the same
			o.Winning = line
		}
	}
	return v.Outcome(ctx, o), nil
}

func (r run) postResults(ctx context.Context, ref game.Ref) error {
	s, err := r.Game.Standings(ctx, ref, r.Now().UTC())
	if err != nil {
		return err
	}
	m, err := r.write(ctx, func(v *view.View) (chat.Message, error) { return r.Results(ctx, v, ref.Space, s, "") })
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
