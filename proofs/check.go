package main

// unit is what a step costs. A jump costs nothing.
const unit = 256

// A certificate claims that no win on a square board takes fewer than so many moves.
type certificate struct {
	size, moves int
	classic     bool
	prices      [][]int32 // by cut, from the west edge to the middle; then by sign, from 1
}

// sign numbers the crossings of a cut, from 1. The kinds are a jump over the
// column to the cut's west, a step, and a jump over the column to its east.
func sign(size, made, row, kind int) int16 { return int16(1 + (made*size+row)*3 + kind) }

// proves reports whether every way on which the columns agree costs too much.
func (c certificate) proves() bool {
	n, m := c.size, c.size/2
	slack := int32(2*(c.moves-1)-4*m*(m+1)*(m+1)) * unit
	var columns []graph
	for col := range n {
		g, least := c.column(col)
		columns, slack = append(columns, g), slack-least
	}
	west, spent := graph{nil}, []int32{0} // the least excess of the first few columns
	for col, g := range columns {
		limit := slack / 2 // as a win can be turned half a circle
		if col >= m {
			limit = slack - spent[n-1-col]
		}
		joined, cost := join(west, g, limit-spent[col])
		if spent = append(spent, spent[col]+cost); spent[col+1] > limit {
			return true
		}
		west, _ = merge(joined, limit-spent[col+1])
	}
	return false
}

// column returns all that can happen in one column, if its neighbours oblige.
func (c certificate) column(col int) (graph, int32) {
	type view struct{ xs, gap, w, e int } // a bit for each x, the gap's row, and the crossings made on each side
	n, m := c.size, c.size/2
	west, east := -3, n+2 // where the gap is when it is outside
	start, goal := view{1<<m - 1, m, 0, 0}, view{1<<n - 2<<m, m, 2 * min(col, n-col), 2 * min(col+1, n-col-1)}
	if col < m {
		start.xs, start.gap, goal.gap = start.xs|1<<m, east, east
	} else if col > m {
		goal.xs, start.gap, goal.gap = goal.xs|1<<m, west, west
	}
	price := func(cut int, s int16) int32 { // of a crossing, for the column to its west
		if i := int(s) - 1; i >= 0 && cut > m {
			return int32(i%3%2*unit) - c.prices[n-cut][i/(3*n)*3*n+3*n-1-i%(3*n)]
		} else if i >= 0 {
			return c.prices[cut][i]
		}
		return 0
	}
	return build(start, never, func(v view, _ int32, add func(view, arc)) {
		move := func(to view, steps int, w, e int16) {
			if to.w <= goal.w && to.e <= goal.e {
				add(to, arc{west: w, east: e, cost: int32(steps*unit) + price(col+1, e) - price(col, w)})
			}
		}
		if v == goal {
			add(v, arc{east: end})
			return
		}
		for r := range n {
			x, d := v.xs>>r&1, r-v.gap
			for k := range 2 {
				switch {
				case d == 0: // an x comes in from the west, or an o from the east
					move(view{v.xs | 1<<r, west, v.w + 1, v.e}, k, sign(n, v.w, r, k), 0)
					move(view{v.xs, east, v.w, v.e + 1}, 0, 0, sign(n, v.e, r, k+1))
				case v.gap == west && x == 0: // an o leaves
					move(view{v.xs, r, v.w + 1, v.e}, k, sign(n, v.w, r, k), 0)
				case v.gap == east && x == 1: // an x leaves
					move(view{v.xs ^ 1<<r, r, v.w, v.e + 1}, 0, 0, sign(n, v.e, r, k+1))
				}
			}
			switch {
			case v.gap == west && (!c.classic || x == 1), v.gap == east && (!c.classic || x == 0): // one jumps over
				move(view{v.xs, west + east - v.gap, v.w + 1, v.e + 1}, 0, sign(n, v.w, r, 2), sign(n, v.e, r, 0))
			case d == 0 || d*d > 4 || (d < 0) != (x == 1):
			case d*d == 1 || !c.classic || v.xs>>(r-d/2)&1 != x: // one moves along
				move(view{v.xs ^ x<<r ^ x<<v.gap, r, v.w, v.e}, d&1, 0, 0)
			}
		}
	})
}
