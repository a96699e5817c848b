package sweep

import (
	"fmt"
	"slices"

	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// A pass sweeps the board once, for lines that cost at most its budget.
type pass struct {
	*sweep
	width  int
	budget int32
	chains [2][]*flank // by side: the flanks from the edge inwards
	// By side: the least that a line lost to narrowing can cost, or never.
	dropped [2]int32
}

func (p *pass) tip(sd side) *flank { return p.chains[sd][len(p.chains[sd])-1] }

// open returns the columns from one side's newest flank to the other's.
func (p *pass) open() Span {
	return Span{len(p.chains[west]) - 1, len(p.columns) - len(p.chains[east])}
}

// run passes on the lines that it finds. Unless the meter stops or the caller
// has had enough, no other line costs less than floor, and the columns in stuck
// were enough to show it.
func (p *pass) run() (floor int32, stuck Span) {
	defer p.free()
	all := p.all()
	p.dropped = [2]int32{never, never}
	for sd, col := range [...]int{all.First, all.Last} {
		c := p.columns[col]
		f := newFlank(p.meter, edgeOfBoard(p.meter, c.rows), c, side(sd), p.budget-p.leastOf(all)+c.least)
		if f == nil {
			return 0, all
		}
		p.chains[sd] = []*flank{f}
	}
	for p.meter.Err() == nil {
		open := p.open()
		switch {
		case p.tip(west).least() == never:
			return p.floor(), Span{all.First, open.First}
		case p.tip(east).least() == never:
			return p.floor(), Span{open.Last, all.Last}
		case open.First == open.Last:
			p.join()
			return p.floor(), all
		case p.least() > p.budget:
			return p.floor(), all
		}
		p.meter.Stage = fmt.Sprintf("sweeping at width %d, %d of %d columns done", p.width, all.Last-(open.Last-open.First), len(p.columns))
		p.prove(min(p.least(), p.floor()))
		p.advance()
	}
	return 0, all
}

// floor returns the least that a line can cost if the pass does not find it.
func (p *pass) floor() int32 { return min(p.budget+1, p.dropped[west], p.dropped[east]) }

// least returns the least that a line through the two newest flanks can cost,
// while they have no column in common.
func (p *pass) least() int32 {
	open := p.open()
	return p.tip(west).least() + p.leastOf(Span{open.First + 1, open.Last - 1}) + p.tip(east).least()
}

// advance folds the smaller flank, or both if they are about the same size.
func (p *pass) advance() {
	const worthACore = 5000 // pairs
	open, slack := p.open(), p.budget-p.least()
	grow := func(sd side, next *column) func(*meter.Meter) {
		budget := p.tip(sd).least() + next.least + slack
		if other := p.tip(sd.other()); other.column == next {
			budget = p.budget - other.cost
		}
		return func(m *meter.Meter) { p.grow(m, sd, next, slack, budget) }
	}
	growWest, growEast := grow(west, p.columns[open.First+1]), grow(east, p.columns[open.Last-1])
	switch w, e := len(p.tip(west).bounds), len(p.tip(east).bounds); {
	case open.Last-open.First > 1 && min(w, e) > worthACore && max(w, e) < 4*min(w, e):
		p.meter.Both(growWest, growEast)
	case w <= e:
		growWest(p.meter)
	default:
		growEast(p.meter)
	}
}

// grow folds one side's newest flank within slack, and adds the next column
// within budget. It counts the work on m, and touches nothing of the other side.
func (p *pass) grow(m *meter.Meter, sd side, next *column, slack, budget int32) {
	f := p.tip(sd)
	f.meter = m
	a, dropped := fold(f, slack, p.width)
	f.meter = p.meter
	if a == nil {
		return
	}
	if dropped < never {
		p.dropped[sd] = min(p.dropped[sd], p.budget-slack+dropped)
	}
	if grown := newFlank(m, a, next, sd, budget); grown != nil {
		grown.least() // settles most of its bounds, while on this core
		grown.meter = p.meter
		p.chains[sd] = append(p.chains[sd], grown)
	}
}

func (p *pass) free() {
	for _, f := range slices.Concat(p.chains[:]...) {
		f.free()
	}
}

// join finds ever shorter lines through the last open column, until there are
// none or the caller has had enough.
func (p *pass) join() {
	p.meter.Stage = "joining the two sides"
	j := join{flanks: [2]*flank{p.tip(west), p.tip(east)}}
	defer j.known.free(p.meter)
	for !p.over() {
		budget := p.budget - p.tip(west).base() - p.tip(east).cost
		j.path = j.path[:0]
		if j.bound(j.origin()) > budget || j.search(j.origin(), budget) > budget {
			return
		}
		if line := p.unfold(j.path); p.meter.Err() == nil {
			p.report(line)
			p.budget = min(p.budget, p.sweep.budget)
		}
	}
}

// unfold turns a win of the join, last move first, into a line on the board.
// It returns nil if the meter stops.
func (p *pass) unfold(path []turn) board.Line {
	edges, middle := make([][]edge, len(p.columns)), p.open().First
	var words [2][]symbol
	for _, t := range slices.Backward(path) {
		e := p.columns[middle].edges[t.edge]
		edges[middle] = append(edges[middle], e)
		for sd, crosses := range e.crosses {
			if crosses {
				words[sd] = append(words[sd], t.inner[sd])
			}
		}
	}
	for sd, chain := range p.chains {
		for i := len(chain) - 2; i >= 0; i-- {
			col := [...]int{west: i, east: len(p.columns) - 1 - i}[sd]
			edges[col], words[sd] = chain[i].trace(words[sd], chain[i+1].costOf(words[sd]))
			if p.meter.Err() != nil {
				return nil
			}
		}
	}
	return weave(edges, p.from.Cell(p.from.Gap).Col)
}
