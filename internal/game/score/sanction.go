package score

import (
	"context"
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// inForce reports whether the ruling at i is a strike or a bar of someone who
// may be named, and has not been undone since.
func (all rulings) inForce(i int) bool {
	r := all[i]
	return (r.Kind == Struck || r.Kind == Barred) && r.Player != "" &&
		!slices.ContainsFunc(all[:i], func(later Ruling) bool { return later.Player == r.Player && later.Round == r.Round })
}

// trimmed drops the oldest rulings, unless they are in force.
func (all rulings) trimmed() rulings {
	var kept rulings
	for i, r := range all {
		if i < maxRulings || all.inForce(i) {
			kept = append(kept, r)
		}
	}
	return kept
}

// Sanctions are the strikes and bars that are in force in a server.
type Sanctions struct {
	Rulings []Ruling // the newest first
	// Unnamed counts the bars of people who had no data here, or have erased it.
	Unnamed int
}

// Sanctions returns a server's.
func (k *Book) Sanctions(ctx context.Context, space string) (Sanctions, error) {
	return record.Read(ctx, k.db, space, func(in *record.View) (Sanctions, error) {
		bars, _ := in.Records(store.Range{Prefix: barName("")})
		s, all := Sanctions{Unnamed: len(bars)}, loadRulings(in)
		for i, r := range all {
			if !all.inForce(i) {
				continue
			}
			s.Rulings = append(s.Rulings, r)
			if r.Kind == Barred {
				s.Unnamed--
			}
		}
		return s, nil
	})
}
