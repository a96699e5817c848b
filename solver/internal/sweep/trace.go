package sweep

import (
	"slices"

	"leapfrog/solver/internal/board"
)

// A tracer finds what a flank does to serve given crossings.
type tracer struct {
	*flank
	failed table // by pair: the largest budget that was not enough
	stack  []move
	path   []move // last move first
}

// trace returns the column's edges for the crossings in word, and the word
// that they leave for the automaton behind. Serving it costs the flank no more
// than cost in all. It returns nothing if the meter stops.
func (f *flank) trace(word []symbol, cost int32) (edges []edge, inner []symbol) {
	t := tracer{flank: f}
	defer t.failed.free(f.meter)
	t.search(f.origin(), word, cost-f.base())
	for _, m := range slices.Backward(t.path) {
		e := f.column.edges[m.edge]
		edges = append(edges, e)
		if e.crosses[f.side] {
			inner = append(inner, m.inner)
		}
	}
	return edges, inner
}

func (t *tracer) search(p pair, word []symbol, budget int32) bool {
	if t.bound(p) > budget || !t.meter.Tick() {
		return false
	}
	if p.state == 0 {
		return true
	}
	key := uint64(t.index(p))
	if most, ok := t.failed.get(key); ok && budget <= most {
		return false
	}
	mark := len(t.stack)
	t.stack = t.appendMoves(t.stack, p, budget)
	for i, end := mark, len(t.stack); i < end; i++ {
		m, rest := t.stack[i], word
		if sym, crosses := t.outer(m); crosses {
			if sym != word[0] {
				continue
			}
			rest = word[1:]
		}
		if t.search(m.to, rest, budget-m.cost) {
			t.path = append(t.path, m)
			return true
		}
	}
	t.stack = t.stack[:mark]
	t.failed.put(t.meter, key, budget)
	return false
}

// costOf returns what a word costs the automaton's columns.
func (a *automaton) costOf(word []symbol) int32 {
	node, cost := a.start, a.cost
	for _, sym := range word {
		x := a.arc(node, sym)
		node, cost = x.to, cost+x.cost
	}
	return cost
}

// weave follows the gap through each column's edges, starting in column col.
func weave(edges [][]edge, col int) board.Line {
	next := func() edge {
		e := edges[col][0]
		edges[col] = edges[col][1:]
		return e
	}
	var line board.Line
	for len(edges[col]) > 0 {
		e, way := next(), west
		if e.crosses[east] {
			way = east
		}
		for e.crosses[way] {
			col += 2*int(way) - 1
			e = next()
		}
		line = append(line, int(e.row)*len(edges)+col)
	}
	return line
}
