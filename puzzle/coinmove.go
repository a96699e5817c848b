package puzzle

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/words"
)

// CoinMove returns the move of the coin on one place onto another.
func CoinMove(from, to int) Move {
	return Move(strconv.Itoa(from) + "-" + strconv.Itoa(to))
}

// Places returns the two places of a coin move, and whether m is one.
func (m Move) Places() (from, to int, ok bool) {
	a, b, _ := strings.Cut(string(m), "-")
	from, okFrom := number(a)
	to, okTo := number(b)
	return from, to, okFrom && okTo
}

// Moves lists the legal moves, by the place they start from and then land on.
func (c Coins) Moves() []Move {
	var moves []Move
	for from := 1; from <= len(c.places); from++ {
		if c.At(from) != 1 {
			continue
		}
		landings := []int{c.landing(from, -1), c.landing(from, +1)}
		slices.Sort(landings)
		for _, to := range slices.Compact(landings) {
			if c.At(to) == 1 {
				moves = append(moves, CoinMove(from, to))
			}
		}
	}
	return moves
}

// landing returns the first occupied place after exactly two coins, going
// from a place in one direction, or 0 if there is none.
func (c Coins) landing(from, direction int) int {
	n, passed := len(c.places), 0
	for i := 1; i < n && passed <= 2; i++ {
		place := from + i*direction
		if c.ring {
			place = (place-1+n)%n + 1
		}
		if passed == 2 && c.At(place) > 0 {
			return place
		}
		passed += c.At(place)
	}
	return 0
}

// Play puts the coin on m's first place onto the coin on its second.
func (c Coins) Play(m Move) (Position, error) {
	from, to, ok := m.Places()
	if !ok {
		return nil, unreadable(c, "rule.coinMove")
	}
	if err := c.judge(from, to); err != nil {
		return nil, err
	}
	places := []byte(c.places)
	places[from-1], places[to-1] = '0', '2'
	c.places = string(places)
	return c, nil
}

// judge returns the first rule broken by moving a coin.
func (c Coins) judge(from, to int) error {
	for _, place := range [...]int{from, to} {
		if place < 1 || place > len(c.places) {
			return words.Fail("rule.noPlace", words.Int("Place", place), words.Int("Last", len(c.places)))
		}
	}
	switch {
	case c.Won():
		return errSolved
	case c.At(from) == 0:
		return words.Fail("rule.fromEmpty", words.Int("Place", from))
	case c.At(from) == 2:
		return words.Fail("rule.fromStack", words.Int("Place", from))
	case from == to:
		return words.Fail("rule.ontoItself")
	case c.At(to) == 0:
		return words.Fail("rule.ontoEmpty", words.Int("Place", to))
	case c.At(to) == 2:
		return words.Fail("rule.ontoStack", words.Int("Place", to))
	}
	passed := Coins{places: c.places[min(from, to) : max(from, to)-1]}.Count()
	around := c.Count() - 2 - passed
	if passed == 2 || c.ring && around == 2 {
		return nil
	}
	start, end := words.Int("From", from), words.Int("To", to)
	switch {
	case c.ring && passed == 0:
		return words.Fail("rule.passesNoneRound", start, end, words.Int("Around", around))
	case c.ring:
		return words.Fail("rule.passesRound", start, end, words.Count(passed), words.Int("Around", around))
	case passed == 0:
		return words.Fail("rule.passesNone", start, end)
	}
	return words.Fail("rule.passes", start, end, words.Count(passed))
}
