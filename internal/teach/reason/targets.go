package reason

import (
	"maps"
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// mostMatched is the most places on which coins are matched with marked places.
const mostMatched = 64

// offTarget finds a stack on a place that is not marked, or a marked place with no coin.
func offTarget(c puzzle.Coins) *flaw {
	targets := c.Targets()
	for place := 1; place <= c.Places() && len(targets) > 0; place++ {
		_, marked := slices.BinarySearch(targets, place)
		switch {
		case !marked && c.At(place) == 2:
			return newFlaw(OffTarget, placeNames([]int{place}), "reason.wrongStack", "reason.thenWrongStack", words.Int("Place", place))
		case marked && c.At(place) == 0:
			return newFlaw(OffTarget, placeNames([]int{place}), "reason.emptyTarget", "reason.thenEmptyTarget", words.Int("Place", place))
		}
	}
	return nil
}

// unmatched finds the fewest coins that have too few marked places within
// reach. In a win, each coin on a place that is not marked lands on a marked
// place of its own, and no other coin moves.
func unmatched(c puzzle.Coins) *flaw {
	targets := c.Targets()
	if len(targets) == 0 || c.Places() > mostMatched {
		return nil
	}
	m := matching{reach: map[int][]int{}, taken: map[int]int{}}
	var crowd, room []int
	for _, coin := range holding(c, 1) {
		if slices.Contains(targets, coin) {
			continue
		}
		m.reach[coin] = append(landings(c, targets, coin, -1), landings(c, targets, coin, +1)...)
		tried := map[int]bool{}
		if !m.seat(coin, tried) && (crowd == nil || len(tried) < len(room)) {
			crowd, room = []int{coin}, slices.Sorted(maps.Keys(tried))
			for _, place := range room {
				crowd = append(crowd, m.taken[place])
			}
		}
	}
	slices.Sort(crowd)
	switch len(crowd) {
	case 0:
		return nil
	case 1:
		return newFlaw(Unmatched, placeNames(crowd), "reason.noLanding", "reason.thenNoLanding", words.Int("Place", crowd[0]))
	}
	return newFlaw(Unmatched, placeNames(crowd), "reason.fewLandings", "reason.thenFewLandings",
		words.And("Places", placeNames(crowd)), words.And("Marked", placeNames(room)))
}

// landings lists the marked places that a coin might ever land on, going one
// way. On the way there a marked place can only fill, and another only empty.
func landings(c puzzle.Coins, targets []int, coin, way int) []int {
	var places []int
	least, most := 0, 0
	for n := 1; n < c.Places() && least <= 2; n++ {
		place := coin + n*way
		if c.Ring() {
			place = (place-1+c.Places())%c.Places() + 1
		}
		if !slices.Contains(targets, place) {
			most += c.At(place)
			continue
		}
		if c.At(place) == 1 && most >= 2 {
			places = append(places, place)
		}
		least, most = least+c.At(place), most+2
	}
	return places
}

// A matching gives coins a marked place each.
type matching struct {
	reach map[int][]int // by coin: where it might land
	taken map[int]int   // by marked place: its coin
}

// seat finds a place for a coin, moving others if need be. If it fails, the
// coins on the tried places and this one can reach only the tried places.
func (m matching) seat(coin int, tried map[int]bool) bool {
	for _, place := range m.reach[coin] {
		if tried[place] {
			continue
		}
		tried[place] = true
		if other, taken := m.taken[place]; !taken || m.seat(other, tried) {
			m.taken[place] = coin
			return true
		}
	}
	return false
}
