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
}

func newCoinView(coins puzzle.Coins, m Marks) coinView {
	c := coinView{Coins: coins, targets: coins.Targets()}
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

func (c coinView) fits(s Style) bool {
	return s != Emoji && s != Picture || c.Places() <= maxEmblems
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

// An emblem tells one single coin from the rest, on the board and on its keys.
// It belongs to the place, so it stays the same for a whole game.
type emblem struct {
	emoji string
	ink   ink
	form  form
}

// A form is the outline of an emblem.
type form int

const (
	roundForm form = iota
	squareForm
	heartForm
)

const maxEmblems = 20

// emblemOf goes through the seven colours that emoji have in three forms.
func emblemOf(place int) emblem {
	emoji := [maxEmblems]string{
		"🔴", "🔵", "🟡", "🟣", "🟢", "🟠", "🟤",
		"🟥", "🟦", "🟨", "🟪", "🟩", "🟧", "🟫",
		"❤️", "💙", "💛", "💜", "💚", "🧡",
	}
	colours := [...]ink{red, blue, yellow, purple, leaf, orange, brown}
	i := place - 1
	return emblem{emoji[i], colours[i%len(colours)], form(i / len(colours))}
}
