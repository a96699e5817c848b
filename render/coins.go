package render

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/puzzle"
)

// A coinView is a position of coins with the marks that fit it.
type coinView struct {
	puzzle.Coins
	targets      []int
	left, landed int   // the places of the move just made, or 0
	pointed      []int // rising
	cut          int
}

func newCoinView(coins puzzle.Coins, m Marks) coinView {
	c := coinView{Coins: coins, targets: coins.Targets(), cut: m.Cut}
	if m.Moved != "" {
		if from, to, ok := m.Moved.Places(); ok && c.has(from) && c.At(from) == 0 && c.At(to) == 2 {
			c.left, c.landed = from, to
		}
	}
	for _, name := range m.Pointed {
		if place, err := strconv.Atoi(name); err == nil && c.has(place) {
			c.pointed = append(c.pointed, place)
		}
	}
	slices.Sort(c.pointed)
	c.pointed = slices.Compact(c.pointed)
	return c
}

func (c coinView) has(place int) bool { return place >= 1 && place <= c.Places() }

func (c coinView) isTarget(place int) bool {
	_, found := slices.BinarySearch(c.targets, place)
	return found
}

func (c coinView) isPointed(place int) bool {
	_, found := slices.BinarySearch(c.pointed, place)
	return found
}

// maxShown is the most places that tiles and pictures have room for.
const maxShown = 20

func (c coinView) fits(s Style) bool {
	return s != Emoji && s != Picture || c.Places() <= maxShown
}

func (c coinView) finish() (puzzle.Position, bool) {
	if len(c.targets) == 0 {
		return nil, false
	}
	places := []byte(strings.Repeat("0", c.Places()))
	for _, place := range c.targets {
		places[place-1] = '2'
	}
	fields := strings.Split(c.String(), ":") // coins:shape:places:targets
	fields[2] = string(places)
	won, err := puzzle.Parse(strings.Join(fields, ":"))
	return won, err == nil
}

// travel returns how many places a legal move goes: forwards (rightwards or
// clockwise) if positive.
func (c coinView) travel(from, to int) int {
	passed := 0
	for place := min(from, to) + 1; place < max(from, to); place++ {
		passed += c.At(place)
	}
	switch {
	case passed == 2:
		return to - from
	case to > from: // so it goes the other way round the ring
		return to - from - c.Places()
	}
	return to - from + c.Places()
}
