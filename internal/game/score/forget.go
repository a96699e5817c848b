package score

import (
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Holdings returns a player's record in a space, and the rulings by or about
// them, with nobody else named.
func Holdings(in *record.View, user string) (m Member, rulings []Ruling) {
	for _, r := range loadRulings(in) {
		switch user {
		case r.Player:
			r.By = ""
		case r.By:
			r.Player = ""
		default:
			continue
		}
		rulings = append(rulings, r)
	}
	return loadMember(in, user), rulings
}

// Forget takes a player off a space's leaderboards, rulings, head-to-head scores and matches.
func Forget(tx *record.Tx, user string, now time.Time) {
	m := loadMember(tx.View, user)
	m.unlist(tx)
	for opponent := range m.Duels {
		if game.IsMember(tx.View, opponent) {
			other := loadMember(tx.View, opponent)
			delete(other.Duels, user)
			other.save(tx)
		}
	}
	forgetRulings(tx, user)
	jobs.Cancel(tx, rescoreJob(user))
	forgetTotals(tx, user, now)
}

// Unlist takes the member in a record off the leaderboards, unless it is damaged.
func Unlist(tx *record.Tx, r store.Record) {
	var m Member
	if record.Decode(r, &m) == nil {
		m.unlist(tx)
	}
}
