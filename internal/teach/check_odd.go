package teach

import (
	"slices"

	"leapfrog/internal/words"
)

// oddOneOut: an odd number of single coins have only each other, as nothing
// passes two stacks side by side.
func oddOneOut() check[*row] {
	return check[*row]{
		name: "check.odd", tip: "check.oddTip", find: (*row).oddOneOut,
		lesson: outline{key: "odd", text: "lesson.oddText", start: "coins:row:1211111121:2,3,4,5,7,9", par: 4},
	}
}

// Two such stacks are a stuck run of no coins.
func (r *row) oddOneOut() *Reason {
	if len(r.singles)%2 == 1 {
		return seen(placeNames(r.singles), "reason.odd", words.Count(r.Count()))
	}
	if len(r.stuck) == 0 || len(r.stuck[len(r.stuck)-1].singles) > 0 {
		return nil
	}
	wall := placeNames(r.stuck[0].stacks)
	if !r.Ring() {
		return seen(wall, "reason.cutOff", words.And("Stacks", wall)).cutAfter(r.stuck[0].stacks[0])
	}
	other := placeNames(r.stuck[1].stacks)
	return seen(slices.Concat(wall, other), "reason.ringCutOff", words.And("Stacks", wall), words.And("Others", other))
}
