package game

import (
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A medal is a place from 1 to 3, for an unassisted win for points in a round
// that somebody else played too.
type medal struct {
	player string
	place  int
}

func (s Standings) medals() []medal {
	var medals []medal
	for i, rank := range s.Ranks() {
		if row := s.Rows[i]; rank >= 1 && rank <= 3 && row.Points > 0 && row.Player != "" && len(s.Rows) > 1 {
			medals = append(medals, medal{row.Player, rank})
		}
	}
	return medals
}

// moveMedals takes back some medals and hands out others. It leaves alone the
// players whose medal stays.
func moveMedals(tx *record.Tx, from, to []medal) {
	change := map[medal]int{}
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
			keys = append(keys, tx.Key(memberName(m.player)))
		}
	}
	tx.Fetch(keys...)
	for m, n := range change {
		member := loadMember(tx.View, m.player)
		member.Medals[m.place-1] += n
		member.save(tx)
	}
}
