package pairing

import (
	"strings"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A run is the singles between two stacks, or between a stack and an end.
type run struct {
	start, length int
	hops          int // how many of the two stacks beside it must be hopped
}

// stuck reports whether the run cannot be cleared, whatever the rest does.
// Every other run can be; solver/README.md has the proof.
func (r run) stuck() bool {
	switch r.hops {
	case 0:
		return r.length == 2 || r.length == 4 || r.length == 6
	case 1:
		return r.length == 3
	}
	return r.length == 0 || r.length == 4
}

// stuckRun returns the first stuck run of a row with an even number of
// singles. With hopped, the row lies between two stacks that must be hopped.
func stuckRun(piles string, hopped bool) (run, bool) {
	for start := 0; start <= len(piles); {
		r := run{start: start, length: strings.IndexByte(piles[start:], stack)}
		if r.length < 0 {
			r.length = len(piles) - start
		}
		if hopped {
			r.hops++
		}
		if hopped = hopped != (r.length%2 == 1); hopped {
			r.hops++
		}
		if r.stuck() {
			return r, true
		}
		start += r.length + 1
	}
	return run{}, false
}

// doomed reports whether counting alone shows that t, with an even number of
// singles, is lost. For a row without targets, every lost table is doomed.
func (t table) doomed() bool {
	if t.count(mover) != t.count(landing) {
		return true
	}
	if !t.ring {
		_, stuck := stuckRun(t.piles, false)
		return stuck
	}
	// Cut the ring at a stack, which is either hopped or not.
	before, after, found := strings.Cut(t.piles, string(stack))
	if !found {
		return false
	}
	_, stuckIfHopped := stuckRun(after+before, true)
	_, stuckIfNot := stuckRun(after+before, false)
	return stuckIfHopped && stuckIfNot
}

// Obstacle returns why a position cannot be won, or the zero phrase if counting
// shows no reason.
func Obstacle(c puzzle.Coins) words.Phrase {
	if c.Count()%2 == 1 {
		return words.New("solver.oddCoins")
	}
	target := targetsOf(c)
	for place := 1; place <= c.Places() && len(target) > 0; place++ {
		switch {
		case target[place] && c.At(place) == 0:
			return words.New("solver.emptyTarget", words.Int("Place", place))
		case !target[place] && c.At(place) == 2:
			return words.New("solver.stackOffTarget", words.Int("Place", place))
		}
	}
	t, places := tableOf(c)
	r, stuck := stuckRun(t.piles, false)
	switch {
	case t.ring || !stuck:
		return words.Phrase{}
	case r.length == len(t.piles) && r.length == 2:
		return words.New("solver.twoCoins")
	case r.length == len(t.piles):
		return words.New("solver.tooFewCoins", words.Count(r.length))
	case r.length == 0:
		return words.New("solver.twoStacks", words.Int("First", places[r.start-1]), words.Int("Last", places[r.start]))
	}
	return words.New("solver.runStuck", words.Count(r.length), words.Int("First", places[r.start]), words.Int("Last", places[r.start+r.length-1]))
}
