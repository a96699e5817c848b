package sweep

// A folder turns a flank into an automaton, by the subset construction.
type folder struct {
	*flank
	queue   queue
	exits   [][]member // by symbol
	buffer  []move
	dropped int32 // the least cost, above the flank's least, of anything left out for its size
}

// fold returns the automaton of f, or nil if the meter stops. It leaves out
// whatever costs more than slack above the least, and narrows each layer to
// about width nodes. No win lost by that narrowing costs less than dropped
// above the least; if none is lost, dropped is never.
func fold(f *flank, slack int32, width int) (a *automaton, dropped int32) {
	m := f.meter
	d := folder{flank: f, exits: make([][]member, f.symbols), dropped: never}
	now := &layer{}
	now.add(m, []member{newMember(f.origin(), 0)}, 0)
	layers := make([][]arc, len(f.column.widths[f.side.other()])-1)
	for depth := range layers {
		size := len(now.subsets) * f.symbols
		if !m.Take(bytesOf[arc](size)) {
			return nil, 0
		}
		layers[depth] = make([]arc, size)
		next := &layer{}
		kept, dropped := now.narrow(width)
		d.dropped = min(d.dropped, dropped)
		for _, i := range kept {
			s := now.subsets[i]
			d.explore(now.members[s.first:s.last], slack-s.spent)
			d.branch(layers[depth][i*f.symbols:], s.spent, next)
			if m.Err() != nil {
				return nil, 0
			}
		}
		now.free(m)
		now = next
	}
	a = minimize(m, f.symbols, layers, len(now.subsets))
	now.free(m)
	a.cost += f.least()
	return a, d.dropped
}

// explore follows members up to their next crossing of the free cut, and files
// where that leads under exits. The queue gives the pairs in the order of play,
// so each comes up once, at its cheapest.
func (d *folder) explore(members []member, slack int32) {
	d.queue = append(d.queue[:0], members...) // sorted, and so a heap
	for last := (pair{}); len(d.queue) > 0; {
		next := d.queue.pop()
		p, extra := next.pair(), next.extra()
		if p == last || !d.meter.Tick() {
			continue
		}
		last = p
		base := extra - d.bound(p)
		d.buffer = d.appendMoves(d.buffer[:0], p, slack-base)
		for _, m := range d.buffer {
			total := base + m.cost + d.bound(m.to)
			sym, crosses := d.outer(m)
			switch {
			case total > slack:
			case total > mostExtra:
				d.dropped = min(d.dropped, total)
			case crosses:
				d.exits[sym] = append(d.exits[sym], newMember(m.to, total))
			default:
				d.queue.push(newMember(m.to, total))
			}
		}
	}
}

// branch empties exits into subsets of the next layer, and writes the arcs to them.
func (d *folder) branch(arcs []arc, spent int32, next *layer) {
	var cheapest arc
	for sym, members := range d.exits {
		if len(members) == 0 {
			continue
		}
		members, cost := normalize(members)
		arcs[sym] = arc{next.add(d.meter, members, spent+cost) + 1, cost}
		if cheapest.to == 0 || cost < cheapest.cost {
			cheapest = arcs[sym]
		}
		d.exits[sym] = members[:0]
	}
	if cheapest.to != 0 {
		next.subsets[cheapest.to-1].heir = true
	}
}
