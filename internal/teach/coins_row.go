package teach

import (
	"strconv"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A row is a row or ring of coins, with its places sorted by what they hold.
type row struct {
	puzzle.Coins
	singles, stacks []int
	marked          []bool // by place, or nil if none is
	stuck           []run  // see stuckRuns
}

func newRow(c puzzle.Coins) *row {
	r := &row{Coins: c, singles: make([]int, 0, c.Places())}
	for place := 1; place <= c.Places(); place++ {
		switch c.At(place) {
		case 1:
			r.singles = append(r.singles, place)
		case 2:
			r.stacks = append(r.stacks, place)
		}
	}
	if targets := c.Targets(); len(targets) > 0 {
		r.marked = make([]bool, c.Places()+1)
		for _, place := range targets {
			r.marked[place] = true
		}
	}
	r.stuck = r.stuckRuns()
	return r
}

func placeNames(places []int) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = strconv.Itoa(place)
	}
	return names
}

// seenOn words a flaw of one place, which fills {{.Place}}.
func seenOn(place int, sentence words.ID) *Reason {
	return seen([]string{strconv.Itoa(place)}, sentence, words.Int("Place", place))
}
