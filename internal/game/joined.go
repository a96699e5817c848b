package game

import (
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// joined lists the rounds of one space that a player has joined, so that their
// seats are found without reading every round there. Each join drops the rounds
// that have been filed.
type joined []joinedRound

type joinedRound struct {
	Table string `json:"t"`
	ID    string `json:"r"`
}

func (*joined) Check() error { return nil }

// joinedRounds returns those of a player's rounds that still have seats: the open, and the closing.
func joinedRounds(in *record.View, user string) (rounds []Round) {
	var all joined
	in.Load(joinedName(user), &all)
	var keys []store.Key
	for _, j := range all {
		keys = append(keys, in.Key(headName(j.Table)), in.Key(closingName(j.ID)))
	}
	in.Fetch(keys...)
	for i, j := range all {
		var c closing
		if peekSound(in, keys[2*i], &c.Round) && c.Round.ID == j.ID {
			rounds = append(rounds, c.Round)
		} else if c = (closing{}); peekSound(in, keys[2*i+1], &c) {
			rounds = append(rounds, c.Round)
		}
	}
	return rounds
}

// peekSound takes a damaged record for an absent one, so that one round cannot
// keep a player out of all the others.
func peekSound(in *record.View, k store.Key, v record.Value) bool {
	r, found := in.Raw(k)
	return found && record.Decode(r, v) == nil
}

// loadSound is [peekSound] for a commit that depends on the record.
func loadSound(in *record.View, name string, v record.Value) bool {
	in.Watch(name)
	return peekSound(in, in.Key(name), v)
}

func noteJoined(tx *record.Tx, r Round, user string) {
	all := joined{{r.Table, r.ID}}
	for _, other := range joinedRounds(tx.View, user) {
		if other.ID != r.ID {
			all = append(all, joinedRound{other.Table, other.ID})
		}
	}
	tx.Put(joinedName(user), &all)
}

// ListSeat writes what joining and winning do to make a seat easy to find.
func ListSeat(tx *record.Tx, r Round, s Standing) {
	moveRow(tx, r, Standing{}, s)
	for _, user := range s.Users() {
		noteJoined(tx, r, user)
	}
}

// InDuel reports whether a player is in a duel that they have yet to finish.
func InDuel(in *record.View, c Caller) bool {
	return slices.ContainsFunc(heldSeats(in, c.User, joinedRounds(in, c.User)...), func(h heldSeat) bool {
		return h.round.Format().Invited && !h.round.EndedBy(c.Time) && !h.seat.Done
	})
}
