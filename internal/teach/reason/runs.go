package reason

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A run is the single coins between two stacks, or between a stack and an end.
//
// A coin that jumps a stack makes a second stack beside it, and nothing passes
// two. So each stack is jumped at most once, and in a row it has to be jumped
// exactly if an odd number of single coins lie on each side of it.
type run struct {
	singles []int
	stacks  []int // the stacks at its ends
	jumped  []int // those of them that have to be jumped
}

// stuck reports whether a run cannot be cleared, whatever the others do.
func (r run) stuck() bool {
	n := len(r.singles)
	switch len(r.jumped) {
	case 0:
		return n == 2 || n == 4 || n == 6
	case 1:
		return n == 3
	}
	return n == 0 || n == 4
}

// shortestStuck returns the shortest stuck run among some occupied places. In
// a ring they start after a stack and end with it, and jumped is its fate.
func shortestStuck(c puzzle.Coins, places []int, jumped bool) (shortest run, found bool) {
	var r run
	endAt := func(stack int) {
		r.stacks = append(r.stacks, stack)
		if jumped {
			r.jumped = append(r.jumped, stack)
		}
	}
	judge := func() {
		if r.stuck() && (!found || len(r.singles) < len(shortest.singles)) {
			shortest, found = r, true
		}
	}
	if c.Ring() {
		endAt(places[len(places)-1])
	}
	for _, place := range places {
		if c.At(place) == 1 {
			r.singles, jumped = append(r.singles, place), !jumped
			continue
		}
		endAt(place)
		judge()
		r = run{}
		endAt(place)
	}
	judge()
	return shortest, found
}

// stuckRun finds a run that cannot be cleared. It explains every lost row
// that has no marked places.
func stuckRun(c puzzle.Coins) *flaw {
	stacks := holding(c, 2)
	places := slices.Sorted(slices.Values(slices.Concat(stacks, holding(c, 1))))
	if !c.Ring() {
		if r, found := shortestStuck(c, places, false); found {
			return r.flaw()
		}
		return nil
	}
	if len(stacks) == 0 {
		return nil
	}
	after := slices.Index(places, stacks[0]) + 1
	places = slices.Concat(places[after:], places[:after])
	ifJumped, stuckIfJumped := shortestStuck(c, places, true)
	ifNot, stuckIfNot := shortestStuck(c, places, false)
	// Whether the first stack is jumped or not, some run is stuck. An empty one
	// is two stacks side by side, which open the ring into a row.
	switch {
	case !stuckIfJumped || !stuckIfNot:
		return nil
	case len(ifJumped.singles) == 0 && len(ifNot.singles) == 0:
		return newFlaw(CutOff, placeNames(slices.Concat(ifJumped.stacks, ifNot.stacks)), "reason.ringCutOff", "reason.thenCutOff",
			words.And("Stacks", placeNames(ifJumped.stacks)), words.And("Others", placeNames(ifNot.stacks)))
	case len(ifJumped.singles) == 0:
		return ifNot.flaw()
	case len(ifNot.singles) == 0:
		return ifJumped.flaw()
	}
	left := placeNames(slices.Compact(slices.Sorted(slices.Values(slices.Concat(ifJumped.singles, ifNot.singles)))))
	return newFlaw(ShortRun, left, "reason.ringRun", "reason.thenLeftOver", words.And("Places", left))
}

func (r run) flaw() *flaw {
	pointed, places, jumped := placeNames(r.singles), placeRange(r.singles), placeNames(r.jumped)
	switch {
	case len(r.singles) == 0:
		return newFlaw(CutOff, jumped, "reason.cutOff", "reason.thenCutOff", words.And("Stacks", jumped))
	case len(r.jumped) == 1:
		return newFlaw(ShortRun, pointed, "reason.runOfThree", "reason.thenLeftOver", places, words.And("Stacks", jumped))
	case len(r.jumped) == 2:
		return newFlaw(ShortRun, pointed, "reason.runOfFour", "reason.thenLeftOver", places, words.And("Stacks", jumped))
	case len(r.stacks) == 0:
		return newFlaw(ShortRun, pointed, "reason.shortRow", "reason.thenLeftOver", places)
	case len(r.singles) == 2:
		return newFlaw(ShortRun, pointed, "reason.runOfTwo", "reason.thenLeftOver", places)
	}
	return newFlaw(ShortRun, pointed, "reason.shortRun", "reason.thenLeftOver", places)
}
