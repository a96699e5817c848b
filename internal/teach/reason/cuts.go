package reason

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A cut lies between two columns. An x crosses it only to the right and an o
// only to the left, so the goal says exactly how many of each still have to.
type cut struct{ x, o int }

// cuts returns the cut on the left of each column, and last the right edge.
func (b *board) cuts() []cut {
	cuts := make([]cut, b.cols+1)
	for col := range b.cols {
		s := span{col, col}
		cuts[col+1] = cut{
			x: cuts[col].x + b.count(b.now, s, puzzle.X) - b.count(b.goal, s, puzzle.X),
			o: cuts[col].o - b.count(b.now, s, puzzle.O) + b.count(b.goal, s, puzzle.O),
		}
	}
	return cuts
}

func (b *board) count(cells []puzzle.Marker, s span, m puzzle.Marker) int {
	n := 0
	for row := range b.rows {
		for col := s.first; col <= s.last; col++ {
			if cells[row*b.cols+col] == m {
				n++
			}
		}
	}
	return n
}

// crowded finds the fewest columns, from an edge, that hold too many of the
// side that cannot leave them, or too few of the side that cannot come back.
func (b *board) crowded() *flaw {
	manyX, manyO := words.ID("reason.crowdedRight"), words.ID("reason.crowdedLeft")
	fewX, fewO := words.ID("reason.shortLeft"), words.ID("reason.shortRight")
	if b.turned {
		manyX, manyO, fewX, fewO = "reason.crowdedBottom", "reason.crowdedTop", "reason.shortTop", "reason.shortBottom"
	}
	cuts := b.cuts()
	for width := 1; 2*width <= b.cols; width++ {
		left, right := span{0, width - 1}, span{b.cols - width, b.cols - 1}
		switch {
		case cuts[right.first].x < 0:
			return b.tooMany(right, puzzle.X, manyX)
		case cuts[width].o < 0:
			return b.tooMany(left, puzzle.O, manyO)
		case cuts[width].x < 0:
			return b.tooFew(left, puzzle.X, fewX)
		case cuts[right.first].o < 0:
			return b.tooFew(right, puzzle.O, fewO)
		}
	}
	return nil
}

func (b *board) tooMany(s span, m puzzle.Marker, sentence words.ID) *flaw {
	crowd := b.within(s, func(i int) bool { return b.now[i] == m })
	return newFlaw(Crowded, b.names(crowd), sentence, "reason.thenCrowded", b.census(s, m)...)
}

func (b *board) tooFew(s span, m puzzle.Marker, sentence words.ID) *flaw {
	homes := b.within(s, func(i int) bool { return b.goal[i] == m })
	return newFlaw(Crowded, b.names(homes), sentence, "reason.thenShort", b.census(s, m)...)
}

// census fills {{.Lines}}, {{.Side}}, {{.Now}} and {{.Goal}}.
func (b *board) census(s span, m puzzle.Marker) []words.Arg {
	return []words.Arg{b.lines("Lines", s), side("Side", m), words.Int("Now", b.count(b.now, s, m)), words.Int("Goal", b.count(b.goal, s, m))}
}

// sealed finds the fewest columns, from an edge, that are unfinished although
// nothing more may cross into them, so that the gap cannot either.
func (b *board) sealed() *flaw {
	cuts, gap := b.cuts(), b.gap%b.cols
	for width := 1; width < b.cols; width++ {
		if right := b.cols - width; gap < right && cuts[right] == (cut{}) {
			if f := b.seal(span{right, b.cols - 1}, puzzle.X); f != nil {
				return f
			}
		}
		if gap >= width && cuts[width] == (cut{}) {
			if f := b.seal(span{0, width - 1}, puzzle.O); f != nil {
				return f
			}
		}
	}
	return nil
}

// seal words a span that the gap could enter only if one marker too many followed it.
func (b *board) seal(s span, incoming puzzle.Marker) *flaw {
	astray := b.within(s, b.astray)
	if len(astray) == 0 {
		return nil
	}
	return newFlaw(Sealed, b.names(astray), "reason.sealed", "reason.thenSealed", b.lines("Lines", s), side("Side", opponent(incoming)))
}
