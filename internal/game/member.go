package game

import (
	"context"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Scorer keeps what play earns. Each method runs in the commit of its cause.
type Scorer interface {
	// Enter writes a user's record under [MemberName], unless they have one.
	Enter(tx *record.Tx, user string)
	// Join sets the terms on which a new seat is scored.
	Join(*record.Tx, Caller, *Board)
	// Credit rewards a seat's best finish.
	Credit(*record.Tx, *Board)
	// Streak returns a user's run of dailies, if it reaches the round.
	Streak(in *record.View, r Round, user string) int
	// Refund gives back what seats used up in a round that was called off.
	Refund(*record.Tx, []Seat)
	// MoveMedals takes back some medals and hands out others.
	MoveMedals(tx *record.Tx, from, to []Medal)
	// Tally counts an ended round n times in its players' score against each other.
	Tally(tx *record.Tx, s Standings, n int)
}

// MemberName names the record that a user has in every space that stores their id.
func MemberName(user string) string { return "member/" + user }

// IsMember reports whether a space may store a user's id. The commit depends on it.
func IsMember(in *record.View, user string) bool {
	_, known := in.Watch(MemberName(user))
	return known
}

// HasMembers reports whether a space stores anybody's id.
func HasMembers(in *record.View) bool {
	first, _ := in.Records(store.Range{Prefix: MemberName(""), Limit: 1})
	return len(first) > 0
}

// Enter makes the caller a member of the space. Whatever stores a user's id
// there calls it, as erasure looks for that record.
func (g *Game) Enter(ctx context.Context, tx *record.Tx, c Caller, table string) {
	tx.Fail(g.enrol(ctx, c.User, Place{c.Space, table}))
	tx.Fetch(tx.Key(MemberName(c.User)), tx.Key(settingsName), tx.Key(secretName), tx.Key(languageName), tx.Key(nameName(c.User)))
	g.scorer.Enter(tx, c.User)
	noteName(tx, c)
	NoteSpace(tx, c)
}
