// Package puzzle holds the rules and the notation of two jumping puzzles: the
// marker swap on a [Grid], and the pairing of [Coins].
//
// Positions are immutable values that can be compared with == and used as map
// keys. [Parse] reads a position, [ReadLine] reads moves as people type them,
// and [Code] packs a position into a few letters. The package does no I/O.
package puzzle

import (
	"errors"
	"fmt"
	"strings"
)

// A Move is one move in canonical notation. On a grid it is the cell of the
// marker that moves into the gap, such as "c2". For coins it is the places
// from and to, such as "4-1".
type Move string

// A Position is one state of a puzzle, with its rules and its goal. It is a
// [Grid] or [Coins].
type Position interface {
	// Moves lists the legal moves in a steady order. A won position has none.
	Moves() []Move
	// Play returns the position after m, or an error naming the broken rule.
	Play(m Move) (Position, error)
	// Won reports whether the goal is reached.
	Won() bool
	// Remaining counts the pieces that are not yet as the goal wants them.
	Remaining() int
	// FixedLength reports whether every win takes the same number of moves.
	FixedLength() bool
	// Mirror returns the same puzzle seen from the other side.
	Mirror() Position
	// String returns the full form, which [Parse] reads back.
	String() string

	// read takes one move from the front of tokens, which is not empty.
	read(tokens []token) (m Move, rest []token, err error)
	// pack appends the position to a puzzle code.
	pack(w *packer)
}

var errSolved = errors.New("the puzzle is already solved")

// A MoveError names the first bad move of a line.
type MoveError struct {
	Number int    // its place in the line, from 1
	Text   string // the move, or the start of what could not be read
	Err    error  // the rule that it breaks
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("move %d (%s): %v", e.Number, e.Text, e.Err)
}

func (e *MoveError) Unwrap() error { return e.Err }

// Replay plays moves from start. An illegal move gives a [*MoveError].
func Replay(start Position, moves []Move) (Position, error) {
	p := start
	for i, m := range moves {
		next, err := p.Play(m)
		if err != nil {
			return nil, &MoveError{Number: i + 1, Text: clip(string(m)), Err: err}
		}
		p = next
	}
	return p, nil
}

// FormatLine writes moves in the form that [ReadLine] reads back.
func FormatLine(moves []Move) string {
	var b strings.Builder
	for i, m := range moves {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(string(m))
	}
	return b.String()
}

// clip shortens typed text so that an error can quote it.
func clip(s string) string {
	const most = 16
	if r := []rune(s); len(r) > most {
		return string(r[:most]) + "…"
	}
	return s
}
