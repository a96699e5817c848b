package pairing

import (
	"fmt"
	"strings"

	"leapfrog/puzzle"
)

// A run is the singles between two stacks, or between a stack and an end.
type run struct {
	start, length int
	hops          int // how many of the two stacks beside it must be hopped
}

// stuck reports whether the run cannot be cleared, whatever the rest does.
// Every other run can be; docs/solver.md has the proof.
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

// Obstacle returns a reason, for a player, why a position cannot be won, or ""
// if counting shows none.
func Obstacle(c puzzle.Coins) string {
	if c.Count()%2 == 1 {
		return "an odd number of coins always leaves one without a partner"
	}
	target := targetsOf(c)
	for place := 1; place <= c.Places() && len(target) > 0; place++ {
		switch {
		case target[place] && c.At(place) == 0:
			return fmt.Sprintf("a stack must end on place %d, but no coin is left there to land on", place)
		case !target[place] && c.At(place) == 2:
			return fmt.Sprintf("the stack on place %d is not on a marked place, and stacks never move", place)
		}
	}
	t, places := tableOf(c)
	r, stuck := stuckRun(t.piles, false)
	switch {
	case t.ring || !stuck:
		return ""
	case r.length == len(t.piles) && r.length == 2:
		return "with only 2 coins there are none to pass over"
	case r.length == len(t.piles):
		return fmt.Sprintf("with only %d coins every order of moves leaves a pair that cannot meet; it takes at least 8", r.length)
	case r.length == 0:
		return fmt.Sprintf("no coin can pass the stacks on %d and %d, and an odd number of single coins lie on each side", places[r.start-1], places[r.start])
	}
	return fmt.Sprintf("the %d single coins on places %d to %d can no longer all find partners", r.length, places[r.start], places[r.start+r.length-1])
}
