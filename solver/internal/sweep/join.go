package sweep

// A join searches the middle column with the automata on both its sides.
type join struct {
	flanks [2]*flank
	known  table  // by place: a number of steps that no win from there can beat
	turns  []turn // a stack
	path   []turn // the win, last move first
}

// A place is a state of the middle column, with each side's node.
type place struct {
	nodes [2]int32
	state int32
}

// A turn is an edge of the middle column with the automata's answers to it.
type turn struct {
	to    place
	steps int32
	bound int32     // steps, plus the least that must follow
	edge  int32     // in the column
	inner [2]symbol // by side: what its automaton read, if the edge crosses there
}

func (j *join) origin() place {
	return place{[2]int32{j.flanks[west].start, j.flanks[east].start}, j.flanks[west].column.start()}
}

func (j *join) bound(p place) int32 {
	return max(j.flanks[west].bound(pair{p.nodes[west], p.state}), j.flanks[east].bound(pair{p.nodes[east], p.state}))
}

// search looks for a win from p in at most budget steps. It returns the steps
// of the one it finds, or else a bound that is more than the budget.
func (j *join) search(p place, budget int32) int32 {
	if p.state == 0 {
		return 0
	}
	w := j.flanks[west]
	key := uint64(w.index(pair{p.nodes[west], p.state}))<<32 | uint64(p.nodes[east])
	if bound, ok := j.known.get(key); ok && bound > budget {
		return bound
	}
	if !w.meter.Tick() {
		return never
	}
	mark := len(j.turns)
	best := j.pushTurns(p, budget)
	for i, end := mark, len(j.turns); i < end; i++ {
		t := j.turns[i]
		steps := t.steps + j.search(t.to, budget-t.steps)
		if steps <= budget {
			j.path = append(j.path, t)
			j.turns = j.turns[:mark]
			return steps
		}
		best = min(best, steps)
	}
	j.turns = j.turns[:mark]
	j.known.put(w.meter, key, best)
	return best
}

// pushTurns stacks the moves from p that may win within budget, most promising
// first, and returns the least bound among the others.
func (j *join) pushTurns(p place, budget int32) int32 {
	mark, best := len(j.turns), int32(never)
	push := func(t turn) {
		if t.bound = t.steps + j.bound(t.to); t.bound > budget {
			best = min(best, t.bound)
			return
		}
		j.turns = append(j.turns, t)
		for i := len(j.turns) - 1; i > mark && j.turns[i-1].bound > t.bound; i-- {
			j.turns[i-1], j.turns[i] = t, j.turns[i-1]
		}
	}
	c := j.flanks[west].column
	for i := c.states[p.state].first; i < c.states[p.state].last; i++ {
		e := c.edges[i]
		t := turn{to: place{p.nodes, e.to}, steps: int32(e.steps), edge: i}
		switch {
		case e.crosses[west] && e.crosses[east]:
			a, b := j.flanks[west].arc(p.nodes[west], near(e.row)), j.flanks[east].arc(p.nodes[east], near(e.row))
			if a.to != 0 && b.to != 0 {
				t.to.nodes, t.steps, t.inner = [2]int32{a.to, b.to}, a.steps+b.steps, [2]symbol{near(e.row), near(e.row)}
				push(t)
			}
		case e.crosses[west] || e.crosses[east]:
			s := west
			if e.crosses[east] {
				s = east
			}
			for step, sym := range [...]symbol{far(e.row), near(e.row)} {
				if a := j.flanks[s].arc(p.nodes[s], sym); a.to != 0 {
					t.to.nodes[s], t.steps, t.inner[s] = a.to, a.steps+int32(step), sym
					push(t)
				}
			}
		default:
			push(t)
		}
	}
	return best
}
