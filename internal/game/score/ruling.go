package score

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// A RulingKind is something that a manager can do to a player's standing.
type RulingKind string

// The kinds of ruling.
const (
	Struck   RulingKind = "strike"
	Unstruck RulingKind = "unstrike"
	Barred   RulingKind = "bar"
	Unbarred RulingKind = "unbar"
)

// A Ruling says who did what to whom. An erased person's id is empty.
type Ruling struct {
	Kind   RulingKind `json:"kind"`
	At     time.Time  `json:"at"`
	By     string     `json:"by,omitempty"`
	Player string     `json:"player,omitempty"`
	Round  string     `json:"round,omitempty"`
	Table  string     `json:"table,omitempty"` // that round's
}

// rulings are a server's latest, the newest first.
type rulings []Ruling

const (
	rulingsName = "rulings"
	maxRulings  = 200
)

func (*rulings) Check() error { return nil }

func loadRulings(in *record.View) (all rulings) {
	in.Load(rulingsName, &all)
	return all
}

func (k *Book) addRuling(tx *record.Tx, c game.Caller, r Ruling) {
	r.At, r.By = c.Time, c.User
	k.game.Enter(tx, c)
	all := slices.Insert(loadRulings(tx.View), 0, r)
	tx.Put(rulingsName, new(all.trimmed()))
}

func forgetRulings(tx *record.Tx, user string) {
	other := func(id string) string {
		if id == user {
			return ""
		}
		return id
	}
	all := loadRulings(tx.View)
	for i, r := range all {
		if r.By == user || r.Player == user {
			all[i].By, all[i].Player = other(r.By), other(r.Player)
			tx.Put(rulingsName, &all)
		}
	}
}

// Rulings returns a server's latest rulings, the newest first.
func (k *Book) Rulings(ctx context.Context, space string) ([]Ruling, error) {
	return record.Read(ctx, k.db, space, func(in *record.View) ([]Ruling, error) { return loadRulings(in), nil })
}

// A bar is named by a keyed hash, so that it outlasts its player's erasure.
type bar struct{}

func barName(hash string) string { return "bar/" + hash }

func (*bar) Check() error { return nil }

func isBarred(in *record.View, user string) bool {
	hash, ok := game.HashOf(in, user)
	return ok && in.Load(barName(hash), &bar{})
}

// barrable reports whether the round has standings that a bar keeps a player out of.
func barrable(r game.Round) bool { return r.Ranked() && !r.Format().Invited }

// IsBarred reports whether a player is barred from a server's standings.
func (k *Book) IsBarred(ctx context.Context, space, user string) (bool, error) {
	return record.Read(ctx, k.db, space, func(in *record.View) (bool, error) { return isBarred(in, user), nil })
}

// Bar takes a player off the leaderboards, and out of the standings of open and
// future rounds, of their events and of the last [game.Keep]; they may still
// play. With barred false it lets them back, with the points that they had.
func (k *Book) Bar(ctx context.Context, c game.Caller, user string, barred bool) error {
	var since time.Time
	lastBar := func(in *record.View) {
		all := loadRulings(in)
		if i := slices.IndexFunc(all, func(r Ruling) bool { return r.Kind == Barred && r.Player == user }); i >= 0 {
			since = all[i].At
		}
	}
	err := k.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		defer lastBar(tx.View)
		if isBarred(tx.View, user) == barred {
			return nil
		}
		ruling, name := Ruling{Kind: Unbarred}, barName(k.game.MakeHash(tx, user))
		tx.Delete(name)
		if barred {
			ruling.Kind = Barred
			tx.Put(name, &bar{})
		}
		if game.IsMember(tx.View, user) { // or else nothing here may name them
			ruling.Player = user
			barMember(tx, user, barred, c.Time)
		}
		k.addRuling(tx, c, ruling)
		return nil
	})
	if err != nil {
		return err
	}
	return k.barEnded(ctx, c, user, barred, since)
}

// barEnded voids or gives back the wins in the rounds that had lately ended when
// a player was barred. Each is a commit of its own, so it runs again if the bar does.
func (k *Book) barEnded(ctx context.Context, c game.Caller, user string, barred bool, since time.Time) error {
	entries, err := k.game.History(ctx, c.Space, user, 0)
	for _, old := range entries {
		r := old.Round.AsOf(since)
		lately := r.Closed() && !r.Ended.At.After(since) && (r.Format().Summed || since.Sub(r.Ended.At) < game.Keep)
		if err == nil && lately && barrable(r) && old.Seat.Finished() && old.Seat.Barred != barred {
			_, err = k.game.Amend(ctx, r.In(c.Space), user, c.Time, func(tx *record.Tx, e *game.Entry) (bool, error) {
				if !e.Seat.Finished() || e.Seat.Barred == barred {
					return false, nil
				}
				e.Seat.Barred = barred
				rescore(tx, e, barred)
				return true, nil
			})
		}
	}
	return err
}

func barMember(tx *record.Tx, user string, barred bool, now time.Time) {
	Edit(tx, user, func(m *Member) { m.Barred = barred })
	game.AmendOpen(tx, user, now, func(e *game.Entry) bool {
		if !barrable(e.Round) {
			return false
		}
		e.Seat.Barred = barred
		rescore(tx, e, barred)
		return true
	})
}
