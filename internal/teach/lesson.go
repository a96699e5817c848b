package teach

import (
	"slices"
	"sync"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A Lesson is one idea, and a position to try it on.
type Lesson struct {
	Key         string // stored in players' progress, so it never changes
	Title, Text words.Phrase
	Start       puzzle.Position
	Par         int // the fewest moves that win
	Within      int // if not 0, only a win in at most this many moves counts

	byMethod bool // its hints follow the method for a classic start, and not the checks
}

// An outline is a lesson as it is written down.
type outline struct {
	key         string
	title, text words.ID
	start       string
	par         int
}

// Ladder returns the lessons in the order to take them. The list is shared: do not change it.
func Ladder() []Lesson { return ladder() }

var ladder = sync.OnceValue(func() (all []Lesson) {
	for _, k := range Kinds() {
		all = append(all, k.lessons()...)
	}
	return all
})

func lessons(byMethod bool, outlines []outline) []Lesson {
	all := make([]Lesson, len(outlines))
	for i, o := range outlines {
		all[i] = o.lesson()
		all[i].byMethod = byMethod
	}
	return all
}

func (o outline) lesson() Lesson {
	p, err := puzzle.Parse(o.start)
	if err != nil {
		panic(err) // the starts are part of the program, and are tested
	}
	return Lesson{Key: o.key, Title: words.New(o.title), Text: words.New(o.text), Start: p, Par: o.par}
}

// FindLesson returns the lesson with a key, and its place on the ladder from 0.
func FindLesson(key string) (Lesson, int, bool) {
	i := slices.IndexFunc(Ladder(), func(l Lesson) bool { return l.Key == key })
	if i < 0 {
		return Lesson{}, 0, false
	}
	return Ladder()[i], i, true
}

// A Tip is a hint that keeps to what the lessons teach. The solver's shortest
// line does not: on 5×5 it leaves columns half swapped.
type Tip struct {
	Moves []puzzle.Move // the method's moves, up to the win
	Rule  words.Phrase  // the part of the method that gives the first of them
}

// Tip follows the method from p. It reports false if the method does not win
// from there, or if the lesson is not about it; the solver can then help.
func (l Lesson) Tip(p puzzle.Position) (Tip, bool) {
	if !l.byMethod {
		return Tip{}, false
	}
	var tip Tip
	for !p.Won() {
		moves, rule := subjectOf(p).method()
		if len(moves) == 0 {
			return Tip{}, false
		}
		if tip.Rule.IsZero() {
			tip.Rule = rule
		}
		tip.Moves = append(tip.Moves, moves[0])
		p = after(p, moves[0])
	}
	return tip, len(tip.Moves) > 0
}
