package reason

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// smallPocket is the most cells that a reason lists as all that the gap can reach.
const smallPocket = 6

// sides is a set of the two sides.
type sides uint8

const (
	xSide sides = 1 << iota
	oSide
)

func sideOf(m puzzle.Marker) sides {
	switch m {
	case puzzle.X:
		return xSide
	case puzzle.O:
		return oSide
	}
	return 0
}

// A reach is more than can ever happen on a board: it lets every cell keep
// each marker that could come to it. What it rules out is therefore impossible.
type reach struct {
	gap    []bool  // by cell: the gap may come here
	holds  []sides // by cell: who may stand here
	movers sides   // who may ever move
}

// approaches lists where a marker can come from, as seen from the gap.
func approaches() [4]puzzle.Cell {
	return [...]puzzle.Cell{{Row: -1}, {Col: -1}, {Col: 1}, {Row: 1}}
}

func (b *board) reach() reach {
	r := reach{gap: make([]bool, len(b.now)), holds: make([]sides, len(b.now))}
	for i, m := range b.now {
		r.holds[i] = sideOf(m)
	}
	r.gap[b.gap] = true
	gaps := []int{b.gap}
	for grew := true; grew; {
		grew = false
		for n := 0; n < len(gaps); n++ {
			gap := gaps[n]
			for _, d := range approaches() {
				for distance := 1; distance <= 2; distance++ {
					from, who := b.entrants(&r, gap, d, distance)
					if who == 0 {
						continue
					}
					if !r.gap[from] {
						r.gap[from], gaps = true, append(gaps, from)
					}
					grew = grew || who&^r.holds[gap] != 0
					r.holds[gap] |= who
					r.movers |= who
				}
			}
		}
	}
	return r
}

// entrants returns the cell at some distance from a gap, and who may move in from it.
func (b *board) entrants(r *reach, gap int, d puzzle.Cell, distance int) (from int, who sides) {
	row, col := gap/b.cols, gap%b.cols
	next, open := b.index(row+d.Row, col+d.Col)
	from, exists := b.index(row+distance*d.Row, col+distance*d.Col)
	switch {
	case !open || !exists:
		return 0, 0
	case b.rules == puzzle.Free:
		return from, r.holds[from]
	case from < gap:
		who = xSide
	default:
		who = oSide
	}
	if b.rules == puzzle.Classic && distance == 2 && r.holds[next]&^who == 0 {
		return 0, 0
	}
	return from, who & r.holds[from]
}

// outOfReach finds a marker that is not home, on a cell that the gap never comes to.
func (b *board) outOfReach() *flaw {
	r, all := b.reach(), span{0, b.cols - 1}
	stuck := b.within(all, func(i int) bool { return b.astray(i) && !r.gap[i] })
	if len(stuck) == 0 {
		return nil
	}
	if (b.rows == 1 || b.cols == 1) && b.rules != puzzle.Free {
		if pointed, block := b.block(b.within(all, always)); pointed != nil {
			return newFlaw(Blocked, pointed, "reason.blocked", "reason.thenBlocked", block...)
		}
	}
	gap := words.Text("Gap", b.name(b.gap))
	switch {
	case b.rules == puzzle.Free || len(b.around(b.gap)) == 0:
		return newFlaw(Stranded, b.names(stuck), "reason.walledOff", "reason.thenStranded", b.marker(stuck[0])...)
	case r.movers == 0:
		return newFlaw(Jam, b.names(b.around(b.gap)), "reason.jam", "reason.thenJam", gap)
	}
	pocket := b.names(b.within(all, func(i int) bool { return r.gap[i] }))
	waits := func(m puzzle.Marker) bool {
		return r.movers&sideOf(m) == 0 && slices.ContainsFunc(stuck, func(i int) bool { return b.now[i] == m })
	}
	switch {
	case waits(puzzle.X):
		return newFlaw(Trapped, pocket, "reason.trappedByO", "reason.thenTrappedByO", gap)
	case waits(puzzle.O):
		return newFlaw(Trapped, pocket, "reason.trappedByX", "reason.thenTrappedByX", gap)
	case len(pocket) <= smallPocket && len(pocket) <= len(stuck):
		return newFlaw(Trapped, pocket, "reason.pocket", "reason.thenStranded", append(b.marker(stuck[0]), words.And("Cells", pocket))...)
	}
	return newFlaw(Stranded, b.names(stuck[:1]), "reason.stranded", "reason.thenStranded", b.marker(stuck[0])...)
}

// marker fills {{.Side}} and {{.Cell}}.
func (b *board) marker(i int) []words.Arg {
	return []words.Arg{side("Side", b.now[i]), words.Text("Cell", b.name(i))}
}

// around lists the cells next to one.
func (b *board) around(i int) []int {
	var cells []int
	for _, d := range approaches() {
		if next, ok := b.index(i/b.cols+d.Row, i%b.cols+d.Col); ok {
			cells = append(cells, next)
		}
	}
	return cells
}

// block finds, in one line of cells with the gap, a marker that is not home and
// is stuck behind two of the other side. The gap goes left only when an x comes
// from there, so along the line it never gets past two o's:
//
//	x o o _ x
//
// It returns the three cells, and {{.Side}}, {{.Cell}}, {{.Wall}} and {{.Pair}}.
func (b *board) block(line []int) (pointed []string, args []words.Arg) {
	gap := slices.Index(line, b.gap)
	for _, way := range [...]int{-1, 1} {
		wall := puzzle.O
		if way > 0 {
			wall = puzzle.X
		}
		for i := gap + 3*way; i >= 0 && i < len(line); i += way {
			near, far, behind := line[i-2*way], line[i-way], line[i]
			if b.now[near] == wall && b.now[far] == wall && b.now[behind] != wall && b.astray(behind) {
				pair := b.names([]int{min(near, far), max(near, far)})
				args = append(b.marker(behind), side("Wall", wall), words.And("Pair", pair))
				return []string{pair[0], pair[1], b.name(behind)}, args
			}
		}
	}
	return nil, nil
}
