package rating

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
)

// Glickman rounds as he goes, which moves the last digit of the value.
func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.afterPeriod([]result{{1400, 30, 1}, {1550, 100, 0}, {1700, 300, 0}})
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestASettledRatingFollowsPlainGlicko2(t *testing.T) {
	r := Rating{1500, 100, 0.06}
	for _, score := range []float64{0, 0.8, 1} {
		if got, want := r.After(1400, score), r.afterPeriod([]result{{1400, puzzleDeviation, score}}); got != want {
			t.Errorf("a score of %v gives %+v, want %+v", score, got, want)
		}
	}
}

func TestOnlyALossNarrowsAProvisionalRating(t *testing.T) {
	r := New()
	won, lost := r.After(r.Pitch(), 1), r.After(r.Pitch(), 0)
	if won.Deviation != r.Deviation || lost.Deviation >= r.Deviation {
		t.Errorf("from %+v a win gives %+v and a loss %+v", r, won, lost)
	}
}

func TestScore(t *testing.T) {
	if got := Score(10, 10, 10); got != 1 {
		t.Errorf("a clean win in par scores %v", got)
	}
	last := 1.0
	for _, worse := range [][2]int{{10, 11}, {11, 11}, {11, 12}, {14, 14}, {14, 60}, {30, 100_000}} {
		got := Score(10, worse[0], worse[1])
		if got >= last || got <= lowestWin {
			t.Errorf("%d moves of %d played score %v, after %v", worse[0], worse[1], got, last)
		}
		last = got
	}
}

func TestAnyWinAtThePitchRaisesTheRating(t *testing.T) {
	for _, r := range []Rating{New(), {1500, 60, 0.06}, {lowestValue, 200, 0.06}} {
		if got := r.After(r.Pitch(), Score(3, 30, 100_000)); got.Value <= r.Value {
			t.Errorf("%+v became %+v", r, got)
		}
	}
}

func TestTheZeroValueIsABeginner(t *testing.T) {
	if zero := (Rating{}); zero.Pitch() != New().Pitch() || zero.After(600, 1) != New().After(600, 1) {
		t.Errorf("the zero value is pitched at %d, and a win makes it %+v", zero.Pitch(), zero.After(600, 1))
	}
}

func TestTheStoredForm(t *testing.T) {
	got, err := json.Marshal(Rating{1464.5, 151, 0.06})
	if want := `{"value":1464.5,"deviation":151,"volatility":0.06}`; err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

// A rating that is not a number could not be stored.
func TestNoRunOfResultsBreaksARating(t *testing.T) {
	for seed := range uint64(40) {
		random, r := rand.New(rand.NewPCG(seed, 0)), New()
		for range 500 {
			puzzle := []int{r.Pitch(), random.IntN(3000), random.IntN(200_000) - 100_000}[seed%3]
			r = r.After(puzzle, []float64{0, 1, 1, random.Float64(), -3, 9}[random.IntN(6)])
			sound := r.Value >= lowestValue && r.Value < 10_000 && r.Deviation > 0 && r.Deviation <= firstDeviation && r.Volatility > 0 && r.Volatility < 1
			if !sound {
				t.Fatalf("seed %d: %+v", seed, r)
			}
		}
	}
}

func TestNoLossWrecksARating(t *testing.T) {
	for _, puzzle := range []int{300, 585, 2000} {
		if r := New().After(puzzle, 0); firstValue-r.Value > mostLost || !r.Provisional() {
			t.Errorf("losing to %d gives %+v", puzzle, r)
		}
	}
}
