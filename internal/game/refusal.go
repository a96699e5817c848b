package game

import (
	"errors"
	"fmt"
)

// Refusals: the action is against the rules of play, and nothing has changed.
// An illegal move is refused with a [*puzzle.MoveError].
var (
	ErrNoRound       = errors.New("there is no such round")
	ErrOvertaken     = errors.New("a new round has begun since")
	ErrOutOfTurn     = errors.New("the board has changed since")
	ErrNotStarter    = errors.New("only the starter or a moderator may do that")
	ErrNoMoves       = errors.New("no move was given")
	ErrNothingToUndo = errors.New("there is no move to take back")
	ErrTooLong       = fmt.Errorf("a line holds at most %d moves", MaxLine)
	ErrShared        = errors.New("the result has been shared")
	ErrNoResult      = errors.New("there is no such result")
	ErrNotInvited    = errors.New("the round is for others")
	ErrSealed        = errors.New("the puzzle shows only to those who have opened it")
)

// An EndedError refuses to play on in a round that is over.
type EndedError struct{ Round Round }

func (*EndedError) Error() string { return "the round has ended" }

// A CountdownError refuses to show a race before it opens.
type CountdownError struct{ Round Round }

func (*CountdownError) Error() string { return "the race has not begun" }

// An InUseError refuses to end a round that is not the caller's to end.
type InUseError struct{ Standings Standings }

func (*InUseError) Error() string { return "others are using the round" }

// An UnfinishedError asks for confirmation before a new start ends a round.
type UnfinishedError struct {
	Round   Round
	Players []string // those with unfinished boards
}

func (*UnfinishedError) Error() string { return "the round has unfinished boards" }
