package game

import (
	"context"
	"time"

	"leapfrog/internal/record"
)

// CardRecord names the record in which a front end may keep where a round's
// card is. It is pruned with the round.
func CardRecord(round string) string { return "card/" + round }

// ResultsRecord is the same for the post of its results.
func ResultsRecord(round string) string { return CardRecord(round) + "/results" }

// WaiterRecord names the record in which a front end may keep how to send a
// player their board, when the round's [BoardsJob] runs.
func WaiterRecord(round, user string) string { return WaiterPrefix + round + "/" + user }

// WaiterPrefix begins every such name.
const WaiterPrefix = "waiting/"

// A CardState is the part of a [CardRecord] that is not only the front end's.
type CardState struct {
	Refused time.Time `json:"refused,omitzero"` // when the channel last turned the bot away
}

// Check implements [record.Value].
func (*CardState) Check() error { return nil }

func cardRefused(in *record.View, round string) bool {
	var s CardState
	return loadSound(in, CardRecord(round), &s) && !s.Refused.IsZero()
}

// CardRefused reports whether the bot has been kept from showing a round's card.
func (g *Game) CardRefused(ctx context.Context, ref Ref) (bool, error) {
	return record.Read(ctx, g.db, ref.Space, func(in *record.View) (bool, error) { return cardRefused(in, ref.ID), nil })
}

// DropCard forgets the message and the tokens of a duel that will not be played.
func DropCard(tx *record.Tx, round string) {
	tx.Delete(CardRecord(round))
	tx.DeleteAll(WaiterRecord(round, ""))
}

// SetShown keeps, with an ended round, a short note of where it was shown, in
// place of its [CardRecord]. The game does not read the note. Nothing happens to a
// round that is still to be filed, as its card will be drawn once more after that.
func (g *Game) SetShown(ctx context.Context, ref Ref, note string) error {
	return g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		tx.Fetch(tx.Key(archiveName(ref.ID)), tx.Key(closingName(ref.ID)), tx.Key(headName(ref.Table)))
		s, archived := loadArchive(tx.View, ref.ID)
		if !archived && isUnfiled(tx.View, ref) {
			return nil
		}
		if archived && s.Shown != note {
			s.Shown = note
			PutArchive(tx, s)
		}
		tx.Delete(CardRecord(ref.ID))
		return nil
	})
}

func isUnfiled(in *record.View, ref Ref) bool {
	var head Round
	_, left := in.Watch(closingName(ref.ID))
	return left || in.Load(headName(ref.Table), &head) && head.ID == ref.ID
}
