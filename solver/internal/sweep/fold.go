package sweep

import (
	"cmp"
	"slices"

	"leapfrog/solver/internal/meter"
)

// A member is a pair that a flank may be in after some crossings.
type member struct {
	pair
	extra int32 // how many more steps a win through it takes than one through the best member
}

// A subset is a node of the automaton being built.
type subset struct {
	first, last int32 // its members
	spent       int32 // the fewest steps on the arcs that lead to it
}

// A layer holds the subsets for one number of crossings.
type layer struct {
	subsets []subset
	members []member
	byHash  table
}

func (l *layer) free(m *meter.Meter) {
	release(m, l.subsets)
	release(m, l.members)
	l.byHash.free(m)
}

// A folder turns a flank into an automaton, by the subset construction.
type folder struct {
	*flank
	slack   int32
	reached []uint8    // by pair: one more than the extra steps it was reached with, or 0
	touched []uint32   // the pairs marked in reached
	queues  [][]pair   // by extra steps
	exits   [][]member // by symbol
	buffer  []move
}

// fold returns the automaton of f. It leaves out whatever takes more than
// slack steps above the fewest, and keeps the best width nodes for each number
// of crossings; whole is false if that second limit dropped any.
func fold(f *flank, slack int32, width int) (a *automaton, whole bool) {
	m := f.meter
	if !m.Take(len(f.bounds)) {
		return nil, false
	}
	defer m.Give(len(f.bounds))
	slack = min(slack, ceiling)
	d := folder{flank: f, slack: slack, reached: make([]uint8, len(f.bounds)), queues: make([][]pair, slack+1), exits: make([][]member, f.symbols)}
	now := &layer{}
	now.add(m, []member{{pair: f.origin()}}, 0)
	arcs := make([][]arc, len(f.column.widths[f.side.other()])-1)
	whole = true
	for depth := range arcs {
		next := &layer{}
		arcs[depth] = room(m, arcs[depth], len(now.subsets)*f.symbols)
		if m.Err() != nil {
			return nil, false
		}
		arcs[depth] = arcs[depth][:len(now.subsets)*f.symbols]
		whole = whole && len(now.subsets) <= width
		for _, i := range now.best(width) {
			d.expand(now, now.subsets[i], next, arcs[depth][int(i)*f.symbols:])
			if m.Err() != nil {
				return nil, false
			}
		}
		now.free(m)
		now = next
	}
	ends := slices.Repeat([]arc{{to: 1}}, len(now.subsets)+1)
	ends[0] = arc{}
	now.free(m)
	a = minimize(m, f.symbols, arcs, ends)
	a.steps += f.least()
	return a, whole
}

// best lists the width subsets that are reached with the fewest steps.
func (l *layer) best(width int) []int32 {
	order := make([]int32, len(l.subsets))
	for i := range order {
		order[i] = int32(i)
	}
	if len(order) > width {
		slices.SortStableFunc(order, func(i, j int32) int {
			a, b := l.subsets[i], l.subsets[j]
			return cmp.Or(cmp.Compare(a.spent, b.spent), cmp.Compare(b.last-b.first, a.last-a.first))
		})
		order = order[:width]
	}
	return order
}

// expand follows a subset's members, cheapest first, up to their next crossing
// of the free cut, and writes an arc for each symbol that turns up.
func (d *folder) expand(now *layer, s subset, next *layer, arcs []arc) {
	limit, top := d.slack-s.spent, int32(0)
	for _, m := range now.members[s.first:s.last] {
		d.reach(m.pair, m.extra)
		top = max(top, m.extra)
	}
	for extra := int32(0); extra <= top; extra++ {
		for i := 0; i < len(d.queues[extra]); i++ {
			p := d.queues[extra][i]
			if int32(d.reached[d.index(p)]) != extra+1 || !d.meter.Tick() {
				continue
			}
			base := extra - d.bound(p)
			d.buffer = d.appendMoves(d.buffer[:0], p)
			for _, m := range d.buffer {
				total := base + m.steps + d.bound(m.to)
				if total > limit {
					continue
				}
				if sym, crosses := d.outer(m); crosses {
					d.exits[sym] = append(d.exits[sym], member{m.to, total})
				} else {
					d.reach(m.to, total)
					top = max(top, total)
				}
			}
		}
		d.queues[extra] = d.queues[extra][:0]
	}
	for _, i := range d.touched {
		d.reached[i] = 0
	}
	d.touched = d.touched[:0]
	for sym, members := range d.exits {
		if len(members) > 0 {
			members, steps := normalize(members)
			arcs[sym] = arc{next.add(d.meter, members, s.spent+steps) + 1, steps}
			d.exits[sym] = members[:0]
		}
	}
}

func (d *folder) reach(p pair, extra int32) {
	i := d.index(p)
	if d.reached[i] == 0 {
		d.touched = append(d.touched, i)
	} else if int32(d.reached[i]) <= extra+1 {
		return
	}
	d.reached[i] = uint8(extra + 1)
	d.queues[extra] = append(d.queues[extra], p)
}

// normalize sorts members, keeps the cheapest of each pair, and takes out the
// steps that all of them share.
func normalize(members []member) ([]member, int32) {
	slices.SortFunc(members, func(a, b member) int {
		return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.state, b.state), cmp.Compare(a.extra, b.extra))
	})
	members = slices.CompactFunc(members, func(a, b member) bool { return a.pair == b.pair })
	shared := int32(never)
	for _, m := range members {
		shared = min(shared, m.extra)
	}
	for i := range members {
		members[i].extra -= shared
	}
	return members, shared
}

// add returns the number of the subset with these members, making it if need be.
func (l *layer) add(m *meter.Meter, members []member, spent int32) int32 {
	var hash uint64
	for _, x := range members {
		hash = scramble(hash + uint64(x.node)<<36 + uint64(x.state)<<8 + uint64(x.extra))
	}
	for hash >>= 1; ; hash++ {
		i, ok := l.byHash.get(hash)
		if !ok {
			break
		}
		if s := &l.subsets[i]; slices.Equal(l.members[s.first:s.last], members) {
			s.spent = min(s.spent, spent)
			return i
		}
	}
	i, first := int32(len(l.subsets)), int32(len(l.members))
	l.members = append(room(m, l.members, len(members)), members...)
	l.subsets = append(room(m, l.subsets, 1), subset{first, int32(len(l.members)), spent})
	l.byHash.put(m, hash, i)
	return i
}
