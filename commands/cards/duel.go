package cards

import (
	"context"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// Invited returns a [chat.Reply.Sent] that records where an invitation went. It
// becomes the duel's card.
func (k *Keeper) Invited(ref game.Ref) func(context.Context, chat.Address) {
	return func(ctx context.Context, at chat.Address) {
		err := k.DB.Update(ctx, ref.Space, func(tx *record.Tx) error {
			if !tx.Load(game.CardRecord(ref.ID), new(address)) {
				tx.Put(game.CardRecord(ref.ID), new(addressOf(at)))
			}
			return nil
		})
		if err != nil {
			k.Log.Warn("could not record where an invitation is", "round", ref.ID, "err", err)
		}
	}
}

// lapse takes the buttons off the invitations that have run out.
func (r run) lapse(ctx context.Context) error {
	return r.Lapse(ctx, r.job.Space, r.job.Subject, r.Now().UTC(), func(i contest.Invitation) error {
		return r.closeInvitation(ctx, i.Round, (*view.View).Lapsed)
	})
}

// withdrawJob closes the invitation of a challenger who has erased their data.
const withdrawJob jobs.Kind = "withdraw"

func (r run) closeInvitation(ctx context.Context, duel string, compose func(*view.View) chat.Message) error {
	ref := game.Caller{Space: r.job.Space}.Ref(duel)
	a, err := r.address(ctx, ref.Space, game.CardRecord(ref.ID))
	if err != nil || a.Message == "" {
		return err
	}
	m, err := r.write(ctx, compose)
	if err == nil {
		err = r.editIfThere(ctx, a, m)
	}
	if err != nil {
		return err
	}
	return r.DB.Update(ctx, ref.Space, func(tx *record.Tx) error {
		game.DropCard(tx, duel)
		return nil
	})
}
