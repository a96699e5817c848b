package reason

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A need is what some columns ask of the next crossing at one of their cuts.
type need struct {
	span
	rows uint32 // a bit for each row where it may leave them able to finish
}

// clash finds a cut whose two sides, each up to some width, need the next
// crossing on different rows.
func (all *strips) clash(b *board, width int) *flaw {
	for col := 1; col < b.cols; col++ {
		if width > col && width > b.cols-col {
			continue // the same as at a lesser width
		}
		leftNeed := func(width int) need { return all.need(b, span{max(col-width, 0), col - 1}, rightEdge) }
		rightNeed := func(width int) need { return all.need(b, span{col, min(col+width, b.cols) - 1}, leftEdge) }
		left, right := leftNeed(width), rightNeed(width)
		if !left.clashes(right) {
			continue
		}
		// Name no more columns than it takes.
		for less := width - 1; less > 0; less-- {
			if n := leftNeed(less); n.clashes(right) {
				left = n
			}
			if n := rightNeed(less); n.clashes(left) {
				right = n
			}
		}
		return b.clash(left, right)
	}
	return nil
}

// clashes is false for a need of no rows: those columns are finished or tangled.
func (n need) clashes(other need) bool {
	return n.rows != 0 && other.rows != 0 && n.rows&other.rows == 0
}

func (all *strips) need(b *board, s span, at edge) need {
	t, now := all.of(b, s)
	if !t.mayFinish(now) {
		return need{span: s}
	}
	return need{s, t.doors(now, at)}
}

// doors plays a strip in every way up to the next crossing at one of its edges,
// and returns the rows of the crossings after which it may still finish.
func (t *strip) doors(s state, at edge) uint32 {
	rows, known := t.knownDoors[at][s.key()]
	if known {
		return rows
	}
	*t.effort--
	if *t.effort < 0 {
		return ^uint32(0)
	}
	for m, after := range t.next(s) {
		switch {
		case m.crosses[at] && rows>>m.row&1 == 0 && t.mayFinish(after):
			rows |= 1 << m.row
		case !m.crosses[at] && t.mayFinish(after):
			rows |= t.doors(after, at)
		}
	}
	t.knownDoors[at][s.key()] = rows
	return rows
}

// clash words two needs, that of the gap's side first, and points at the cells
// beside the cut where each would have the crossing.
func (b *board) clash(left, right need) *flaw {
	var pointed []string
	rowsOf := func(n need, col int) (labels []string) {
		for row := range b.rows {
			if n.rows>>row&1 == 1 {
				labels, pointed = append(labels, b.rowLabel(row)), append(pointed, b.name(row*b.cols+col))
			}
		}
		return labels
	}
	spans, rows, crosser := []span{left.span, right.span}, [][]string{rowsOf(left, left.last), rowsOf(right, right.first)}, puzzle.O
	if b.gap%b.cols > left.last {
		slices.Reverse(spans)
		slices.Reverse(rows)
		crosser = puzzle.X
	}
	sentence := words.ID("reason.columnsClash")
	if b.turned {
		sentence = "reason.rowsClash"
	}
	near, far := b.lines("Near", spans[0]), b.lines("Far", spans[1])
	phrase := words.New(sentence, side("Side", crosser), near, words.Or("NearAt", rows[0]), far, words.Or("FarAt", rows[1]),
		words.Text("First", b.columnLabel(left.last)), words.Text("Last", b.columnLabel(right.first)))
	return &flaw{Reason{Clash, phrase, pointed}, words.New("reason.thenClash", near, far)}
}
