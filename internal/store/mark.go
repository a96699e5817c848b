package store

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// A Backend is a store as a whole: Redis, or the embedded file.
type Backend interface {
	Store
	// String says where the store is, and nothing secret.
	String() string
	// Mark returns the store's mark.
	Mark(ctx context.Context) (Mark, error)
	// SetMark replaces it.
	SetMark(ctx context.Context, m Mark) error
}

// A Mark says which releases may use a store. Every release reads it on opening
// one, and those that write no mark refuse any but that of [Unmarked].
type Mark struct {
	Format  int    // of the newest release that has written to the store
	MovedTo string // where the games went, if they are no longer played here
}

// Unmarked is the format of a store that no release has marked.
const Unmarked = 1

const movedWord = "moved "

// String spells the mark as it is stored: "3", or "moved 3 WHERE".
func (m Mark) String() string {
	if m.MovedTo == "" {
		return strconv.Itoa(m.Format)
	}
	return fmt.Sprint(movedWord, m.Format, " ", m.MovedTo)
}

// ParseMark undoes [Mark.String]. No text is no mark.
func ParseMark(text string) (Mark, error) {
	if text == "" {
		return Mark{Format: Unmarked}, nil
	}
	number, where, _ := strings.Cut(strings.TrimPrefix(text, movedWord), " ")
	format, err := strconv.Atoi(number)
	if m := (Mark{format, where}); err == nil && m.String() == text {
		return m, nil
	}
	return Mark{}, fmt.Errorf("%w: a newer Leapfrog wrote it (its mark is %.8q); upgrade Leapfrog", ErrUnusable, text)
}
