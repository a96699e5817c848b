package game

import (
	"context"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Contest is an open round in which players compete.
type Contest struct {
	Space string
	Round Round
}

// Contests lists the open ranked rounds of the caller's space, and those at
// the tables that the caller has joined elsewhere.
func (g *Game) Contests(ctx context.Context, c Caller) (contests []Contest, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		add := func(space string, r Round) {
			if r.Ranked() && !r.Over(c.Time) {
				contests = append(contests, Contest{space, r})
			}
		}
		for _, r := range listHeads(tx) {
			add(c.Space, r)
		}
		var p Profile
		tx.Peek(profileKey(c.User), &p)
		var keys []store.Key
		for _, at := range p.Places {
			if at.Space != c.Space {
				keys = append(keys, store.Key{Space: at.Space, Name: headName(at.Table)})
			}
		}
		tx.Fetch(keys...)
		for _, k := range keys {
			if r := new(Round); tx.Peek(k, r) {
				add(k.Space, *r)
			}
		}
		return nil
	})
	return contests, err
}
