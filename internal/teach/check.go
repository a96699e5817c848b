package teach

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A Reason shows why a position cannot be won.
type Reason struct {
	Check  words.Phrase // the name of the check that holds
	Phrase words.Phrase // whole sentences: the moves, if any, and what is then to be seen
	Tip    words.Phrase // one sentence on what to look for next time

	Line    []puzzle.Move   // the moves that lead to the check, if it does not hold at once
	At      puzzle.Position // the position after them, on which the marks belong
	Pointed []string        // the cells ("c2") or coin places ("7") to mark
	Cut     int             // if not 0, mark a line after this column or place, counted from 1
}

// IsZero reports whether there is no reason.
func (r Reason) IsZero() bool { return r.At == nil }

// A check is something that can be seen on a board B, and proves it lost.
// Each has a file, with the lesson that teaches it.
type check[B any] struct {
	name, tip words.ID
	find      func(B) *Reason // fills Phrase with what is to be seen, and the marks
	lesson    outline         // its title is the check's name
}

// firstFlaw returns the first of some checks that holds on b, the board of p.
func firstFlaw[B any](p puzzle.Position, b B, checks []check[B]) *Reason {
	for _, c := range checks {
		if r := c.find(b); r != nil {
			r.Check, r.Tip, r.At = words.New(c.name), words.New(c.tip), p
			return r
		}
	}
	return nil
}

// lessonsOf returns the lessons that teach some checks.
func lessonsOf[B any](checks []check[B]) []outline {
	var lessons []outline
	for _, c := range checks {
		if c.lesson.title = c.name; c.lesson.key != "" {
			lessons = append(lessons, c.lesson)
		}
	}
	return lessons
}

// seen words a flaw.
func seen(pointed []string, sentence words.ID, args ...words.Arg) *Reason {
	return &Reason{Phrase: words.New(sentence, args...), Pointed: pointed}
}

func (r *Reason) cutAfter(n int) *Reason {
	r.Cut = n
	return r
}
