// Package puzzle holds the rules and the notation of two jumping puzzles: the
// marker swap on a [Grid], and the pairing of [Coins].
//
// Positions are immutable values that can be compared with == and used as map
// keys. [Parse] reads a position, [ReadLine] reads moves as people type them,
// and [Code] packs a position into a few letters. The package does no I/O.
package puzzle

import "strings"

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

	// prepare settles what only the whole line can show, such as which numbers
	// just count its moves.
	prepare(tokens []token)
	// read takes one move from the front of tokens, which is not empty, and says
	// how many it took. An error's example comes from start, the board in view.
	read(tokens []token, start Position) (m Move, size int, err error)
	// pack appends the position to a puzzle code.
	pack(w *packer)
}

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
