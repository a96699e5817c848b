package method

import "slices"

// A route is the order in which the weave visits the columns.
type route struct {
	phases map[int]int // by column
	visits []visit
}

type visit struct {
	col   int
	turns int // the fewest that it must have had, off the middle row, when the gap leaves
}

func (r *route) at() int { return r.visits[len(r.visits)-1].col }

func newRoute(phases map[int]int) route { return route{phases: phases, visits: []visit{{col: 0}}} }

// visit goes on to some columns. A new one takes the other phase than the one
// before it, which is what lets a crossing between the two save a step.
func (r *route) visit(cols ...int) {
	for _, col := range cols {
		if _, ok := r.phases[col]; !ok {
			r.phases[col] = 1 - r.phases[r.at()]
		}
		r.visits = append(r.visits, visit{col: col})
	}
}

// jumpTo visits every other column as far as col.
func (r *route) jumpTo(col int) {
	for r.at() < col {
		r.visit(r.at() + 2)
	}
	for r.at() > col {
		r.visit(r.at() - 2)
	}
}

// standardRoute keeps to the odd columns and then to the even ones. The smallest
// boards need other openings.
func standardRoute(m int) route {
	switch {
	case m <= 2:
		return oddThenEven(m, 1, map[int]int{0: 0, -1: 1})
	case m == 3:
		return oddThenEven(m, -1, map[int]int{0: 0})
	}
	return oddThenEven(m, 1, map[int]int{0: 1})
}

// oddThenEven is a route of which only two crossings are steps. It sets out to
// the east if side is 1, and to the west if it is -1.
func oddThenEven(m, side int, phases map[int]int) route {
	r := newRoute(phases)
	r.visit(side)
	r.swing(side, 1, m)
	r.jumpTo(-side)
	r.visit(0)
	r.swing(1, 2, m)
	r.jumpTo(0)
	return r
}

// swing turns round once at every other column from first to last, on each side
// of the middle. It changes sides each time, going outwards and then back in.
func (r *route) swing(side, first, last int) {
	var out []int
	for col := first; col <= last; col, side = col+2, -side {
		out = append(out, side*col)
	}
	for _, col := range out {
		r.jumpTo(col)
	}
	for _, col := range slices.Backward(out) {
		r.jumpTo(-col)
	}
}

// classicRoute may jump only over the other colour, so the odd and the even
// columns must keep pace. It spreads out as in Frogs and Toads, goes once round
// the board, and comes home by the way that it went out. It has no route for 5×5.
func classicRoute(m int) route {
	if m == 1 {
		return oddThenEven(m, 1, map[int]int{0: 1})
	}
	r := newRoute(map[int]int{0: m / 2 % 2})
	for reach := 1; reach < m; reach++ {
		side := 1 - 2*((m-reach)&1) // so that the last step goes west
		from := len(r.visits) - 1
		r.jumpTo(side * (reach - 1))
		for i := from; i < len(r.visits); i++ {
			r.visits[i].turns = reach - 2 // to have the right colour when it is jumped over
		}
		r.visit(side * reach)
	}
	home := slices.Clone(r.visits)

	r.visit(-m, 1-m)
	r.jumpTo(m - 3)
	r.visit(m-2, m-1, m, m-1, m-2, m-1, m-2)
	// A detour into each column that is passed lets the two sets change places.
	for col := m - 4; col > -m; col -= 2 {
		r.visit(col, col+1)
		if col > 2-m {
			r.visit(col)
		}
	}
	for _, v := range slices.Backward(home) {
		r.visit(v.col)
	}
	return r
}
