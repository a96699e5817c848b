package teach

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// method: "While more than eight coins are single, land a coin on the first
// single coin from the left. Finish the last eight: land on the second single
// coin from the left, then on the second from the right, then jump over those
// two stacks."
func (c coins) method() ([]puzzle.Move, words.Phrase) {
	singles := newRow(c.Coins).singles
	switch n := len(singles); {
	case n > 8:
		return landingOn(c, singles[0]), words.New("lesson.tipShorten")
	case n == 8:
		return landingOn(c, singles[1]), words.New("lesson.tipLeft")
	case n == 6:
		return landingOn(c, singles[n-2]), words.New("lesson.tipRight")
	}
	return overStacks(c), words.New("lesson.tipHop")
}

func landingOn(c coins, place int) []puzzle.Move {
	return slices.DeleteFunc(c.Moves(), func(m puzzle.Move) bool {
		_, to, _ := m.Places()
		return to != place
	})
}

func overStacks(c coins) []puzzle.Move {
	return slices.DeleteFunc(c.Moves(), func(m puzzle.Move) bool {
		from, to, _ := m.Places()
		for place := min(from, to); place < max(from, to); place++ {
			if c.At(place) == 2 {
				return false
			}
		}
		return true
	})
}
