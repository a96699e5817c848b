package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

const seed = 1898

// A start is a position in a form that is quick to search.
type start[S any] interface {
	fmt.Stringer
	mirror() S
	key() uint64 // differs between any two starts
	style() int  // pools take the styles in turn, for variety
}

type candidate struct {
	grade
	position fmt.Stringer
	lot      uint64 // the lowest lots are drawn
}

// A span is a range that includes both ends.
type span struct{ low, high uint64 }

func (s span) has(n uint64) bool { return s.low <= n && n <= s.high }
func (s span) String() string    { return fmt.Sprintf("%d to %d", s.low, s.high) }

// A pool collects the candidates that suit one use and level.
type pool struct {
	use, level string
	size       int
	par, odds  span

	suited int
	groups map[int][]candidate // by style and par
}

// keep is more than all the pools together can draw from one group.
const keep = 1000

// offer hands s to the pools that it suits. Of two mirror images only one is
// looked at, and its lot decides which way round it is shown.
func offer[S start[S]](pools []*pool, s S, g grade) {
	if g.choices < 2 || s.key() > s.mirror().key() {
		return
	}
	for _, p := range pools {
		if !p.par.has(uint64(g.par)) || !p.odds.has(g.odds()) {
			continue
		}
		c := candidate{grade: g, position: s, lot: rand.NewPCG(seed, s.key()).Uint64()}
		if c.lot%2 == 1 {
			c.position = s.mirror()
		}
		p.add(s.style()*(maxPar+1)+int(g.par), c)
	}
}

func (p *pool) add(group int, c candidate) {
	if p.groups == nil {
		p.groups = map[int][]candidate{}
	}
	p.suited++
	p.groups[group] = append(p.groups[group], c)
	if len(p.groups[group]) > 4*keep {
		p.groups[group] = byLot(p.groups[group])[:keep]
	}
}

func byLot(cs []candidate) []candidate {
	slices.SortFunc(cs, func(a, b candidate) int { return cmp.Compare(a.lot, b.lot) })
	return cs
}

// draw takes from each group in turn until the pool is full, so that the
// millions of 5×5 positions do not crowd out the other boards. It skips the
// positions in taken, and adds its own.
func (p *pool) draw(taken map[string]bool) ([]candidate, error) {
	var groups [][]candidate
	for _, group := range slices.Sorted(maps.Keys(p.groups)) {
		groups = append(groups, slices.DeleteFunc(byLot(p.groups[group]), func(c candidate) bool {
			return taken[c.position.String()]
		}))
	}
	var drawn []candidate
	for turn := 0; len(drawn) < p.size; turn++ {
		before := len(drawn)
		for _, group := range groups {
			if turn < len(group) && len(drawn) < p.size {
				drawn = append(drawn, group[turn])
				taken[group[turn].position.String()] = true
			}
		}
		if len(drawn) == before {
			return nil, fmt.Errorf("%s %s, par %v: only %d of %d puzzles found", p.use, p.level, p.par, before, p.size)
		}
	}
	return byLot(drawn), nil
}
