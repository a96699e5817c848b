package draw

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// released is what package render has promised to keep byte for byte, where
// that differs from what players see. It is always in English.
type released interface {
	releasedBoard() string
	releasedWords() string
	releasedTitle() string
	releasedGoal() string
	releasedRule() string
}

// ReleasedBoard is render.Board: no marks and no goal, but a compass or a legend.
func ReleasedBoard(p puzzle.Position) string { return viewOf(p, Marks{}).releasedBoard() }

// ReleasedLettered is render.Lettered: [Lettered] with a compass, if it fits.
func ReleasedLettered(g puzzle.Grid, letters map[puzzle.Cell]byte) string {
	board := gridView{Grid: g}
	s := board.lettered(max(board.width(), phoneWidth), letters)
	if compass := [...]string{"    N", "  W + E", "    S"}; board.width()+len(compass[1]) <= phoneWidth {
		for i, part := range compass {
			copy(s.line(1 + i)[board.width():], part)
		}
	}
	return s.String()
}

// ReleasedWords is render.Words, which names every cell however long that is.
func ReleasedWords(p puzzle.Position) string { return viewOf(p, Marks{}).releasedWords() }

// ReleasedTitle is render.Title, which counts coins but not places.
func ReleasedTitle(p puzzle.Position) string { return viewOf(p, Marks{}).releasedTitle() }

// ReleasedGoal is render.Goal, which speaks of swapping the sides.
func ReleasedGoal(p puzzle.Position) string { return viewOf(p, Marks{}).releasedGoal() }

// ReleasedRule is render.Rule, which goes by the compass.
func ReleasedRule(p puzzle.Position) string { return viewOf(p, Marks{}).releasedRule() }

func (g gridView) releasedBoard() string { return ReleasedLettered(g.Grid, nil) }
func (g gridView) releasedWords() string {
	return g.describe(words.English(), "render.gridRows", "render.gridColumns", g.namedRow)
}

func (g gridView) releasedTitle() string { return g.title(words.English()) }

func (g gridView) releasedGoal() string {
	return words.English().Say(g.byShape("render.swapRow", "render.swapColumn", "render.swapGrid"))
}

func (g gridView) releasedRule() string {
	return g.ruleGoing(words.English(), g.byShape("render.compassRow", "render.compassColumn", "render.compassGrid"))
}

func (c coinView) releasedBoard() string {
	var board string
	switch {
	case c.Ring():
		board = c.ring()
	case 2*c.Places()-1 <= phoneWidth:
		board = c.row(2)
	default:
		board = c.row(1)
	}
	return joinLines(board, Legend(words.English(), ASCII, c.Coins, Marks{}))
}

func (c coinView) releasedWords() string { return c.spoken(words.English()) }
func (c coinView) releasedTitle() string { return c.coinCount(words.English()) }
func (c coinView) releasedGoal() string  { return c.goal(words.English()) }
func (c coinView) releasedRule() string  { return c.rule(words.English()) }
