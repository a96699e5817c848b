package sweep

import "leapfrog/solver/internal/meter"

// unit is the cost of one step. Prices are whole numbers of its parts, so that
// every bound is exact arithmetic, however the prices were come by.
const unit = 256

// A price is what the column west of a cut pays for one crossing on one row,
// by the kind of move. The column to the east pays the rest of the move's true
// cost, so any prices at all leave the cost of a whole line as it was.
type price [kinds]int32

// The kinds of move across a cut.
const (
	overWest = int(west) // a jump over the column to its west
	overEast = int(east)
	byStep   = 2
	kinds    = 3
)

// shares returns what the column on one side of the cut pays if the gap's end
// of the move is in it, and if it is jumped over. On its own a column cannot
// tell a step from a jump over its neighbour, and takes the cheaper.
func (p price) shares(s side, step int32) (near, far int32) {
	if s == west {
		return min(p[byStep], p[overEast]), p[overWest]
	}
	return min(step-p[byStep], -p[overWest]), -p[overEast]
}

// A toll is what a crossing costs on top of the two columns' shares, as one of
// them sees it. It is never negative.
type toll struct {
	step int32
	jump int32 // over its neighbour
	over int32 // over itself
}

func (c *column) toll(from *state, s side, row uint8) *toll {
	return &c.tolls[s][c.crossing(from, s, row)]
}

// crossing numbers the next crossing of a cut, as its prices are numbered.
func (c *column) crossing(from *state, s side, row uint8) int {
	return int(from.made[s])*c.rows + int(row)
}

// crossings returns how many prices the cut on one side has.
func (c *column) crossings(s side) int { return (len(c.widths[s]) - 1) * c.rows }

// charge sets the column's costs from the prices of its two cuts. Without
// prices for a cut, the column pays nothing to cross it.
func (c *column) charge(m *meter.Meter, prices [2][]price, step int32) {
	var shares [2][][2]int32 // by side and crossing: near and far
	for _, s := range [...]side{west, east} {
		shares[s], c.tolls[s] = make([][2]int32, c.crossings(s)), make([]toll, c.crossings(s))
		for i := range shares[s] {
			var p price
			if prices[s] != nil {
				p = prices[s][i]
			}
			near, far := p.shares(s.other(), step) // it lies east of its west cut
			theirNear, theirFar := p.shares(s, step)
			shares[s][i] = [2]int32{near, far}
			c.tolls[s][i] = toll{step: step - near - theirNear, jump: -near - theirFar, over: -far - theirNear}
		}
	}
	m.Add(len(c.edges) / edgesPerNode)

	after := make([]int32, len(c.states)) // by state: the least cost to the goal
	for i := 1; i < len(c.states); i++ {
		s, least := &c.states[i], int32(never)
		edges := c.edgesOf(s)
		for j := range edges {
			e := &edges[j]
			e.cost = after[e.to]
			switch {
			case e.crosses[west] && e.crosses[east]:
				e.cost += shares[west][c.crossing(s, west, e.row)][1] + shares[east][c.crossing(s, east, e.row)][1]
			case e.crosses[west]:
				e.cost += shares[west][c.crossing(s, west, e.row)][0]
			case e.crosses[east]:
				e.cost += shares[east][c.crossing(s, east, e.row)][0]
			default:
				e.cost += step * int32(e.steps)
			}
			least = min(least, e.cost)
		}
		for j := range edges {
			edges[j].cost -= least
		}
		after[i], s.before = least, never
	}
	c.least = after[c.start()]
	c.states[0].before = never
	c.states[c.start()].before = 0
	for i := c.start(); i > 0; i-- {
		s := &c.states[i]
		for _, e := range c.edgesOf(s) {
			c.states[e.to].before = min(c.states[e.to].before, s.before+e.cost)
		}
	}
}
