package solver

import (
	"errors"
	"math/big"
	"slices"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Status is the solver's verdict on a position.
type Status string

// The three answers.
const (
	Solved     Status = "solved"     // there is a win
	Impossible Status = "impossible" // proven: there is none
	Unknown    Status = "unknown"    // time or memory ran out first
)

// A Limit is something that a search can run out of.
type Limit string

// The limits.
const (
	Time   Limit = "time"
	Memory Limit = "memory"
)

// A Method is a way to find an answer.
type Method string

// The methods.
const (
	Best     Method = "best"     // the shortest line that can be found
	Direct   Method = "direct"   // the books' method, from a classic start
	Rotation Method = "rotation" // ring by ring, from the 5×5 start; its line needs free rules
	All      Method = "all"      // every win, for coins
)

// Options adjust one call of [Solver.Solve]. The zero value asks for the best line.
type Options struct {
	Method Method
	// AnyWin stops at the first win, however long it is.
	AnyWin bool
	// Patience, if set, is how long to look for a shorter win, or for a proof
	// that there is none. The first win may still take until the deadline.
	Patience time.Duration
	// InHand is a win on a grid that the caller already has. The answer is never
	// longer. A line that does not win is ignored.
	InHand []puzzle.Move
	// NoBook searches even where the answer is already known.
	NoBook bool
	// Progress, if set, is called a few times a second during a long search,
	// on the goroutine that called Solve.
	Progress func(Progress)
}

// Progress reports on a search that is still running.
type Progress struct {
	Stage string // what the search is doing, in a few words
	Nodes int64  // states looked at so far
	Best  int    // the length of the best win so far, or 0
}

// A Result is the answer for one position.
type Result struct {
	Status  Status
	Moves   []puzzle.Move // a win, if solved by any method but [All]
	Optimal bool          // proven: no win is shorter
	Reason  string        // why it is impossible or unknown, as a clause for a player
	Why     words.Phrase  // the same clause, to be said in any language
	Nodes   int64         // states looked at

	// AtLeast, for a win by [Best], is a number of moves that no win can beat.
	// It is the length of Moves if they are optimal.
	AtLeast int
	// RanOut is what stopped a search short of a proof, if a limit did.
	RanOut Limit

	Stages    []Stage         // for [Rotation]: Moves, ring by ring
	Count     *big.Int        // for [All]: the number of wins, unless that is unknown
	Solutions [][]puzzle.Move // for [All], up to 14 single coins: every win, in order of their places
}

// explained returns a verdict with its reason, as data and in English.
func explained(status Status, why words.Phrase) Result {
	return Result{Status: status, Why: why, Reason: words.English().Phrase(why)}
}

func impossible(why words.Phrase) Result { return explained(Impossible, why) }

// proven returns a win than which none is shorter.
func proven(moves []puzzle.Move) Result {
	return Result{Status: Solved, Moves: moves, Optimal: true, AtLeast: len(moves)}
}

// with returns the shorter win of two results for one position, with the higher
// of their bounds. A finished answer is never given up for an unfinished one.
func (r Result) with(other Result) Result {
	if r.Optimal || other.Status != Solved {
		return r
	}
	if r.Status != Solved || len(other.Moves) < len(r.Moves) {
		r.Status, r.Moves = Solved, other.Moves
	}
	r.AtLeast = max(r.AtLeast, other.AtLeast)
	r.Optimal = r.AtLeast == len(r.Moves)
	return r
}

// cutShort is the answer of a search that a limit stopped at r.
func (r Result) cutShort(by Limit) Result {
	switch {
	case r.Optimal:
		return r
	case r.Status == Solved:
		r.RanOut = by
		return r
	}
	why := words.New("solver.outOfTime")
	if by == Memory {
		why = words.New("solver.outOfMemory")
	}
	unknown := explained(Unknown, why)
	unknown.Nodes, unknown.RanOut = r.Nodes, by
	return unknown
}

// clone returns a copy of r that one of several callers may change.
func (r Result) clone() Result {
	r.Moves, r.Solutions = slices.Clone(r.Moves), slices.Clone(r.Solutions)
	for i, moves := range r.Solutions {
		r.Solutions[i] = slices.Clone(moves)
	}
	if r.Count != nil {
		r.Count = new(big.Int).Set(r.Count)
	}
	return r
}

// A Stage is one ring's turn in the [Rotation] method.
type Stage struct {
	Ring  []puzzle.Cell
	Moves []puzzle.Move
}

var (
	// ErrBusy means that too many searches are already running or waiting.
	ErrBusy = errors.New("the solver is busy")
	// ErrMethod means that the method does not apply to the position. The
	// error that wraps it says why, in words for a player.
	ErrMethod = words.Fail("solver.wrongMethod")
)
