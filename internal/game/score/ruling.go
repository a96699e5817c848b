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
