// Package rating rates a player against puzzles, by Glicko-2, and says how hard
// the next puzzle should be.
package rating

// A Rating is what is known of one player's skill at one kind of puzzle. The
// zero value stands for [New].
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`  // how unsure Value is
	Volatility float64 `json:"volatility"` // how quickly the skill may be changing
}

const (
	firstValue      = 700 // pitches a beginner at puzzles of a few moves, with hardly a trap
	firstDeviation  = 500
	firstVolatility = 0.06

	// lowestValue is below every puzzle, so falling further would change no deal.
	lowestValue = 400

	// While the deviation is above searching, the rating is still being found.
	searching = 250

	// settled is the deviation below which a rating is no longer shown as provisional.
	settled = 110

	// mostLost keeps one slip, or one tap on Skip, from wrecking a rating.
	mostLost = 60

	// puzzleDeviation allows for puzzles' ratings being modelled, not measured.
	puzzleDeviation = 60

	// At a puzzle this far below their rating, a player expects to score 0.66.
	pitchBelow = 115

	// lowestWin is more than that, so any win at the pitch raises the rating.
	lowestWin = 0.75
)

// New returns a beginner's rating.
func New() Rating {
	return Rating{Value: firstValue, Deviation: firstDeviation, Volatility: firstVolatility}
}

// After returns the rating after one puzzle. The score is 0 for a loss, and
// comes from [Score] for a win.
func (r Rating) After(puzzle int, score float64) Rating {
	r = r.orNew()
	next := r.afterPeriod([]result{{opponent: float64(puzzle), deviation: puzzleDeviation, score: min(max(score, 0), 1)}})
	// Everyone starts near the bottom, so a run of early wins says that the
	// player is better, but not by how much. If it narrowed the deviation, a
	// strong player's climb would stall halfway.
	if r.Deviation > searching && next.Value > r.Value {
		next.Deviation = r.Deviation
	}
	next.Value = max(next.Value, r.Value-mostLost, lowestValue)
	next.Deviation = min(next.Deviation, firstDeviation)
	return next
}

// Provisional reports whether the rating has yet to settle.
func (r Rating) Provisional() bool { return r.orNew().Deviation > settled }

// Pitch returns the rating of the puzzle to deal next, at which the player
// wins about two games in three.
func (r Rating) Pitch() int { return int(r.orNew().Value) - pitchBelow }

func (r Rating) orNew() Rating {
	if r.Deviation <= 0 || r.Volatility <= 0 {
		return New()
	}
	return r
}

// Score returns what an unassisted win is worth: 1 for a win in par with
// nothing taken back, and otherwise less, but more than 0.75. Moves is the
// length of the winning line, and played also counts the moves taken back by
// an undo or a restart. A move over par costs as much as two taken back.
func Score(par, moves, played int) float64 {
	par = max(par, 1)
	waste := 2*max(moves-par, 0) + max(played-moves, 0)
	return 1 - (1-lowestWin)*float64(waste)/float64(par+waste)
}
