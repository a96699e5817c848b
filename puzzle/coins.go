package puzzle

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/words"
)

const maxPlaces = 10000

var errCoinCount = words.Fail("parse.places", words.Int("Most", maxPlaces))

// Coins is a position of the coin puzzle: numbered places in a row or a ring,
// each empty or holding a single coin or a stack of two. The goal is every
// coin in a stack, on the target places if there are any. Get one from
// [NewCoins] or [Parse].
type Coins struct {
	places  string // a digit for each place: how many coins it holds
	targets string // empty, or a digit for each place: 1 where a stack must end
	ring    bool
}

// NewCoins returns the classic start: a row of 1 to 10,000 single coins.
func NewCoins(count int) (Coins, error) {
	if count < 1 || count > maxPlaces {
		return Coins{}, errCoinCount
	}
	return Coins{places: strings.Repeat("1", count)}, nil
}

// Places returns the number of places. They are numbered from 1.
func (c Coins) Places() int { return len(c.places) }

// At returns how many coins a place holds: 0, 1 or 2. A place that does not
// exist holds none.
func (c Coins) At(place int) int {
	if place < 1 || place > len(c.places) {
		return 0
	}
	return int(c.places[place-1] - '0')
}

// Count returns the number of coins, single or stacked.
func (c Coins) Count() int {
	return strings.Count(c.places, "1") + 2*strings.Count(c.places, "2")
}

// Ring reports whether the last place lies next to the first.
func (c Coins) Ring() bool { return c.ring }

// Targets lists the places where the stacks must end, or none if any will do.
func (c Coins) Targets() []int {
	var places []int
	for i := range len(c.targets) {
		if c.targets[i] == '1' {
			places = append(places, i+1)
		}
	}
	return places
}

// Won reports whether every coin is in a stack, each where it must be.
func (c Coins) Won() bool { return c.Remaining() == 0 }

// Remaining counts the coins that are single, or stacked on a wrong place.
func (c Coins) Remaining() int {
	n := strings.Count(c.places, "1")
	for i := range len(c.targets) {
		if c.targets[i] == '0' && c.places[i] == '2' {
			n += 2
		}
	}
	return n
}

// FixedLength is true: each move makes one stack.
func (c Coins) FixedLength() bool { return true }

// Mirror numbers the places from the other end.
func (c Coins) Mirror() Position {
	reversed := func(s string) string {
		b := []byte(s)
		slices.Reverse(b)
		return string(b)
	}
	return Coins{places: reversed(c.places), targets: reversed(c.targets), ring: c.ring}
}

// String returns the full form, such as "coins:row:2110111111" or
// "coins:ring:111111111111:1,2,3,4,5,6".
func (c Coins) String() string {
	s := "coins:row:" + c.places
	if c.ring {
		s = "coins:ring:" + c.places
	}
	separator := ":"
	for _, place := range c.Targets() {
		s += separator + strconv.Itoa(place)
		separator = ","
	}
	return s
}
