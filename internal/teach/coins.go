package teach

import (
	"slices"
	"strconv"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// coins is the [subject] of the pairing of coins.
type coins struct{ puzzle.Coins }

// coinChecks lists the checks for coins, the simplest first.
func coinChecks() []check[*row] {
	return []check[*row]{offTarget(), oddOneOut(), shortRun(), noLanding(), coinJam()}
}

func (c coins) flaw() *Reason { return firstFlaw(c.Coins, newRow(c.Coins), coinChecks()) }

// Where places are marked, nobody thinks of moving off one, or onto any other.
func (c coins) options() []puzzle.Move {
	targets := c.Targets()
	return slices.DeleteFunc(c.Moves(), func(m puzzle.Move) bool {
		from, to, _ := m.Places()
		return len(targets) > 0 && (slices.Contains(targets, from) || !slices.Contains(targets, to))
	})
}

func (coins) patience() time.Duration { return forAProof }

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
