package teach

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// tooManyCrossed: more x's are right of a cut, or more o's left of it, than the goal has there.
func tooManyCrossed() check[*board] {
	return check[*board]{
		name: "check.crossed", tip: "check.crossedTip", find: (*board).tooManyCrossed,
		lesson: outline{key: "crossed", text: "lesson.crossedText", start: "oxo/oxx/x_o", par: 5},
	}
}

// It speaks of the narrower side of the cut, which is the quicker to count.
func (b *board) tooManyCrossed() *Reason {
	for width := 1; 2*width < len(b.cuts); width++ {
		left, right := span{0, width - 1}, span{b.cols - width, b.cols - 1}
		switch {
		case b.cuts[right.first].x < 0:
			return b.miscount(right, puzzle.X, "reason.crowdedRight")
		case b.cuts[width].o < 0:
			return b.miscount(left, puzzle.O, "reason.crowdedLeft")
		case b.cuts[width].x < 0:
			return b.miscount(left, puzzle.X, "reason.shortLeft")
		case b.cuts[right.first].o < 0:
			return b.miscount(right, puzzle.O, "reason.shortRight")
		}
	}
	return nil
}

func (b *board) miscount(s span, m puzzle.Marker, sentence words.ID) *Reason {
	held := b.within(s, func(i int) bool { return b.now[i] == m })
	return seen(b.names(held...), sentence, s.named(), marker("Side", m),
		words.Int("Now", len(held)), words.Int("Goal", b.count(b.goal, s, m))).cutAfter(s.edge())
}
