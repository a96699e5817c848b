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

var ladder = sync.OnceValue(func() []Lesson {
	save := outline{"save", "lesson.saveTitle", "lesson.saveText", "x_o/oox/xxo", 6}.lesson()
	save.Within = save.Par
	return slices.Concat(
		lessons(true, []outline{
			{"step", "lesson.stepTitle", "lesson.stepText", "oxo/o_o/xxx", 4},
			{"jump", "lesson.jumpTitle", "lesson.jumpText", "x_o", 3},
			{"jam", "lesson.jamTitle", "lesson.jamText", "_xoxoxo", 9},
			{"choose", "lesson.chooseTitle", "lesson.chooseText", "xx_oo", 8},
			{"frogs", "lesson.frogsTitle", "lesson.frogsText", "xxx_ooo", 15},
			{"column", "lesson.columnTitle", "lesson.columnText", "x/x/_/o/o", 8},
			{"3x3", "lesson.threeTitle", "lesson.threeText", "xxx/x_o/ooo", 11},
			{"5x5", "lesson.fiveTitle", "lesson.fiveText", "xxxxx/xx_oo/ooooo", 20},
		}),
		lessons(false, append(lessonsOf(gridChecks()), outline{"ahead", "lesson.aheadTitle", "lesson.aheadText", "oooxo/xoo_x/xxxox", 6})),
		[]Lesson{save},
		lessons(true, []outline{
			{"stack", "lesson.stackTitle", "lesson.stackText", "121121", 2},
			{"ends", "lesson.endsTitle", "lesson.endsText", "1211111", 3},
			{"eight", "lesson.eightTitle", "lesson.eightText", "11111111", 4},
			{"even", "lesson.evenTitle", "lesson.evenText", "111111111111", 6},
		}),
		lessons(false, lessonsOf(coinChecks())),
	)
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
