package sweep

// A folder turns a flank into an automaton, by the subset construction.
type folder struct {
	*flank
	reached []uint16   // by pair: one more than the extra steps it was reached with, or 0
	touched []uint32   // the pairs marked in reached
	queues  [][]pair   // by extra steps
	exits   [][]member // by symbol
	buffer  []move
}

// fold returns the automaton of f, or nil if the meter stops. It leaves out
// whatever takes more than slack steps above the fewest, and narrows each layer
// to about width nodes; whole is false if that second limit dropped any.
func fold(f *flank, slack int32, width int) (a *automaton, whole bool) {
	m := f.meter
	if !m.Take(bytesOf[uint16](len(f.bounds))) {
		return nil, false
	}
	defer m.Give(bytesOf[uint16](len(f.bounds)))
	d := folder{flank: f, reached: make([]uint16, len(f.bounds)), exits: make([][]member, f.symbols)}
	now := &layer{}
	now.add(m, []member{newMember(f.origin(), 0)}, 0)
	layers := make([][]arc, len(f.column.widths[f.side.other()])-1)
	whole = true
	for depth := range layers {
		size := len(now.subsets) * f.symbols
		if !m.Take(bytesOf[arc](size)) {
			return nil, false
		}
		layers[depth] = make([]arc, size)
		next, kept := &layer{}, now.narrow(width)
		whole = whole && len(kept) == len(now.subsets)
		for _, i := range kept {
			s := now.subsets[i]
			d.explore(now.members[s.first:s.last], slack-s.spent)
			d.branch(layers[depth][i*f.symbols:], s.spent, next)
			if m.Err() != nil {
				return nil, false
			}
		}
		now.free(m)
		now = next
	}
	a = minimize(m, f.symbols, layers, len(now.subsets))
	now.free(m)
	a.steps += f.least()
	return a, whole
}

// explore follows members, cheapest first, up to their next crossing of the
// free cut, and files where that leads under exits.
func (d *folder) explore(members []member, slack int32) {
	for _, m := range members {
		d.reach(m.pair(), m.extra())
	}
	for extra := int32(0); int(extra) < len(d.queues); extra++ {
		for i := 0; i < len(d.queues[extra]); i++ {
			p := d.queues[extra][i]
			if int32(d.reached[d.index(p)]) != extra+1 || !d.meter.Tick() {
				continue
			}
			base := extra - d.bound(p)
			d.buffer = d.appendMoves(d.buffer[:0], p)
			for _, m := range d.buffer {
				total := base + m.steps + d.bound(m.to)
				if total > slack {
					continue
				}
				if sym, crosses := d.outer(m); crosses {
					d.exits[sym] = append(d.exits[sym], newMember(m.to, total))
				} else {
					d.reach(m.to, total)
				}
			}
		}
		d.queues[extra] = d.queues[extra][:0]
	}
	for _, i := range d.touched {
		d.reached[i] = 0
	}
	d.touched = d.touched[:0]
}

func (d *folder) reach(p pair, extra int32) {
	i := d.index(p)
	if d.reached[i] == 0 {
		d.touched = append(d.touched, i)
	} else if int32(d.reached[i]) <= extra+1 {
		return
	}
	d.reached[i] = uint16(extra + 1)
	for len(d.queues) <= int(extra) {
		d.queues = append(d.queues, nil)
	}
	d.queues[extra] = append(d.queues[extra], p)
}

// branch empties exits into subsets of the next layer, and writes the arcs to them.
func (d *folder) branch(arcs []arc, spent int32, next *layer) {
	var cheapest arc
	for sym, members := range d.exits {
		if len(members) == 0 {
			continue
		}
		members, steps := normalize(members)
		arcs[sym] = arc{next.add(d.meter, members, spent+steps) + 1, steps}
		if cheapest.to == 0 || steps < cheapest.steps {
			cheapest = arcs[sym]
		}
		d.exits[sym] = members[:0]
	}
	if cheapest.to != 0 {
		next.subsets[cheapest.to-1].heir = true
	}
}
