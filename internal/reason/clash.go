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
	if !all.fits(b, width) {
		return nil
	}
	for col := 1; col < b.cols; col++ {
		if width > col && width > b.cols-col {
			continue // the same as at a lesser width
		}
		leftNeed := func(width int) need { return all.need(b, span{max(col-width, 0), col - 1}, false) }
		rightNeed := func(width int) need { return all.need(b, span{col, min(col+width, b.cols) - 1}, true) }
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

// need plays a strip in every way up to the next crossing of its left or right cut.
func (all *strips) need(b *board, s span, onLeft bool) need {
	t, now := all.of(b, s)
	n, seen := need{span: s}, map[state]bool{}
	var explore func(state)
	explore = func(s state) {
		for m, after := range t.next(s) {
			switch {
			case all.effort < 0:
				n.rows = ^uint32(0)
			case onLeft && m.left || !onLeft && m.right:
				if n.rows>>m.row&1 == 0 && t.mayFinish(after) {
					n.rows |= 1 << m.row
				}
			case !seen[after] && t.mayFinish(after):
				seen[after] = true
				all.effort--
				explore(after)
			}
		}
	}
	explore(now)
	return n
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
	return newFlaw(Clash, pointed, sentence, "reason.thenClash", side("Side", crosser),
		words.Text("First", b.columnLabel(left.last)), words.Text("Last", b.columnLabel(right.first)),
		b.lines("Near", spans[0]), words.Or("NearAt", rows[0]), b.lines("Far", spans[1]), words.Or("FarAt", rows[1]))
}
