package reason

import (
	"strconv"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func coinFlaw(c puzzle.Coins) *flaw {
	if c.Count()%2 == 1 {
		return newFlaw(Odd, placeNames(holding(c, 1)), "reason.odd", "", words.Count(c.Count())) // no move leads to it
	}
	for _, find := range [...]func(puzzle.Coins) *flaw{offTarget, stuckRun, unmatched} {
		if f := find(c); f != nil {
			return f
		}
	}
	if len(c.Moves()) == 0 {
		return newFlaw(Jam, placeNames(holding(c, 1)), "reason.coinJam", "reason.thenCoinJam")
	}
	return nil
}

// holding lists the places with a given number of coins.
func holding(c puzzle.Coins, coins int) []int {
	var places []int
	for place := 1; place <= c.Places(); place++ {
		if c.At(place) == coins {
			places = append(places, place)
		}
	}
	return places
}

func placeNames(places []int) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = strconv.Itoa(place)
	}
	return names
}

// placeRange fills {{.Places}}: with a list if that is short, or else with its ends.
func placeRange(places []int) words.Arg {
	const longestList = 4
	if len(places) <= longestList {
		return words.And("Places", placeNames(places))
	}
	return words.Inner("Places", words.New("reason.places", words.Int("First", places[0]), words.Int("Last", places[len(places)-1])))
}
