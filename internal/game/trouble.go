package game

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/record"
)

// A Trouble is something in a server that keeps the daily or an event from
// working, and that only a manager can mend. It is about a channel or a role.
type Trouble struct {
	Channel string    `json:"channel,omitempty"`
	Role    string    `json:"role,omitempty"`
	Cause   string    `json:"cause"` // the entry of the catalogue that has the cure
	At      time.Time `json:"at"`    // when it was last met
	Told    bool      `json:"told,omitempty"`
}

type troubles []Trouble

const (
	troublesName = "troubles"
	maxTroubles  = 5
	// troubleLife outlasts the wait for a weekly event to meet a trouble again.
	troubleLife = 8 * 24 * time.Hour
)

func (*troubles) Check() error { return nil }

func (all troubles) save(tx *record.Tx) {
	if len(all) == 0 {
		tx.Delete(troublesName)
	} else {
		tx.Put(troublesName, &all)
	}
}

// NoteTrouble records a trouble. If it is the same as before, no manager is told again.
func NoteTrouble(tx *record.Tx, t Trouble) {
	old := EndTrouble(tx, t)
	t.Told = old.Told && old.Cause == t.Cause
	var all troubles
	tx.Load(troublesName, &all)
	append(all[max(0, len(all)-maxTroubles+1):], t).save(tx)
}

// EndTrouble drops, and returns, what is on record about t's channel or role.
func EndTrouble(tx *record.Tx, t Trouble) (old Trouble) {
	var all troubles
	tx.Load(troublesName, &all)
	if i := slices.IndexFunc(all, func(o Trouble) bool { return o.Channel == t.Channel && o.Role == t.Role }); i >= 0 {
		old = all[i]
		slices.Delete(all, i, i+1).save(tx)
	}
	return old
}

// TellTroubles returns a server's troubles as they were, and notes that a manager has now been told.
func (g *Game) TellTroubles(ctx context.Context, c Caller) (all []Trouble, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		all = tellTroubles(tx, c.Time)
		return nil
	})
	return all, err
}

func tellTroubles(tx *record.Tx, now time.Time) []Trouble {
	var stored troubles
	if !loadSound(tx.View, troublesName, &stored) {
		return nil
	}
	stored = slices.DeleteFunc(stored, func(t Trouble) bool { return t.Told && now.Sub(t.At) > troubleLife })
	all := slices.Clone(stored)
	for i, t := range all {
		if !t.Told {
			stored[i].Told, stored[i].At = true, now
			stored.save(tx)
		}
	}
	return all
}
