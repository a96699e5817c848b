package sweep

// A join searches the middle column with the automata on both its sides.
type join struct {
	flanks [2]*flank
	known  table  // by place: a cost that no win from there can beat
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
	cost  int32
	bound int32     // cost, plus the least that must follow
	edge  int32     // in the column
	inner [2]symbol // by side: what its automaton read, if the edge crosses there
}

func (j *join) origin() place {
	return place{[2]int32{j.flanks[west].start, j.flanks[east].start}, j.flanks[west].column.start()}
}

func (j *join) bound(p place) int32 {
	return max(j.flanks[west].bound(pair{p.nodes[west], p.state}), j.flanks[east].bound(pair{p.nodes[east], p.state}))
}

// search looks for a win from p that costs at most budget. It returns the
// cost of the one it finds, or else a bound that is more than the budget.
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
		cost := t.cost + j.search(t.to, budget-t.cost)
		if cost <= budget {
			j.path = append(j.path, t)
			j.turns = j.turns[:mark]
			return cost
		}
		best = min(best, cost)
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
		if t.bound = t.cost + j.bound(t.to); t.bound > budget {
			best = min(best, t.bound)
			return
		}
		j.turns = append(j.turns, t)
		for i := len(j.turns) - 1; i > mark && j.turns[i-1].bound > t.bound; i-- {
			j.turns[i-1], j.turns[i] = t, j.turns[i-1]
		}
	}
	c := j.flanks[west].column
	from := &c.states[p.state]
	for i := from.first; i < from.last; i++ {
		e := c.edges[i]
		t := turn{to: place{p.nodes, e.to}, cost: e.cost, edge: i}
		switch {
		case e.cost > budget:
			best = min(best, e.cost)
		case e.crosses[west] && e.crosses[east]:
			a, b := j.flanks[west].arc(p.nodes[west], near(e.row)), j.flanks[east].arc(p.nodes[east], near(e.row))
			if a.to != 0 && b.to != 0 {
				t.to.nodes, t.inner = [2]int32{a.to, b.to}, [2]symbol{near(e.row), near(e.row)}
				t.cost += a.cost + c.toll(from, west, e.row).over + b.cost + c.toll(from, east, e.row).over
				push(t)
			}
		case e.crosses[west] || e.crosses[east]:
			s := west
			if e.crosses[east] {
				s = east
			}
			toll := c.toll(from, s, e.row)
			for k, sym := range [...]symbol{far(e.row), near(e.row)} {
				if a := j.flanks[s].arc(p.nodes[s], sym); a.to != 0 {
					t.to.nodes[s], t.cost, t.inner[s] = a.to, e.cost+a.cost+[...]int32{toll.jump, toll.step}[k], sym
					push(t)
				}
			}
		default:
			push(t)
		}
	}
	return best
}
