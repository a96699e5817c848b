// Package reason says why a position cannot be won, in a way that a beginner
// can check on the board. Every reason is a proof; docs/teaching.md gives the
// argument for each kind.
package reason

import (
	"context"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A Kind is one way to prove a position lost.
type Kind string

// The kinds of reason on a grid.
const (
	Blocked  Kind = "blocked"  // the gap cannot get past two markers of one side
	Trapped  Kind = "trapped"  // the gap can never leave one part of the board
	Stranded Kind = "stranded" // a marker that is not home can never move again
	Crowded  Kind = "crowded"  // too many of one side have gone past a column or row
	Sealed   Kind = "sealed"   // the gap may not go back to unfinished columns or rows
	Tangled  Kind = "tangled"  // some columns or rows cannot be finished, whatever the others do
	Clash    Kind = "clash"    // neighbouring columns or rows need a crossing in different places
)

// The kinds of reason for coins.
const (
	Odd       Kind = "odd"       // an odd number of coins
	OffTarget Kind = "offTarget" // a marked place is empty, or a stack is on another
	CutOff    Kind = "cutOff"    // two stacks side by side, with an odd number of coins beyond
	ShortRun  Kind = "shortRun"  // too few single coins lie together to pair up
	Unmatched Kind = "unmatched" // some coins have too few marked places within reach
)

// The kinds of reason for both puzzles.
const (
	Jam    Kind = "jam"    // no move is left
	Forced Kind = "forced" // a few forced moves lead to one of the other kinds
	Fork   Kind = "fork"   // every move leads straight to one of the other kinds
)

// A Reason is a proof that a position cannot be won.
type Reason struct {
	Kind    Kind
	Phrase  words.Phrase // one or two whole sentences
	Pointed []string     // the cells ("c2") or coin places ("7") to mark on the board
}

// A flaw is a reason that needs no move to be played.
type flaw struct {
	Reason
	// outcome is the reason as a clause, for when it lies some moves ahead.
	outcome words.Phrase
}

// Of returns a reason why p cannot be won. It reports false if p can be won,
// if there is nothing to point at, or if ctx ends first.
func Of(ctx context.Context, p puzzle.Position) (Reason, bool) {
	if r := newProver(ctx, stripEffort).reason(p); r != nil {
		return *r, true
	}
	return Reason{}, false
}

// newFlaw words a flaw. Its two entries draw on the same arguments.
func newFlaw(kind Kind, pointed []string, sentence, outcome words.ID, args ...words.Arg) *flaw {
	return &flaw{Reason{kind, words.New(sentence, args...), pointed}, words.New(outcome, args...)}
}
