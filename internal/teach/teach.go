// Package teach is what the bot knows of how a person sees a puzzle: the checks
// that show a position to be lost, a short look ahead with them, the lessons, and
// the hints, reviews and explained answers built on those. What differs between
// kinds of puzzle is in each one's [Kind].
package teach

import (
	"context"
	"fmt"
	"sync"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Kind is all that the bot needs of a kind of puzzle, beyond the library.
type Kind struct {
	Name  string          // with which a position's full form begins
	Title words.ID        // its name for players
	First puzzle.Position // its smallest classic start
	Help  Help

	lessons func() []Lesson
	subject func(puzzle.Position) subject // nil for another kind's position
}

// Help is a kind's page of the help, with an example.
type Help struct {
	Button, Text, Does words.ID
	Start              puzzle.Position
	Move               puzzle.Move
}

// Kinds is the list of the kinds of puzzle. It is shared: do not change it.
func Kinds() []Kind { return kinds() }

var kinds = sync.OnceValue(func() []Kind { return []Kind{gridKind(), coinKind()} })

// A subject is a position, with all that is known about its kind of puzzle.
type subject interface {
	// flaw returns the simplest check that holds, or nil.
	flaw() *Reason
	// options lists the legal moves that a player would think about.
	options() []puzzle.Move
	// method returns the moves that the method for a classic start allows, and the rule that gives them.
	method() ([]puzzle.Move, words.Phrase)
	// patience is how long a hint may search for a shorter win than the one it has.
	patience() time.Duration
	// plan recognises a method by what a line does, so it needs no word from
	// the solver, and also knows a player's own game or a mirror image.
	plan(line []puzzle.Move) (plan, bool)

	// Each of these is the function of that name.
	classic(larger int) (puzzle.Position, error)
	tooLarge() error
	follows(ctx context.Context, s *solver.Solver, p puzzle.Position) (bool, error)
	explain(v *words.Voice, method solver.Method, r solver.Result) []Section
	playedFrom(r solver.Result) puzzle.Position
}

// as fills in a [Kind]'s subject, for positions of type P.
func as[P puzzle.Position](wrap func(P) subject) func(puzzle.Position) subject {
	return func(p puzzle.Position) subject {
		if own, ok := p.(P); ok {
			return wrap(own)
		}
		return nil
	}
}

func subjectOf(p puzzle.Position) subject {
	for _, k := range Kinds() {
		if s := k.subject(p); s != nil {
			return s
		}
	}
	panic(fmt.Sprintf("teach: %T is no known kind of puzzle", p))
}

// Classic returns the classic start that has p's rules, and is some sizes larger.
func Classic(p puzzle.Position, larger int) (puzzle.Position, error) {
	return subjectOf(p).classic(larger)
}

// TooLarge refuses a position that a phone cannot show.
func TooLarge(p puzzle.Position) error { return subjectOf(p).tooLarge() }

// after returns the position after a move that is known to be legal.
func after(p puzzle.Position, m puzzle.Move) puzzle.Position {
	next, _ := p.Play(m)
	return next
}
