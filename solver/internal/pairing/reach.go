package pairing

import (
	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
)

// Reaches reports whether play can give from the coins that to has on each
// place. A no means nothing if the meter has stopped.
func Reaches(m *meter.Meter, from, to puzzle.Coins) bool {
	var piles []byte
	for place := 1; place <= from.Places(); place++ {
		switch now, then := from.At(place), to.At(place); {
		case now == 1:
			piles = append(piles, [...]byte{mover, bystander, landing}[then])
		case now != then:
			return false
		case now == 2:
			piles = append(piles, stack)
		}
	}
	tried := map[table]bool{}
	var reach func(t table, left int) bool
	reach = func(t table, left int) bool {
		if left == 0 {
			return true
		}
		if tried[t] || !m.Add(1+len(t.piles)/64) || !m.Take(len(t.piles)+entryBytes) {
			return false
		}
		tried[t] = true
		for mv := range t.moves {
			if reach(t.play(mv), left-1) {
				return true
			}
		}
		return false
	}
	t := table{string(piles), from.Ring()}
	return t.count(mover) == t.count(landing) && reach(t, t.count(mover))
}
