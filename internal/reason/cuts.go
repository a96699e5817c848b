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
// side that cannot leave them.
func (b *board) crowded() *flaw {
	tooManyX, tooManyO := words.ID("reason.crowdedRight"), words.ID("reason.crowdedLeft")
	if b.turned {
		tooManyX, tooManyO = "reason.crowdedBottom", "reason.crowdedTop"
	}
	cuts := b.cuts()
	for width := 1; width < b.cols; width++ {
		switch {
		case cuts[b.cols-width].x < 0:
			return b.crowd(span{b.cols - width, b.cols - 1}, puzzle.X, tooManyX)
		case cuts[width].o < 0:
			return b.crowd(span{0, width - 1}, puzzle.O, tooManyO)
		}
	}
	return nil
}

func (b *board) crowd(s span, m puzzle.Marker, sentence words.ID) *flaw {
	crowd := b.within(s, func(i int) bool { return b.now[i] == m })
	return newFlaw(Crowded, b.names(crowd), sentence, "reason.thenCrowded",
		b.lines("Lines", s), side("Side", m), words.Int("Now", len(crowd)), words.Int("Room", b.count(b.goal, s, m)))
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
