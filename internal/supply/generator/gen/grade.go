package main

// A grade holds the exact measures of a position that can be won.
type grade struct {
	chance  uint64 // that random play wins, out of certain
	par     uint8  // the length of the shortest win
	longest uint8  // the length of the longest
	choices uint8  // moves to choose from at the start
}

// certain is a chance of 1. Whole numbers add up the same in any order and on
// any processor, so the table does too.
const certain = 1 << 60

// with adds a move that leads to a position graded next. Once every move is
// in, the chance is still to be divided by the number of choices.
func (g grade) with(next grade) grade {
	if g.par == 0 || next.par+1 < g.par {
		g.par = next.par + 1
	}
	g.longest = max(g.longest, next.longest+1)
	g.chance += next.chance
	return g
}

// odds returns n where random play wins about one game in n.
func (g grade) odds() uint64 { return certain / max(g.chance, 1) }
