package game

import (
	"context"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// A Card says where a round's public message is.
type Card struct {
	Channel string    `json:"channel,omitempty"`
	Message string    `json:"message,omitempty"`
	Token   string    `json:"token,omitempty"` // edits the message until Expires; a secret
	Expires time.Time `json:"expires,omitzero"`
	Refused time.Time `json:"refused,omitzero"` // when the channel last turned the bot away
}

// Check implements [record.Value].
func (*Card) Check() error { return nil }

// Card returns a round's card, which is zero if none was posted.
func (g *Game) Card(ctx context.Context, ref Ref) (card Card, err error) {
	err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		tx.Load(cardName(ref.ID), &card)
		return nil
	})
	return card, err
}

// SetCard records where a round's card is. A card that names the message
// already on record and brings no token changes nothing but a new refusal, so
// any click on a card may be used to heal its address.
func (g *Game) SetCard(ctx context.Context, ref Ref, card Card) error {
	return g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		tx.Fetch(tx.Key(cardName(ref.ID)), tx.Key(headName(ref.Table)))
		var old Card
		if tx.Load(cardName(ref.ID), &old) && old.Message == card.Message && card.Token == "" && card.Refused.IsZero() {
			return nil
		}
		var r Round
		if tx.Load(headName(ref.Table), &r) && r.ID == ref.ID {
			if card.Token != "" && !r.Opens.After(r.Started) {
				jobs.Cancel(tx, roundJob(CardJob, r)) // the reply got there, so no post is needed
			}
		} else if v, ok := archived(tx, ref); !ok {
			return nil
		} else if card.Refused.IsZero() {
			jobs.Schedule(tx, roundJob(CardJob, v.Round), v.Round.Ended.At) // it ended while the card was on its way
		}
		tx.Put(cardName(ref.ID), &card)
		return nil
	})
}

// redrawEnded has the cards that show an ended round drawn again.
func redrawEnded(tx *record.Tx, r Round, now time.Time) {
	jobs.Nudge(tx, roundJob(CardJob, r), now)
	if r.Origin == Daily { // today's card has yesterday's results
		jobs.Nudge(tx, tableJob(StandingsJob, dailyTable), now)
	}
}

// Head returns the round at a table as it is stored, or a zero one if the
// table is free. It is the cheap way to see whether a [View] is out of date.
func (g *Game) Head(ctx context.Context, ref Ref) (r Round, err error) {
	err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		tx.Load(headName(ref.Table), &r)
		return nil
	})
	return r, err
}
