package game

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/record"
)

// An archive is an ended round with its first rows. Any others are a record of
// their own, which few reads need.
type archive struct {
	Round    *packedRound `json:"r,omitempty"`
	Rows     packedRows   `json:"s,omitempty"`
	Unlisted int          `json:"n,omitempty"`
	Shown    string       `json:"c,omitempty"`

	// Format 1 kept the round and all its rows as they are in play.
	PlainRound *Round     `json:"round,omitempty"`
	PlainRows  []Standing `json:"standings,omitempty"`
}

func (a *archive) Check() error {
	s, err := a.unpack("id")
	for _, row := range s.Rows {
		err = errors.Join(err, row.check())
	}
	return errors.Join(err, s.Round.Check())
}

func (a *archive) unpack(id string) (Standings, error) {
	switch {
	case a.PlainRound != nil:
		return Standings{Round: *a.PlainRound, Rows: a.PlainRows}, nil
	case a.Round == nil || a.Unlisted < 0:
		return Standings{}, errors.New("an archive needs a round")
	}
	r, err := a.Round.unpack(id)
	return Standings{Round: r, Rows: a.Rows.unpack(r), Unlisted: a.Unlisted, Shown: a.Shown}, err
}

func loadArchive(in *record.View, id string) (Standings, bool) {
	var a archive
	if !in.Load(archiveName(id), &a) {
		return Standings{}, false
	}
	s, _ := a.unpack(id) // it has been checked
	return s, true
}

// loadWhole is loadArchive with every row.
func loadWhole(in *record.View, id string) (Standings, bool) {
	s, ok := loadArchive(in, id)
	var rest packedRows
	if s.Unlisted > 0 && in.Load(restName(id), &rest) {
		s.Rows, s.Unlisted = slices.Concat(s.Rows, rest.unpack(s.Round)), 0
	}
	return s, ok
}

// putArchive stores an ended round. A daily that nobody played is not worth keeping.
func putArchive(tx *record.Tx, s Standings) {
	if len(s.Rows) == 0 && s.Round.Table == dailyTable {
		return
	}
	top, rest := s.Rows[:min(batch, len(s.Rows))], s.Rows[min(batch, len(s.Rows)):]
	tx.Put(archiveName(s.Round.ID), &archive{Round: packRound(s.Round), Rows: packRows(s.Round, top), Unlisted: s.Unlisted + len(rest), Shown: s.Shown})
	if len(rest) > 0 {
		tx.Put(restName(s.Round.ID), new(packRows(s.Round, rest)))
	}
}

// SetShown keeps, with an ended round, a short note of where it was shown. That
// spares whoever showed it a record of their own for every old round. The
// game does not read the note. With it, also commits. Neither happens to a round
// that is still to be filed, as its card will be drawn once more after that.
func (g *Game) SetShown(ctx context.Context, ref Ref, note string, also func(*record.Tx)) error {
	return g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		tx.Fetch(tx.Key(archiveName(ref.ID)), tx.Key(closingName(ref.ID)), tx.Key(headName(ref.Table)))
		s, archived := loadArchive(tx.View, ref.ID)
		if !archived && isUnfiled(tx.View, ref) {
			return nil
		}
		if archived && s.Shown != note {
			s.Shown = note
			putArchive(tx, s)
		}
		also(tx)
		return nil
	})
}

func isUnfiled(in *record.View, ref Ref) bool {
	var head Round
	_, left := in.Watch(closingName(ref.ID))
	return left || in.Load(headName(ref.Table), &head) && head.ID == ref.ID
}
