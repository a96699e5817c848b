package pairing

import (
	"iter"
	"math/big"
	"slices"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
)

// entryBytes is what a remembered table costs beyond its piles.
const entryBytes = 128

// A search remembers the parts that it has settled. Once its meter has
// stopped, its answers mean nothing.
type search struct {
	meter  *meter.Meter
	won    map[table]bool
	counts map[table]*big.Int
}

func newSearch(m *meter.Meter) *search {
	return &search{meter: m, won: map[table]bool{}, counts: map[table]*big.Int{}}
}

// Wins yields every win of a position that has no [Obstacle], without ever
// entering a dead end. It ends early if the meter stops.
func Wins(m *meter.Meter, c puzzle.Coins) iter.Seq[[]puzzle.Move] {
	return func(yield func([]puzzle.Move) bool) {
		s := newSearch(m)
		t, places := tableOf(c)
		var line []puzzle.Move
		var extend func(table) bool
		extend = func(t table) bool {
			if t.singles() == 0 {
				return yield(slices.Clone(line))
			}
			if !m.Take(len(t.piles)) {
				return false
			}
			defer m.Give(len(t.piles))
			for mv := range t.moves {
				next := t.play(mv)
				if !s.winnable(next) {
					continue
				}
				from := places[mv.from]
				line = append(line, puzzle.CoinMove(from, places[mv.to]))
				places = slices.Delete(places, mv.from, mv.from+1)
				if !extend(next) {
					return false
				}
				places = slices.Insert(places, mv.from, from)
				line = line[:len(line)-1]
			}
			return m.Err() == nil
		}
		extend(t)
	}
}

func (s *search) winnable(t table) bool {
	if !s.meter.Add(1+len(t.piles)/64) || t.doomed() {
		return false
	}
	if !t.ring && t.count(mover) == 0 {
		return true
	}
	for part := range t.parts() {
		if !s.partWinnable(part) {
			return false
		}
	}
	return true
}

func (s *search) partWinnable(t table) bool {
	won, known := s.won[t]
	if known || t.doomed() || !s.meter.Take(len(t.piles)+entryBytes) {
		return won
	}
	for m := range t.moves {
		if won = s.winnable(t.play(m)); won || s.meter.Err() != nil {
			break
		}
	}
	s.won[t] = won
	return won
}

// Count returns the number of wins of a position that has no [Obstacle], or
// the meter's error.
func Count(m *meter.Meter, c puzzle.Coins) (*big.Int, error) {
	t, _ := tableOf(c)
	n := newSearch(m).count(t)
	return n, m.Err()
}

// count multiplies the wins of the parts by the ways to interleave them.
func (s *search) count(t table) *big.Int {
	if !s.meter.Add(1+len(t.piles)/64) || t.doomed() {
		return new(big.Int)
	}
	n, moves := big.NewInt(1), int64(0)
	for part := range t.parts() {
		more := int64(part.singles() / 2)
		if moves > 0 {
			n.Mul(n, new(big.Int).Binomial(moves+more, more))
		}
		n.Mul(n, s.countPart(part))
		moves += more
	}
	return n
}

func (s *search) countPart(t table) *big.Int {
	if n, known := s.counts[t]; known {
		return n
	}
	n := new(big.Int)
	if !s.meter.Take(len(t.piles) + entryBytes) {
		return n
	}
	for m := range t.moves {
		if n.Add(n, s.count(t.play(m))); s.meter.Err() != nil {
			break
		}
	}
	s.counts[t] = n
	return n
}
