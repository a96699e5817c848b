package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"leapfrog/puzzle"
)

const seed = 1898

// A start is a position in a form that is quick to search.
type start[S any] interface {
	fmt.Stringer
	mirror() S
	key() uint64 // differs between any two starts
	style() int  // draws take the styles in turn, for variety
}

// eligible reports whether s opens with a choice, and stands for the pair of
// itself and its mirror image.
func eligible[S start[S]](s S, g grade) bool {
	return g.choices >= 2 && s.key() <= s.mirror().key()
}

type candidate struct {
	grade
	position fmt.Stringer
	lot      uint64 // a seeded random number; the lowest are drawn
}

func (c candidate) parse() puzzle.Position {
	p, err := puzzle.Parse(c.position.String())
	if err != nil {
		panic(fmt.Sprintf("the census wrote %v, which is no position: %v", c.position, err))
	}
	return p
}

// keep is more than all the draws together can take from one group.
const keep = 1000

// A group holds the candidates with the lowest lots, of all that it was offered.
type group struct {
	candidates []candidate
	limit      uint64 // once set, no higher lot can be drawn
}

type groups map[int]*group

// enter adds s to a group. Its lot also decides which way round it is shown.
func enter[S start[S]](gs groups, key int, s S, g grade) {
	if gs[key] == nil {
		gs[key] = &group{}
	}
	into, lot := gs[key], rand.NewPCG(seed, s.key()).Uint64()
	if into.limit != 0 && lot > into.limit {
		return
	}
	if lot%2 == 1 {
		s = s.mirror()
	}
	into.candidates = append(into.candidates, candidate{grade: g, position: s, lot: lot})
	if len(into.candidates) > 2*keep {
		into.candidates = byLot(into.candidates)[:keep]
		into.limit = into.candidates[keep-1].lot
	}
}

// lists returns the groups in order, each with its lowest lots first.
func (gs groups) lists() [][]candidate {
	var lists [][]candidate
	for _, key := range slices.Sorted(maps.Keys(gs)) {
		sorted := byLot(gs[key].candidates)
		lists = append(lists, sorted[:min(len(sorted), keep)])
	}
	return lists
}

func byLot(cs []candidate) []candidate {
	slices.SortFunc(cs, func(a, b candidate) int { return cmp.Compare(a.lot, b.lot) })
	return cs
}

// inTurn yields the first of each list, then the second of each, and so on.
func inTurn(lists [][]candidate) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for turn, more := 0, true; more; turn++ {
			more = false
			for _, list := range lists {
				if turn >= len(list) {
					continue
				}
				more = true
				if !yield(list[turn]) {
					return
				}
			}
		}
	}
}
