package rating_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"leapfrog/internal/rating"
	"leapfrog/internal/supply"
)

var players = flag.Int("players", 30, "how many players of each skill the simulation runs")

// A player has a fixed skill: the rating of the puzzles at which they average
// a score of one half.
type player struct {
	skill  float64
	untidy bool // half of their wins have moves over par and moves taken back
	random *rand.Rand
	rating rating.Rating
	seen   map[uint32]bool
}

// train plays the puzzle that /train would deal, and reports whether it was won.
func (p *player) train(kind supply.Kind) (won bool) {
	for dealt := range supply.Nearest(kind, p.rating.Pitch()) {
		if p.seen[dealt.ID] {
			continue
		}
		scores := [2]float64{1, 1}
		if p.untidy {
			scores[1] = rating.Score(dealt.Par, dealt.Par+dealt.Par/4, 3*dealt.Par)
		}
		expected := 1 / (1 + math.Pow(10, (float64(dealt.Rating)-p.skill)/400))
		won = p.random.Float64() < expected/((scores[0]+scores[1])/2)
		score := 0.0
		if won {
			score = scores[p.random.IntN(2)]
		}
		p.seen[dealt.ID], p.rating = true, p.rating.After(dealt.Rating, score)
		break
	}
	return won
}

// Thirty results of win or lose leave a standard error of 66 points at best, so
// no rating could put every player within 150.
func TestPlayersFindTheirSkillIn30PuzzlesAndThenWinMost(t *testing.T) {
	const placing, later = 30, 40
	for _, kind := range []supply.Kind{"grid", "coins"} {
		var all []float64
		for skill := 600; skill <= 2300; skill += 340 {
			var misses []float64
			var wins [2]int
			for n := range *players {
				p := player{float64(skill), n%2 == 1, rand.New(rand.NewPCG(uint64(skill), uint64(n))), rating.New(), map[uint32]bool{}}
				for range placing {
					p.train(kind)
				}
				misses = append(misses, math.Abs(p.rating.Value-p.skill))
				for range later {
					if p.train(kind) {
						wins[n%2]++
					}
				}
			}
			slices.Sort(misses)
			games := float64(*players / 2 * later)
			median, tidy, untidy := misses[len(misses)/2], float64(wins[0])/games, float64(wins[1])/games
			t.Logf("%s, skill %d: median miss %.0f, %.0f%% within 150; then tidy players win %.0f%%, untidy %.0f%%", kind, skill, median, 100*near(misses), 100*tidy, 100*untidy)
			if median > 100 || near(misses) < 0.7 || min(tidy, untidy) < 0.55 || max(tidy, untidy) > 0.8 {
				t.Errorf("%s, skill %d: off target", kind, skill)
			}
			all = append(all, misses...)
		}
		t.Logf("%s: %.0f%% within 150", kind, 100*near(all))
		if near(all) < 0.85 {
			t.Errorf("%s: too few players are within 150 points", kind)
		}
	}
}

// near returns the share of misses that are within 150 points.
func near(misses []float64) float64 {
	far := func(miss float64) bool { return miss > 150 }
	return float64(len(slices.DeleteFunc(slices.Clone(misses), far))) / float64(len(misses))
}

func TestABeginnersFirstPuzzleIsGentle(t *testing.T) {
	for _, kind := range []supply.Kind{"grid", "coins"} {
		for dealt := range supply.Nearest(kind, rating.New().Pitch()) {
			if dealt.Par > 10 || dealt.Rating > 600 {
				t.Errorf("a beginner is dealt %+v", dealt)
			}
			break
		}
	}
}
