package contest

import (
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Holdings are what this package stores about a player in one space.
type Holdings struct {
	Invitations []Invitation
	RolesWon    []string
}

// LoadHoldings returns them, with nobody else named.
func LoadHoldings(in *record.View, user string) Holdings {
	h := Holdings{Invitations: loadInvitations(in, user)}
	for i := range h.Invitations {
		h.Invitations[i].To = ""
	}
	for _, t := range record.List[Trophy](in, store.Range{Prefix: trophyName("")}) {
		if t.Holder == user {
			h.RolesWon = append(h.RolesWon, t.Role)
		}
	}
	return h
}

// Forget drops a player's invitations, and has the roles that they hold taken back.
func Forget(tx *record.Tx, user string, now time.Time) {
	invitations{}.save(tx, user, now)
	for _, t := range record.List[Trophy](tx.View, store.Range{Prefix: trophyName("")}) {
		if t.Holder == user {
			tx.Watch(trophyName(t.Role))
			t.passTo("")
			tx.Put(trophyName(t.Role), &t)
			game.Schedule(tx, jobs.ID{Kind: game.TrophyJob, Subject: t.Role}, now)
		}
	}
}
