package score

import (
	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// MoveMedals implements [game.Scorer]. It leaves alone the
// players whose medal stays.
func (Rules) MoveMedals(tx *record.Tx, from, to []game.Medal) {
	change := map[game.Medal]int{}
	for _, m := range from {
		change[m]--
	}
	for _, m := range to {
		change[m]++
	}
	var keys []store.Key
	for m, n := range change {
		if n == 0 {
			delete(change, m)
		} else {
			keys = append(keys, tx.Key(game.MemberName(m.Player)))
		}
	}
	tx.Fetch(keys...)
	for m, n := range change {
		member := loadMember(tx.View, m.Player)
		member.Medals[m.Place-1] += n
		member.save(tx)
	}
}
