package cards

import (
	"context"
	"errors"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

func (r run) results(ctx context.Context, ref game.Ref) (game.Round, chat.Message, error) {
	o, err := r.Outcome(ctx, ref, r.Now().UTC())
	if err != nil {
		return o.Round, chat.Message{}, err
	}
	m, err := r.write(ctx, func(v *view.View) chat.Message { return v.Outcome(ctx, o) })
	return o.Round, m, err
}

func (r run) postResults(ctx context.Context, ref game.Ref) error {
	round, m, err := r.results(ctx, ref)
	if err != nil {
		return err
	}
	at, err := r.sendAbout(ctx, round, "results", "", m)
	switch {
	case err == nil:
		r.ResultsSent(ref)(ctx, at)
		return nil
	case errors.Is(err, chat.ErrUnreachable):
		r.Log.Warn("may not post a round's results; check the bot's permissions", "channel", round.Where())
	case !errors.Is(err, errNoToken):
		return err
	}
	return r.owe(ctx, round.Where(), at, r.job.ID)
}

// ResultsSent returns a [chat.Reply.Sent] that records where a round's results
// went. It keeps no token, as most corrections come long after one has expired.
func (k *Keeper) ResultsSent(ref game.Ref) func(context.Context, chat.Address) {
	return func(ctx context.Context, at chat.Address) {
		err := k.DB.Update(ctx, ref.Space, func(tx *record.Tx) error {
			if _, kept := game.Find(tx.View, ref); kept && at.Channel != "" {
				tx.Put(game.ResultsRecord(ref.ID), &address{Channel: at.Channel, Message: at.Message})
			}
			return nil
		})
		if err != nil {
			k.Log.Warn("could not record where results are", "round", ref.ID, "err", err)
		}
	}
}

// correctResults edits the post after a strike, a bar or an erasure.
func (r run) correctResults(ctx context.Context, ref game.Ref) error {
	a, err := r.address(ctx, ref.Space, game.ResultsRecord(ref.ID))
	if err != nil || a.Message == "" {
		return err
	}
	_, m, err := r.results(ctx, ref)
	if err != nil {
		return err
	}
	return r.editIfThere(ctx, a, m)
}
