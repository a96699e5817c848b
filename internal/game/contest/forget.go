package contest

import (
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Holdings are what this package stores about a player in one space.
type Holdings struct {
	Invitations []Invitation
	Events      []Event // that they set up
	RolesSetUp  []string
	RolesWon    []string
}

// LoadHoldings returns them, with nobody else named.
func LoadHoldings(in *record.View, user string) Holdings {
	h := Holdings{Invitations: loadInvitations(in, user)}
	for i := range h.Invitations {
		h.Invitations[i].To = ""
	}
	h.Events = slices.DeleteFunc(loadEvents(in), func(e Event) bool { return e.Manager != user })
	for _, t := range record.List[Trophy](in, store.Range{Prefix: trophyName("")}) {
		if t.Manager == user {
			h.RolesSetUp = append(h.RolesSetUp, t.Role)
		}
		if t.Holder == user {
			h.RolesWon = append(h.RolesWon, t.Role)
		}
	}
	return h
}

// Forget drops a player's invitations, and removes them from the roles that
// they set up or hold. A role that nobody vouches for is not given again.
func Forget(tx *record.Tx, user string, now time.Time) {
	invitations{}.save(tx, user, now)
	all := loadEvents(tx.View)
	for i := range all {
		if all[i].Manager == user {
			all[i].Manager = ""
			all.save(tx)
		}
	}
	for _, t := range record.List[Trophy](tx.View, store.Range{Prefix: trophyName("")}) {
		if t.Holder != user && t.Manager != user {
			continue
		}
		tx.Watch(trophyName(t.Role))
		if t.Manager == user {
			t.Manager = ""
		}
		if t.Holder == user {
			t.passTo("", "")
		}
		tx.Put(trophyName(t.Role), &t)
		game.Schedule(tx, jobs.ID{Kind: game.TrophyJob, Subject: t.Role}, now)
	}
}
