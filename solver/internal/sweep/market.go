package sweep

import (
	"math"
	"slices"

	"leapfrog/solver/internal/meter"
)

// A market looks for prices at which the columns, each left to itself, want
// the same crossings. The closer they agree, the closer the sum of their least
// costs comes to the cost of the shortest line.
//
// In each round every column spreads itself over all its ways to the goal,
// favouring the cheap ones, and a price rises where the west column wants more
// of a crossing than the east one. The favouring sharpens from round to round.
// This is a guess in floating point, and no proof rests on it.
type market struct {
	*exchange
	step   int32     // what a step costs: unit, or 0 to ask only whether there is a line
	cuts   [][]quote // west to east, the edges of the board included
	scales []float64 // by column: the weight of its goal, which keeps its sums in range
	rounds int
}

// A quote is a [price] on the move, in steps.
type quote [kinds]struct {
	price, drift float64
	wanted       [2]float64 // by the columns west and east of the cut
}

func newMarket(x *exchange, step int32) *market {
	k := &market{exchange: x, step: step, cuts: make([][]quote, len(x.traders)+1)}
	for i, t := range x.traders {
		k.cuts[i], k.scales = make([]quote, t.crossings(west)), append(k.scales, 1)
		for j := range k.cuts[i] {
			k.cuts[i][j][byStep].price = float64(step) / unit / 2
		}
	}
	return k
}

// heat returns the difference in cost, in steps, that makes one way e times as
// likely as another.
func (k *market) heat() float64 {
	if k.step == 0 {
		return 0.25 // with nothing but prices to pay, this is only their scale
	}
	return 0.02 + 1/(6+float64(k.rounds))
}

// trade plays more rounds. It stops early if a weight leaves the range of a
// float64, as one does in the end where the columns can never agree.
func (k *market) trade(m *meter.Meter, rounds int) {
	for range rounds {
		heat := k.heat()
		for col, t := range k.traders {
			if !m.Add(len(t.goods)/edgesPerNode) || !k.bid(col, heat) {
				return
			}
		}
		for _, cut := range k.cuts {
			for crossing := range slices.Chunk(cut, k.traders[0].rows) {
				adjust(crossing, heat)
			}
		}
		k.rounds++
	}
}

// adjust moves the prices of one crossing, row by row, against its demand.
func adjust(crossing []quote, heat float64) {
	const (
		pace     = 0.5  // of heat, the most that one round pushes a price
		momentum = 0.7  // of a price's last change, what carries on
		trifle   = 1e-9 // a demand too small to move a price
	)
	mean := 0.0
	for row := range crossing {
		for kind := range crossing[row] {
			q := &crossing[row][kind]
			w, e := q.wanted[west], q.wanted[east]
			q.drift = momentum*q.drift + pace*heat*(w-e)/(w+e+trifle)
			mean += q.drift * (w + e) / 2
		}
	}
	// The same rise on every row would change nothing, and only use up range.
	for row := range crossing {
		for kind := range crossing[row] {
			q := &crossing[row][kind]
			q.price += q.drift - mean
		}
	}
}

// bid works out how much a column wants each crossing of its two cuts, and
// reports whether it could.
func (k *market) bid(col int, heat float64) bool {
	t, cuts := &k.traders[col], k.cuts[col:col+2]
	var weights [2][][kinds]float64
	t.weight[0], t.weight[1] = 1, math.Exp(-float64(k.step)/unit/heat)
	for s, cut := range cuts {
		weights[s] = make([][kinds]float64, len(cut))
		for i := range cut {
			w := &weights[s][i]
			for kind, q := range &cut[i] {
				w[kind] = math.Exp(q.price * float64(1-2*s) / heat)
			}
			if side(s) == west {
				w[byStep] *= t.weight[1]
			}
			t.weight[t.first[s]+i] = w[byStep] + w[s]
		}
	}
	t.eachOver(func(kind, w, e int) { t.weight[kind] = weights[west][w][overEast] * weights[east][e][overWest] })
	all := k.spread(t, k.scales[col])
	if all == 0 {
		return false
	}
	k.scales[col] = math.Sqrt(k.scales[col]) / math.Sqrt(all)
	for s, cut := range cuts {
		for i := range cut {
			flow, w, me := t.flow[t.first[s]+i], &weights[s][i], side(s).other()
			cut[i][byStep].wanted[me], cut[i][s].wanted[me], cut[i][me].wanted[me] = flow*w[byStep], flow*w[s], 0
		}
	}
	t.eachOver(func(kind, w, e int) {
		flow := t.flow[kind] * t.weight[kind]
		cuts[west][w][overEast].wanted[east] += flow
		cuts[east][e][overWest].wanted[west] += flow
	})
	return true
}

// prices returns the prices of the cut on the west side of a column.
func (k *market) prices(col int) []price {
	const most = 64 // steps, which keeps every sum of prices far from never
	prices := make([]price, len(k.cuts[col]))
	for i := range prices {
		for kind, q := range &k.cuts[col][i] {
			if !math.IsNaN(q.price) {
				prices[i][kind] = int32(math.Round(unit * min(max(q.price, -most), most)))
			}
		}
	}
	return prices
}
