package sweep

import "leapfrog/solver/internal/meter"

// edgesPerNode is how many edges of a column are about a node's work to read.
const edgesPerNode = 16

// An exchange holds the columns in the form in which a [market] reads them.
type exchange struct {
	traders       []trader
	behind, ahead []float64 // by state, for one column at a time
	bytes         int
}

// A trader is a column, with its edges sorted into kinds: a jump along it, a
// step, each way in or out, and each way over it.
type trader struct {
	*column
	goods        []good    // by edge
	first        [3]int    // the first kind that crosses the west cut, the east cut, and both
	weight, flow []float64 // by kind
}

type good struct{ to, kind int32 }

// newExchange returns nil if the meter refuses the memory.
func newExchange(m *meter.Meter, columns []*column) *exchange {
	x, largest := &exchange{}, 0
	take := func(bytes int) bool {
		x.bytes += bytes
		return m.Take(bytes)
	}
	for _, c := range columns {
		t := trader{column: c, first: [3]int{2, 2 + c.crossings(west), 2 + c.crossings(west) + c.crossings(east)}}
		kinds := t.first[2] + c.crossings(west)*c.crossings(east)/c.rows
		if !take(bytesOf[good](len(c.edges)) + 2*bytesOf[float64](kinds)) {
			return nil
		}
		t.goods, t.weight, t.flow = make([]good, len(c.edges)), make([]float64, kinds), make([]float64, kinds)
		for i := range c.states {
			s := &c.states[i]
			for j := s.first; j < s.last; j++ {
				t.goods[j] = good{c.edges[j].to, int32(t.kindOf(s, c.edges[j]))}
			}
		}
		x.traders, largest = append(x.traders, t), max(largest, len(c.states))
	}
	if !take(2 * bytesOf[float64](largest)) {
		return nil
	}
	x.behind, x.ahead = make([]float64, largest), make([]float64, largest)
	return x
}

func (t *trader) kindOf(s *state, e edge) int {
	switch {
	case e.crosses[west] && e.crosses[east]:
		return t.first[2] + int(s.made[east])*t.crossings(west) + t.crossing(s, west, e.row)
	case e.crosses[west]:
		return t.first[west] + t.crossing(s, west, e.row)
	case e.crosses[east]:
		return t.first[east] + t.crossing(s, east, e.row)
	}
	return int(e.steps)
}

// eachOver calls do with each kind of jump over the column, and its crossings.
func (t *trader) eachOver(do func(kind, w, e int)) {
	kind := t.first[2]
	for e := 0; e < t.crossings(east); e += t.rows {
		for w := 0; w < t.crossings(west); w += t.rows {
			for row := range t.rows {
				do(kind, w+row, e+row)
				kind++
			}
		}
	}
}

// spread weighs each of a column's ways to its goal as scale times the weights
// of its edges. It sets flow to the share of them all that uses each kind, over
// that kind's weight. It returns their sum, or 0 if that is out of range.
func (x *exchange) spread(t *trader, scale float64) float64 {
	behind, ahead := x.behind[:len(t.states)], x.ahead[:len(t.states)]
	ahead[0] = scale
	for i := 1; i < len(t.states); i++ {
		sum := 0.0
		for _, g := range t.goods[t.states[i].first:t.states[i].last] {
			sum += t.weight[g.kind] * ahead[g.to]
		}
		ahead[i] = sum
	}
	all := ahead[t.start()]
	if !(all > 1e-300 && all < 1e300) {
		return 0
	}
	clear(behind)
	clear(t.flow)
	behind[t.start()] = 1 / all
	for i := t.start(); i > 0; i-- {
		share := behind[i]
		if !(share*ahead[i] > 1e-12) {
			continue
		}
		for _, g := range t.goods[t.states[i].first:t.states[i].last] {
			behind[g.to] += share * t.weight[g.kind]
			t.flow[g.kind] += share * ahead[g.to]
		}
	}
	return all
}
