// Package lesson holds the ladder of lessons, and the method that they teach.
package lesson

import (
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
}

// Ladder returns the lessons in the order to take them.
func Ladder() []Lesson {
	return []Lesson{
		lesson("step", "lesson.stepTitle", "lesson.stepText", "oxo/o_o/xxx", 4),
		lesson("jump", "lesson.jumpTitle", "lesson.jumpText", "x_o", 3),
		lesson("jam", "lesson.jamTitle", "lesson.jamText", "_xoxoxo", 9),
		lesson("choose", "lesson.chooseTitle", "lesson.chooseText", "xx_oo", 8),
		lesson("frogs", "lesson.frogsTitle", "lesson.frogsText", "xxx_ooo", 15),
		lesson("column", "lesson.columnTitle", "lesson.columnText", "x/x/_/o/o", 8),
		lesson("3x3", "lesson.threeTitle", "lesson.threeText", "xxx/x_o/ooo", 11),
		lesson("5x5", "lesson.fiveTitle", "lesson.fiveText", "xxxxx/xxxxx/xx_oo/ooooo/ooooo", 45),
		lesson("save", "lesson.saveTitle", "lesson.saveText", "xxx/x_o/ooo", 11).inPar(),
		lesson("stack", "lesson.stackTitle", "lesson.stackText", "121121", 2),
		lesson("ends", "lesson.endsTitle", "lesson.endsText", "12110111", 3),
		lesson("eight", "lesson.eightTitle", "lesson.eightText", "11111111", 4),
		lesson("even", "lesson.evenTitle", "lesson.evenText", "111111111111", 6),
	}
}

func lesson(key string, title, text words.ID, start string, par int) Lesson {
	p, err := puzzle.Parse(start)
	if err != nil {
		panic(err) // the starts are part of the program, and are tested
	}
	return Lesson{Key: key, Title: words.New(title), Text: words.New(text), Start: p, Par: par}
}

func (l Lesson) inPar() Lesson {
	l.Within = l.Par
	return l
}
