package game

import (
	"errors"

	"leapfrog/internal/record"
)

// An archive is an ended round, with its rows unless it was a crowd.
type archive struct {
	Round *packedRound `json:"r"`
	Rows  packedRows   `json:"s,omitempty"`
	Crowd int          `json:"n,omitempty"` // how many rows are records of their own
	Shown string       `json:"c,omitempty"`
}

func (a *archive) Check() error {
	if a.Round == nil || a.Crowd < 0 {
		return errors.New("an archive needs a round")
	}
	r, err := a.Round.unpack("id")
	return errors.Join(err, r.Check(), a.Rows.Check())
}

func (a *archive) unpack(id string) Standings {
	r, _ := a.Round.unpack(id) // it has been checked
	return Standings{Round: r, Rows: a.Rows.unpack(r), Unlisted: a.Crowd, Shown: a.Shown}
}

func loadArchive(in *record.View, id string) (Standings, bool) {
	var a archive
	if !in.Load(archiveName(id), &a) {
		return Standings{}, false
	}
	return a.unpack(id), true
}

// PutArchive stores an ended round. If some of its rows are unlisted, all of
// them must have been stored by [PutRow].
func PutArchive(tx *record.Tx, s Standings) {
	a := archive{Round: packRound(s.Round), Crowd: s.Size(), Shown: s.Shown}
	if s.Unlisted == 0 {
		a.Rows, a.Crowd = packRows(s.Round, s.Rows), 0
	}
	tx.Put(archiveName(s.Round.ID), &a)
}
