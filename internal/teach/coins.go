package teach

import (
	"slices"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// The rows of coins on offer. No shorter one can be won, and a phone shows no longer one.
const (
	MinCoins  = 8
	MaxPlaces = 20
)

func coinKind() Kind {
	first, _ := puzzle.NewCoins(MinCoins)
	ten, _ := puzzle.NewCoins(10)
	return Kind{
		Name: "coins", Title: "choice.coins", First: first,
		Help:    Help{Button: "button.helpCoins", Text: "help.coins", Start: ten, Move: "4-1", Does: "help.coinMove"},
		lessons: coinLessons,
		subject: as(func(c puzzle.Coins) subject { return coins{c} }),
	}
}

func coinLessons() []Lesson {
	return slices.Concat(
		lessons(true, []outline{
			{"stack", "lesson.stackTitle", "lesson.stackText", "121121", 2},
			{"ends", "lesson.endsTitle", "lesson.endsText", "1211111", 3},
			{"eight", "lesson.eightTitle", "lesson.eightText", "11111111", 4},
			{"even", "lesson.evenTitle", "lesson.evenText", "111111111111", 6},
		}),
		lessons(false, lessonsOf(coinChecks())),
	)
}

// coins is the [subject] of the pairing of coins.
type coins struct{ puzzle.Coins }

// coinChecks lists the checks for coins, the simplest first.
func coinChecks() []check[*row] {
	return []check[*row]{offTarget(), oddOneOut(), shortRun(), noLanding(), coinJam()}
}

func (c coins) flaw() *Reason { return firstFlaw(c.Coins, newRow(c.Coins), coinChecks()) }

// Where places are marked, nobody thinks of moving off one, or onto any other.
func (c coins) options() []puzzle.Move {
	targets := c.Targets()
	return slices.DeleteFunc(c.Moves(), func(m puzzle.Move) bool {
		from, to, _ := m.Places()
		return len(targets) > 0 && (slices.Contains(targets, from) || !slices.Contains(targets, to))
	})
}

func (coins) patience() time.Duration { return forAProof }

func (c coins) classic(larger int) (puzzle.Position, error) {
	return puzzle.NewCoins(c.Count() + 2*larger)
}

func (c coins) tooLarge() error {
	if c.Places() > MaxPlaces {
		return words.Fail("start.tooManyCoins", words.Int("Most", MaxPlaces))
	}
	return nil
}

func (c coins) playedFrom(solver.Result) puzzle.Position { return c.Coins }
