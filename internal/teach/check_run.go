package teach

import (
	"cmp"
	"slices"

	"leapfrog/internal/words"
)

// shortRun: too few single coins lie together to pair up. With [oddOneOut] it
// shows every lost row that has no marked places.
func shortRun() check[*row] {
	return check[*row]{
		name: "check.run", tip: "check.runTip", find: (*row).shortRun,
		lesson: outline{key: "run", text: "lesson.runText", start: "121111111", par: 4},
	}
}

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

func byLength(a, b run) int { return cmp.Compare(len(a.singles), len(b.singles)) }

// stuckRuns returns the shortest stuck run of a row, if it has one. A ring is
// lost if it has one both when its last stack is jumped and when it is not,
// and then both are returned, the shorter first.
func (r *row) stuckRuns() []run {
	if !r.Ring() {
		return shortestStuck(r.singles, r.stacks, 0, false)
	}
	if len(r.stacks) == 0 {
		return nil
	}
	last := r.stacks[len(r.stacks)-1]
	both := slices.Concat(shortestStuck(r.singles, r.stacks, last, true), shortestStuck(r.singles, r.stacks, last, false))
	if len(both) < 2 {
		return nil
	}
	slices.SortStableFunc(both, byLength)
	return both
}

// shortestStuck returns at most one run. In a ring the first run begins after
// the stack on behind, which is jumped or not.
func shortestStuck(singles, stacks []int, behind int, jumped bool) (shortest []run) {
	var wrapped []int
	if behind > 0 {
		i, _ := slices.BinarySearch(singles, behind)
		singles, wrapped = singles[:i], singles[i:]
	}
	for n := 0; n < len(stacks) || n == len(stacks) && len(singles) > 0; n++ {
		ahead, length := 0, len(singles)
		if n < len(stacks) {
			ahead = stacks[n]
			length, _ = slices.BinarySearch(singles, ahead)
		}
		r := run{singles: append(slices.Clip(wrapped), singles[:length]...)}
		r.endAt(behind, jumped)
		jumped = jumped != (len(r.singles)%2 == 1)
		r.endAt(ahead, jumped)
		if r.stuck() && (shortest == nil || byLength(r, shortest[0]) < 0) {
			shortest = []run{r}
		}
		singles, wrapped, behind = singles[length:], nil, ahead
	}
	return shortest
}

func (r *run) endAt(stack int, jumped bool) {
	if stack > 0 {
		r.stacks = append(r.stacks, stack)
	}
	if stack > 0 && jumped {
		r.jumped = append(r.jumped, stack)
	}
}

func (r *row) shortRun() *Reason {
	if len(r.stuck) == 0 {
		return nil
	}
	// In a ring, a run of no coins is two stacks that open it into a row.
	first, stuck := r.stuck[0], r.stuck[len(r.stuck)-1]
	if r.Ring() && len(first.singles) > 0 {
		left := placeNames(slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.singles, stuck.singles)))))
		return seen(left, "reason.ringRun", words.And("Places", left))
	}
	sentence := words.ID("reason.shortRun")
	switch {
	case len(stuck.jumped) == 1:
		sentence = "reason.runOfThree"
	case len(stuck.jumped) == 2:
		sentence = "reason.runOfFour"
	case len(stuck.stacks) == 0:
		sentence = "reason.shortRow"
	case len(stuck.singles) == 2:
		sentence = "reason.runOfTwo"
	}
	places := placeNames(stuck.singles)
	return seen(places, sentence, words.And("Places", places), words.And("Stacks", placeNames(stuck.jumped)))
}
