package puzzle

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"leapfrog/internal/words"
)

// Every error of this package is a *words.Error, or a *MoveError that wraps
// one, so that the bot can say it in the player's language.

var errSolved = words.Fail("rule.solved")

// A MoveError names the first bad move of a line.
type MoveError struct {
	Number int    // its place in the line, from 1
	Text   string // the move, or the start of what could not be read
	Err    error  // the rule that it breaks
}

func (e *MoveError) Error() string {
	return words.English().Say("rule.inLine", words.Int("Number", e.Number), words.Text("Move", e.Text), words.Text("Reason", fmt.Sprint(e.Err)))
}

func (e *MoveError) Unwrap() error { return e.Err }

// unreadable returns an error that shows how a move is written on p. Its
// example is the manual's if that is legal, and otherwise the first legal move,
// so the choice says nothing about which moves win.
func unreadable(p Position, id words.ID) error {
	legal := p.Moves()
	switch {
	case p.Won():
		return errSolved
	case len(legal) == 0:
		return words.Fail("rule.noMoveLeft")
	}
	usual := slices.IndexFunc(legal, func(m Move) bool { return m == "c2" || m == "4-1" })
	return words.Fail(id, words.Text("Example", string(legal[max(usual, 0)])))
}

// clip shortens typed text so that an error can quote it.
func clip(s string) string {
	const most = 16
	if r := []rune(s); len(r) > most {
		return string(r[:most]) + "…"
	}
	return s
}

func quoted(typed string) words.Arg { return words.Text("Text", strconv.Quote(clip(typed))) }

func firstCharacter(typed string) words.Arg {
	r, _ := utf8.DecodeRuneInString(typed)
	return words.Text("Character", strconv.QuoteRune(r))
}
