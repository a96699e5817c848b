package teach

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// outOfReach: a marker is not home, and the gap can never get to its cell.
func outOfReach() check[*board] {
	return check[*board]{
		name: "check.reach", tip: "check.reachTip", find: (*board).outOfReach,
		lesson: outline{key: "reach", text: "lesson.reachText", start: "oo_oo/xooox/xxxxx", par: 5},
	}
}

// smallPocket is the most cells that a reason lists as all that the gap can reach.
const smallPocket = 6

func (b *board) outOfReach() *Reason {
	may := b.possibilities()
	stuck := b.within(b.whole(), func(i int) bool { return b.astray(i) && may[i]&holdGap == 0 })
	if len(stuck) == 0 {
		return nil
	}
	if r := b.blocked(); r != nil {
		return r
	}
	pocket := b.within(b.whole(), func(i int) bool { return may[i]&holdGap != 0 })
	side, cell := marker("Side", b.now[stuck[0]]), words.And("Cell", b.names(stuck[0]))
	switch {
	case b.Rules() == puzzle.Free || len(pocket) == 1:
		return seen(b.names(stuck...), "reason.walledOff", side, cell)
	case len(pocket) <= smallPocket && len(pocket) <= len(stuck):
		return seen(b.names(pocket...), "reason.pocket", side, cell, words.And("Cells", b.names(pocket...)))
	}
	return seen(b.names(stuck[0]), "reason.stranded", side, cell)
}

// A holding is a set of what a cell may come to hold.
type holding uint8

const (
	holdX holding = 1 << iota
	holdO
	holdGap
)

// possibilities lets the gap spread to every cell whose marker could move into
// it, while each cell keeps all that could come to it. That allows more than
// any game does, so what it rules out is impossible.
func (b *board) possibilities() []holding {
	may := make([]holding, len(b.now))
	for i, m := range b.now {
		switch m {
		case puzzle.X:
			may[i] = holdX
		case puzzle.O:
			may[i] = holdO
		}
	}
	may[b.gap] = holdGap
	gaps := append(make([]int, 0, len(may)), b.gap)
	for grew := true; grew; {
		grew = false
		for n := 0; n < len(gaps); n++ {
			gap, at := gaps[n], b.cell(gaps[n])
			for _, d := range directions() {
				var passed holding
				for distance := 1; distance <= 2; distance++ {
					from, exists := b.index(at.Row+distance*d.Row, at.Col+distance*d.Col)
					if !exists {
						break
					}
					who := may[from] & b.movers(from < gap, distance == 2, passed)
					if who != 0 && may[from]&holdGap == 0 {
						may[from], gaps = may[from]|holdGap, append(gaps, from)
					}
					grew = grew || who&^may[gap] != 0
					may[gap], passed = may[gap]|who, may[from]
				}
			}
		}
	}
	return may
}

// movers returns who may move right or down, or else left or up.
func (b *board) movers(rightOrDown, jumping bool, passed holding) holding {
	who, other := holdO, holdX
	if rightOrDown {
		who, other = holdX, holdO
	}
	switch {
	case b.Rules() == puzzle.Free:
		return holdX | holdO
	case b.Rules() == puzzle.Classic && jumping && passed&other == 0:
		return 0
	}
	return who
}

// blocked finds the plainest case, on a board of one line: a marker behind two
// of the other kind. The gap goes left only when an x comes from there, so it
// never gets past two o's:
//
//	x o o _ x
func (b *board) blocked() *Reason {
	if b.rows > 1 && b.cols > 1 || b.Rules() == puzzle.Free || slices.Contains(b.now, puzzle.Wall) {
		return nil
	}
	for n, wall := range [...]puzzle.Marker{puzzle.O, puzzle.X} {
		way := 2*n - 1
		for i := b.gap + 3*way; i >= 0 && i < len(b.now); i += way {
			near, far := i-2*way, i-way
			if b.now[near] == wall && b.now[far] == wall && b.now[i] != wall && b.astray(i) {
				return seen(b.names(near, far, i), "reason.blocked", marker("Side", b.now[i]), words.And("Cell", b.names(i)),
					marker("Wall", wall), words.And("Pair", b.names(min(near, far), max(near, far))))
			}
		}
	}
	return nil
}
