package reason

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// strips keeps the strips of one board, turned one way.
type strips struct {
	made   map[span]*strip
	effort int
}

// of returns the strip of a span, and its view of b.
func (all *strips) of(b *board, s span) (*strip, state) {
	t := all.made[s]
	if t == nil {
		t = b.newStrip(s, &all.effort)
		if s.width() > 1 {
			left, _ := all.of(b, span{s.first, s.last - 1})
			right, _ := all.of(b, span{s.first + 1, s.last})
			t.halves = []*strip{left, right}
		}
		all.made[s] = t
	}
	return t, t.stateOf(b, b.now)
}

// flaw plays the strips of one width. One with all the columns would be a blind
// search, and would point at nothing.
func (all *strips) flaw(b *board, width int) *flaw {
	if all.effort <= 0 || width >= b.cols || width*b.rows > stripCells {
		return nil
	}
	if width <= widestTangle {
		if f := all.tangled(b, width); f != nil {
			return f
		}
	}
	return all.clash(b, width)
}

// tangled finds some columns that cannot be finished, whatever the others do.
func (all *strips) tangled(b *board, width int) *flaw {
	// From the edges inwards, as there is more to say about a strip at an edge.
	for n := range b.cols - width + 1 {
		first := n / 2
		if n%2 == 1 {
			first = b.cols - width - n/2
		}
		if t, now := all.of(b, span{first, first + width - 1}); !t.mayFinish(now) {
			return b.tangle(t, now)
		}
	}
	return nil
}

// tangle words a strip that cannot be finished. At an edge, the usual cause is
// that the gap has just one visit left.
func (b *board) tangle(t *strip, now state) *flaw {
	left, right := t.cuts(now)
	crossings, leaver := right.x+right.o, puzzle.X
	if t.first > 0 {
		crossings, leaver = left.x+left.o, puzzle.O
	}
	args := []words.Arg{b.lines("Lines", t.span), side("Leaver", leaver)}
	sentence := words.ID("reason.tangled")
	switch {
	case t.first > 0 && t.last < b.cols-1:
	case crossings == 2 && now.gap < 0:
		sentence = "reason.oneVisit"
	case crossings == 1 && now.gap >= 0:
		sentence = "reason.lastVisit"
		if t.width() == 1 {
			if pointed, block := b.block(b.within(t.span, always)); pointed != nil {
				return newFlaw(Blocked, pointed, "reason.blockedAtEdge", "reason.thenBlocked", append(args, block...)...)
			}
		}
	}
	pointed := b.within(t.span, b.astray)
	if len(pointed) == 0 {
		pointed = b.within(t.span, always)
	}
	return newFlaw(Tangled, b.names(pointed), sentence, "reason.thenTangled", args...)
}

func always(int) bool { return true }
